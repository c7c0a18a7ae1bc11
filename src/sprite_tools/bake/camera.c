#include "sprite_tools/bake/camera.h"

#include "core/support.h"
#include "sprite_tools/planes.h"

enum { RAYS_TOGETHER = 16, STEPS_PER_LIGHT = 2 };

/* Nothing deeper than this optical depth can be seen. */
#define DEEPEST_LIGHT 6.0f

/* Light that has scattered only a few times sees the droplets' full extinction, so it comes from nearer the surface
 * and casts harder shadows. It draws the billows, and with the even part it makes a thin edge over half white. */
#define RELIEF_LIGHT 0.33f
#define RELIEF_VIEW_RATIO 2.0f

/* Light leaks from the sides of a small cloud, so it is truly dimmer than a large one. A sprite is drawn at every size,
 * beside all the others, so its brightest scattered light is raised toward one level. */
#define FULL_GLOW 1.4f
#define MOST_GAIN 2.2f

/* Against the light, the surface that is seen is not the one that is lit: there is no relief, and more glow. */
#define BACKLIT_GLOW 0.4f

/* Six lights shade a wisp far more than a real sky does, which would draw a dark line round the cloud. */
#define WISP_LIGHT 0.6f
#define WISP_DEPTH 0.4f
#define MOST_WISP_GAIN 2.2f /* more would draw a pale line under a dark base */

/* Thin cloud sends most light onward, and little to the eye. It is stored as white but thinner still, so that a margin
 * brightens gradually and no sky can make it a dark line. */
#define THIN_SHARE 0.36f
#define THIN_DEPTH 8.0f

/* Coarse cells, half-size planes and the mixing of three lights all soften the billows, so light is sharpened first. */
#define SHARPENING 0.9f
#define SHARPENING_REACH 0.022f /* cloud units */

typedef struct camera {
    const lit_cloud *cloud;
    float3 toward_viewer;
    float glow_gain;
    float against[LIGHT_COUNT]; /* 1 looking straight into a light, 0 across or away */
} camera;

typedef struct ray {
    float depth;
    float lit_depth; /* as far as light has been gathered */
    float surface_weight, body_weight;
    float nearness, relief[LIGHT_LANES];        /* weighted toward the surface */
    float beam[LIGHT_LANES], glow[LIGHT_LANES]; /* weighted through the body */
} ray;

/* Within 0.01 of exp(-x), and far cheaper. */
static inline float falloff(float x) {
    return 1 / square(square(1 + x * (0.25f + x * 0.035f)));
}

static void gather_light(const lit_cloud *cloud, float3 position, float nearness, ray *sight) {
    float surface = falloff(RELIEF_VIEW_RATIO * sight->lit_depth) - falloff(RELIEF_VIEW_RATIO * sight->depth);
    float body = falloff(sight->lit_depth) - falloff(sight->depth);
    float beams[LIGHT_LANES];
    float diffuse[LIGHT_LANES];
    grid_sample(&cloud->beams, position, LIGHT_LANES, beams);
    grid_sample(&cloud->diffuse, position, LIGHT_LANES, diffuse);
#pragma omp simd
    for (int i = 0; i < LIGHT_LANES; i++) {
        sight->relief[i] += surface * square(beams[i]);
        sight->beam[i] += body * beams[i];
        sight->glow[i] += body * diffuse[i];
    }
    sight->surface_weight += surface;
    sight->body_weight += body;
    sight->nearness += surface * nearness;
    sight->lit_depth = sight->depth;
}

static void develop(const camera *lens, const ray *sight, raw_view *view, int pixel) {
    if (sight->body_weight <= 0 || sight->surface_weight <= 0) {
        return;
    }
    view->optical_depth[pixel] =
        sight->depth * mix(THIN_SHARE, 1, smoothstep(-THIN_DEPTH, THIN_DEPTH, sight->depth) * 2 - 1);
    float wispiness = expf(-view->optical_depth[pixel] / WISP_DEPTH);
    view->nearness[pixel] = sight->nearness / sight->surface_weight;
    for (int light = 0; light < LIGHT_COUNT; light++) {
        float glow = lens->glow_gain * (1 + BACKLIT_GLOW * lens->against[light]) * sight->glow[light];
        float relief = RELIEF_LIGHT * (1 - lens->against[light]) * sight->relief[light];
        float lit = (EVEN_SCATTERING * sight->beam[light] + glow) / sight->body_weight + relief / sight->surface_weight;
        view->light[light][pixel] = mix(lit, clamp(lit * MOST_WISP_GAIN, lit, most(lit, WISP_LIGHT)), wispiness);
    }
}

/* Narrows the range of t for which start + t * way lies from low to high. */
static void clip(float start, float way, float low, float high, float range[2]) {
    way = fabsf(way) < 1e-4f ? 1e-4f : way;
    range[0] = most(range[0], least((low - start) / way, (high - start) / way));
    range[1] = least(range[1], most((low - start) / way, (high - start) / way));
}

static float3 far_corner(const grid *cells) {
    return grid_position(cells, cells->size[0] - 1, cells->size[1] - 1, cells->size[2] - 1);
}

/* Neighbouring rays advance together, since they read the same rows of memory. */
static void trace_rays(const camera *lens, raw_view *view, int first, int row) {
    const grid *cells = &lens->cloud->extinction;
    float3 way = lens->toward_viewer;
    float up = view->bottom + ((float)row + 0.5f) * view->pixel_size;
    float3 start = {view->left + ((float)first + 0.5f) * view->pixel_size, up * way.z, -up * way.y};
    float range[2] = {-INFINITY, INFINITY};
    clip(start.y, way.y, cells->corner.y, far_corner(cells).y, range);
    clip(start.z, way.z, cells->corner.z, far_corner(cells).z, range);
    ray rays[RAYS_TOGETHER] = {0};
    /* Steps lie on planes that all rays share, or rows would show as stripes. */
    for (int step = (int)(range[1] / cells->spacing); (float)step * cells->spacing > range[0]; step--) {
        float nearness = (float)step * cells->spacing;
        float3 position = add_scaled3(start, way, nearness);
        for (int i = 0; i < RAYS_TOGETHER; i++) {
            position.x = start.x + (float)i * view->pixel_size;
            ray *sight = &rays[i];
            if (sight->depth < BILLOW_OPTICAL_DEPTH_RANGE) {
                sight->depth += grid_value(cells, position) * cells->spacing;
            }
            if (step % STEPS_PER_LIGHT == 0 && sight->lit_depth < least(sight->depth, DEEPEST_LIGHT)) {
                gather_light(lens->cloud, add_scaled3(position, way, cells->spacing / 2), nearness, sight);
            }
        }
    }
    for (int i = 0; i < RAYS_TOGETHER && first + i < view->width; i++) {
        develop(lens, &rays[i], view, row * view->width + first + i);
    }
}

static camera aim(const lit_cloud *cloud, float elevation) {
    const float way[3] = {0, -sinf(elevation * DEGREE_F), cosf(elevation * DEGREE_F)};
    camera lens = {.cloud = cloud, .toward_viewer = load3(way)};
    float brightest = FULL_GLOW / MOST_GAIN;
    for (size_t i = 0; i < grid_count(&cloud->diffuse) * LIGHT_LANES; i++) {
        /* Only the level lights count, as it is the sides that are seen. */
        bool upright = i % LIGHT_LANES == BILLOW_LIT_FROM_ABOVE || i % LIGHT_LANES == BILLOW_LIT_FROM_BELOW;
        brightest = most(brightest, upright ? 0 : cloud->diffuse.values[i]);
    }
    for (int light = 0; light < LIGHT_COUNT; light++) {
        lens.against[light] = square(most(light % 2 ? way[light / 2] : -way[light / 2], 0));
    }
    lens.glow_gain = FULL_GLOW / brightest;
    return lens;
}

static billow_status sharpen_light(raw_view *view, billow_error *error) {
    int area = view->width * view->height;
    float *weights = allocate(NULL, 2 * sizeof(float) * area, error);
    if (!weights) {
        return BILLOW_OUT_OF_MEMORY;
    }
    float *blurred = weights + area;
    for (int i = 0; i < area; i++) {
        weights[i] = least(view->optical_depth[i], 1);
    }
    billow_plane_blur(weights, view->width, view->height, SHARPENING_REACH / view->pixel_size);
    for (int light = 0; light < LIGHT_COUNT; light++) {
        float *plane = view->light[light];
        for (int i = 0; i < area; i++) {
            blurred[i] = plane[i] * least(view->optical_depth[i], 1);
        }
        billow_plane_blur(blurred, view->width, view->height, SHARPENING_REACH / view->pixel_size);
        for (int i = 0; i < area; i++) {
            /* At the outline it would draw a rim, and in the shade it would mottle a smooth base. */
            float power = SHARPENING * square(square(weights[i])) * smoothstep(0.1f, 0.6f, blurred[i]);
            plane[i] *= plane[i] > 0 ? powf(plane[i] * weights[i] / blurred[i], power) : 0;
        }
    }
    free(weights);
    return BILLOW_OK;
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
    camera lens = aim(cloud, view->elevation);
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < view->height; row++) {
        for (int first = 0; first < view->width; first += RAYS_TOGETHER) {
            trace_rays(&lens, view, first, row);
        }
    }
    return sharpen_light(view, error);
}
