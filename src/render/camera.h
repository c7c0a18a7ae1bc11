/* The host's matrices, reduced to what a sky needs: where each direction falls on the screen. */
#ifndef BILLOW_RENDER_CAMERA_H
#define BILLOW_RENDER_CAMERA_H

#include "billow/pass.h"
#include "core/frame.h"
#include "core/maths.h"

/* Clipping adds at most one corner for each side. */
enum { MAX_CORNERS = 12 };

/* Of elevations. */
typedef struct sine_range {
    float lowest, highest;
} sine_range;

typedef struct camera {
    float3 x, y, w;   /* clip coordinates are the dot products of these with a direction in the sky's frame */
    float3 sides[4];  /* unit normals of the frustum, pointing in */
    float pixel_area; /* of the viewport */
    float pixels_per_radian;
    bool far_is_zero;
} camera;

/* Where the host's camera stands, and how its depth runs: what only things near the eye need. */
typedef struct viewpoint {
    float3 position;   /* metres from the sky's eye */
    float to_clip[16]; /* column-major, from metres off the camera to the host's clip space, with a depth of 0 to 1 */
} viewpoint;

static inline bool is_orthographic(const viewpoint *from) {
    const float *clip = from->to_clip;
    return clip[3] == 0 && clip[7] == 0 && clip[11] == 0 && clip[15] != 0;
}

/* The matrices have been checked. */
viewpoint billow_viewpoint_from_matrices(const billow_frame *frame, const float view[16], const float projection[16],
                                         billow_clip_range range);

/* An orthographic camera, which would see one point of the sky, gets a lens that looks the same way. */
billow_status billow_camera_from_matrices(camera *lens, const billow_world *world, const float view[16],
                                          const float projection[16], int width, int height, billow_error *error);

camera billow_camera_from_rows(float3 x, float3 y, float3 w, int width, int height);

/* Column-major. Depth is halfway, which lies inside either clip volume; the depth range takes it to the far plane. */
void billow_camera_matrix(const camera *lens, float to_clip[16]);

static inline bool depth_is_reversed(const camera *lens, billow_depth depth) {
    return depth == BILLOW_DEPTH_FROM_PROJECTION ? lens->far_is_zero : depth == BILLOW_DEPTH_FAR_IS_ZERO;
}

/* Whether any of a ball may be in view. */
static inline bool camera_sees(const camera *lens, float3 centre, float radius) {
    return dot3(lens->sides[0], centre) > -radius && dot3(lens->sides[1], centre) > -radius &&
           dot3(lens->sides[2], centre) > -radius && dot3(lens->sides[3], centre) > -radius;
}

/* Cuts a convex polygon of at most 8 directions down to what is in view, and returns how many corners it has then. */
int billow_camera_clip(const camera *lens, float3 corners[MAX_CORNERS], int count);

/* The share of the viewport that a convex polygon of at most 8 directions covers. */
float billow_camera_coverage(const camera *lens, const float3 *corners, int count);

/* The share of the viewport that is above the horizon. */
float billow_camera_sky_share(const camera *lens);

sine_range billow_camera_sines(const camera *lens);

#endif
