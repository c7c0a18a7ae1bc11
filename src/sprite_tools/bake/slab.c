#include "sprite_tools/bake/slab.h"

#include "core/formulas/droplets.h"
#include "core/random.h"

/* So wide that next to no light from the middle reaches a side. */
enum { BRICKS_ACROSS = 64, BRICKS_UP = 2 };

static float full_of_water(const void *user, float3 place) {
    (void)user, (void)place;
    return 1;
}

static bool everywhere(const void *user, float3 place, float radius) {
    (void)user, (void)place, (void)radius;
    return true;
}

static void trace_middle(const tracer *light, float optical_depth, float3 way, int paths, sunlight *radiance) {
    const float middle = BRICKS_ACROSS * BRICK_SIDE / 2.0f;
    const float slanted_depth = optical_depth / way.y;
    uint32_t random = 1;
    *radiance = (sunlight){0};
    for (int i = 0; i < paths; i++) {
        const float share = ((float)i + 0.5f) / (float)paths;
        const float met = -logf(1 - share * (1 - expf(-slanted_depth))) / light->cloud->extinction;
        const float3 even = direction_of(137.508 * i, asinf(2 * random_unit(&random) - 1) / DEGREE);
        billow_trace_path(light, add_scaled3((float3){middle, 0, middle}, way, met), way, even, &random, radiance);
    }
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        /* On average, light that turns once has come half of its own way through, and half of the ray's. */
        const float3 toward = billow_traced_sun(sun);
        const float crossed = (slanted_depth + optical_depth / maxf(toward.y, 1e-3f)) / 2;
        radiance->from[sun] = radiance->from[sun] / (float)paths + forward_glow(dot3(way, toward), crossed);
    }
}

billow_status billow_trace_slab(float optical_depth, float3 way, int paths, sunlight *radiance, billow_error *error) {
    volume slab = {.voxel_size = 1,
                   .extinction = optical_depth / (BRICKS_UP * BRICK_SIDE),
                   .size = {BRICKS_ACROSS, BRICKS_UP, BRICKS_ACROSS}};
    float3 suns[TRACED_SUNS];
    for (int i = 0; i < TRACED_SUNS; i++) {
        suns[i] = billow_traced_sun(i);
    }
    tracer light = {0};
    billow_status status = billow_volume_fill(&slab, &(water_source){full_of_water, everywhere, NULL}, error);
    status = status ? status : billow_tracer_start(&light, &slab, suns, error);
    if (!status) {
        trace_middle(&light, optical_depth, way, paths, radiance);
    }
    billow_tracer_release(&light);
    billow_volume_release(&slab);
    return status;
}
