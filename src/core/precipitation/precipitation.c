#include "core/precipitation/precipitation.h"

#include "core/field/count_layer.h"
#include "core/field/field.h"
#include "core/formulas/shower_shape.h"
#include "core/precipitation/kinds.h"
#include "core/precipitation/showers.h"

#include <stdlib.h>

/* Of the wind that carries the clouds, what is left near the ground. */
#define GROUND_WIND 0.4f
/* Metres that a shower of 1 mm an hour falls before it has dried. Heavier ones get farther. */
#define DRYING_DEPTH 1100.0f
/* The air's tables are remade when the visibility changes, so a passing shower moves it in steps too small to see. */
#define STEPS_PER_HALVING 256.0f

const char *billow_precipitation_name(int kind) {
    return kind >= 0 && kind < BILLOW_PRECIPITATION_KINDS ? falling_kind_of(kind)->name : NULL;
}

/* Returns the cover of the layers that can rain. What falls is blown by the wind of the lowest. */
static float survey_layers(const field_inputs *field, billow_frame_precipitation *falling) {
    float open = 1;
    float weights = 1e-9f;
    for (int i = 0; i < field->weather->layer_count; i++) {
        const layer_conditions *now = &field->weather->layers[i];
        if (can_rain(now)) {
            const layer_inputs layer = billow_layer_inputs(field, now);
            const float cover = now->placement == BILLOW_BY_COUNT ? billow_count_cover(layer.amount, field->cloud_size)
                                                                  : saturate(layer.amount);
            open *= 1 - cover;
            weights += cover;
            falling->ceiling += (layer.above_eye - falling->ceiling) * cover / weights;
            for (int axis = 0; axis < 2; axis++) {
                falling->blown[axis] = GROUND_WIND * now->drift[axis];
                falling->wind[axis] = GROUND_WIND * (float)now->velocity[axis];
            }
        }
    }
    return 1 - open;
}

static int farthest_first(const void *first, const void *second) {
    const billow_shower *a = first;
    const billow_shower *b = second;
    const float nearer = square(b->x) + square(b->z) - square(a->x) - square(a->z);
    return nearer != 0 ? (nearer > 0 ? 1 : -1) : (a->id > b->id) - (a->id < b->id);
}

void billow_precipitation_update(const field_inputs *field, billow_frame *frame) {
    const conditions *weather = field->weather;
    const float rates[BILLOW_PRECIPITATION_KINDS] = {[BILLOW_DRIZZLE] = weather->drizzle,
                                                     [BILLOW_RAIN] = weather->rain,
                                                     [BILLOW_SNOW] = weather->snow,
                                                     [BILLOW_SLEET] = weather->sleet,
                                                     [BILLOW_HAIL] = weather->hail};
    billow_frame_precipitation *falling = &frame->precipitation;
    float total = 0;
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        total += rates[kind];
    }
    /* A thundercloud's own shower is rain, until the weather names a kind. */
    const float unnamed = maxf(0.01f - total, 0);
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        falling->shares[kind] = (rates[kind] + (kind == BILLOW_RAIN ? unnamed : 0)) / (total + unnamed);
    }
    falling->loop = field->loop;
    falling->ceiling = 0;
    /* Scattered clouds cannot rain everywhere. */
    falling->steady = total * (1 - weather->showers) * smoothstep(0.3f, 0.6f, survey_layers(field, falling));
    const float showery = total - falling->steady;
    falling->shower_count = billow_find_showers(field, frame, showery > 0, falling->showers);
    for (billow_shower *shower = falling->showers; shower < falling->showers + falling->shower_count; shower++) {
        shower->rate = maxf(shower->rate, showery) * shower->strength;
        shower->reach = DRYING_DEPTH * powf(shower->rate, 0.75f) + 1;
    }
    qsort(falling->showers, (size_t)falling->shower_count, sizeof *falling->showers, farthest_first);
    falling->at_eye = billow_precipitation_rate(falling, splat3(0));
    falling->extinction = extinction_of_fall(falling->shares, falling->at_eye);
}

float billow_precipitation_rate(const billow_frame_precipitation *falling, float3 offset) {
    /* Metres over which it builds up inside the cloud. */
    const float source_depth = 200;
    float rate = falling->steady * smoothstep(source_depth, 0, offset.y - falling->ceiling);
    for (const billow_shower *shower = falling->showers; shower < falling->showers + falling->shower_count; shower++) {
        const float depth = shower->top - offset.y;
        const float x = (offset.x - shower->x - shower->lean[0] * depth) / shower->radius;
        const float z = (offset.z - shower->z - shower->lean[1] * depth) / shower->radius;
        rate += shower->rate * shower_profile(x * x + z * z) * shower_left(depth / shower->reach) *
                smoothstep(-source_depth, 0, depth);
    }
    return rate;
}

float billow_visibility_in(const billow_frame_precipitation *falling, float visibility) {
    if (falling->extinction * visibility <= DEPTH_AT_VISIBILITY) {
        return visibility;
    }
    const float halvings = log2f(falling->extinction * visibility / DEPTH_AT_VISIBILITY);
    return visibility * exp2f(-roundf(halvings * STEPS_PER_HALVING) / STEPS_PER_HALVING);
}
