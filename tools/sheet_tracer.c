#include "sheet_tracer.h"

#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/bake/scattering.h"

/* Voxels. A ray enters under each of COLUMNS by SIDE, and leans toward +x as it climbs. */
enum {
    LEVELS = 3 * BRICK_SIDE,
    SIDE = 38 * BRICK_SIDE,
    LEAD = 3 * LEVELS + 8,
    COLUMNS = SIDE + LEAD + 1,
    MIDDLE = 130
};
#define DENSEST_VOXEL 3.0f

static sheet_ray ray_under(const traced_sheet *self, int column, int row, float slices) {
    const billow_pattern noise = self->frame->patterns[BILLOW_PATTERN_NOISE];
    const float metres = self->sheet.thickness / LEVELS;
    const sheet_ray ray = enter_sheet(self->sheet, noise, metres * (float)column, metres * (float)row, self->along.x,
                                      self->along.y, 0, self->gap, 0, 0);
    billow_sheet sliced = self->sheet;
    sliced.slices = slices;
    return with_grain(sliced, ray, noise, 0);
}

static float *depths_under(const traced_sheet *self, int column, int row) {
    return self->slice_depths + ((size_t)row * COLUMNS + column) * LEVELS;
}

static float water_at(const void *user, float3 place) {
    const traced_sheet *self = user;
    const float column = LEAD + place.x - self->shear * place.y;
    const float *depth = depths_under(self, (int)column, (int)place.z) + (int)place.y;
    return mix(depth[0], depth[LEVELS], column - floorf(column)) * self->steepness / DENSEST_VOXEL;
}

static bool anywhere(const void *user, float3 place, float radius) {
    (void)user, (void)place, (void)radius;
    return true;
}

billow_status billow_sheet_tracer_start(traced_sheet *self, billow_error *error) {
    self->slice_depths = allocate(NULL, sizeof(float[SIDE][COLUMNS][LEVELS]), error);
    if (!self->slice_depths) {
        return BILLOW_OUT_OF_MEMORY;
    }
    self->steepness = ray_under(self, 0, 0, LEVELS).steepness;
    self->shear = sqrtf(maxf(1 / square(self->steepness) - 1, 0));
#pragma omp parallel for
    for (int i = 0; i < SIDE * COLUMNS; i++) {
        sheet_ray ray = ray_under(self, i % COLUMNS, i / COLUMNS, LEVELS);
        ray.first_height = ray.rise;
        sheet_slice slice = {0};
        for (int level = 0; level < LEVELS; level++) {
            slice = cross_slice(self->sheet, self->frame->patterns[self->sheet.pattern], ray, (float)level,
                                slice.top.excess);
            depths_under(self, i % COLUMNS, i / COLUMNS)[level] = slice.optical_depth;
        }
    }
    self->voxels = (volume){.voxel_size = 1,
                            .extinction = DENSEST_VOXEL,
                            .size = {SIDE / BRICK_SIDE, LEVELS / BRICK_SIDE, SIDE / BRICK_SIDE}};
    const billow_status status = billow_volume_fill(&self->voxels, &(water_source){water_at, anywhere, self}, error);
    return status ? status : billow_tracer_start(&self->light, &self->voxels, self->suns, error);
}

void billow_sheet_tracer_release(traced_sheet *self) {
    billow_tracer_release(&self->light);
    billow_volume_release(&self->voxels);
    free(self->slice_depths);
}

sheet_ray billow_trace_sheet_ray(const traced_sheet *self, int paths, uint32_t *random, sunlight *radiance) {
    const int column = LEAD + (SIDE - MIDDLE - (int)(self->shear * LEVELS)) / 2 + (int)(random_unit(random) * MIDDLE);
    const int row = (SIDE - MIDDLE) / 2 + (int)(random_unit(random) * MIDDLE);
    const float *depths = depths_under(self, column, row);
    float total = 0;
    for (int level = 0; level < LEVELS; level++) {
        total += depths[level];
    }
    const float3 way = normalize3((float3){self->shear, 1, 0});
    sunlight sum = {0};
    float passed = 0;
    for (int i = 0, level = 0; total > 0 && i < paths; i++) {
        const float wanted = -logf(1 - (1 - expf(-total)) * ((float)i + random_unit(random)) / (float)paths);
        for (; level < LEVELS - 1 && passed + depths[level] < wanted; level++) {
            passed += depths[level];
        }
        const float height = (float)level + saturate((wanted - passed) / (depths[level] + 1e-9f));
        const float3 place = {(float)(column - LEAD) + self->shear * height, height, (float)row + 0.5f};
        billow_trace_path(&self->light, place, way, any_direction(random), random, &sum);
    }
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        radiance->from[sun] = sum.from[sun] / (float)paths;
    }
    return ray_under(self, column, row, self->sheet.slices);
}
