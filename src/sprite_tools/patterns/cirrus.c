/* Ice forms in ragged heads and falls through winds that turn with depth. That makes the hook, and then draws it out in
 * a streak that spreads as it ages. Here each fibre of a streak is followed from its head, and leaves ice on its way.
 */
#include "sprite_tools/patterns/cirrus.h"

#include "core/maths.h"
#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/patterns/tiling_noise.h"

enum { EDDY_SIDE = 256, EDDY_LEVELS = 4, SYSTEMS = 260 };

/* Ice is left on one of these planes by how far it has spread. Each is blurred three times as far as the one before. */
enum { SPREADS = 4 };

typedef struct canvas {
    int side;
    float *planes;
    float (*eddies)[EDDY_LEVELS][2];
} canvas;

/* Lengths are in periods of the pattern. */
typedef struct streak {
    float x, y;
    float heading, length;
    float hook;    /* how far it falls aside before the wind takes it, against its length */
    float curl;    /* radians by which it turns on its way */
    float spread;  /* at its head, 0 to SPREADS - 1 */
    float ageing;  /* and how much that grows */
    float stirred; /* by eddies */
    float ice;
} streak;

static float random_normal(uint32_t *random) {
    float sum = -1.5f;
    for (int i = 0; i < 3; i++) {
        sum += random_unit(random);
    }
    return 2 * sum;
}

/* The four texels about a place, wrapping, and their weights. */
static void corners_of(float x, float y, int side, int texels[4], float weights[4]) {
    x = (x - floorf(x)) * (float)side;
    y = (y - floorf(y)) * (float)side;
    const float right = x - floorf(x);
    const float down = y - floorf(y);
    for (int i = 0; i < 4; i++) {
        texels[i] = (((int)y + i / 2) & (side - 1)) * side + (((int)x + i % 2) & (side - 1));
        weights[i] = (i % 2 ? right : 1 - right) * (i / 2 ? down : 1 - down);
    }
}

static void stir(const canvas *self, float fallen, float amount, float place[2]) {
    int texels[4];
    float weights[4];
    corners_of(place[0], place[1], EDDY_SIDE, texels, weights);
    const float level = (EDDY_LEVELS - 1.001f) * fallen;
    for (int i = 0; i < 8; i++) {
        const float *upper = self->eddies[texels[i / 2]][(int)level];
        const float *lower = self->eddies[texels[i / 2]][(int)level + 1];
        place[i % 2] += amount * weights[i / 2] * mix(upper[i % 2], lower[i % 2], smoothstep(0, 1, fmodf(level, 1)));
    }
}

static void leave_ice(const canvas *self, const float place[2], float spread, float ice) {
    int texels[4];
    float weights[4];
    corners_of(place[0], place[1], self->side, texels, weights);
    spread = clamp(spread, 0, SPREADS - 1.001f);
    float *finer = self->planes + (size_t)spread * self->side * self->side;
    float *coarser = finer + (size_t)self->side * self->side;
    for (int i = 0; i < 4; i++) {
        finer[texels[i]] += ice * weights[i] * (1 - fmodf(spread, 1));
        coarser[texels[i]] += ice * weights[i] * fmodf(spread, 1);
    }
}

static void follow_fibre(const canvas *self, const streak *fibre, float from, float to) {
    const int steps = (int)(1.5f * (float)self->side * fibre->length * (to - from)) + 2;
    for (int step = 0; step < steps; step++) {
        const float gone = ((float)step + 0.5f) / (float)steps;
        const float fallen = mix(from, to, gone);
        const float along = fibre->length * fallen * mix(fallen, 1, 0.25f);
        const float aside = fibre->length * fibre->hook * fallen * (1 - 0.55f * fallen);
        const float angle = fibre->heading + fibre->curl * fallen;
        float place[2] = {fibre->x + along * cosf(angle) - aside * sinf(angle),
                          fibre->y + along * sinf(angle) + aside * cosf(angle)};
        stir(self, fallen, fibre->stirred * (0.4f + fallen), place);
        const float tapered = smoothstep(0, 0.22f, gone) * smoothstep(1, 0.25f, gone);
        leave_ice(self, place, fibre->spread + fibre->ageing * fallen, fibre->ice * tapered);
    }
}

/* Fibres come in strands, and a few of each hold most of the ice. */
static void draw_streak(const canvas *self, const streak *whole, float width, uint32_t *random) {
    const int strands = 3 + (int)(700 * width);
    for (int i = 0; i < strands; i++) {
        streak strand = *whole;
        strand.x += width * random_normal(random);
        strand.y += width * random_normal(random);
        strand.length *= expf(0.25f * random_normal(random));
        strand.heading += 0.045f * random_normal(random);
        strand.ice *= expf(0.7f * random_normal(random));
        for (int j = 0; j < 9; j++) {
            streak fibre = strand;
            fibre.x += 0.45f * width * random_normal(random);
            fibre.y += 0.45f * width * random_normal(random);
            fibre.heading += 0.025f * random_normal(random);
            const float softness = random_between(random, -0.6f, 1.9f);
            fibre.spread += softness;
            fibre.ice *= expf(0.65f * random_normal(random) + 0.7f * fibre.spread);
            const float from = 0.6f * square(square(random_unit(random)));
            follow_fibre(self, &fibre, from, mix(from, 1, random_between(random, 0.15f, 1)));
        }
    }
}

/* Heads stand in a row, and share one wind. Rows differ: sparse hooks, long soft bands, or dense short feathers. */
static void draw_system(const canvas *self, float x, float y, uint32_t *random) {
    const float feathery = smoothstep(0.55f, 1.15f, random_unit(random));
    const float age = square(random_unit(random));
    streak usual = {.heading = 0.36f * billow_tiling_noise(40, x, y, 2, 3), .spread = 1.0f * age, .ageing = 1.2f};
    usual.heading += 0.08f * random_normal(random) + 0.7f * feathery;
    usual.length = mix(0.11f, 0.03f, feathery) * expf(0.4f * random_normal(random) + 0.9f * age);
    usual.hook = random_between(random, 0.05f, 0.75f) * (1 - age);
    usual.curl = 0.1f * random_normal(random) - 0.1f;
    usual.stirred = sqrtf(usual.length) * random_between(random, 0.002f, 0.007f);
    usual.ice =
        expf(0.75f * random_normal(random) + 0.75f * billow_tiling_noise(41, x, y, 4, 6)) * mix(0.5f, 0.22f, age);
    float row = mix(random_between(random, 0.3f, 1.2f), 0.1f, feathery);
    const float bend = 0.5f * random_normal(random);
    const int heads = (int)(random_between(random, 2, 8) * mix(1, 6, feathery));
    for (int i = 0; i < heads; i++) {
        const float middling = sinf(PI_F * ((float)i + 0.5f) / (float)heads);
        const float gap = mix(0.02f, 0.0055f, feathery) * expf(0.6f * random_normal(random));
        row += bend / (float)heads;
        x += gap * cosf(row);
        y += gap * sinf(row);
        streak head = usual;
        head.x = x + 0.3f * gap * random_normal(random);
        head.y = y + 0.3f * gap * random_normal(random);
        head.heading += 0.5f * bend * (float)i / (float)heads + 0.07f * random_normal(random);
        head.length *= mix(0.5f, 1.1f, middling);
        head.ice *= middling * expf(0.4f * random_normal(random));
        draw_streak(self, &head, 0.0042f * expf(0.4f * random_normal(random) + 1.1f * age), random);
    }
}

/* A box blur along rows, wrapping, that turns the plane on its side. */
static void blur_rows(const float *plane, int side, int reach, float *turned) {
    for (int y = 0; y < side; y++, plane += side) {
        double sum = 0;
        for (int x = -2 * reach; x < side; x++) {
            sum += plane[(x + reach) & (side - 1)] - (x > 0 ? plane[(x - reach - 1) & (side - 1)] : 0);
            if (x >= 0) {
                turned[x * side + y] = (float)sum / (float)(2 * reach + 1);
            }
        }
    }
}

/* Old veils lie between the streaks, and here and there turbulence has broken both into flakes. */
static float weathered(const float *ice, int side, float x, float y) {
    const float turbulence = smoothstep(-0.5f, 1.5f, billow_tiling_fractal(70, x, y, 7, 2, 0.6f));
    const float aside = mix(0.0002f, 0.0009f, turbulence);
    int texels[4];
    float weights[4];
    corners_of(x + aside * billow_tiling_fractal(71, x, y, 60, 4, 0.62f),
               y + aside * billow_tiling_fractal(72, x, y, 60, 4, 0.62f), side, texels, weights);
    float sum = 0.25f * expf(0.8f * billow_tiling_noise(54, x, y, 3, 7) + 0.22f * billow_tiling_noise(55, x, y, 6, 29));
    for (int i = 0; i < 4; i++) {
        sum += weights[i] * ice[texels[i]];
    }
    return sum * expf(mix(0.07f, 0.3f, square(turbulence)) * billow_tiling_fractal(73, x, y, 45, 5, 0.88f));
}

static void draw_cirrus(const canvas *self, float *ice) {
    const int side = self->side;
    const int area = side * side;
    for (int i = 0; i < EDDY_SIDE * EDDY_SIDE * EDDY_LEVELS * 2; i++) {
        const int texel = i / (2 * EDDY_LEVELS);
        const int row = texel / EDDY_SIDE;
        self->eddies[texel][i / 2 % EDDY_LEVELS][i % 2] =
            billow_tiling_fractal(43 + (uint32_t)i % (2 * EDDY_LEVELS), (float)(texel % EDDY_SIDE) / EDDY_SIDE,
                                  (float)row / EDDY_SIDE, 13, 4, 0.5f);
    }
    memset(self->planes, 0, SPREADS * (size_t)area * sizeof *ice);
    uint32_t random = 7;
    for (int i = 0; i < SYSTEMS; i++) {
        const float x = fmodf(0.7549f * (float)i, 1) + 0.03f * random_normal(&random);
        draw_system(self, x, fmodf(0.5698f * (float)i, 1) + 0.03f * random_normal(&random), &random);
    }
    for (int spread = 1, reach = 1; spread < SPREADS; spread++, reach = 3 * reach + 1) {
        float *plane = self->planes + (size_t)spread * area;
        for (int pass = 0; pass < 3; pass++) {
            blur_rows(plane, side, reach, ice);
            blur_rows(ice, side, reach, plane);
        }
        for (int i = 0; i < area; i++) {
            self->planes[i] += plane[i];
        }
    }
#pragma omp parallel for
    for (int i = 0; i < area; i++) {
        const int row = i / side;
        ice[i] = weathered(self->planes, side, (float)(i % side) / (float)side, (float)row / (float)side);
    }
}

billow_status billow_make_cirrus(float *ice, int side, billow_error *error) {
    canvas self = {.side = side};
    self.planes = allocate(NULL, (size_t)SPREADS * side * side * sizeof *self.planes, error);
    self.eddies = allocate(NULL, (size_t)EDDY_SIDE * EDDY_SIDE * sizeof *self.eddies, error);
    const bool allocated = self.planes && self.eddies;
    if (allocated) {
        draw_cirrus(&self, ice);
    }
    free(self.planes);
    free(self.eddies);
    return allocated ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}
