#include "gl/patches.h"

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

camera billow_patch_camera(patch_grid grid, patch which) {
    const float3 *axes = face_axes[which.face];
    const int side = grid.texels + 2 * PATCH_BORDER;
    float3 rows[2];
    for (int axis = 0; axis < 2; axis++) {
        float from = line_at(grid, axis ? which.row : which.column);
        float to = line_at(grid, (axis ? which.row : which.column) + 1);
        float scale = 2 / (to - from) * (float)grid.texels / (float)side;
        rows[axis] = scale3(add_scaled3(axes[axis], axes[2], -(from + to) / 2), scale);
    }
    return billow_camera_from_rows(rows[0], rows[1], axes[2], side, side);
}

int billow_patches_in_view(patch_grid grid, const camera *lens, patch *found, int capacity) {
    int count = 0;
    for (int face = 0; face < FACE_COUNT; face++) {
        float3 seen[MOST_CORNERS] = {on_face(face, -1, -1), on_face(face, 1, -1), on_face(face, 1, 1),
                                     on_face(face, -1, 1)};
        int corner_count = billow_camera_clip(lens, seen, 4);
        float low[2] = {1, 1};
        float high[2] = {-1, -1};
        for (int i = 0; i < 2 * corner_count; i++) {
            float place = dot3(seen[i / 2], face_axes[face][i % 2]);
            low[i % 2] = least(low[i % 2], place);
            high[i % 2] = most(high[i % 2], place);
        }
        const int first_column = division_at(grid, low[0]);
        const int last_column = division_at(grid, high[0]);
        const int last_row = corner_count ? division_at(grid, high[1]) : -1;
        for (int row = division_at(grid, low[1]); row <= last_row; row++) {
            for (int column = first_column; column <= last_column; column++) {
                float3 corners[4];
                billow_patch_corners(grid, (patch){face, column, row}, corners);
                if (!billow_camera_may_see(lens, corners, 4)) {
                    continue;
                }
                if (count == capacity) {
                    return -1;
                }
                found[count++] = (patch){face, column, row};
            }
        }
    }
    return count;
}
