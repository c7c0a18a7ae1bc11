#include "render/curtains.h"

#include "core/precipitation/kinds.h"
#include "core/random.h"
#include "render/planner.h"
#include "shaders/blocks.h"

_Static_assert(sizeof(rain_curtain) == RAIN_CURTAIN_VECTORS * 4 * sizeof(float), "see blocks.h");

/* Seen from afar, what drops diffract is lost too. */
#define CURTAIN_EXTINCTION_GAIN 2.0f
/* Metres. A rainbow in steady rain comes from the drops within this. */
#define STEADY_RADIUS 2500.0f
/* Of the gloom under a tall cloud: its optical depth across a radius, and that radius and its reach in cloud units. */
#define GLOOM_DEPTH 1.8f
#define GLOOM_RADIUS 1.55f
#define GLOOM_REACH 1.7f
/* An optical depth that no 8-bit pixel would show. */
#define FAINTEST_CURTAIN 0.004f

static float liquid_share(const billow_frame_precipitation *falling) {
    float liquid = 0;
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        liquid += falling->shares[kind] * falling_kind_of(kind)->liquid;
    }
    return liquid;
}

/* Across one radius, at the density of its core. */
static float curtain_depth(const billow_frame *frame, const billow_shower *shower) {
    return CURTAIN_EXTINCTION_GAIN * extinction_of_fall(frame->precipitation.shares, shower->rate) * shower->radius;
}

/* `gloom` is 0 for a shower. For shaded air, it is from 0 to 1 as its cloud comes and goes. */
static void draw_curtain(billow_planner *self, const camera *lens, const billow_shower *shower, float gloom) {
    const billow_frame *frame = self->frame;
    /* A picture's base is not quite at its cloud's height, so a wide curtain starts a little inside. */
    const float inside = 0.09f * shower->radius;
    const float top = shower->top + inside;
    const float drop = minf(top + maxf((float)frame->eye[1], 1), shower->height + inside);
    const float half_drop = minf(drop, 2 * shower->reach) / 2;
    const float3 middle = {shower->x + shower->lean[0] * half_drop, top - half_drop,
                           shower->z + shower->lean[1] * half_drop};
    const float width = shower->radius + hypotf(shower->lean[0], shower->lean[1]) * half_drop;
    /* From above, the cloud hides it. */
    const float depth =
        (curtain_depth(frame, shower) + GLOOM_DEPTH * gloom) * smoothstep(0, 0.1f * shower->height, shower->top);
    if (depth < FAINTEST_CURTAIN || !camera_sees(lens, middle, hypotf(width, half_drop))) {
        return;
    }
    const rain_curtain instance = {.column = {shower->x, shower->z, shower->radius, top},
                                   .fall = {shower->lean[0], shower->lean[1], shower->reach, drop},
                                   .texture_and_depth = {unit_float(shower->id),
                                                         unit_float(scramble(shower->id)) - shower->fallen, depth,
                                                         gloom > 0 ? 0 : liquid_share(&frame->precipitation)},
                                   .bounds = {middle.x, middle.z, width, top - 2 * half_drop},
                                   .gloom = gloom > 0 ? 1 : 0};
    billow_list_draw_instance(&self->builder, CURTAIN_VERTICES, &instance, sizeof instance);
}

/* Steady rain is in the air's haze already. This adds only enough for the sun to make a bow in. */
static billow_shower steady_shower(const billow_frame *frame) {
    const billow_frame_precipitation *falling = &frame->precipitation;
    const float sunny = smoothstep(0.02f, 0.25f, frame->mean_transmittance) * liquid_share(falling);
    return (billow_shower){.radius = STEADY_RADIUS,
                           .top = falling->ceiling,
                           .height = maxf(falling->ceiling + (float)frame->eye[1], 1),
                           .reach = 1e6f,
                           .rate = 0.3f * falling->steady * square(sunny)};
}

/* Counted and placed clouds have no ground under them. Under a high base the sun gets in, and under a closed sky all
 * of the air is in shade. */
static float gloom_under(const billow_frame *frame, const billow_frame_layer *layer, const billow_cloud *cloud) {
    const bool casts = cloud->development > 0 && !cloud->flank && !layer->follows_eye;
    return casts ? smoothstep(0.4f, 1, cloud->strength) * cloud->opacity *
                       square(smoothstep(4200, 1200, cloud->height)) * square(1 - frame->air.closure)
                 : 0;
}

bool billow_has_gloom(const billow_frame *frame) {
    for (const billow_frame_layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        for (int i = layer->first_cloud; i < layer->first_cloud + layer->cloud_count; i++) {
            if (gloom_under(frame, layer, &frame->clouds[i]) > 0) {
                return true;
            }
        }
    }
    return false;
}

static void draw_gloom(billow_planner *self, const camera *lens, const billow_frame_layer *layer) {
    const billow_cloud *first = self->frame->clouds + layer->first_cloud;
    for (const billow_cloud *cloud = first; cloud < first + layer->cloud_count; cloud++) {
        const float gloom = gloom_under(self->frame, layer, cloud);
        if (gloom > 0) {
            const float3 base = scale3(load3(cloud->direction), cloud->distance);
            const float unit = cloud->size * cloud->distance;
            const billow_shower air = {.id = cloud->id,
                                       .x = base.x,
                                       .z = base.z,
                                       .radius = GLOOM_RADIUS * unit,
                                       .top = base.y,
                                       .height = cloud->height,
                                       .reach = GLOOM_REACH * unit};
            draw_curtain(self, lens, &air, gloom);
        }
    }
}

void billow_draw_curtains(billow_planner *self, const camera *lens) {
    const billow_frame *frame = self->frame;
    const billow_frame_precipitation *falling = &frame->precipitation;
    const billow_pass *pass = &self->picture.pass;
    if (!frame->layer_count || !pass->clouds || pass->output == BILLOW_OUTPUT_OPACITY ||
        (!falling->shower_count && falling->steady == 0 && !billow_has_gloom(frame))) {
        return;
    }
    /* The light under the lowest layer of the weather's. */
    int layer = frame->layer_count - 1;
    layer -= layer > 0 && frame->layers[layer].follows_eye;
    billow_enter_layer(self, layer, false);
    billow_use_program(self, PROGRAM_CURTAINS, BILLOW_BLEND_OVER, NO_BINDING);
    for (int i = 0; i < frame->layer_count; i++) {
        draw_gloom(self, lens, &frame->layers[i]);
    }
    for (int i = 0; i < falling->shower_count; i++) {
        draw_curtain(self, lens, &falling->showers[i], 0);
    }
    const billow_shower steady = steady_shower(frame);
    draw_curtain(self, lens, &steady, 0);
}

void billow_curtain_moments(const billow_frame *frame, float moments[CURTAIN_MOMENTS]) {
    const billow_frame_precipitation *falling = &frame->precipitation;
    const billow_shower steady = steady_shower(frame);
    memset(moments, 0, CURTAIN_MOMENTS * sizeof *moments);
    for (int i = 0; i <= falling->shower_count; i++) {
        const billow_shower *shower = i < falling->shower_count ? &falling->showers[i] : &steady;
        const float away = hypotf(shower->x, shower->z) + shower->radius;
        const float showing = (1 - expf(-curtain_depth(frame, shower))) * shower->radius / away;
        moments[0] += showing * (1 + shower->x / away);
        moments[1] += showing * (1 + shower->z / away);
        moments[2] += showing * (2 + shower->lean[0] + shower->lean[1]);
        moments[3] += showing * liquid_share(falling);
    }
}
