#include "sprite_tools/bake/camera.h"

#include "core/support.h"

enum { RAYS_TOGETHER = 16, STEPS_PER_LIGHT = 2 };

typedef struct ray {
    float depth;
    float pending;
    float surface_weight, glow_weight;
    float nearness;
    float beam[LIGHT_LANES], relief[LIGHT_LANES], glow[LIGHT_LANES];
} ray;

/* Within 0.01 of exp(-x), and cheap enough to run on every lane. */
static inline float falloff(float x) {
    return 1 / square(square(1 + x * (0.25f + x * 0.035f)));
}

static void gather_light(const lit_cloud *cloud, float3 position, float nearness, ray *sight) {
    float before = sight->depth - sight->pending;
    float surface = falloff(2 * before) - falloff(2 * sight->depth);
    float glow = falloff(before) - falloff(sight->depth);
    float depths[LIGHT_LANES];
    float diffuse[LIGHT_LANES];
    grid_sample(&cloud->beam_depth, position, LIGHT_LANES, depths);
    grid_sample(&cloud->diffuse, position, LIGHT_LANES, diffuse);
#pragma omp simd
    for (int i = 0; i < LIGHT_LANES; i++) {
        sight->relief[i] += surface * falloff(1.5f * depths[i]);
        sight->beam[i] += glow * falloff(TRANSPORT_RATIO * depths[i]);
        sight->glow[i] += glow * diffuse[i];
    }
    sight->surface_weight += surface;
    sight->glow_weight += glow;
    sight->nearness += surface * nearness;
    sight->pending = 0;
}

static void develop(const ray *sight, float3 toward_viewer, raw_view *view, int pixel) {
    if (sight->glow_weight <= 0 || sight->surface_weight <= 0) {
        return;
    }
    float facing[3];
    store3(facing, toward_viewer);
    view->optical_depth[pixel] = sight->depth;
    view->nearness[pixel] = sight->nearness / sight->surface_weight;
    for (int light = 0; light < LIGHT_COUNT; light++) {
        float forward = most(light % 2 ? facing[light / 2] : -facing[light / 2], 0);
        float lobe = 1 + 0.25f * square(forward);
        float beam = EVEN_SCATTERING * sight->beam[light] / sight->glow_weight;
        float relief = 0.25f * sight->relief[light] / sight->surface_weight;
        float lit = beam + relief + lobe * sight->glow[light] / sight->glow_weight;
        view->light[light][pixel] = mix(lit, most(lit, 0.55f), expf(-1.6f * sight->depth));
    }
}

/* Narrows the range of t for which start + t * way lies from low to high. */
static void clip(float start, float way, float low, float high, float range[2]) {
    way = fabsf(way) < 1e-6f ? 1e-6f : way;
    range[0] = most(range[0], least((low - start) / way, (high - start) / way));
    range[1] = least(range[1], most((low - start) / way, (high - start) / way));
}

static float3 far_corner(const grid *cells) {
    return grid_position(cells, cells->size[0] - 1, cells->size[1] - 1, cells->size[2] - 1);
}

/* Neighbouring rays advance together, since they read the same rows of memory. */
static void trace_rays(const lit_cloud *cloud, raw_view *view, int first, int row) {
    const grid *cells = &cloud->extinction;
    float3 toward_viewer = {0, -sinf(view->elevation * DEGREE_F), cosf(view->elevation * DEGREE_F)};
    float up = view->bottom + ((float)row + 0.5f) * view->pixel_size;
    float3 start = {view->left + ((float)first + 0.5f) * view->pixel_size, up * toward_viewer.z, -up * toward_viewer.y};
    float range[2] = {-INFINITY, INFINITY};
    clip(start.y, toward_viewer.y, cells->corner.y, far_corner(cells).y, range);
    clip(start.z, toward_viewer.z, cells->corner.z, far_corner(cells).z, range);
    ray rays[RAYS_TOGETHER] = {0};
    /* Steps lie on planes that all rays share, or rows would show as stripes. */
    for (int step = (int)clamp(range[1] / cells->spacing, -1e4f, 1e4f); (float)step * cells->spacing > range[0];
         step--) {
        float nearness = (float)step * cells->spacing;
        float3 position = add_scaled3(start, toward_viewer, nearness);
        for (int i = 0; i < RAYS_TOGETHER; i++, position.x += view->pixel_size) {
            ray *sight = &rays[i];
            if (sight->depth > BILLOW_OPTICAL_DEPTH_RANGE) {
                continue;
            }
            float depth = grid_value(cells, position) * cells->spacing;
            sight->depth += depth;
            sight->pending += depth;
            if (sight->pending > 0 && step % STEPS_PER_LIGHT == 0 && sight->depth < 6) {
                gather_light(cloud, add_scaled3(position, toward_viewer, cells->spacing / 2), nearness, sight);
            }
        }
    }
    for (int i = 0; i < RAYS_TOGETHER && first + i < view->width; i++) {
        develop(&rays[i], toward_viewer, view, row * view->width + first + i);
    }
}

billow_status billow_photograph_cloud(const lit_cloud *cloud, raw_view *view, billow_error *error) {
    float3 low = cloud->extinction.corner;
    float3 high = far_corner(&cloud->extinction);
    float3 up = {0, cosf(view->elevation * DEGREE_F), sinf(view->elevation * DEGREE_F)};
    view->left = low.x;
    view->bottom = dot3(low, up);
    view->width = (int)((high.x - low.x) / view->pixel_size);
    view->height = (int)(dot3(sub3(high, low), up) / view->pixel_size);
    if (billow_raw_view_allocate(view, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < view->height; row++) {
        for (int first = 0; first < view->width; first += RAYS_TOGETHER) {
            trace_rays(cloud, view, first, row);
        }
    }
    return BILLOW_OK;
}
