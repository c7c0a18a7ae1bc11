#include "core/volumes/volumes.h"

#include "core/random.h"

#include <assert.h>
#include <stdlib.h>

/* Metres a second. The swell slides over the plan and the billows rise through it, so that clouds change. */
#define SWELL_DRIFT 2.0
#define BILLOW_RISE 1.1
#define THINNEST_LAYER 20.0f /* metres */
/* The first and last clouds of a layer come by transparency. */
#define FAINTEST_COVER 0.03f
/* Deviations. */
#define NO_CANOPY (-30.0f)

typedef struct volume_recipe {
    float plan_period[2], swell_period[2]; /* metres, along and across */
    pattern_texel plan_weights, swell_weights;
    float steepness;   /* of the plan, in heaps' slopes */
    float ceiling;     /* the value of the field that reaches the top */
    float closed;      /* deviations by which a closed layer's threshold lies under the least of its field */
    float sides;       /* how much more of the sky it hides than of the ground */
    float fringe;      /* deviations past the threshold that are too thin to hide anything; shreds make it less */
    float billow_size; /* metres to a texel of the large ones */
    float lean;        /* metres for each metre up */
    float relief, base_relief, canopy, canopy_level, canopy_depth, extinction, edge, torn, calm;
} volume_recipe;

/* clang-format off */
static const volume_recipe volume_recipes[] = {
    [BILLOW_CUMULUS] = {{32000, 19000}, {190000, 105000}, {1, 0.3f, 0, 0.36f}, {0.29f, 0.18f, 0, 0.34f},
        .steepness = 1.3f, .ceiling = 4.4f, .closed = 1.2f, .sides = 1, .fringe = -0.08f, .billow_size = 34,
        .lean = 0.55f, .relief = 90, .base_relief = 25, .canopy = -1, .canopy_level = 0.4f,
        .canopy_depth = 0.025f, .extinction = 0.045f, .edge = 16, .torn = 0.52f, .calm = 0.09f},
    [BILLOW_CONGESTUS] = {{96000, 52000}, {340000, 230000}, {1, 0.25f, 0, 0.36f}, {0.36f, 0.15f, 0, 0.44f},
        .steepness = 1.2f, .ceiling = 5.4f, .closed = 0.4f, .sides = 1.25f, .fringe = -0.1f, .billow_size = 85,
        .lean = 0.45f, .relief = 205, .base_relief = 45, .canopy = -0.6f, .canopy_level = 0.36f,
        .canopy_depth = 0.018f, .extinction = 0.053f, .edge = 20, .torn = 0.44f, .calm = 0.03f},
    [BILLOW_CUMULONIMBUS] = {{230000, 210000}, {610000, 470000}, {1, 0.15f, 0, 0.05f}, {0.05f, 0.05f, 0, 0.12f},
        .steepness = 1.4f, .ceiling = 2.25f, .closed = 1, .sides = 1.7f, .billow_size = 150,
        .lean = 0.15f, .relief = 390, .base_relief = 110, .canopy = -0.6f, .canopy_level = 0.86f,
        .canopy_depth = 0.17f, .extinction = 0.036f, .edge = 90, .torn = 0.38f, .calm = -0.1f},
    [BILLOW_STRATOCUMULUS] = {{54000, 34000}, {200000, 80000}, {0.34f, 0.3f, 0, 0.45f}, {0.4f, 0.22f, 0, 0.7f},
        .steepness = 1.6f, .ceiling = 3.4f, .closed = 1.3f, .sides = 0.68f, .fringe = 0.36f, .billow_size = 28,
        .lean = 0.7f, .relief = 47, .base_relief = 90, .canopy = NO_CANOPY,
        .extinction = 0.028f, .edge = 12, .torn = 0.52f, .calm = 0.4f},
    [BILLOW_STRATUS] = {{38000, 17000}, {170000, 52000}, {0.12f, 0.22f, 0, 0.5f}, {0.15f, 0.35f, 0, 0.7f},
        .steepness = 1.3f, .ceiling = 2.3f, .closed = 3.6f, .sides = 0.56f, .fringe = -0.12f, .billow_size = 25,
        .lean = 1, .relief = 24, .base_relief = 50, .canopy = NO_CANOPY,
        .extinction = 0.045f, .edge = 9, .torn = 0.72f, .calm = 0.6f},
    [BILLOW_ALTOCUMULUS] = {{13000, 10000}, {210000, 120000}, {0, 0.7f, 0, 0.25f}, {0.15f, 0.15f, 0, 0.7f},
        .steepness = 1.7f, .ceiling = 3.4f, .closed = 1.7f, .sides = 0.55f, .fringe = 0.58f, .billow_size = 15,
        .lean = 0.6f, .relief = 20, .base_relief = 70, .canopy = NO_CANOPY,
        .extinction = 0.03f, .edge = 7, .torn = 0.55f, .calm = 0.3f},
    [BILLOW_CIRRUS] = {{70000, 50000}, {520000, 300000}, {0.6f, 0, 0, 0}, {0, 0.2f, 0, 0.7f},
        .steepness = 1, .ceiling = 4, .closed = 2.6f, .sides = 0.3f, .fringe = 0.35f, .billow_size = 100,
        .extinction = 0.00012f},
};
/* clang-format on */

static int descending_floats(const void *a, const void *b) {
    return (*(const float *)a < *(const float *)b) - (*(const float *)a > *(const float *)b);
}

static void measure_field(const billow_frame *frame, billow_cloud_type type, float quantiles[FIELD_QUANTILES]) {
    enum { SAMPLES = 2048 };
    const volume_recipe *made_of = &volume_recipes[type];
    const billow_pattern near = type == BILLOW_CIRRUS ? frame->patterns[BILLOW_PATTERN_FIBRES] : frame->plan;
    float values[SAMPLES];
    uint32_t rng = 3;
    for (int i = 0; i < SAMPLES; i++) {
        pattern_texel read[2];
        for (int scale = 0; scale < 2; scale++) {
            const float x = random_unit(&rng);
            read[scale] = billow_pattern_at(scale ? frame->plan : near, x, random_unit(&rng), 0);
        }
        values[i] = weighted(made_of->plan_weights, read[0]) + weighted(made_of->swell_weights, read[1]);
    }
    qsort(values, SAMPLES, sizeof *values, descending_floats);
    for (int i = 0; i < FIELD_QUANTILES; i++) {
        quantiles[i] = values[i * (SAMPLES - 1) / (FIELD_QUANTILES - 1)];
    }
}

void billow_begin_volumes(volume_field *self, billow_frame *frame) {
    frame->volumes = self->volumes;
    frame->plan = (billow_pattern){VOLUME_PATTERN_SIDE, 4, self->plan[0]};
    frame->billows = (billow_pattern){VOLUME_PATTERN_SIDE, 4, self->billows[0]};
    if (!self->grown) {
        billow_grow_plan(self->plan);
        billow_grow_billows(self->billows);
        for (int type = 0; type <= BILLOW_CIRRUS; type++) {
            measure_field(frame, (billow_cloud_type)type, self->quantiles[type]);
        }
        self->grown = true;
    }
}

static float threshold_for(const volume_recipe *made_of, const float quantiles[FIELD_QUANTILES], float cover) {
    const float footprint = 1 - powf(1 - maxf(cover, FAINTEST_COVER), 1 / made_of->sides);
    const float place = minf(footprint, 0.9999f) * (FIELD_QUANTILES - 1);
    return mix(quantiles[(int)place], quantiles[(int)place + 1], place - floorf(place)) - made_of->fringe -
           made_of->closed * square(smoothstep(0.85f, 1, cover));
}

/* Doubles until the whole periods are gone. */
static pattern_texel plan_axis(const double eye[2], double turn, double period) {
    const double x = cos(turn) / period;
    const double z = sin(turn) / period;
    return (pattern_texel){(float)x, (float)z, (float)fraction(x * eye[0] + z * eye[1]), 0};
}

static pattern_texel billows_about(const double eye[2], double risen, double metres) {
    const double period = metres * BILLOWS_SIDE;
    return (pattern_texel){(float)fraction(eye[0] / period) * BILLOWS_SIDE,
                           (float)fraction(-risen / period) * BILLOWS_SIDE,
                           (float)fraction(eye[1] / period) * BILLOWS_SIDE, (float)(1 / metres)};
}

static void anchor_volume(cloud_volume *volume, const volume_recipe *made_of, const field_inputs *field,
                          const layer_inputs *layer) {
    uint32_t rng = layer->seed;
    const double turn = random_between(&rng, 0, 2 * PI_F);
    double eye[2];
    for (int axis = 0; axis < 2; axis++) {
        eye[axis] = field->eye[2 * axis] - layer->conditions->drift[axis] + 1e6 * random_unit(&rng);
    }
    const double slid[2] = {eye[0] + SWELL_DRIFT * field->time, eye[1]};
    const double size = field->cloud_size;
    volume->to_plan_x = plan_axis(eye, turn, size * made_of->plan_period[0]);
    volume->to_plan_y = plan_axis(eye, turn + PI / 2, size * made_of->plan_period[1]);
    volume->to_swell_x = plan_axis(slid, turn + 0.35, size * made_of->swell_period[0]);
    volume->to_swell_y = plan_axis(slid, turn + 0.35 + PI / 2, size * made_of->swell_period[1]);
    volume->lean_x = made_of->lean * (float)cos(turn);
    volume->lean_z = made_of->lean * (float)sin(turn);
    const double combed = combing_of(*volume) * (eye[0] * cos(turn) + eye[1] * sin(turn));
    const double combed_eye[2] = {eye[0] - combed * cos(turn), eye[1] - combed * sin(turn)};
    const double risen = BILLOW_RISE * field->time;
    volume->large = billows_about(combed_eye, 0.6 * risen, size * made_of->billow_size);
    volume->middle = billows_about(combed_eye, 0.8 * risen, size * made_of->billow_size / 4.6);
    volume->small = billows_about(eye, risen, size * made_of->billow_size / 20.3);
}

void billow_add_volume(volume_field *self, const field_inputs *field, const layer_inputs *layer, billow_frame *frame) {
    assert(self->grown && frame->volume_count < MAX_VOLUMES);
    const layer_conditions *now = layer->conditions;
    const volume_recipe *made_of = &volume_recipes[now->type];
    const float cover = saturate(layer->amount);
    const float thickness = maxf(now->top - now->base, THINNEST_LAYER);
    const float threshold = threshold_for(made_of, self->quantiles[now->type], cover);
    const float size = field->cloud_size;
    cloud_volume *volume = &self->volumes[frame->volume_count];
    *volume = (cloud_volume){
        .plan_weights = made_of->plan_weights,
        .swell_weights = made_of->swell_weights,
        .base = now->base,
        .thickness = thickness,
        .threshold = threshold,
        .span = maxf(made_of->ceiling - threshold, 1.3f),
        .slope = made_of->steepness * HEAP_SLOPE * VOLUME_PATTERN_SIDE / (size * made_of->plan_period[1]),
        .relief = minf(made_of->relief * size, 0.1f * thickness),
        .base_relief = minf(made_of->base_relief * size, 0.25f * thickness) * smoothstep(0, 300, now->base),
        .canopy = made_of->canopy - 2 * smoothstep(0.25f, 0, cover) + smoothstep(0.3f, 0.9f, cover),
        .canopy_level = made_of->canopy_level,
        .canopy_depth = maxf(made_of->canopy_depth, 0.01f),
        .calm = made_of->calm,
        .extinction = made_of->extinction * minf(cover / FAINTEST_COVER, 1),
        .edge = minf(made_of->edge, 0.04f * thickness),
        .torn = made_of->torn,
        .cover = cover,
        .open_above = frame->volume_count ? volume[-1].open_above * (1 - volume[-1].cover) : 1,
        .is_ice = now->type == BILLOW_CIRRUS};
    anchor_volume(volume, made_of, field, layer);
    for (cloud_volume *higher = self->volumes; higher < volume; higher++) {
        higher->covered_below = mix(higher->covered_below, 1, cover * (1 - volume->is_ice));
    }
    frame->volume_count++;
}
