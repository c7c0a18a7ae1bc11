/* Each cloud drifts across a square that wraps, and comes back as another cloud. The square is bent into a disc, and
 * the disc is draped over the hemisphere, so that clouds rise from the haze, pass over and sink into it again.
 * Some keep to small squares round the horizon, where each stands for a bank of many. */
#include "core/field/count_layer.h"

#include "core/field/loop.h"
#include "core/random.h"
#include "core/support.h"

/* The disc's rim lies this many heights away: about 8 degrees above the horizon. */
#define RIM_HEIGHTS 7.5f
/* At the disc's middle, one radius is this many heights. It leaves few clouds overhead, as in a real sky. */
#define MIDDLE_HEIGHTS 3.7f
/* The wind's drift is counted in heights of this size, so that a change of base does not move the clouds. */
#define NOMINAL_HEIGHT 1400.0f
#define RIM_FADE 0.045f
/* One cloud in this many is a far one. Heights: how far off its square is, and half that square's side. */
enum { FAR_EVERY = 3 };
#define NEAREST_HOME 7.5f
#define FARTHEST_HOME 45.0f
#define FAR_WANDER 2.0f
#define FAR_FADE 0.1f
/* Of all sizes, from 0 to 1: those below the first are shreds, and those above the second towers. */
#define SHRED_BULK 0.22f
#define TOWER_BULK 0.92f
/* In a storm, far ones above this have an anvil. */
#define ANVIL_BULK 0.6f
/* Pixels. A picture that is narrower would be blurred at the largest size. */
#define SHARP_WIDTH 450.0f
#define BREATH_SECONDS 240.0
#define CHURN_SECONDS 4000.0

float billow_count_cover(float count, float cloud_size) {
    const float clouds_to_cover_most = 300;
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

/* Where a cloud is in its passage across its square. */
typedef struct passage_point {
    uint32_t rng; /* the same for the whole passage */
    float pace;
    double time;   /* the sky's, or in a loop the cloud's own */
    float3 offset; /* in heights; level */
    float formed;  /* 0 at the square's edge, and soon 1 */
    bool far;
    int rank; /* among the far ones, or among the others */
} passage_point;

static float3 offset_on_disc(float u, float v) {
    const float3 on_disc = {u * sqrtf(1 - v * v / 2), 0, v * sqrtf(1 - u * u / 2)};
    return scale3(on_disc, mix(MIDDLE_HEIGHTS, RIM_HEIGHTS, dot3(on_disc, on_disc)));
}

/* The middles of the far squares follow a sunflower's spiral, which spreads any count evenly round the horizon. */
static float3 far_home(const layer_inputs *layer, int rank) {
    const double azimuth = 360 * fraction(unit_float(layer->seed) + rank * 0.6180339887);
    const float outward = (float)fraction(unit_float(scramble(layer->seed)) + rank * 0.4142135624);
    return scale3(direction_of(azimuth, 0), 1 / mix(1 / NEAREST_HOME, 1 / FARTHEST_HOME, outward));
}

static passage_point find_passage(const field_inputs *field, const layer_inputs *layer, int index) {
    const uint32_t own = hash_with(layer->seed, (uint32_t)index);
    uint32_t rng = own;
    passage_point point = {.pace = random_between(&rng, 0.65f, 1.45f), .far = index % FAR_EVERY == FAR_EVERY - 1};
    const int rank = point.rank = point.far ? index / FAR_EVERY : index - index / FAR_EVERY;
    const double to_square = point.pace / (2 * (point.far ? FAR_WANDER : MIDDLE_HEIGHTS) * NOMINAL_HEIGHT);
    /* Roberts's R2 sequence spreads any count evenly. It is shaken so that its lattice does not show. */
    double x = unit_float(layer->seed) + rank * 0.7548776662 + 0.07 * random_unit(&rng);
    double z = unit_float(scramble(layer->seed)) + rank * 0.5698402910 + 0.07 * random_unit(&rng);
    const double *drift = layer->conditions->drift;
    const looped_life life = field->loop > 0 ? billow_looped_life(field, layer, unit_float(scramble(own)))
                                             : (looped_life){field->time, {drift[0], drift[1]}, 1};
    x += life.drift[0] * to_square;
    z += life.drift[1] * to_square;
    point.time = life.time;
    point.rng = hash_with(hash_with(own, (uint32_t)(int64_t)floor(x)), (uint32_t)(int64_t)floor(z));
    const float u = 2 * (float)fraction(x) - 1;
    const float v = 2 * (float)fraction(z) - 1;
    point.offset = point.far ? add_scaled3(far_home(layer, rank), (float3){u, 0, v}, FAR_WANDER) : offset_on_disc(u, v);
    point.formed = life.formed * smoothstep(0, point.far ? FAR_FADE : RIM_FADE, 1 - maxf(fabsf(u), fabsf(v)));
    return point;
}

static bool is_builtin(const catalogue *shapes, billow_shape_kind kind) {
    return shapes->kinds[kind].shapes[0] >= shapes->first_builtin;
}

/* Cumulus is drawn from a host's pictures, if it has any: wisps for the smallest, towers for the largest, and heaps
 * between. Of one kind, the sharpest tend to be drawn largest. */
static int choose_shape(const catalogue *shapes, billow_shape_kind kind, bool far, float bulk, float random_value) {
    /* Few of a stormy sky's clouds have an anvil, and one overhead would look like a toy. */
    if (kind == BILLOW_SHAPE_ANVIL && is_builtin(shapes, kind) && !(far && bulk > ANVIL_BULK)) {
        kind = far ? BILLOW_SHAPE_TOWER : BILLOW_SHAPE_HEAP;
    }
    if (kind != BILLOW_SHAPE_HEAP || !shapes->pictures.count) {
        /* Built-in banks may not suit a host's heaps. */
        const bool banked =
            far && kind == BILLOW_SHAPE_HEAP && is_builtin(shapes, kind) == is_builtin(shapes, BILLOW_SHAPE_BANK);
        const float range[2] = {0.55f * bulk, 0.45f + 0.55f * bulk};
        return pick_shape(shapes, banked ? BILLOW_SHAPE_BANK : kind, range, bulk, random_value);
    }
    const billow_shape_kind wanted = far                 ? BILLOW_SHAPE_BANK
                                     : bulk < SHRED_BULK ? BILLOW_SHAPE_SHRED
                                     : bulk > TOWER_BULK ? BILLOW_SHAPE_TOWER
                                                         : kind;
    /* The last of these that has pictures. */
    const kind_listing *listings[] = {&shapes->kinds[kind], &shapes->variations[kind], &shapes->kinds[wanted],
                                      &shapes->variations[wanted]};
    const kind_listing *listing = &shapes->pictures;
    for (int i = 0; i < COUNT_OF(listings); i++) {
        const bool drawn = listings[i]->count && shapes->sprites->shapes[listings[i]->shapes[0]]->is_picture;
        listing = drawn ? listings[i] : listing;
    }
    const float choice =
        !far && bulk >= SHRED_BULK ? mix(smoothstep(SHRED_BULK, 0.85f, bulk), random_value, 0.45f) : random_value;
    return listing->shapes[(int)(minf(choice, 0.9999f) * (float)listing->count)];
}

/* Its cloud unit, in heights. A far bank, or a flock of shreds, is as wide as many clouds. */
static float unit_of(const catalogue *shapes, int shape, const passage_point *point, float bulk) {
    const float heights_away = length3(point->offset);
    const billow_shape_kind kind = shapes->sprites->shapes[shape]->kind;
    if (point->far) {
        return heights_away * mix(0.125f, 0.22f, bulk) *
               (kind == BILLOW_SHAPE_BANK || kind == BILLOW_SHAPE_ANVIL ? 1 : 0.5f);
    }
    const bool flock = kind == BILLOW_SHAPE_SHRED && is_variation(shapes, shape);
    const float own = flock ? mix(0.34f, 0.55f, bulk / SHRED_BULK) : mix(0.26f, 0.82f, bulk * sqrtf(bulk));
    /* A near one would be magnified past its picture, and so few far ones must stand for many. */
    return own * mix(0.8f, 1.85f, saturate(heights_away / RIM_HEIGHTS));
}

static void place_cloud(const field_inputs *field, const layer_inputs *layer, int index, cloud_batch *batch) {
    const passage_point point = find_passage(field, layer, index);
    uint32_t rng = point.rng;
    const float height = layer->height;
    const float heights_away = length3(point.offset);
    float3 offset = scale3(point.offset, height);
    offset.y = height * mix(1.1f, 0.9f, point.pace - 0.55f);

    billow_cloud cloud = {.id = rng, .height = height, .distortion = 0.04f};
    cloud.opacity = presence_of(field, layer, index) * minf(2.5f * point.formed, 1);
    /* Far off, a cloud flattens. */
    cloud.stretch = random_between(&rng, 0.8f, 1.1f) * (point.far ? mix(1, 0.72f, smoothstep(10, 35, heights_away))
                                                                  : mix(1, 0.8f, smoothstep(2, 8, heights_away)));
    cloud.stretch *= random_unit(&rng) < 0.5f ? -1.0f : 1.0f;
    /* A few lie in the shadow of others. */
    cloud.lowest = UNCUT;
    cloud.shadow_height = mix(UNSHADOWED, 0.3f, square(square(square(random_unit(&rng)))));
    cloud.churn = (float)fraction(point.time / CHURN_SECONDS);
    float bulk = random_unit(&rng);
    cloud.shape = choose_shape(field->shapes, layer->recipe->counted_kind, point.far, bulk, random_unit(&rng));
    /* Among variations, each picture itself shows once, so that it never meets its twin. The sharpest is largest. */
    const kind_listing *pictures = &field->shapes->pictures;
    if (!point.far && point.rank < pictures->count && is_variation(field->shapes, cloud.shape)) {
        cloud.shape = pictures->shapes[pictures->count - 1 - point.rank];
        bulk = mix(0.8f, 0.35f, (float)point.rank / (float)pictures->count) + 0.19f * bulk;
        bulk *= clamp((float)field->shapes->sprites->shapes[cloud.shape]->views[0].width / SHARP_WIDTH, 0.3f, 1);
    }
    /* Half transparent, a whole cloud would be a ghost, so it frays first. */
    cloud.strength = point.formed;
    cloud.density = point.far ? 1 : usual_density(field->shapes->sprites->shapes[cloud.shape]->kind);
    cloud.development = development_of(field->shapes->sprites->shapes[cloud.shape]->kind);
    cloud.mistiness = point.far ? 0.15f : mix(0.75f, 0.1f, bulk);
    const bool is_picture = field->shapes->sprites->shapes[cloud.shape]->is_picture;
    cloud.distortion = point.far && !is_picture ? 0.015f : cloud.distortion;
    /* A photograph has been flattened by its own distance already. */
    cloud.stretch *= is_picture ? 1.12f : 1;
    /* Toward the horizon they are drawn out, and merge into rows. */
    const bool keeps_form = cloud.development > 0 || is_as_photographed(field->shapes, cloud.shape);
    const float drawn_out = keeps_form ? 0 : point.far ? 1 : 0.5f * smoothstep(3, RIM_HEIGHTS, heights_away);
    cloud.stretch *= 1 - 0.3f * drawn_out;
    spare_picture(field->shapes, &cloud);
    /* A far bank of pictures would be one smooth mass. */
    cloud.strength *= point.far && is_variation(field->shapes, cloud.shape) ? 0.93f : 1;
    if (!point.far && (!is_picture || is_variation(field->shapes, cloud.shape))) {
        /* A small cloud is no miniature of a large one, but a torn and translucent scrap. */
        const float scrap = smoothstep(0.42f, 0.1f, bulk) * smoothstep(7, 3, heights_away);
        cloud.strength *= mix(0.9f, 0.7f, scrap) - 0.2f * random_unit(&rng);
        cloud.density *= mix(1, 0.4f, scrap);
    }
    const float breath = 1 + 0.1f * wave(point.time * point.pace / BREATH_SECONDS + random_unit(&rng));
    const float unit = unit_of(field->shapes, cloud.shape, &point, bulk) * (point.far ? 1 : breath) *
                       (1 + (is_picture ? 0.55f : 0.25f) * drawn_out);
    locate_cloud(&cloud, offset, unit * height * field->cloud_size);
    const float near_side = (heights_away - (point.far ? 0 : 0.4f * unit)) * NOMINAL_HEIGHT;
    billow_batch_add(batch, &cloud, near_side, (unsigned)(bulk * (1 << RANK_BITS)));
}

void billow_place_count_layer(const field_inputs *field, const layer_inputs *layer, cloud_batch *batch) {
    float count = 0;
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        count = maxf(count, layer->conditions->amounts[tick]);
    }
    for (int index = 0; (float)index < count; index++) {
        place_cloud(field, layer, index, batch);
    }
}
