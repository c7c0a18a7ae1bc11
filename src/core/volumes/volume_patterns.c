#include "core/volumes/volume_patterns.h"

#include "core/formulas/volume_density.h"
#include "core/random.h"
#include "core/sprites/patterns.h"

#include <string.h>

enum { SIDE = VOLUME_PATTERN_SIDE, TEXELS = SIDE * SIDE };
enum { HEAPS, CELLS, CANOPIES, WAVES };

static uint8_t byte_of_deviations(float deviations) {
    return (uint8_t)(127.5f * (clamp(deviations / PATTERN_RANGE, -1, 1) + 1) + 0.5f);
}

static float deviations_of_byte(uint8_t byte) {
    return ((float)byte / 127.5f - 1) * PATTERN_RANGE;
}

static int texel_index(int x, int y, int level) {
    return ((y + level * (int)BILLOWS_STEP_Y) & (SIDE - 1)) * SIDE + ((x + level * (int)BILLOWS_STEP_X) & (SIDE - 1));
}

static void raise_to(uint8_t *byte, float deviations) {
    const uint8_t raised = byte_of_deviations(deviations);
    *byte = raised > *byte ? raised : *byte;
}

/* Gives a channel a mean of 0 and this deviation. */
static void standardise(uint8_t (*texels)[4], int channel, float deviation) {
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < TEXELS; i++) {
        sum += texels[i][channel];
        squares += texels[i][channel] * texels[i][channel];
    }
    const float mean = (float)(sum / TEXELS);
    const float scale = deviation / sqrtf((float)(squares / TEXELS) - mean * mean);
    for (int i = 0; i < TEXELS; i++) {
        texels[i][channel] = byte_of_deviations(((float)texels[i][channel] - mean) * scale);
    }
}

/* ---- The plan ---- */

/* A cone whose tip is rounded over about `roundness` texels. */
typedef struct cone {
    float x, y, peak, slope, roundness;
} cone;

static void raise_cone(uint8_t (*texels)[4], int channel, cone shape) {
    const float fall = (shape.peak + PATTERN_RANGE) / shape.slope;
    const int reach = (int)sqrtf(fall * (fall + 2 * shape.roundness)) + 1;
    for (int y = (int)shape.y - reach; y <= (int)shape.y + reach; y++) {
        for (int x = (int)shape.x - reach; x <= (int)shape.x + reach; x++) {
            const float away = sqrtf(square((float)x - shape.x) + square((float)y - shape.y) + square(shape.roundness));
            raise_to(&texels[texel_index(x, y, 0)][channel], shape.peak - shape.slope * (away - shape.roundness));
        }
    }
}

/* Value noise from -1 to 1, with so many cells across the pattern. */
static float tiling_value(int x, int y, int cells) {
    const float u = (float)((x & (SIDE - 1)) * cells) / SIDE;
    const float v = (float)((y & (SIDE - 1)) * cells) / SIDE;
    float corners[4];
    for (int i = 0; i < 4; i++) {
        const int corner = (((int)u + i % 2) % cells * SIDE + ((int)v + i / 2) % cells) * SIDE + cells;
        corners[i] = 2 * unit_float(scramble((uint32_t)corner)) - 1;
    }
    const float across = smoothstep(0, 1, u - floorf(u));
    return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across),
               smoothstep(0, 1, v - floorf(v)));
}

/* What spreads from a heap's top is blown along x, into a plume that thins and frays. */
static void raise_canopy(uint8_t (*texels)[4], cone heap) {
    enum { UPWIND = 60, DOWNWIND = 190, ASIDE = 80 };
    const float peak = 3 - 0.6f * (3 - heap.peak);
    for (int y = (int)heap.y - ASIDE; y <= (int)heap.y + ASIDE; y++) {
        for (int x = (int)heap.x - UPWIND; x <= (int)heap.x + DOWNWIND; x++) {
            const float along = (float)x - heap.x;
            const float away = sqrtf(square(along) + square(1.1f * ((float)y - heap.y)) + 30) - 0.55f * along - 5;
            const float streaks =
                tiling_value(x, 4 * y, 17) + 0.6f * tiling_value(x + y, 7 * y, 29) + tiling_value(x, y, 31);
            const float fall = 0.062f * away + 0.55f * (1 - expf(-away / 6));
            raise_to(&texels[texel_index(x, y, 0)][CANOPIES], peak - fall + 0.3f * streaks * saturate(away / 16));
        }
    }
}

/* A large cloud is a crowd of turrets about its tallest. */
static void raise_heap(uint8_t (*texels)[4], uint32_t *rng, float peak) {
    cone heap = {.peak = peak, .slope = 1.25f * HEAP_SLOPE, .roundness = 4 + 1.8f * maxf(peak, 0)};
    heap.x = random_between(rng, 0, SIDE);
    heap.y = random_between(rng, 0, SIDE);
    raise_cone(texels, HEAPS, heap);
    if (peak > 2) {
        raise_canopy(texels, heap);
    }
    const float flank = random_between(rng, 0, 2 * PI_F);
    for (int turret = 0; turret < (int)(3 * (peak + 1.2f)); turret++) {
        /* Most of them stand in a line to one side, ever lower. */
        const float turn = flank + (turret % 3 ? 0.8f : PI_F) * random_between(rng, -1, 1);
        const float away = random_between(rng, 0.3f, 1.3f) * (peak + 1.6f) / HEAP_SLOPE;
        const float lower = peak - HEAP_SLOPE * away * random_between(rng, 0.3f, 0.75f);
        const float x = heap.x + away * cosf(turn);
        raise_cone(texels, HEAPS, (cone){x, heap.y + away * sinf(turn), lower, 1.35f * HEAP_SLOPE, 4.5f});
    }
}

/* Waves of every length, and in places rolls that lie along x. */
static float waves_at(int x, int y) {
    /* Read askew, the finer lattices do not line up with the first. */
    const float broad = tiling_value(x, y, 5);
    const float middle = tiling_value(x + y, y + SIDE - x, 8);
    const float fine = tiling_value(2 * x + y, 2 * y + SIDE - x, 11);
    const float rolls = sinf(2 * PI_F * 14 * (float)y / SIDE + 5 * broad + 2 * middle + fine);
    const float ripples = sinf(2 * PI_F * (float)(37 * y + 5 * x) / SIDE + 7 * middle + 4 * fine);
    return 0.9f * broad + middle + 0.65f * fine + 0.35f * tiling_value(x + 2 * y, y + 2 * (SIDE - x), 27) +
           0.6f * rolls * saturate(0.4f - fine) + 0.16f * ripples * saturate(0.4f + middle);
}

void billow_grow_plan(uint8_t (*texels)[4]) {
    enum { HEAP_COUNT = 1000, CELL_COUNT = 3200 };
    memset(texels, 0, sizeof(volume_pattern));
    uint32_t rng = 1;
    for (int i = 0; i < HEAP_COUNT; i++) {
        /* Each step down in height has more clouds than the last by one factor. */
        raise_heap(texels, &rng, 3 - 0.82f * logf(1 + (float)i / 5));
    }
    for (int i = 0; i < CELL_COUNT; i++) {
        cone shape = {.slope = 0.55f, .roundness = 7};
        shape.x = random_between(&rng, 0, SIDE);
        shape.y = random_between(&rng, 0, SIDE);
        shape.peak = random_between(&rng, 0.6f, 2.4f);
        raise_cone(texels, CELLS, shape);
    }
    for (int i = 0; i < TEXELS; i++) {
        texels[i][WAVES] = byte_of_deviations(waves_at(i % SIDE, i / SIDE));
    }
    standardise(texels, CELLS, 0.9f);
    standardise(texels, WAVES, 1);
}

/* ---- The billows ---- */

/* The second and the last are for working in, until they get the next level. */
enum { BILLOWS, EDDIES, WISPS, SPARE };

typedef struct ball {
    float x, y, level, radius;
    float peak;
} ball;

/* Balls that are joined by their maximum meet in creases, as billows do. Added, they make smooth noise. */
static void put_ball(uint8_t (*texels)[4], int channel, ball shape, bool adds) {
    const int reach = (int)shape.radius + 1;
    const float per_square = 1 / square(shape.radius);
    for (int level = -reach; level <= reach; level++) {
        for (int y = -reach; y <= reach; y++) {
            const float aside = square((float)level - shape.level) + square((float)y - (shape.y - floorf(shape.y)));
            const int half_width = aside * per_square < 1 ? (int)sqrtf(square(shape.radius) - aside) + 1 : -1;
            for (int x = -half_width; x <= half_width; x++) {
                const float left = maxf(1 - (aside + square((float)x - (shape.x - floorf(shape.x)))) * per_square, 0);
                uint8_t *byte = &texels[texel_index((int)shape.x + x, (int)shape.y + y, level)][channel];
                if (adds) {
                    *byte = byte_of_deviations(deviations_of_byte(*byte) + shape.peak * left * left);
                } else {
                    raise_to(byte, mix(-PATTERN_RANGE, shape.peak, left));
                }
            }
        }
    }
}

static ball random_ball(uint32_t *rng, float radius) {
    ball shape = {0};
    shape.x = random_between(rng, 0, SIDE);
    shape.y = random_between(rng, 0, SIDE);
    shape.level = random_unit(rng);
    shape.radius = radius;
    return shape;
}

/* Each goes in the emptiest of a few places, which keeps them apart. */
static void pack_billows(uint8_t (*texels)[4], int channel, uint32_t *rng, float spacing) {
    enum { TRIES = 5 };
    for (int i = 0; i < (int)(TEXELS / (spacing * spacing * spacing)); i++) {
        ball best = {0};
        int emptiest = UINT8_MAX + 1;
        for (int attempt = 0; attempt < TRIES; attempt++) {
            const ball tried = random_ball(rng, spacing);
            const int filled = texels[texel_index((int)tried.x, (int)tried.y, 0)][channel];
            best = filled < emptiest ? tried : best;
            emptiest = filled < emptiest ? filled : emptiest;
        }
        const float size = random_between(rng, 0.85f, 1.2f);
        best.radius *= size;
        best.peak = 5 * size - PATTERN_RANGE;
        put_ball(texels, channel, best, false);
    }
}

/* One size of smooth noise. */
static void add_noise(uint8_t (*texels)[4], int channel, uint32_t *rng, float radius, float peak) {
    for (int i = 0; i < (int)(1.3f * TEXELS / (radius * radius * radius)); i++) {
        ball shape = random_ball(rng, radius);
        shape.peak = i % 2 ? peak : -peak;
        put_ball(texels, channel, shape, true);
    }
}

static uint8_t byte_between_texels(uint8_t (*texels)[4], int channel, const float place[3]) {
    const int x = (int)place[0];
    const int y = (int)place[1];
    float sum = 0.5f;
    for (int row = 0; row < 4; row++) {
        const int level = (int)place[2] + row / 2;
        const float weight = (1 - fabsf(place[1] - (float)(y + row % 2))) * (1 - fabsf(place[2] - (float)level));
        sum += weight * mix(texels[texel_index(x, y + row % 2, level)][channel],
                            texels[texel_index(x + 1, y + row % 2, level)][channel], place[0] - (float)x);
    }
    return (uint8_t)sum;
}

/* Carries a channel along eddies, by about so many texels, which draws its blobs out into sheets and curls. The flow is
 * the curl of the EDDIES, read at three far-apart places. */
static void stir(uint8_t (*texels)[4], int channel, float reach) {
    const float per_step = reach / 26;
    for (int i = 0; i < TEXELS; i++) {
        float place[3] = {(float)(SIDE + i % SIDE), (float)SIDE + floorf((float)i / SIDE), SIDE};
        for (int axis = 0; axis < 3; axis++) {
            for (int turn = 1; turn < 3; turn++) {
                const int across = (axis + turn) % 3;
                const int x = i % SIDE + 151 * ((axis + 2 * turn) % 3);
                const int rise =
                    texels[texel_index(x + (across == 0), i / SIDE + (across == 1), across == 2)][EDDIES] -
                    texels[texel_index(x - (across == 0), i / SIDE - (across == 1), -(across == 2))][EDDIES];
                place[axis] += per_step * (float)(turn == 1 ? rise : -rise);
            }
        }
        texels[i][SPARE] = byte_between_texels(texels, channel, place);
    }
    for (int i = 0; i < TEXELS; i++) {
        texels[i][channel] = texels[i][SPARE];
    }
}

void billow_grow_billows(uint8_t (*texels)[4]) {
    uint32_t rng = 2;
    for (int i = 0; i < TEXELS; i++) {
        memcpy(texels[i], (const uint8_t[4]){[EDDIES] = 128, [WISPS] = 128}, sizeof *texels);
    }
    pack_billows(texels, BILLOWS, &rng, 14);
    pack_billows(texels, SPARE, &rng, 6.3f);
    for (int i = 0; i < TEXELS; i++) {
        texels[i][BILLOWS] = (uint8_t)(0.66f * (float)texels[i][BILLOWS] + 0.34f * (float)texels[i][SPARE]);
    }
    add_noise(texels, EDDIES, &rng, 11, 0.8f);
    standardise(texels, EDDIES, 1);
    add_noise(texels, WISPS, &rng, 15, 0.77f);
    add_noise(texels, WISPS, &rng, 7.5f, 0.55f);
    stir(texels, WISPS, 1.6f);
    add_noise(texels, WISPS, &rng, 3.8f, 0.4f);
    stir(texels, WISPS, 1.6f);
    standardise(texels, BILLOWS, 1);
    standardise(texels, WISPS, 1);
    for (int i = 0; i < TEXELS; i++) {
        const uint8_t *next = texels[texel_index(i % SIDE, i / SIDE, 1)];
        texels[i][BILLOWS + 1] = next[BILLOWS];
        texels[i][WISPS + 1] = next[WISPS];
    }
}
