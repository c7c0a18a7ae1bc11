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

static void draw_curtain(billow_planner *self, const camera *lens, const billow_shower *shower) {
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
    const float depth = curtain_depth(frame, shower) * smoothstep(0, 0.1f * shower->height, shower->top);
    if (depth < FAINTEST_CURTAIN || !camera_sees(lens, middle, hypotf(width, half_drop))) {
        return;
    }
    const rain_curtain instance = {.column = {shower->x, shower->z, shower->radius, top},
                                   .fall = {shower->lean[0], shower->lean[1], shower->reach, drop},
                                   .texture_and_depth = {unit_float(shower->id),
                                                         unit_float(scramble(shower->id)) - shower->fallen, depth,
                                                         liquid_share(&frame->precipitation)},
                                   .bounds = {middle.x, middle.z, width, top - 2 * half_drop}};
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

void billow_draw_curtains(billow_planner *self, const camera *lens) {
    const billow_frame *frame = self->frame;
    const billow_frame_precipitation *falling = &frame->precipitation;
    const billow_pass *pass = &self->picture.pass;
    if ((!falling->shower_count && falling->steady == 0) || !frame->layer_count || !pass->clouds ||
        pass->output == BILLOW_OUTPUT_OPACITY) {
        return;
    }
    /* The light under the lowest layer of the weather's. */
    int layer = frame->layer_count - 1;
    layer -= layer > 0 && frame->layers[layer].follows_eye;
    billow_enter_layer(self, layer, false);
    billow_use_program(self, PROGRAM_CURTAINS, BILLOW_BLEND_OVER, NO_BINDING);
    for (int i = 0; i < falling->shower_count; i++) {
        draw_curtain(self, lens, &falling->showers[i]);
    }
    const billow_shower steady = steady_shower(frame);
    draw_curtain(self, lens, &steady);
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
