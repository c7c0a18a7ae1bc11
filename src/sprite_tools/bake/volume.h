/* A cloud's extinction, in bricks of voxels that are stored only where there is cloud. Places are in voxels from the
 * lowest corner. */
#ifndef BILLOW_BAKE_VOLUME_H
#define BILLOW_BAKE_VOLUME_H

#include "billow/base.h"
#include "core/maths.h"

/* Outlines are marched in voxels. Scattered light is smoother, and is followed in cells of 2 by 2 by 2. */
enum { BRICK_SIDE = 8, BRICK_CELL_SIDE = BRICK_SIDE / 2 };
enum { BRICK_VOXELS = BRICK_SIDE * BRICK_SIDE * BRICK_SIDE, BRICK_CELLS = BRICK_VOXELS / 8 };

/* A byte b stands for (b / 255)^2 of the volume's extinction. */
typedef struct brick {
    uint8_t cells[BRICK_CELLS];
    uint8_t voxels[BRICK_VOXELS];
    int place[3]; /* in bricks */
} brick;

typedef struct volume {
    float3 corner;    /* cloud units */
    float voxel_size; /* cloud units */
    float extinction; /* over one voxel, where it is densest */
    int size[3];      /* bricks */
    int32_t *table;   /* a brick's index; or, where there is none, minus the bricks to the nearest */
    int brick_count;
    brick *bricks;
} volume;

/* Water from 0 to 1 at a place in cloud units. `may_hold` says if there can be any within `radius` of one. */
typedef struct water_source {
    float (*water_at)(const void *user, float3 place);
    bool (*may_hold)(const void *user, float3 place, float radius);
    const void *user;
} water_source;

/* Fills a volume whose corner, voxel size, extinction and size are set. Release it even if this fails. */
billow_status billow_volume_fill(volume *cloud, const water_source *source, billow_error *error);
void billow_volume_release(volume *cloud);

/* The share of the volume's extinction, trilinear. */
float billow_volume_water(const volume *cloud, float3 place);

static inline float water_of(uint8_t byte) {
    return (float)(byte * byte) * (1.0f / (255 * 255));
}

enum { OUTSIDE_VOLUME = INT32_MIN };

/* The table's entry for the voxel (x, y, z). */
static inline int32_t brick_holding(const volume *cloud, int x, int y, int z) {
    const unsigned column = (unsigned)x / BRICK_SIDE;
    const unsigned row = (unsigned)y / BRICK_SIDE;
    const unsigned slice = (unsigned)z / BRICK_SIDE;
    if (column >= (unsigned)cloud->size[0] || row >= (unsigned)cloud->size[1] || slice >= (unsigned)cloud->size[2]) {
        return OUTSIDE_VOLUME;
    }
    return cloud->table[(slice * cloud->size[1] + row) * cloud->size[0] + column];
}

/* Where a place falls: a brick as the table has it, and a cell of that brick. */
typedef struct volume_cell {
    int32_t brick;
    int cell;
} volume_cell;

static inline volume_cell cell_at(const volume *cloud, float3 place) {
    /* Adding first makes truncation round down just outside the box too. */
    const int x = (int)(place.x + 1024) - 1024;
    const int y = (int)(place.y + 1024) - 1024;
    const int z = (int)(place.z + 1024) - 1024;
    return (volume_cell){brick_holding(cloud, x, y, z), (z & 6) << 3 | (y & 6) << 1 | (x & 6) >> 1};
}

/* Voxels that a ray can skip from a table entry with no brick. */
static inline float clear_run(int32_t entry) {
    return (float)((-entry - 1) * BRICK_SIDE);
}

#endif
