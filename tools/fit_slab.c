/* Fits the constants of slab_radiance to path-traced slabs, and prints core/formulas/slab_fit.h. */
#include "core/formulas/slab_light.h"
#include "core/support.h"
#include "sprite_tools/bake/slab.h"

static const float optical_depths[] = {0.1f, 0.4f, 1.2f, 3, 8, 20, 45};
static const float elevations[] = {18, 45};
enum { SLABS = COUNT_OF(optical_depths) * COUNT_OF(elevations), PATHS = 20000 };
enum { CONSTANTS = sizeof(slab_constants) / sizeof(float) };

static float3 way_of(int slab) {
    return direction_of(0, elevations[slab % COUNT_OF(elevations)]);
}

/* RMS, in the square root of radiance, which is about what a display shows. */
static double error_of(const float constants[CONSTANTS], const sunlight traced[SLABS]) {
    slab_constants fit;
    memcpy(&fit, constants, sizeof fit);
    double sum = 0;
    int count = 0;
    for (int i = 0; i < SLABS * TRACED_SUNS; i++) {
        const int slab = i / TRACED_SUNS;
        const float3 sun = billow_traced_sun(i % TRACED_SUNS);
        if (sun.y > 0) {
            const float depth = optical_depths[slab / COUNT_OF(elevations)];
            const float radiance = slab_radiance(fit, depth, sun.y, way_of(slab).y, dot3(sun, way_of(slab)));
            sum += square(sqrtf(radiance) - sqrtf(traced[slab].from[i % TRACED_SUNS]));
            count++;
        }
    }
    return sqrt(sum / count);
}

int main(void) {
    static sunlight traced[SLABS];
    for (int slab = 0; slab < SLABS; slab++) {
        billow_error error;
        if (billow_trace_slab(optical_depths[slab / COUNT_OF(elevations)], way_of(slab), PATHS, &traced[slab],
                              &error)) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
    }
    float constants[CONSTANTS];
    for (int i = 0; i < CONSTANTS; i++) {
        constants[i] = 0.3f;
    }
    /* Each constant in turn is scaled up and down, by ever smaller steps. */
    double best = error_of(constants, traced);
    for (int step = 0; step < 3000 * CONSTANTS; step++) {
        float *constant = &constants[step / 2 % CONSTANTS];
        const float before = *constant;
        *constant *= expf((step % 2 ? -0.3f : 0.3f) * expf(-0.002f * (float)step / CONSTANTS));
        const double tried = error_of(constants, traced);
        *constant = tried < best ? *constant : before;
        best = fmin(best, tried);
    }
    printf("/* Written by tools/fit_slab.c. The root of the radiance is off by %.3f RMS. */\n#define FITTED_SLAB ",
           best);
    for (int i = 0; i < CONSTANTS; i++) {
        printf("%.4ff%s", (double)constants[i], i + 1 < CONSTANTS ? ", " : "\n");
    }
    return 0;
}
