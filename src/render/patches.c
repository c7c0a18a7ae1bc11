#include "render/patches.h"

#include <assert.h>

enum { FACE_COUNT = 6, SIDE_FACES = 4, MAX_CUTS = 7 };

/* A patch's region is this much wider than it is, for what will slide into it. */
#define SLID_IN 1.1f

/* Each face's across, up and outward axes. */
static const float3 face_axes[FACE_COUNT][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},  {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}, {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0, 0, -1}, {0, 1, 0}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}};

patch_grid billow_patch_grid(float texels_per_radian, int largest) {
    const float side = maxf(texels_per_radian * PI_F / 2, 1);
    const float divisions = ceilf(side / (float)largest);
    return (patch_grid){(int)divisions, (int)ceilf(side / divisions)};
}

/* Where a line of the grid crosses a face, from -1 to 1. */
static float line_at(patch_grid grid, int line) {
    int from_middle = 2 * line - grid.divisions;
    float angle = PI_F / 4 * (fabsf((float)from_middle) / (float)grid.divisions);
    return copysignf(line == 0 || line == grid.divisions ? 1 : tanf(angle), (float)from_middle);
}

static int division_at(patch_grid grid, float place) {
    return (int)clamp((atanf(place) / (PI_F / 2) + 0.5f) * (float)grid.divisions, 0, (float)grid.divisions - 1);
}

patch billow_patch_under(patch_grid grid, face_box box) {
    return (patch){grid, box.face, division_at(grid, (box.low[0] + box.high[0]) / 2),
                   division_at(grid, (box.low[1] + box.high[1]) / 2)};
}

static face_box box_of(patch which) {
    return (face_box){which.face,
                      {line_at(which.grid, which.column), line_at(which.grid, which.row)},
                      {line_at(which.grid, which.column + 1), line_at(which.grid, which.row + 1)}};
}

void billow_box_corners(face_box box, float3 corners[4]) {
    const float3 *axes = face_axes[box.face];
    for (int i = 0; i < 4; i++) {
        corners[i] = add_scaled3(add_scaled3(axes[2], axes[0], i % 2 ? box.high[0] : box.low[0]), axes[1],
                                 i / 2 ? box.high[1] : box.low[1]);
    }
}

texel_map billow_patch_map(patch which) {
    const face_box box = box_of(which);
    const float texels = (float)which.grid.texels;
    return (texel_map){which.face,
                       {box.low[0], box.low[1]},
                       {(box.high[0] - box.low[0]) / texels, (box.high[1] - box.low[1]) / texels}};
}

void billow_texel_toward(const texel_map *map, float3 direction, float texel[2]) {
    const float3 *axes = face_axes[map->face];
    const float outward = maxf(dot3(direction, axes[2]), 0.1f);
    for (int axis = 0; axis < 2; axis++) {
        texel[axis] = (dot3(direction, axes[axis]) / outward - map->corner[axis]) / map->step[axis];
    }
}

camera billow_patch_camera(const texel_map *map, texel_box box) {
    const float3 *axes = face_axes[map->face];
    float3 rows[2];
    for (int axis = 0; axis < 2; axis++) {
        const float half = (float)(box.high[axis] - box.low[axis]) * map->step[axis] / 2;
        const float middle = map->corner[axis] + (float)box.low[axis] * map->step[axis] + half;
        rows[axis] = scale3(add_scaled3(axes[axis], axes[2], -middle), 1 / half);
    }
    return billow_camera_from_rows(rows[1], rows[0], axes[2], box.high[1] - box.low[1], box.high[0] - box.low[0]);
}

sky_region billow_patch_region(patch which) {
    const face_box box = box_of(which);
    /* Its highest point is the one nearest to its face's middle or top. */
    const float across = clamp(0, box.low[0], box.high[0]);
    const float up = which.face < SIDE_FACES ? box.high[1] : clamp(0, box.low[1], box.high[1]);
    float3 corners[4];
    billow_box_corners((face_box){which.face, {across, up}, {across, up}}, corners);
    const float highest = normalize3(corners[0]).y;
    billow_box_corners(box, corners);
    const float3 middle = add3(corners[0], corners[3]);
    float lowest = 1;
    float turns[2] = {0};
    for (int i = 0; i < 4; i++) {
        lowest = minf(lowest, normalize3(corners[i]).y);
        const float turn = atan2f(cross3(middle, corners[i]).y, middle.x * corners[i].x + middle.z * corners[i].z);
        turns[0] = minf(turns[0], turn);
        turns[1] = maxf(turns[1], turn);
    }
    const sky_region bands = region_between(lowest, maxf(highest, lowest));
    const bool holds_pole = which.face >= SIDE_FACES && across == 0 && up == 0;
    return holds_pole ? bands : region_beside(bands, middle, SLID_IN * turns[0], SLID_IN * turns[1]);
}

/* The lines that cross a box along one axis, rising, with its own two. Returns how many. */
static int list_cuts(face_box box, int axis, patch_grid other, float cuts[MAX_CUTS]) {
    int count = 0;
    cuts[count++] = box.low[axis];
    bool horizon = axis == 1 && box.face < SIDE_FACES && box.low[axis] < 0;
    for (int line = other.divisions ? division_at(other, box.low[axis]) : 0; cuts[count - 1] < box.high[axis];) {
        const float next = minf(line < other.divisions ? line_at(other, line) : 1, box.high[axis]);
        const bool at_horizon = horizon && next > 0;
        const float cut = at_horizon ? 0 : next;
        horizon = horizon && !at_horizon;
        line += !at_horizon;
        if (cut > cuts[count - 1]) {
            assert(count < MAX_CUTS);
            cuts[count++] = cut;
        }
    }
    return count;
}

int billow_patch_pieces(const seen_patch *whole, patch_grid other, face_box pieces[MAX_PATCH_PIECES],
                        face_box seen[MAX_PATCH_PIECES]) {
    const face_box box = box_of(whole->which);
    float cuts[2][MAX_CUTS];
    const int columns = list_cuts(box, 0, other, cuts[0]) - 1;
    const int rows = list_cuts(box, 1, other, cuts[1]) - 1;
    int count = 0;
    for (int i = 0; i < columns * rows; i++) {
        const int place[2] = {i % columns, i / columns};
        bool in_view = true;
        assert(count < MAX_PATCH_PIECES);
        pieces[count].face = seen[count].face = box.face;
        for (int axis = 0; axis < 2; axis++) {
            pieces[count].low[axis] = cuts[axis][place[axis]];
            pieces[count].high[axis] = cuts[axis][place[axis] + 1];
            seen[count].low[axis] = maxf(pieces[count].low[axis], whole->seen.low[axis]);
            seen[count].high[axis] = minf(pieces[count].high[axis], whole->seen.high[axis]);
            in_view = in_view && seen[count].low[axis] <= seen[count].high[axis];
        }
        count += in_view;
    }
    return count;
}

/* How far `lens` sees along each axis, within a box. False if it sees none of it. */
static bool extent_seen(const camera *lens, face_box box, face_box *extent) {
    float3 corners[4];
    billow_box_corners(box, corners);
    float3 seen[MAX_CORNERS] = {corners[0], corners[1], corners[3], corners[2]};
    const int count = billow_camera_clip(lens, seen, 4);
    *extent = (face_box){box.face, {box.high[0], box.high[1]}, {box.low[0], box.low[1]}};
    for (int i = 0; i < 2 * count; i++) {
        const int axis = i % 2;
        const float place = clamp(dot3(seen[i / 2], face_axes[box.face][axis]), box.low[axis], box.high[axis]);
        extent->low[axis] = minf(extent->low[axis], place);
        extent->high[axis] = maxf(extent->high[axis], place);
    }
    return count > 0;
}

int billow_patches_in_view(patch_grid grid, const camera *lens, seen_patch *found, int capacity) {
    int count = 0;
    for (int face = 0; face < FACE_COUNT; face++) {
        face_box all;
        if (!extent_seen(lens, (face_box){face, {-1, -1}, {1, 1}}, &all)) {
            continue;
        }
        for (int row = division_at(grid, all.low[1]); row <= division_at(grid, all.high[1]); row++) {
            for (int column = division_at(grid, all.low[0]); column <= division_at(grid, all.high[0]); column++) {
                seen_patch each = {.which = {grid, face, column, row}};
                if (!extent_seen(lens, box_of(each.which), &each.seen)) {
                    continue;
                }
                if (count == capacity) {
                    return -1;
                }
                found[count++] = each;
            }
        }
    }
    return count;
}
