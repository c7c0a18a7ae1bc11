/* Each ray is marched exactly for its opacity, and paths start where it would first meet a droplet. */
#include "sprite_tools/bake/camera.h"

#include "core/random.h"
#include "core/support.h"

enum { RAYS_PER_PIXEL = 4, MAX_STEPS = 1024 };
/* Voxels. */
#define STEP 1.0f
#define HIDDEN_STEP 3.0f
#define THIN_VOXEL 0.004f /* optical depth */
/* Nothing behind this optical depth can be seen. */
#define HIDING_DEPTH 5.5f

typedef struct camera {
    const tracer *light;
    float3 way, up;
    int paths;
} camera;

/* Where a ray's opacity comes from. */
typedef struct marched_ray {
    float optical_depth;
    int count;
    float distances[MAX_STEPS], opacities[MAX_STEPS]; /* as it leaves each step */
} marched_ray;

static void march(const volume *cloud, float3 start, float3 way, uint32_t *random, marched_ray *ray) {
    /* Rays run up and away from the viewer. */
    const float3 box = {0, (float)cloud->size[1] * BRICK_SIDE, (float)cloud->size[2] * BRICK_SIDE};
    const float up = maxf(way.y, 1e-6f);
    const float away = maxf(-way.z, 1e-6f);
    const float end = minf((box.y - start.y) / up, start.z / away);
    float distance = maxf(-start.y / up, (start.z - box.z) / away) + STEP * random_unit(random);
    ray->optical_depth = 0;
    ray->count = 0;
    while (distance < end && ray->optical_depth < BILLOW_OPTICAL_DEPTH_RANGE) {
        const float3 place = add_scaled3(start, way, distance);
        const volume_cell at = cell_at(cloud, place);
        if (at.brick < 0) {
            distance += STEP * (at.brick == OUTSIDE_VOLUME ? 1 : 1 + floorf(clear_run(at.brick) / STEP));
        } else if (ray->optical_depth > HIDING_DEPTH || ray->count == MAX_STEPS) {
            ray->optical_depth += HIDDEN_STEP * cloud->extinction * water_of(cloud->bricks[at.brick].cells[at.cell]);
            distance += HIDDEN_STEP;
        } else {
            /* Cloud too thin to show its voxels is read from the cells, which is far quicker. */
            float water = water_of(cloud->bricks[at.brick].cells[at.cell]);
            water = water * cloud->extinction < THIN_VOXEL ? water : billow_volume_water(cloud, place);
            ray->optical_depth += STEP * cloud->extinction * water;
            ray->distances[ray->count] = distance;
            ray->opacities[ray->count] = 1 - expf(-ray->optical_depth);
            ray->count += water > 0;
            distance += STEP;
        }
    }
}

typedef struct pixel_sums {
    float opacity, optical_depth, height, distance, squared_distance;
    sunlight light;
    float turn[2]; /* where the last path's first bounce went */
} pixel_sums;

static void light_ray(const camera *lens, float3 start, const marched_ray *ray, uint32_t *random, pixel_sums *sums) {
    const float opacity = ray->opacities[ray->count - 1];
    const int paths = (int)ceilf((float)lens->paths / RAYS_PER_PIXEL * sqrtf(opacity));
    const float weight = opacity / (float)paths;
    const float offset = random_unit(random);
    sunlight gathered = {0};
    for (int i = 0, step = 0; i < paths; i++) {
        while (step < ray->count - 1 && ray->opacities[step] < ((float)i + offset) * weight) {
            step++;
        }
        const float3 place = add_scaled3(start, lens->way, ray->distances[step]);
        /* Roberts's R2 sequence spreads the first bounces of a pixel evenly. */
        sums->turn[0] += 0.7548777f;
        sums->turn[1] += 0.5698403f;
        const float sine = 2 * (sums->turn[0] - floorf(sums->turn[0])) - 1;
        const float level = sqrtf(1 - square(sine));
        const float3 even = add_scaled3(add_scaled3((float3){level * cosf(2 * PI_F * sums->turn[1]), 0, 0}, lens->up,
                                                    level * sinf(2 * PI_F * sums->turn[1])),
                                        lens->way, sine);
        billow_trace_path(lens->light, place, lens->way, even, random, &gathered);
        sums->height += weight * place.y;
        sums->distance += weight * ray->distances[step];
        sums->squared_distance += weight * square(ray->distances[step]);
    }
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        sums->light.from[sun] += weight * gathered.from[sun];
    }
    sums->opacity += opacity;
    sums->optical_depth += ray->optical_depth;
}

/* In voxels: how far off what a pixel shows is, and how deep it sees into that. */
typedef struct pixel_depth {
    float mean, deviation;
} pixel_depth;

static pixel_depth trace_pixel(const camera *lens, const raw_view *view, int pixel, marched_ray *ray) {
    static const float offsets[RAYS_PER_PIXEL][2] = {
        {0.125f, 0.625f}, {0.375f, 0.125f}, {0.625f, 0.875f}, {0.875f, 0.375f}};
    const volume *cloud = lens->light->cloud;
    const int row = pixel / view->width;
    uint32_t random = scramble((uint32_t)pixel);
    pixel_sums sums = {0};
    sums.turn[0] = random_unit(&random);
    sums.turn[1] = random_unit(&random);
    for (int i = 0; i < RAYS_PER_PIXEL; i++) {
        const float x = view->left + ((float)(pixel % view->width) + offsets[i][0]) * view->pixel_size;
        const float y = view->bottom + ((float)row + offsets[i][1]) * view->pixel_size;
        const float3 start =
            scale3(sub3(add_scaled3((float3){x, 0, 0}, lens->up, y), cloud->corner), 1 / cloud->voxel_size);
        march(cloud, start, lens->way, &random, ray);
        if (ray->count && ray->opacities[ray->count - 1] > 1e-3f) {
            light_ray(lens, start, ray, &random, &sums);
        }
    }
    if (sums.opacity == 0) {
        return (pixel_depth){0};
    }
    /* On an outline the mean opacity counts. Inside, where that is 1, the mean depth does. */
    const float opacity = sums.opacity / RAYS_PER_PIXEL;
    view->optical_depth[pixel] =
        mix(-logf(1 - minf(opacity, 0.999f)), sums.optical_depth / RAYS_PER_PIXEL, smoothstep(0.97f, 0.995f, opacity));
    view->heights[pixel] = cloud->corner.y + sums.height / sums.opacity * cloud->voxel_size;
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        view->light[(size_t)pixel * TRACED_SUNS + sun] = sums.light.from[sun] / sums.opacity;
    }
    const float mean = sums.distance / sums.opacity;
    return (pixel_depth){mean, sqrtf(maxf(sums.squared_distance / sums.opacity - square(mean), 0))};
}

/* Scattered light is smooth along a surface, so its noise is averaged among neighbours at the same distance. */
static void smooth_pixel(const raw_view *view, const pixel_depth *depths, int pixel, float *restrict into) {
    enum { RADIUS = 3 };
    const int x = pixel % view->width;
    const int y = pixel / view->width;
    const float own = 1 - expf(-view->optical_depth[pixel]);
    /* The deeper a pixel sees, the smoother its light is. */
    const float spread = clamp(0.9f * depths[pixel].deviation, 2.2f, 9);
    float total = 0;
    memset(into, 0, sizeof(sunlight));
    for (int i = 0; i < (2 * RADIUS + 1) * (2 * RADIUS + 1); i++) {
        const int dx = i % (2 * RADIUS + 1) - RADIUS;
        const int dy = i / (2 * RADIUS + 1) - RADIUS;
        const int other = pixel + dy * view->width + dx;
        if (within(x + dx, 0, view->width - 1) && within(y + dy, 0, view->height - 1) &&
            view->optical_depth[other] > 0) {
            const float opacity = 1 - expf(-view->optical_depth[other]);
            const float apart = (depths[other].mean - depths[pixel].mean) /
                                (2.5f + minf(depths[other].deviation, depths[pixel].deviation));
            const float weight =
                opacity * expf(-(float)(dx * dx + dy * dy) / spread - square(apart) - 6 * square(opacity - own));
            for (int sun = 0; sun < TRACED_SUNS; sun++) {
                into[sun] += weight * view->light[(size_t)other * TRACED_SUNS + sun];
            }
            total += weight;
        }
    }
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        into[sun] /= total;
    }
}

static void frame_cloud(const volume *cloud, float3 up, raw_view *view) {
    const float side = BRICK_SIDE * cloud->voxel_size;
    float3 low = splat3(INFINITY);
    float3 high = splat3(-INFINITY);
    for (const brick *each = cloud->bricks; each < cloud->bricks + cloud->brick_count; each++) {
        const float3 place = {(float)each->place[0], (float)each->place[1], (float)each->place[2]};
        const float3 corner = add_scaled3(cloud->corner, place, side);
        low = (float3){minf(low.x, corner.x), minf(low.y, dot3(corner, up)), 0};
        high = (float3){maxf(high.x, corner.x + side), maxf(high.y, dot3(corner, up) + side * (up.y + up.z)), 0};
    }
    view->left = low.x;
    view->bottom = low.y;
    view->width = (int)((high.x - low.x) / view->pixel_size) + 1;
    view->height = (int)((high.y - low.y) / view->pixel_size) + 1;
}

billow_status billow_trace_view(const tracer *light, int paths, raw_view *view, billow_error *error) {
    if (!light->cloud->brick_count) {
        return FAIL(error, BILLOW_FAILED, "a cloud has evaporated altogether; try another seed");
    }
    const float sine = sinf(view->elevation * DEGREE_F);
    const float cosine = maxf(cosf(view->elevation * DEGREE_F), 0);
    const camera lens = {light, {0, sine, -cosine}, {0, cosine, sine}, paths};
    frame_cloud(light->cloud, lens.up, view);
    const int area = view->width * view->height;
    pixel_depth *depths = allocate(NULL, (size_t)area * sizeof *depths, error);
    float *smoothed = allocate(NULL, (size_t)area * sizeof(sunlight), error);
    if (!depths || !smoothed || billow_raw_view_allocate(view, error)) {
        free(depths);
        free(smoothed);
        return BILLOW_OUT_OF_MEMORY;
    }
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < view->height; row++) {
        marched_ray ray;
        for (int pixel = row * view->width; pixel < (row + 1) * view->width; pixel++) {
            depths[pixel] = trace_pixel(&lens, view, pixel, &ray);
        }
    }
#pragma omp parallel for schedule(dynamic, 1024)
    for (int pixel = 0; pixel < area; pixel++) {
        if (view->optical_depth[pixel] > 0) {
            smooth_pixel(view, depths, pixel, smoothed + (size_t)pixel * TRACED_SUNS);
        }
    }
    free(depths);
    free(view->light);
    view->light = smoothed;
    return BILLOW_OK;
}
