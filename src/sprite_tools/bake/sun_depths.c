/* The optical depth from every cell to every sun. Slices are swept away from the sun, and summed on a sheared grid of
 * rays, so that a shadow stays sharp however far it falls. */
#include "sprite_tools/bake/tracer.h"

#include "core/support.h"

typedef struct sweep {
    const volume *cloud;
    uint8_t *depths;  /* this sun's first; for now each brick holds one sun's cells after another's */
    int axes[3];      /* the one that is swept, then the other two */
    float shear[2];   /* cells along the other two, for each slice */
    float cell_depth; /* along the ray through one slice of the densest cloud */
    int side;         /* of the grid of rays, which wraps: a power of two */
    float *rays;
} sweep;

/* Either reads the depths of one slice of a brick, or adds its water to the rays. */
static void cross_brick(const sweep *self, int index, int slice, float3 sheared, bool adding) {
    static const int strides[3] = {1, BRICK_CELL_SIDE, BRICK_CELL_SIDE * BRICK_CELL_SIDE};
    const brick *crossed = &self->cloud->bricks[index];
    const int first[2] = {crossed->place[self->axes[1]] * BRICK_CELL_SIDE + (int)floorf(sheared.x),
                          crossed->place[self->axes[2]] * BRICK_CELL_SIDE + (int)floorf(sheared.y)};
    const float u = sheared.x - floorf(sheared.x);
    const float v = sheared.y - floorf(sheared.y);
    const float weights[4] = {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v};
    const int wrap = self->side - 1;
    for (int i = 0; i < BRICK_CELL_SIDE * BRICK_CELL_SIDE; i++) {
        const int column = i % BRICK_CELL_SIDE;
        const int row = i / BRICK_CELL_SIDE;
        const int cell =
            slice * strides[self->axes[0]] + column * strides[self->axes[1]] + row * strides[self->axes[2]];
        const float own = water_of(crossed->cells[cell]) * self->cell_depth;
        float depth = own / 2;
        for (int k = 0; k < 4; k++) {
            float *ray =
                &self->rays[((first[1] + row + k / 2) & wrap) * self->side + ((first[0] + column + k % 2) & wrap)];
            depth += weights[k] * *ray;
            *ray += adding ? weights[k] * own : 0;
        }
        if (!adding) {
            self->depths[(size_t)index * BRICK_CELLS * TRACED_SUNS + cell] =
                (uint8_t)(255 * sqrtf(minf(depth / DEEPEST_SHADOW, 1)) + 0.5f);
        }
    }
}

/* Returns how many bricks it listed. */
static int list_slab(const sweep *self, int slab, int32_t *listed) {
    const int *size = self->cloud->size;
    int count = 0;
    for (int i = 0; i < size[self->axes[1]] * size[self->axes[2]]; i++) {
        int place[3];
        place[self->axes[0]] = slab;
        place[self->axes[1]] = i % size[self->axes[1]];
        place[self->axes[2]] = i / size[self->axes[1]];
        listed[count] = self->cloud->table[(place[2] * size[1] + place[1]) * size[0] + place[0]];
        count += listed[count] >= 0;
    }
    return count;
}

static bool sweep_from(const volume *cloud, float3 sun, uint8_t *depths) {
    float toward[3];
    store3(toward, sun);
    const int level = fabsf(sun.x) > fabsf(sun.z) ? 0 : 2;
    const int axis = fabsf(sun.y) > fabsf(toward[level]) ? 1 : level;
    sweep self = {.cloud = cloud, .axes = {axis, axis ? 0 : 1, axis == 2 ? 1 : 2}, .side = 2};
    self.depths = depths;
    self.cell_depth = 2 * cloud->extinction / fabsf(toward[axis]);
    for (int i = 0; i < 2; i++) {
        self.shear[i] = toward[self.axes[1 + i]] / fabsf(toward[axis]);
        while (self.side < (cloud->size[axis] + cloud->size[self.axes[1 + i]] + 1) * BRICK_CELL_SIDE) {
            self.side *= 2;
        }
    }
    const size_t ray_count = (size_t)self.side * self.side;
    self.rays = calloc(ray_count, sizeof *self.rays);
    int32_t *listed = calloc(ray_count, sizeof *listed);
    const int slices = cloud->size[axis] * BRICK_CELL_SIDE;
    for (int n = 0, count = 0; self.rays && listed && n < slices; n++) {
        const int slice = toward[axis] > 0 ? slices - 1 - n : n;
        count = n % BRICK_CELL_SIDE ? count : list_slab(&self, slice / BRICK_CELL_SIDE, listed);
        const float3 sheared = {(float)n * self.shear[0], (float)n * self.shear[1], 0};
        for (int i = 0; i < count; i++) {
            cross_brick(&self, listed[i], slice % BRICK_CELL_SIDE, sheared, false);
        }
        for (int i = 0; i < count; i++) {
            cross_brick(&self, listed[i], slice % BRICK_CELL_SIDE, sheared, true);
        }
    }
    const bool swept = self.rays && listed;
    free(self.rays);
    free(listed);
    return swept;
}

/* A bounce reads all the suns of one cell. */
static void gather_suns_by_cell(uint8_t depths[BRICK_CELLS][TRACED_SUNS]) {
    uint8_t by_sun[TRACED_SUNS][BRICK_CELLS];
    memcpy(by_sun, depths, sizeof by_sun);
    for (int i = 0; i < BRICK_CELLS * TRACED_SUNS; i++) {
        depths[i / TRACED_SUNS][i % TRACED_SUNS] = by_sun[i % TRACED_SUNS][i / TRACED_SUNS];
    }
}

billow_status billow_tracer_start(tracer *self, const volume *cloud, const float3 suns[TRACED_SUNS],
                                  billow_error *error) {
    *self = (tracer){.cloud = cloud};
    self->sun_depths = allocate(NULL, ((size_t)cloud->brick_count + 1) * sizeof *self->sun_depths, error);
    if (!self->sun_depths) {
        return BILLOW_OUT_OF_MEMORY;
    }
    int swept = 0;
#pragma omp parallel for schedule(dynamic, 4) reduction(+ : swept)
    for (int sun = 0; sun < TRACED_SUNS; sun++) {
        self->sun_x.from[sun] = suns[sun].x;
        self->sun_y.from[sun] = suns[sun].y;
        self->sun_z.from[sun] = suns[sun].z;
        swept += sweep_from(cloud, suns[sun], (uint8_t *)self->sun_depths + sun * BRICK_CELLS);
    }
#pragma omp parallel for
    for (int i = 0; i < cloud->brick_count; i++) {
        gather_suns_by_cell(self->sun_depths[i]);
    }
    return swept == TRACED_SUNS ? BILLOW_OK : FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory while casting shadows");
}

void billow_tracer_release(tracer *self) {
    free(self->sun_depths);
    free(self->diffuse);
    *self = (tracer){0};
}
