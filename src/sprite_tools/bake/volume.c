#include "sprite_tools/bake/volume.h"

#include "core/support.h"

static int table_count(const volume *cloud) {
    return cloud->size[0] * cloud->size[1] * cloud->size[2];
}

static void place_of_entry(const volume *cloud, int entry, int place[3]) {
    place[0] = entry % cloud->size[0];
    place[1] = entry / cloud->size[0] % cloud->size[1];
    place[2] = entry / cloud->size[0] / cloud->size[1];
}

static float3 in_cloud_units(const volume *cloud, const int place[3], float3 voxels) {
    const float3 corner = {(float)place[0], (float)place[1], (float)place[2]};
    return add_scaled3(cloud->corner, add_scaled3(voxels, corner, BRICK_SIDE), cloud->voxel_size);
}

static uint8_t byte_of(float water) {
    return (uint8_t)(255 * sqrtf(saturate(water)) + 0.5f);
}

static void fill_brick(const volume *cloud, const water_source *source, brick *filled) {
    float cells[BRICK_CELLS] = {0};
    for (int i = 0; i < BRICK_VOXELS; i++) {
        const int x = i % BRICK_SIDE;
        const int y = i / BRICK_SIDE % BRICK_SIDE;
        const int z = i / BRICK_SIDE / BRICK_SIDE;
        const float3 middle = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
        filled->voxels[i] = byte_of(source->water_at(source->user, in_cloud_units(cloud, filled->place, middle)));
        cells[(z / 2 * BRICK_CELL_SIDE + y / 2) * BRICK_CELL_SIDE + x / 2] += water_of(filled->voxels[i]) / 8;
    }
    for (int i = 0; i < BRICK_CELLS; i++) {
        filled->cells[i] = byte_of(cells[i]);
    }
}

static bool is_clear(const brick *filled) {
    static const uint8_t clear[BRICK_CELLS] = {0};
    return memcmp(filled->cells, clear, sizeof clear) == 0;
}

/* The chessboard distance to the nearest brick, in two passes. */
static void measure_clear_runs(volume *cloud) {
    const int count = table_count(cloud);
    for (int n = 0; n < 2 * count; n++) {
        const int way = n < count ? 1 : -1;
        const int entry = n < count ? n : 2 * count - 1 - n;
        int place[3];
        place_of_entry(cloud, entry, place);
        for (int i = 0; i < 13 && cloud->table[entry] < -1; i++) {
            int32_t beside = brick_holding(cloud, (place[0] + way * (i % 3 - 1)) * BRICK_SIDE,
                                           (place[1] + way * (i / 3 % 3 - 1)) * BRICK_SIDE,
                                           (place[2] + way * (i / 9 - 1)) * BRICK_SIDE);
            if (beside > cloud->table[entry]) {
                cloud->table[entry] = beside >= 0 ? -1 : beside - 1;
            }
        }
    }
}

static void index_bricks(volume *cloud) {
    enum { FARTHEST_RUN = 100 };
    for (int entry = 0; entry < table_count(cloud); entry++) {
        cloud->table[entry] = -FARTHEST_RUN;
    }
    int kept = 0;
    for (const brick *each = cloud->bricks; each < cloud->bricks + cloud->brick_count; each++) {
        if (!is_clear(each)) {
            cloud->table[(each->place[2] * cloud->size[1] + each->place[1]) * cloud->size[0] + each->place[0]] = kept;
            cloud->bricks[kept++] = *each;
        }
    }
    cloud->brick_count = kept;
    measure_clear_runs(cloud);
}

billow_status billow_volume_fill(volume *cloud, const water_source *source, billow_error *error) {
    const float radius = 0.87f * BRICK_SIDE * cloud->voxel_size;
    cloud->table = allocate(NULL, (size_t)table_count(cloud) * sizeof *cloud->table, error);
    if (!cloud->table) {
        return BILLOW_OUT_OF_MEMORY;
    }
    /* For now, the table lists the entries that are worth filling. */
    for (int entry = 0; entry < table_count(cloud); entry++) {
        int place[3];
        place_of_entry(cloud, entry, place);
        if (source->may_hold(source->user, in_cloud_units(cloud, place, splat3(BRICK_SIDE / 2.0f)), radius)) {
            cloud->table[cloud->brick_count++] = entry;
        }
    }
    cloud->bricks = allocate(NULL, ((size_t)cloud->brick_count + 1) * sizeof *cloud->bricks, error);
    if (!cloud->bricks) {
        return BILLOW_OUT_OF_MEMORY;
    }
#pragma omp parallel for schedule(dynamic, 16)
    for (int i = 0; i < cloud->brick_count; i++) {
        place_of_entry(cloud, cloud->table[i], cloud->bricks[i].place);
        fill_brick(cloud, source, &cloud->bricks[i]);
    }
    index_bricks(cloud);
    return BILLOW_OK;
}

void billow_volume_release(volume *cloud) {
    free(cloud->table);
    free(cloud->bricks);
    *cloud = (volume){0};
}

float billow_volume_water(const volume *cloud, float3 place) {
    const float3 at = add3(place, splat3(BRICK_SIDE - 0.5f));
    const int low[3] = {(int)at.x - BRICK_SIDE, (int)at.y - BRICK_SIDE, (int)at.z - BRICK_SIDE};
    const float3 t = sub3(at, (float3){(float)(int)at.x, (float)(int)at.y, (float)(int)at.z});
    float corners[8];
    const bool in_one_brick = (low[0] & 7) < 7 && (low[1] & 7) < 7 && (low[2] & 7) < 7;
    const int32_t first = brick_holding(cloud, low[0], low[1], low[2]);
    if (in_one_brick && first >= 0) {
        const uint8_t *voxels = cloud->bricks[first].voxels + ((low[2] & 7) << 6 | (low[1] & 7) << 3 | (low[0] & 7));
        for (int i = 0; i < 8; i++) {
            corners[i] = water_of(voxels[i / 4 << 6 | i / 2 % 2 << 3 | i % 2]);
        }
    }
    for (int i = 0; !(in_one_brick && first >= 0) && i < 8; i++) {
        const int x = low[0] + i % 2;
        const int y = low[1] + i / 2 % 2;
        const int z = low[2] + i / 4;
        const int32_t entry = brick_holding(cloud, x, y, z);
        corners[i] = entry < 0 ? 0 : water_of(cloud->bricks[entry].voxels[(z & 7) << 6 | (y & 7) << 3 | (x & 7)]);
    }
    return mix(mix(mix(corners[0], corners[1], t.x), mix(corners[2], corners[3], t.x), t.y),
               mix(mix(corners[4], corners[5], t.x), mix(corners[6], corners[7], t.x), t.y), t.z);
}
