/* Each cloud drifts across a square that wraps, and comes back as another cloud. The square is bent into a disc, and
 * the disc is draped over the hemisphere, so that clouds rise from the haze, pass over and sink into it again. */
#include "core/field/count_layer.h"

#include "core/random.h"
#include "core/support.h"

/* The disc's rim lies this many heights away: about 3 degrees above the horizon. */
#define RIM_HEIGHTS 19.0f
/* At the disc's middle, one radius is this many heights. It leaves few clouds overhead, as in a real sky. */
#define MIDDLE_HEIGHTS 5.0f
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

/* Where a cloud is in its passage across the square. */
typedef struct passage_point {
    uint32_t lots; /* the same for the whole passage */
    float pace;
    float3 offset; /* in heights; level */
    float radius;  /* on the disc */
    float opacity;
} passage_point;

static passage_point find_passage(const layer_inputs *layer, int index) {
    const uint32_t own = hash_with(layer->seed, (uint32_t)index);
    uint32_t lots = own;
    passage_point point = {.pace = random_between(&lots, 0.65f, 1.45f)};
    const double to_square = point.pace / (2 * MIDDLE_HEIGHTS * NOMINAL_HEIGHT);
    /* Roberts's R2 sequence spreads any count evenly. It is shaken so that its lattice does not show. */
    double x = unit_float(layer->seed) + index * 0.7548776662 + 0.07 * random_unit(&lots);
    double z = unit_float(scramble(layer->seed)) + index * 0.5698402910 + 0.07 * random_unit(&lots);
    x += layer->conditions->drift[0] * to_square;
    z += layer->conditions->drift[1] * to_square;
    point.lots = hash_with(hash_with(own, (uint32_t)(int64_t)floor(x)), (uint32_t)(int64_t)floor(z));
    const float u = 2 * (float)fraction(x) - 1;
    const float v = 2 * (float)fraction(z) - 1;
    const float3 on_disc = {u * sqrtf(1 - v * v / 2), 0, v * sqrtf(1 - u * u / 2)};
    point.radius = length3(on_disc);
    const float outward = square(point.radius * square(point.radius));
    point.offset = scale3(on_disc, mix(MIDDLE_HEIGHTS, RIM_HEIGHTS, outward));
    point.opacity = smoothstep(0, RIM_FADE, 1 - most(fabsf(u), fabsf(v)));
    return point;
}

/* Cumulus is drawn from a host's pictures, if it has any: wisps for the smallest, towers for the largest, and heaps
 * between. Of one kind, the sharpest tend to be drawn largest. */
static int choose_shape(const catalogue *shapes, billow_shape_kind kind, float bulk, float lot) {
    if (kind != BILLOW_SHAPE_HEAP || !shapes->pictures.count) {
        return pick_shape(shapes, kind, bulk, lot);
    }
    const billow_shape_kind wanted[] = {bulk < 0.2f   ? BILLOW_SHAPE_SHRED
                                        : bulk > 0.9f ? BILLOW_SHAPE_TOWER
                                                      : kind,
                                        kind};
    const kind_listing *listing = &shapes->pictures;
    for (int i = COUNT_OF(wanted) - 1; i >= 0; i--) {
        const kind_listing *of_kind = &shapes->kinds[wanted[i]];
        listing = shapes->sprites->shapes[of_kind->shapes[0]]->is_picture ? of_kind : listing;
    }
    const float choice = clamp(lot + 0.5f * (bulk - 0.55f), 0, 0.9999f);
    return listing->shapes[(int)(choice * (float)listing->count)];
}

static void place_cloud(const field_inputs *field, const layer_inputs *layer, int index, cloud_batch *batch) {
    const passage_point point = find_passage(layer, index);
    uint32_t lots = point.lots;
    const float height = layer->height;
    const float heights_away = length3(point.offset);
    float3 offset = scale3(point.offset, height);
    offset.y = height * mix(1.1f, 0.9f, point.pace - 0.55f);

    billow_cloud cloud = {.id = lots, .height = height, .distortion = 0.04f};
    cloud.opacity = presence_of(field, layer, index) * point.opacity;
    /* Far off, a cloud flattens into a streak. */
    cloud.stretch = random_between(&lots, 0.75f, 1.1f) * mix(1, 0.5f, smoothstep(1.5f, 11, heights_away));
    cloud.stretch *= random_unit(&lots) < 0.5f ? -1.0f : 1.0f;
    /* A few lie in the shadow of others. */
    cloud.lowest = UNCUT;
    cloud.shadow_height = mix(UNSHADOWED, 0.3f, square(square(square(random_unit(&lots)))));
    cloud.churn = (float)fraction(field->time / CHURN_SECONDS);
    const float bulk = random_unit(&lots);
    cloud.shape = choose_shape(field->shapes, layer->recipe->counted_kind, bulk, random_unit(&lots));
    cloud.strength = cloud.density = 1;
    spare_picture(field->shapes, &cloud);
    if (!is_as_photographed(field->shapes, cloud.shape)) {
        /* A small cloud is no miniature of a large one, but a torn and translucent scrap. Nor does the eye then match
         * it with the whole picture. */
        const float scrap = smoothstep(0.42f, 0.1f, bulk) * smoothstep(7, 3, heights_away);
        cloud.strength = least(mix(1.1f, 0.74f, scrap) - 0.2f * random_unit(&lots), 1);
        cloud.density = mix(1, 0.4f, scrap);
    }
    const float breath = 1 + 0.1f * wave(field->time * point.pace / BREATH_SECONDS + random_unit(&lots));
    /* Far ones are larger in metres, as so few must stand for all that crowd a real horizon. */
    const float standing_in = 0.75f + 0.27f * heights_away;
    const float least_bulk = 0.5f * smoothstep(3, 9, heights_away);
    const float unit = mix(0.13f, 0.55f, mix(least_bulk, 1, bulk * sqrtf(bulk))) * breath * standing_in;
    locate_cloud(&cloud, offset, unit * height * field->cloud_size);
    const float near_side = (heights_away - 0.4f * unit) * NOMINAL_HEIGHT;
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
