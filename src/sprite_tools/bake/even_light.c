#include "sprite_tools/bake/even_light.h"

#include "sprite_tools/bake/tracer.h"

/* The share of the sphere that is nearest to each sun. */
static sunlight shares_of_sphere(void) {
    enum { DIRECTIONS = 4096 };
    float3 suns[TRACED_SUNS];
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        suns[sun] = billow_traced_sun(sun);
    }
    sunlight shares = {0};
    for (int i = 0; i < DIRECTIONS; i++) {
        const float3 way = direction_of(137.508 * i, asinf((2.0f * (float)i + 1) / DIRECTIONS - 1) / DEGREE_F);
        int nearest = 0;
        float best = -1;
        for (int sun = 0; sun < TRACED_SUNS; sun++) {
            const float cosine = dot3(way, suns[sun]);
            nearest = cosine > best ? sun : nearest;
            best = maxf(best, cosine);
        }
        shares.from[nearest] += 1.0f / DIRECTIONS;
    }
    return shares;
}

static float even_light(const sunlight *shares, const float *light) {
    float sum = 0;
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        sum += shares->from[sun] * light[sun];
    }
    return sum;
}

void billow_remove_shared_noise(raw_view *view) {
    const sunlight shares = shares_of_sphere();
    const int area = view->width * view->height;
    double sum = 0;
    double count = 1e-9;
    for (int pixel = 0; pixel < area; pixel++) {
        const float opaque = smoothstep(1, 5, view->optical_depth[pixel]);
        sum += opaque * even_light(&shares, view->light + (size_t)pixel * TRACED_SUNS);
        count += opaque;
    }
    for (int pixel = 0; pixel < area; pixel++) {
        float *own = view->light + (size_t)pixel * TRACED_SUNS;
        const float gain = (float)(sum / count) / maxf(even_light(&shares, own), 1e-3f);
        const float opaque = smoothstep(1, 5, view->optical_depth[pixel]);
        for (int sun = 0; sun < TRACED_SUNS; sun++) {
            own[sun] *= mix(1, gain, opaque);
        }
    }
}
