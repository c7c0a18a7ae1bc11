#include "core/field/loop.h"

#include "core/field/sheet.h"
#include "core/random.h"

#include <stdlib.h>
#include <string.h>

/* Metres between the parts of a pattern that a sheet and its successor show, so that they have nothing in common. */
#define SUCCESSOR_OFFSET 137731.0

/* ---- Layers by cover ---- */

/* In a period the grid slides by whole cells, and each cell then bears what the one that was in its place bore. What
 * is left of the wind's run, a cloud covers within its cell. */
void billow_loop_population(living_population *clouds) {
    const field_inputs *field = clouds->field;
    cell_grid *grid = &clouds->grid;
    grid->seed ^= 0x100;
    grid->lives_per_loop = (int32_t)fmax(round(field->loop / grid->lifetime), 1);
    grid->lifetime = field->loop / grid->lives_per_loop;
    double eye[2];
    for (int axis = 0; axis < 2; axis++) {
        const double run = clouds->layer->conditions->velocity[axis] * field->loop / clouds->cell_metres;
        grid->slide[axis] = (int32_t)round(run);
        grid->stray[axis] = (float)((run - round(run)) / grid->lives_per_loop);
        eye[axis] = fmod(field->eye[2 * axis] / clouds->cell_metres, CELLS_ROUND) -
                    grid->slide[axis] * fraction(field->time / field->loop);
    }
    grid->loop = field->loop;
    clouds->eye_x = eye[0];
    clouds->eye_z = eye[1];
}

/* The same for all cells that the grid's slide carries onto one another. */
static double phase_of(const cell_grid *grid, int32_t column, int32_t row) {
    const bool along_x = abs(grid->slide[0]) >= abs(grid->slide[1]);
    const int32_t step = grid->slide[along_x ? 0 : 1];
    const int64_t steps = step ? (int64_t)floor((double)(along_x ? column : row) / step) : 0;
    return unit_float(hash_with(hash_with(grid->seed, (uint32_t)(column - steps * grid->slide[0])),
                                (uint32_t)(row - steps * grid->slide[1])));
}

static float strayed(float place, float stray, float age) {
    return place * (1 - fabsf(stray)) + maxf(-stray, 0) + stray * age;
}

cell billow_looped_cell(const cell_grid *grid, int32_t column, int32_t row, double time) {
    const double lives = fraction(time / grid->loop) * grid->lives_per_loop + phase_of(grid, column, row);
    const int32_t life = (int32_t)lives;
    const int32_t next_loop = life / grid->lives_per_loop;
    cell found = billow_cell_in_life(grid, column + next_loop * grid->slide[0], row + next_loop * grid->slide[1],
                                     (uint32_t)(life % grid->lives_per_loop));
    found.x = strayed(found.x, grid->stray[0], (float)(lives - life));
    found.z = strayed(found.z, grid->stray[1], (float)(lives - life));
    found.born = time - (lives - life) * grid->lifetime;
    found.grid = 0; /* it moves, so no cache may keep it */
    return found;
}

/* ---- Layers by count ---- */

looped_life billow_looped_life(const field_inputs *field, const layer_inputs *layer, float phase) {
    const double *velocity = layer->conditions->velocity;
    const double age = fraction(field->time / field->loop + phase);
    const double time = age * field->loop;
    return (looped_life){
        time, {velocity[0] * time, velocity[1] * time}, smoothstep(0.5f, 0.38f, fabsf((float)age - 0.5f))};
}

/* ---- Sheets ---- */

/* Each of two sheets lives for a period: it gathers in front of the other, and then dissolves behind it. */
static billow_sheet sheet_at_age(const field_inputs *field, const layer_inputs *layer, int which, double age) {
    field_inputs then = *field;
    layer_conditions carried = *layer->conditions;
    layer_inputs inputs = *layer;
    then.time = age * field->loop;
    inputs.conditions = &carried;
    for (int axis = 0; axis < 2; axis++) {
        carried.drift[axis] = carried.velocity[axis] * then.time + which * SUCCESSOR_OFFSET;
    }
    return billow_lay_sheet(&then, &inputs);
}

/* Cells grow and shrink, so that the two sheets always cover what one would. A closed deck has no gaps to grow in, and
 * ice no edges, so those thin instead. Returns the cover that it shades. */
static float share_sheet(billow_sheet *sheet, const layer_inputs *layer, float share) {
    const float whole = sheet->closure;
    const float thinning = maxf(smoothstep(0.85f, 0.98f, whole), 1 - sheet->relief);
    const float cover = mix(1 - powf(1 - minf(whole, 0.999f), share), whole, thinning);
    sheet->threshold = billow_sheet_threshold(layer, cover);
    sheet->opacity = mix(minf(cover / faint_cover(sheet->relief), 1), sheet->opacity * share, thinning);
    sheet->opacity_nearer = thinning * (1 - share);
    /* Smaller cells are thinner, and the sky would brighten at each hand-over. */
    sheet->optical_depth *= 1 + 1.5f * (1 - share) * (1 - thinning);
    return cover * (1 - thinning);
}

static void hand_over(billow_frame_layer pair[2], const field_inputs *field, const layer_inputs *layer) {
    const double halves = 2 * fraction(field->time / field->loop);
    const int newer = halves >= 1;
    const float gathered = smoothstep(0, 1, (float)(halves - newer));
    pair[0].sheet = sheet_at_age(field, layer, !newer, (1 + halves - newer) / 2);
    pair[1].sheet = sheet_at_age(field, layer, newer, (halves - newer) / 2);
    pair[1].sheet_light.sunlit *= 1 - 0.7f * share_sheet(&pair[0].sheet, layer, 1 - gathered);
    share_sheet(&pair[1].sheet, layer, gathered);
    pair[1].sheet.opacity_nearer = 0;
    pair[0].cloud_count = 0;
}

static bool is_laid_from(const billow_frame_layer *layer, const layer_inputs *inputs) {
    return layer->sheet.present && inputs->conditions->placement == BILLOW_BY_COVER &&
           layer->height == inputs->height && layer->sheet.bend == inputs->recipe->sheet.bend &&
           layer->sheet.pattern == inputs->recipe->sheet.pattern;
}

void billow_loop_sheets(cloud_field *self, const field_inputs *field, billow_frame *frame) {
    int at = 0;
    for (int i = 0; i < field->weather->layer_count && frame->layer_count < BILLOW_MAX_FRAME_LAYERS; i++) {
        const layer_inputs inputs = billow_layer_inputs(field, &field->weather->layers[i]);
        int found = at;
        while (found < frame->layer_count && !is_laid_from(&frame->layers[found], &inputs)) {
            found++;
        }
        if (found == frame->layer_count || !billow_lay_sheet(field, &inputs).present) {
            continue;
        }
        const size_t moved = (size_t)(frame->layer_count++ - found);
        memmove(frame->layers + found + 1, frame->layers + found, moved * sizeof *frame->layers);
        memmove(self->screens + found + 1, self->screens + found, moved * sizeof *self->screens);
        self->screens[found].cover = 0;
        hand_over(frame->layers + found, field, &inputs);
        at = found + 2;
    }
}
