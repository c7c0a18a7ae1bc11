#include "core/field/sheet.h"

#include "core/field/sheet_opacity.h"
#include "core/random.h"
#include "core/sprites/patterns.h"

/* The noise slides over the pattern at this many metres a second, so a sheet changes shape as it goes. */
#define SHEAR_SPEED 2.2

static float cover_at_threshold(float threshold, float density) {
    enum { STEPS = 24 };
    const float mean_sine = 0.52f;
    const float span = PATTERN_RANGE + 1 - threshold;
    float clear = 0.5f * erfcf(-threshold / sqrtf(2));
    for (int i = 0; i < STEPS; i++) {
        /* Steps are finest just past the threshold, where opacity climbs. */
        float along = ((float)i + 0.5f) / STEPS;
        float excess = along * along * span;
        float likelihood = expf(-0.5f * square(threshold + excess)) / sqrtf(2 * PI_F);
        clear +=
            likelihood * (1 - billow_opacity_past_threshold(excess, density, mean_sine)) * 2 * along * span / STEPS;
    }
    return 1 - clear;
}

/* The field is normally distributed, so the threshold that gives a cover can be solved for. */
static float threshold_for(float cover, float density) {
    const float closed_optical_depth = 11;
    const float closed = -PATTERN_RANGE - sqrtf(closed_optical_depth / density);
    float low = closed;
    float high = PATTERN_RANGE;
    for (int halving = 0; halving < 16; halving++) {
        float middle = (low + high) / 2;
        *(cover_at_threshold(middle, density) > least(cover, 0.985f) ? &low : &high) = middle;
    }
    /* The last gaps would take an endless fall of the threshold to close, all in the last moment of a change. */
    return mix(low, closed, smoothstep(0.93f, 1, cover));
}

/* Doubles until the whole periods are gone. */
static void map_onto(float mapping[6], const float period[2], float turn, float scale, double x, double z) {
    const double axes[2][2] = {{cosf(turn), sinf(turn)}, {-sinf(turn), cosf(turn)}};
    for (int axis = 0; axis < 2; axis++) {
        double per_metre = 1 / ((double)period[axis] * scale);
        mapping[3 * axis] = (float)(axes[axis][0] * per_metre);
        mapping[3 * axis + 1] = (float)(axes[axis][1] * per_metre);
        mapping[3 * axis + 2] = (float)fraction((axes[axis][0] * x + axes[axis][1] * z) * per_metre);
    }
}

billow_sheet billow_lay_sheet(const field_inputs *field, const layer_inputs *layer) {
    const sheet_recipe *made_of = &layer->recipe->sheet;
    float cover = billow_sheet_cover(layer->recipe, layer->amount);
    if (cover <= 1e-5f) {
        return (billow_sheet){0};
    }
    /* An edge that sweeps past in a fast change would be sudden at any one place, so it is softened meanwhile. */
    float haste = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        haste += field->weather->tick_weights[tick] * fabsf(layer->conditions->amounts[tick] - layer->amount);
    }
    float density = made_of->density / (1 + made_of->density * 9 * haste);
    /* The first and last wisps come by transparency: a threshold would have to sweep in from far away. */
    const float faint_cover = 0.06f;
    billow_sheet sheet = {.present = true,
                          .pattern = made_of->pattern,
                          .pattern_weight = sqrtf(1 - square(made_of->noise_weight)),
                          .noise_weight = made_of->noise_weight,
                          .bend = made_of->bend,
                          .threshold = threshold_for(most(cover, faint_cover), density) + made_of->excess,
                          .density = density,
                          .opacity = least(cover / faint_cover, 1),
                          .murk = made_of->murk,
                          .relief = made_of->relief,
                          .sag = made_of->sag * field->cloud_size,
                          .closure = cover};
    uint32_t lots = layer->seed;
    float turn = random_between(&lots, 0, 2 * PI_F);
    double x = field->eye[0] - layer->conditions->drift[0] + 1e6 * random_unit(&lots);
    double z = field->eye[2] - layer->conditions->drift[1] + 1e6 * random_unit(&lots);
    map_onto(sheet.to_pattern, made_of->pattern_period, turn, field->cloud_size, x, z);
    map_onto(sheet.to_noise, made_of->noise_period, turn + 0.35f, field->cloud_size, x + SHEAR_SPEED * field->time, z);
    return sheet;
}
