#include "render/patches.h"

enum { FACE_COUNT = 6 };

/* Each face's across, up and outward axes. */
static const float3 face_axes[FACE_COUNT][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}},  {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}, {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0, 0, -1}, {0, 1, 0}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}};

patch_grid billow_patch_grid(float texels_per_radian, int room) {
    float side = texels_per_radian * PI_F / 2;
    float divisions = ceilf(side / (float)(room - 2 * PATCH_BORDER));
    return (patch_grid){(int)divisions, (int)ceilf(side / divisions)};
}

/* Where a line of the grid crosses a face, from -1 to 1. */
static float line_at(patch_grid grid, int line) {
    int from_middle = 2 * line - grid.divisions;
    float angle = PI_F / 4 * fabsf((float)from_middle) / (float)grid.divisions;
    return copysignf(line == 0 || line == grid.divisions ? 1 : tanf(angle), (float)from_middle);
}

static int division_at(patch_grid grid, float place) {
    return (int)clamp((atanf(place) / (PI_F / 2) + 0.5f) * (float)grid.divisions, 0, (float)grid.divisions - 1);
}

static float3 on_face(int face, float across, float up) {
    return add_scaled3(add_scaled3(face_axes[face][2], face_axes[face][0], across), face_axes[face][1], up);
}

void billow_patch_corners(patch_grid grid, patch which, float3 corners[4]) {
    for (int i = 0; i < 4; i++) {
        corners[i] = on_face(which.face, line_at(grid, which.column + i % 2), line_at(grid, which.row + i / 2));
    }
}

sky_region billow_patch_region(patch_grid grid, patch which) {
    float3 corners[4];
    billow_patch_corners(grid, which, corners);
    const float3 middle = normalize3(add3(normalize3(corners[0]), normalize3(corners[3])));
    float cosine = 1;
    for (int i = 0; i < 4; i++) {
        cosine = minf(cosine, dot3(middle, normalize3(corners[i])));
    }
    return region_around(middle, sqrtf(maxf(1 - square(cosine), 0)) / cosine);
}

/* Along one axis of its face: where a patch's border starts, and how wide a texel is. */
typedef struct texel_scale {
    float start, step;
} texel_scale;

static texel_scale scale_along(patch_grid grid, patch which, int axis) {
    const int line = axis ? which.row : which.column;
    const float step = (line_at(grid, line + 1) - line_at(grid, line)) / (float)grid.texels;
    return (texel_scale){line_at(grid, line) - PATCH_BORDER * step, step};
}

/* How far `lens` sees along each axis of a face, within a quadrilateral on it. False if it sees none of it. */
static bool extent_seen(const camera *lens, int face, const float3 corners[4], float low[2], float high[2]) {
    float3 seen[MAX_CORNERS] = {corners[0], corners[1], corners[3], corners[2]};
    const int count = billow_camera_clip(lens, seen, 4);
    for (int axis = 0; axis < 2; axis++) {
        low[axis] = 1;
        high[axis] = -1;
        for (int i = 0; i < count; i++) {
            low[axis] = minf(low[axis], dot3(seen[i], face_axes[face][axis]));
            high[axis] = maxf(high[axis], dot3(seen[i], face_axes[face][axis]));
        }
    }
    return count > 0;
}

texel_box billow_patch_widen(patch_grid grid, texel_box box, int margin) {
    const int side = grid.texels + 2 * PATCH_BORDER;
    for (int axis = 0; axis < 2; axis++) {
        box.low[axis] = box.low[axis] > margin ? box.low[axis] - margin : 0;
        box.high[axis] = box.high[axis] + margin < side ? box.high[axis] + margin : side;
    }
    return box;
}

/* The texels that `lens` reads. False if there are none. */
static bool texels_seen(patch_grid grid, patch which, const camera *lens, texel_box *box) {
    float3 corners[4];
    float low[2];
    float high[2];
    billow_patch_corners(grid, which, corners);
    if (!extent_seen(lens, which.face, corners, low, high)) {
        return false;
    }
    for (int axis = 0; axis < 2; axis++) {
        const texel_scale scale = scale_along(grid, which, axis);
        box->low[axis] = (int)floorf((low[axis] - scale.start) / scale.step);
        box->high[axis] = (int)ceilf((high[axis] - scale.start) / scale.step);
    }
    *box = billow_patch_widen(grid, *box, PATCH_BORDER + 1);
    return true;
}

camera billow_patch_camera(patch_grid grid, patch which, texel_box box) {
    const float3 *axes = face_axes[which.face];
    float3 rows[2];
    for (int axis = 0; axis < 2; axis++) {
        const texel_scale scale = scale_along(grid, which, axis);
        const float half = (float)(box.high[axis] - box.low[axis]) * scale.step / 2;
        const float middle = scale.start + (float)box.low[axis] * scale.step + half;
        rows[axis] = scale3(add_scaled3(axes[axis], axes[2], -middle), 1 / half);
    }
    return billow_camera_from_rows(rows[0], rows[1], axes[2], box.high[0] - box.low[0], box.high[1] - box.low[1]);
}

int billow_patches_in_view(patch_grid grid, const camera *lens, seen_patch *found, int capacity) {
    int count = 0;
    for (int face = 0; face < FACE_COUNT; face++) {
        const float3 corners[4] = {on_face(face, -1, -1), on_face(face, 1, -1), on_face(face, -1, 1),
                                   on_face(face, 1, 1)};
        float low[2];
        float high[2];
        if (!extent_seen(lens, face, corners, low, high)) {
            continue;
        }
        for (int row = division_at(grid, low[1]); row <= division_at(grid, high[1]); row++) {
            for (int column = division_at(grid, low[0]); column <= division_at(grid, high[0]); column++) {
                seen_patch seen = {.which = {face, column, row}};
                if (!texels_seen(grid, seen.which, lens, &seen.texels)) {
                    continue;
                }
                if (count == capacity) {
                    return -1;
                }
                found[count++] = seen;
            }
        }
    }
    return count;
}
