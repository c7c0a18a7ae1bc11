/* What the ways of placing clouds share. */
#ifndef BILLOW_CORE_PLACEMENT_H
#define BILLOW_CORE_PLACEMENT_H

#include "core/field/recipes.h"
#include "core/maths.h"
#include "core/random.h"
#include "core/sprites/catalogue.h"
#include "core/weather/forecast.h"

typedef struct field_inputs {
    const catalogue *shapes;
    const conditions *weather;
    uint32_t seed;
    double time;
    double loop; /* seconds after which the field repeats, or 0 */
    double eye[3];
    float cloud_size;
    float3 light_direction;
    bool reachable;
} field_inputs;

/* One layer, as placement sees it. */
typedef struct layer_inputs {
    const layer_conditions *conditions;
    const recipe *recipe;
    uint32_t seed;
    float amount;
    bool steady; /* neither its amount nor its base has moved over the remembered ticks */
    float height, above_eye;
} layer_inputs;

/* Metres. Fog has a base of 0, but there must be something to look up at. */
#define LOWEST_BASE 40.0f

/* A shadow_height that leaves a cloud lit, but for a little shade at its base. */
#define UNSHADOWED (-0.3f)
/* For `lowest`: below any shape. */
#define UNCUT (-1e4f)

/* Only a tower or a storm is ever quite whole. */
#define HEAP_STRENGTH 0.92f

/* Shapes are baked dense, which gives their light its relief, and drawn thinner, which lets the sky through their
 * edges. A storm's ice is thin already. */
static inline float usual_density(billow_shape_kind kind) {
    return kind == BILLOW_SHAPE_ANVIL ? 1 : kind == BILLOW_SHAPE_TOWER ? 0.7f : 0.29f;
}

static inline float development_of(billow_shape_kind kind) {
    return kind == BILLOW_SHAPE_ANVIL ? 2 : kind == BILLOW_SHAPE_TOWER ? 1 : 0;
}

/* `bulk` is the range of the kind's shapes to choose from, where 0 is the smallest and 1 the largest. The sharpest
 * pictures are drawn largest, by `size` from 0 to 1. Other shapes that suit any size go by chance alone. */
static inline int pick_shape(const catalogue *shapes, billow_shape_kind kind, const float bulk[2], float size,
                             float random_value) {
    const kind_listing *listing = &shapes->kinds[kind];
    const billow_shape *smallest = shapes->sprites->shapes[listing->shapes[0]];
    const float choice = smallest->is_picture   ? 0.55f * mix(bulk[0], bulk[1], size) + 0.45f * random_value
                         : smallest->metres > 0 ? mix(bulk[0], bulk[1], random_value)
                                                : random_value;
    return listing->shapes[(int)(minf(choice, 0.9999f) * (float)listing->count)];
}

/* A picture keeps its own opacity, and only its variations are torn and thinned. As photographed it keeps its outline
 * too, so it fades where another would fray. */
static inline void spare_picture(const catalogue *shapes, billow_cloud *cloud) {
    if (shapes->sprites->shapes[cloud->shape]->is_picture) {
        cloud->density = is_variation(shapes, cloud->shape) ? 0.55f : 1;
        cloud->mistiness *= is_variation(shapes, cloud->shape) ? 0.65f : 0;
        cloud->distortion = minf(cloud->distortion, is_variation(shapes, cloud->shape) ? 0.04f : 0.021f);
        cloud->development = minf(cloud->development, 1);
    }
    if (is_as_photographed(shapes, cloud->shape)) {
        cloud->opacity *= smoothstep(0, 0.7f, cloud->strength);
        cloud->strength = 1;
        cloud->stretch = copysignf(1, cloud->stretch);
        cloud->distortion = cloud->mistiness = cloud->development = 0;
    }
}

/* From 0, for air that is mixed by eddies, to 1 for stable air, which carries waves. */
static inline float calm_of(uint32_t layer_seed) {
    return smoothstep(0.05f, 0.8f, unit_float(hash_with(layer_seed, 23)));
}

static inline double fraction(double x) {
    return x - floor(x);
}

/* Sets a cloud's direction, distance and size from its offset from the eye and its cloud unit, both in metres. */
static inline void locate_cloud(billow_cloud *cloud, float3 offset, float unit) {
    cloud->distance = length3(offset);
    float inverse = 1 / cloud->distance;
    store3(cloud->direction, scale3(offset, inverse));
    cloud->size = unit * inverse;
}

#endif
