/* Each cloud drifts across a square that wraps, and comes back as another cloud. The square is bent into a disc, and
 * the disc is draped over the hemisphere, so that clouds rise from the haze, pass over and sink into it again. */
#include "core/field/count_layer.h"

#include "core/random.h"

/* The disc's rim lies this many heights away: about 3 degrees above the horizon. */
#define RIM_HEIGHTS 20.0f
/* At the disc's middle, one radius is this many heights. It leaves few clouds overhead, as in a real sky. */
#define MIDDLE_HEIGHTS 4.8f
/* The wind's drift is counted in heights of this size, so that a change of base does not move the clouds. */
#define NOMINAL_HEIGHT 1400.0f
#define RIM_FADE 0.045f
#define BREATH_SECONDS 170.0
#define CHURN_SECONDS 4000.0

float billow_count_cover(float count, float cloud_size) {
    const float clouds_to_cover_most = 520;
    return 1 - expf(-count * square(cloud_size) / clouds_to_cover_most);
}

static float presence_of(const field_inputs *field, const layer_inputs *layer, int index) {
    if (layer->steady) {
        return saturate(layer->amount - (float)index);
    }
    float sum = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        sum += field->weather->tick_weights[tick] * saturate(layer->conditions->amounts[tick] - (float)index);
    }
    return saturate(sum);
}

/* A smooth wave from -1 to 1, with a period of 1. */
static float wave(double phase) {
    return 2 * smoothstep(0, 0.5f, fabsf((float)fraction(phase) - 0.5f)) - 1;
}

static void place_cloud(const field_inputs *field, const layer_inputs *layer, int index, cloud_batch *batch) {
    uint32_t own = hash_with(layer->seed, (uint32_t)index);
    uint32_t lots = own;
    float pace = random_between(&lots, 0.65f, 1.45f);
    double to_square = pace / (2 * MIDDLE_HEIGHTS * NOMINAL_HEIGHT);
    /* Roberts's R2 sequence spreads any count evenly. It is shaken so that its lattice does not show. */
    double x = unit_float(layer->seed) + index * 0.7548776662 + 0.12 * random_unit(&lots);
    double z = unit_float(scramble(layer->seed)) + index * 0.5698402910 + 0.12 * random_unit(&lots);
    x += layer->conditions->drift[0] * to_square;
    z += layer->conditions->drift[1] * to_square;
    lots = hash_with(hash_with(own, (uint32_t)(int64_t)floor(x)), (uint32_t)(int64_t)floor(z));

    float u = 2 * (float)fraction(x) - 1;
    float v = 2 * (float)fraction(z) - 1;
    float3 on_disc = {u * sqrtf(1 - v * v / 2), 0, v * sqrtf(1 - u * u / 2)};
    float radius = length3(on_disc);
    float heights_per_radius = MIDDLE_HEIGHTS + (RIM_HEIGHTS - MIDDLE_HEIGHTS) * square(radius * square(radius));
    float height = layer->height;
    float3 offset = scale3(on_disc, heights_per_radius * height);
    offset.y = height * mix(1.1f, 0.9f, pace - 0.55f);

    billow_cloud cloud = {.id = lots, .height = height, .distortion = 0.03f};
    cloud.opacity = presence_of(field, layer, index) * smoothstep(0, RIM_FADE, 1 - most(fabsf(u), fabsf(v)));
    cloud.stretch = random_between(&lots, 0.75f, 1.2f) * mix(1, 0.72f, square(radius));
    cloud.stretch *= random_unit(&lots) < 0.5f ? -1.0f : 1.0f;
    /* A few lie in the shadow of others. */
    cloud.shadow_height = mix(UNSHADOWED, 0.4f, square(square(random_unit(&lots))));
    cloud.churn = (float)fraction(field->time / CHURN_SECONDS);
    float bulk = random_unit(&lots);
    cloud.shape = pick_shape(field->shapes, layer->recipe->counted_kind, bulk, random_unit(&lots));
    /* The smallest are torn scraps of their picture, which the eye does not match with the whole. */
    cloud.strength = saturate(random_between(&lots, 0.7f, 1.1f) + 0.8f * bulk);
    cloud.density = mix(0.6f, 1.0f, bulk);
    float breath = 1 + 0.1f * wave(field->time * pace / BREATH_SECONDS + random_unit(&lots));
    /* Far ones are larger in metres, as so few must stand for all that crowd a real horizon. */
    float standing_in = sqrtf(heights_per_radius / MIDDLE_HEIGHTS) * mix(0.66f, 1.6f, radius);
    float unit = mix(0.17f, 0.56f, bulk * bulk) * breath * standing_in;
    locate_cloud(&cloud, offset, unit * height * field->cloud_size);
    float near_side = (radius * heights_per_radius - 0.8f * unit) * NOMINAL_HEIGHT;
    billow_batch_add(batch, &cloud, near_side, (unsigned)(bulk * (1 << RANK_BITS)));
}

void billow_place_count_layer(const field_inputs *field, const layer_inputs *layer, cloud_batch *batch) {
    float count = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        count = most(count, layer->conditions->amounts[tick]);
    }
    for (int index = 0; (float)index < count; index++) {
        place_cloud(field, layer, index, batch);
    }
}
