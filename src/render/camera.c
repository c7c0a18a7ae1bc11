#include "render/camera.h"

#include "core/support.h"
#include "core/world.h"

/* Metres. A camera that is farther from the eye than the second has nothing to do with it, and is put there. */
#define RELATIVE_REACH 1.0f
#define FARTHEST_CAMERA 1e6f

camera billow_camera_from_rows(float3 x, float3 y, float3 w, int width, int height) {
    float scale = 1 / length3(w);
    camera lens = {.x = scale3(x, scale), .y = scale3(y, scale), .w = scale3(w, scale)};
    for (int side = 0; side < 4; side++) {
        lens.sides[side] = normalize3(add_scaled3(lens.w, side < 2 ? lens.x : lens.y, side % 2 ? -1.0f : 1.0f));
    }
    lens.pixel_area = (float)width * (float)height;
    lens.pixels_per_radian = sqrtf(fabsf(dot3(lens.w, cross3(lens.x, lens.y))) * lens.pixel_area / 4);
    return lens;
}

static float3 matrix_row(const float matrix[16], int row) {
    return (float3){matrix[row], matrix[4 + row], matrix[8 + row]};
}

/* A row of the projection, carried back through the view and into the sky's frame. */
static float3 row_in_sky(const billow_world *world, const float view[16], float3 row) {
    return direction_to_sky(world,
                            (float3){dot3(row, load3(view)), dot3(row, load3(view + 4)), dot3(row, load3(view + 8))});
}

static billow_status check_matrices(const float view[16], const float projection[16], billow_error *error) {
    if (!view || !projection) {
        return REFUSE(error, "the view or the projection matrix is NULL");
    }
    for (int i = 0; i < 16; i++) {
        if (!isfinite(view[i]) || !isfinite(projection[i])) {
            return REFUSE(error, "element %d of the %s matrix is not a finite number", i,
                          isfinite(view[i]) ? "projection" : "view");
        }
    }
    if (length3(matrix_row(view, 3)) > 1e-4f) {
        return REFUSE(error, "the view matrix has a bottom row other than 0 0 0 1: it may be row-major, where GL's are "
                             "column-major, or swapped with the projection");
    }
    if (length3(matrix_row(projection, 3)) == 0) {
        return projection[15] != 0 && projection[10] != 0
                   ? BILLOW_OK
                   : REFUSE(error, "the projection matrix is empty: it is neither perspective nor orthographic");
    }
    /* Every usual perspective matrix has 1 or -1 at element 11, and transposing takes that to element 14. */
    if (fabsf(projection[14]) == 1 && fabsf(length3(matrix_row(projection, 3)) - 1) > 1e-4f) {
        return REFUSE(error, "the projection matrix looks row-major, where GL's are column-major: transpose it");
    }
    return BILLOW_OK;
}

static camera lens_for_orthographic(const billow_world *world, const float view[16], const float projection[16],
                                    int width, int height) {
    const float zoom = 2.75f; /* 40 degrees high */
    /* Whichever way its depth runs, the middle of that lies ahead. */
    const float middle = (0.5f * projection[15] - projection[14]) / projection[10];
    const float forward = copysignf(1, middle != 0 ? middle : projection[10]);
    const float3 x = row_in_sky(world, view, matrix_row(projection, 0));
    const float3 y = row_in_sky(world, view, matrix_row(projection, 1));
    const float3 normal = normalize3(cross3(normalize3(x), normalize3(y)));
    const float side = copysignf(1, dot3(normal, row_in_sky(world, view, (float3){0, 0, forward})));
    camera lens = billow_camera_from_rows(scale3(x, zoom / length3(y)), scale3(y, zoom / length3(y)),
                                          scale3(normal, side), width, height);
    lens.far_is_zero = projection[10] * forward < 0;
    return lens;
}

billow_status billow_camera_from_matrices(camera *lens, const billow_world *world, const float view[16],
                                          const float projection[16], int width, int height, billow_error *error) {
    if (check_matrices(view, projection, error)) {
        return BILLOW_BAD_INPUT;
    }
    const bool orthographic = length3(matrix_row(projection, 3)) == 0;
    *lens = orthographic ? lens_for_orthographic(world, view, projection, width, height)
                         : billow_camera_from_rows(row_in_sky(world, view, matrix_row(projection, 0)),
                                                   row_in_sky(world, view, matrix_row(projection, 1)),
                                                   row_in_sky(world, view, matrix_row(projection, 3)), width, height);
    if (!within(fabsf(dot3(lens->w, cross3(lens->x, lens->y))), 1e-7, 1e15)) {
        return REFUSE(error, "the view and projection matrices flatten the world: one of them is singular");
    }
    /* Depth is a + projection[14] / distance, so this term's sign says which way it runs. */
    lens->far_is_zero = orthographic ? lens->far_is_zero : projection[14] > 0;
    return BILLOW_OK;
}

/* A host that draws relative to its camera leaves the view at the origin, or a head's width from it. */
static float3 camera_position(const billow_frame *frame, const float view[16]) {
    const float3 rows[3] = {matrix_row(view, 0), matrix_row(view, 1), matrix_row(view, 2)};
    double place[3] = {0};
    for (int i = 0; i < 3; i++) {
        const float3 column = cross3(rows[(i + 1) % 3], rows[(i + 2) % 3]);
        const double along = -(double)view[12 + i] / dot3(rows[i], column);
        place[0] += column.x * along;
        place[1] += column.y * along;
        place[2] += column.z * along;
    }
    const float3 from_origin =
        scale3((float3){(float)place[0], (float)place[1], (float)place[2]}, (float)frame->world.metres_per_unit);
    if (length3(from_origin) < RELATIVE_REACH) {
        return direction_to_sky(&frame->world, from_origin);
    }
    double metres[3];
    position_to_sky(&frame->world, place, metres);
    const float3 offset = {(float)(metres[0] - frame->eye[0]), (float)(metres[1] - frame->eye[1]),
                           (float)(metres[2] - frame->eye[2])};
    return length3(offset) < FARTHEST_CAMERA ? offset : splat3(0);
}

viewpoint billow_viewpoint_from_matrices(const billow_frame *frame, const float view[16], const float projection[16],
                                         billow_clip_range range) {
    viewpoint from = {.position = camera_position(frame, view)};
    for (int row = 0; row < 4; row++) {
        const float3 axis = scale3(row_in_sky(&frame->world, view, matrix_row(projection, row)),
                                   (float)(1 / frame->world.metres_per_unit));
        from.to_clip[row] = axis.x;
        from.to_clip[4 + row] = axis.y;
        from.to_clip[8 + row] = axis.z;
        from.to_clip[12 + row] = projection[12 + row];
    }
    for (int column = 0; range == BILLOW_CLIP_MINUS_ONE_TO_ONE && column < 4; column++) {
        from.to_clip[4 * column + 2] = (from.to_clip[4 * column + 2] + from.to_clip[4 * column + 3]) / 2;
    }
    return from;
}

void billow_camera_matrix(const camera *lens, float to_clip[16]) {
    const float3 rows[4] = {lens->x, lens->y, scale3(lens->w, 0.5f), lens->w};
    for (int row = 0; row < 4; row++) {
        to_clip[row] = rows[row].x;
        to_clip[4 + row] = rows[row].y;
        to_clip[8 + row] = rows[row].z;
        to_clip[12 + row] = 0;
    }
}

/* Sutherland and Hodgman. */
static int clip_polygon(float3 corners[MAX_CORNERS], int count, float3 inward) {
    float3 kept[MAX_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MAX_CORNERS; i++) {
        float3 next = corners[i + 1 < count ? i + 1 : 0];
        float here = dot3(corners[i], inward);
        float there = dot3(next, inward);
        if (here >= 0) {
            kept[kept_count++] = corners[i];
        }
        if ((here >= 0) != (there >= 0)) {
            kept[kept_count++] = mix3(corners[i], next, here / (here - there));
        }
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static float share_of_viewport(const camera *lens, float3 corners[MAX_CORNERS], int count) {
    for (int i = 0; i < count; i++) {
        float w = maxf(dot3(corners[i], lens->w), 1e-9f);
        corners[i] = (float3){dot3(corners[i], lens->x) / w, dot3(corners[i], lens->y) / w, 0};
    }
    float twice_area = 0;
    for (int i = 0; i < count; i++) {
        twice_area += cross3(corners[i], corners[i + 1 < count ? i + 1 : 0]).z;
    }
    return minf(fabsf(twice_area) / 8, 1); /* rounding defeats the clipping of a camera that is all but singular */
}

int billow_camera_clip(const camera *lens, float3 corners[MAX_CORNERS], int count) {
    for (int side = 0; side < 4; side++) {
        count = clip_polygon(corners, count, lens->sides[side]);
    }
    return count;
}

/* Far quicker than clipping, and enough for most clouds when the view is one patch. */
static bool may_see_polygon(const camera *lens, const float3 *corners, int count) {
    for (int side = 0; side < 4; side++) {
        bool any_inside = false;
        for (int i = 0; i < count; i++) {
            any_inside |= dot3(corners[i], lens->sides[side]) >= 0;
        }
        if (!any_inside) {
            return false;
        }
    }
    return true;
}

float billow_camera_coverage(const camera *lens, const float3 *corners, int count) {
    if (!may_see_polygon(lens, corners, count)) {
        return 0;
    }
    float3 clipped[MAX_CORNERS];
    memcpy(clipped, corners, (size_t)count * sizeof *corners);
    return share_of_viewport(lens, clipped, billow_camera_clip(lens, clipped, count));
}

static void view_corners(const camera *lens, float3 corners[4]) {
    static const int around[5] = {0, 2, 1, 3, 0};
    for (int i = 0; i < 4; i++) {
        float3 edge = cross3(lens->sides[around[i]], lens->sides[around[i + 1]]);
        corners[i] = scale3(edge, 1 / dot3(edge, lens->w));
    }
}

float billow_camera_sky_share(const camera *lens) {
    float3 corners[MAX_CORNERS];
    view_corners(lens, corners);
    return share_of_viewport(lens, corners, clip_polygon(corners, 4, (float3){0, 1, 0}));
}

/* The most that a direction in view has of `pole`: in the view itself, at a corner, or along an edge. */
static float greatest_sine(const camera *lens, const float3 corners[4], float3 pole) {
    float greatest = camera_sees(lens, pole, 0) ? 1 : -1;
    for (int i = 0; i < 4; i++) {
        float3 top = add_scaled3(pole, lens->sides[i], -dot3(pole, lens->sides[i]));
        greatest = maxf(greatest, dot3(corners[i], pole) / length3(corners[i]));
        greatest = camera_sees(lens, top, 1e-5f) ? maxf(greatest, length3(top)) : greatest;
    }
    return minf(greatest, 1);
}

sine_range billow_camera_sines(const camera *lens) {
    float3 corners[4];
    view_corners(lens, corners);
    return (sine_range){-greatest_sine(lens, corners, (float3){0, -1, 0}),
                        greatest_sine(lens, corners, (float3){0, 1, 0})};
}
