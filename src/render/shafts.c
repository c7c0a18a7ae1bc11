#include "render/shafts.h"

#include "core/light/aerial.h"
#include "render/planner.h"
#include "shaders/blocks.h"

/* The picture of the gaps has half a degree to a texel by the sun, which is about what the sun's disc blurs a shadow
 * by.
 */
enum { GAPS_SIDE = 256, TABLE_TURNS = 512, TABLE_ANGLES = 32 };
/* The cached qualities redraw the table when the clouds have moved this far, but only in every few updates unless they
 * have leapt. */
#define STALE_SHAFTS 0.003f
#define LEAPT_SHAFTS 0.012f
enum { FEWEST_UPDATES = 4, MOST_UPDATES = 60 };
/* Of their reach. A camera that turns late and sees only what lies beyond this misses too little to be prepared again.
 */
#define PLAIN_SHARE 0.7f

/* Cirrus is too thin to cast a shadow that shows. */
static bool casts_shafts(const billow_frame_layer *layer) {
    return layer->cloud_count > 0 || (layer->sheet.present && layer->sheet.relief > 0);
}

static float3 right_of(float3 light) {
    return normalize3((float3){-light.z, 0, light.x + 1e-6f});
}

camera billow_camera_toward_light(const billow_frame *frame, int side) {
    const float3 light = load3(frame->air.light_direction);
    const float3 right = right_of(light);
    return billow_camera_from_rows(scale3(right, 1 / SHAFT_REACH), scale3(cross3(right, light), 1 / SHAFT_REACH), light,
                                   side, side);
}

static shaft_values shafts_toward_light(const billow_frame *frame, float ceiling, float strength) {
    const float3 light = load3(frame->air.light_direction);
    const float3 right = right_of(light);
    return (shaft_values){.right = right, .ceiling = ceiling, .up = cross3(right, light), .strength = strength};
}

/* Of their full strength, what the light and the look leave. */
static float shafts_in_light(const billow_frame *frame) {
    const float sine = frame->air.light_direction[1];
    /* They stand out against shade: that of a nearly closed sky, or of the evening. On a bright day they would
     * cost a pass and hardly show, so there they must be asked for. */
    const float on_a_bright_day = 0.28f * saturate(frame->shafts - 1);
    const float against_shade = maxf(mix(on_a_bright_day, 1.4f, smoothstep(0.65f, 0.1f, frame->mean_transmittance)),
                                     0.85f * smoothstep(0.4f, 0.12f, sine));
    /* Fog and dust spread the light before it gets to the air below. */
    return frame->shafts * smoothstep(-0.03f, 0.01f, sine) * against_shade *
           mix(1, 0.5f, smoothstep(0.3f, 0.65f, sine)) * billow_fog_transmittance(&frame->air, sine + 0.02f).y;
}

static shaft_values describe_shafts(const billow_frame *frame) {
    shaft_values shafts = shafts_toward_light(frame, 0, shafts_in_light(frame));
    if (shafts.strength <= 0) {
        return shafts;
    }
    /* The air is shaded up to about the lowest clouds that matter. */
    float open = 1;
    for (const billow_frame_layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        float cover = layer->sheet.relief * layer->sheet.closure * layer->sheet.opacity;
        float area = 0;
        for (int i = 0; i < layer->cloud_count; i++) {
            const billow_cloud *cloud = &frame->clouds[layer->first_cloud + i];
            area += cloud->opacity * minf(square(cloud->size), 0.05f);
        }
        cover = 1 - (1 - cover) * expf(-0.25f * area);
        open *= 1 - cover;
        shafts.ceiling = mix(shafts.ceiling, layer->above_eye, minf(3 * cover / (1.0001f - open), 1));
    }
    shafts.strength *=
        smoothstep(0.01f, 0.08f, 1 - open) * smoothstep(0.005f, 0.05f, open) * smoothstep(0, 100, shafts.ceiling);
    return shafts;
}

void billow_shaft_moments(const billow_frame *frame, float moments[SHAFT_MOMENTS]) {
    const float3 light = load3(frame->air.light_direction);
    float3 sum = {0};
    float area = 0.05f;
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        const float3 direction = load3(cloud->direction);
        const float weight = cloud->opacity * square(cloud->size) * maxf(dot3(direction, light) - 0.5f, 0);
        sum = add_scaled3(sum, direction, weight);
        area += weight;
    }
    memset(moments, 0, SHAFT_MOMENTS * sizeof *moments);
    store3(moments, add_scaled3(splat3(1), sum, 1 / area));
    store3(moments + 3, add3(splat3(1), light));
    moments[6] = 0.2f * area;
    for (const billow_frame_layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        const billow_sheet *sheet = &layer->sheet;
        moments[7] += casts_shafts(layer) ? 0.1f * log2f(1 + fabsf(layer->above_eye)) + sheet->closure : 0;
        for (int axis = 0; axis < 2 && sheet->present; axis++) {
            moments[8 + axis] += sheet->relief * fabsf(2 * sheet->to_shape[axis][2] - 1);
        }
    }
}

static bool may_show_shafts(const billow_pass *pass) {
    return pass->clouds && has_own_sky(pass) && pass->output != BILLOW_OUTPUT_OPACITY;
}

/* `reach` is the tangent of an angle from the light. */
static bool sees_shafts(const billow_planner *self, const billow_pass *pass, const camera *lens, float reach) {
    const float3 light = load3(self->frame->air.light_direction);
    const float3 right = right_of(light);
    float3 corners[8];
    for (int i = 0; i < 8; i++) {
        const float turn = (float)i * PI_F / 4;
        corners[i] =
            add_scaled3(add_scaled3(light, right, reach * cosf(turn)), cross3(right, light), reach * sinf(turn));
    }
    return may_show_shafts(pass) && self->frame->shafts > 0 && billow_camera_coverage(lens, corners, 8) > 0;
}

static bool table_is_current(const billow_planner *self) {
    return self->shafts.is_drawn && self->shafts.checked_at == self->frame->update_count;
}

bool billow_shafts_are_prepared(const billow_planner *self, const billow_pass *pass, const camera *lens) {
    const billow_pass chosen = pass ? *pass : billow_pass_defaults();
    return table_is_current(self) || !sees_shafts(self, &chosen, lens, PLAIN_SHARE * SHAFT_REACH) ||
           describe_shafts(self->frame).strength <= 0;
}

void billow_expect_shafts(billow_planner *self, billow_texture_format target) {
    if (may_show_shafts(&self->picture.pass)) {
        billow_expect_program(self, PROGRAM_SHAFTS, BILLOW_BLEND_OVER, target);
    }
}

static void draw_gaps(billow_planner *self, const camera *sunward) {
    const billow_frame *frame = self->frame;
    billow_begin_pass(
        self, (billow_render_pass){.target = TEXTURE_GAPS, .area = {0, 0, GAPS_SIDE, GAPS_SIDE}, .clears = true});
    billow_look_through(self, sunward);
    for (int i = 0; i < frame->layer_count; i++) {
        if (frame->layers[i].sheet.present && frame->layers[i].sheet.relief > 0) {
            billow_draw_sheet(self, i, billow_camera_sines(sunward), BILLOW_BLEND_OVER);
        }
        billow_enter_layer(self, i, false);
        billow_draw_directly(self, sunward, i, false);
    }
}

static void draw_table(billow_planner *self, shaft_values shafts, int from, int to) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    billow_begin_pass(self,
                      (billow_render_pass){.target = to, .area = {0, 0, TABLE_TURNS, TABLE_ANGLES}, .clears = true});
    billow_set_projection(self, identity, splat3(0), splat3(0));
    billow_use_program(self, from == TEXTURE_GAPS ? PROGRAM_AIR_SHADOWS : PROGRAM_SHAFT_TABLE, BILLOW_BLEND_NONE,
                       (billow_binding){(int8_t)from, BILLOW_SAMPLER_REPEAT_ACROSS, 0});
    billow_list_draw_instance(&self->builder, 3, &shafts, sizeof shafts);
}

static bool table_is_stale(const billow_planner *self, const float moments[SHAFT_MOMENTS]) {
    const shaft_table *table = &self->shafts;
    const uint32_t age = self->frame->update_count - table->drawn_at;
    float moved = 0;
    for (int i = 0; i < SHAFT_MOMENTS; i++) {
        moved = maxf(moved, fabsf(moments[i] - table->moments[i]));
    }
    return !table->is_drawn || !has_caches(self) || moved > LEAPT_SHAFTS ||
           (moved > STALE_SHAFTS && age >= FEWEST_UPDATES) || (moved > 0 && age >= MOST_UPDATES);
}

void billow_expect_shaft_table(billow_planner *self) {
    const billow_pass pass = self->picture.pass;
    if (!may_show_shafts(&pass)) {
        return;
    }
    /* The programs of the gaps are those of a picture of opacity. */
    self->picture.pass.output = BILLOW_OUTPUT_OPACITY;
    billow_expect_program(self, PROGRAM_SHEET, BILLOW_BLEND_OVER, BILLOW_FORMAT_R8);
    billow_expect_program(self, PROGRAM_SHADE_AND_PLACE, BILLOW_BLEND_OVER, BILLOW_FORMAT_R8);
    billow_expect_program(self, PROGRAM_AIR_SHADOWS, BILLOW_BLEND_NONE, BILLOW_FORMAT_R8);
    billow_expect_program(self, PROGRAM_SHAFT_TABLE, BILLOW_BLEND_NONE, BILLOW_FORMAT_R8);
    self->picture.pass = pass;
}

void billow_prepare_shafts(billow_planner *self, const camera *lens) {
    const billow_pass pass = self->picture.pass;
    billow_expect_shaft_table(self);
    if (!may_show_shafts(&pass) || self->frame->shafts <= 0) {
        return;
    }
    /* These are small, and are made at once so that a turn toward the sun allocates nothing. */
    self->textures[TEXTURE_GAPS] = (billow_texture){BILLOW_FORMAT_R8, GAPS_SIDE, GAPS_SIDE, 1, 1, 1};
    self->textures[TEXTURE_AIR_SHADOWS] = self->textures[TEXTURE_SHAFTS] =
        (billow_texture){BILLOW_FORMAT_R8, TABLE_TURNS, TABLE_ANGLES, 1, 1, 1};
    if (table_is_current(self) || !(self->picture.rehearses || sees_shafts(self, &pass, lens, SHAFT_REACH))) {
        return;
    }
    const shaft_values shafts = describe_shafts(self->frame);
    if (shafts.strength <= 0) {
        return;
    }
    shaft_table fresh = {.is_drawn = true, .list = self->list_number, .drawn_at = self->frame->update_count};
    billow_shaft_moments(self->frame, fresh.moments);
    if (table_is_stale(self, fresh.moments)) {
        const billow_stats stats = self->picture.stats;
        const camera sunward = billow_camera_toward_light(self->frame, GAPS_SIDE);
        billow_pass opacity = billow_pass_defaults();
        opacity.output = BILLOW_OUTPUT_OPACITY;
        billow_begin_picture(self, &opacity, &sunward);
        draw_gaps(self, &sunward);
        draw_table(self, shafts, TEXTURE_GAPS, TEXTURE_AIR_SHADOWS);
        draw_table(self, shafts, TEXTURE_AIR_SHADOWS, TEXTURE_SHAFTS);
        billow_begin_picture(self, &pass, lens);
        self->picture.stats = stats;
        self->shafts = fresh;
    }
    self->shafts.checked_at = self->frame->update_count;
    self->shafts.ceiling = shafts.ceiling;
    self->shafts.strength = shafts.strength;
}

void billow_draw_shafts(billow_planner *self, const camera *lens) {
    /* A cubemap for reflections is too coarse for them, and must not depend on what a camera has prepared. */
    if (self->picture.kind == MAP_LIST || !table_is_current(self) ||
        !sees_shafts(self, &self->picture.pass, lens, SHAFT_REACH)) {
        return;
    }
    const shaft_values shafts = shafts_toward_light(self->frame, self->shafts.ceiling, self->shafts.strength);
    billow_use_program(self, PROGRAM_SHAFTS, BILLOW_BLEND_OVER,
                       (billow_binding){TEXTURE_SHAFTS, BILLOW_SAMPLER_REPEAT_ACROSS, 0});
    billow_list_draw_instance(&self->builder, 6 * SHAFT_SECTORS * SHAFT_RINGS, &shafts, sizeof shafts);
}
