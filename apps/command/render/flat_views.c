/* Perspective pictures and the faces of a cube, in tiles with off-centre frusta. */
#include "command/render/capture.h"

#include <glib.h>

/* A smaller face is drawn larger and averaged down, or far clouds and the sun would sparkle. */
enum { MIN_FACE_SIDE = 256 };
#define MAX_HALF_WINDOW 8.0f /* the tangent of 83 degrees */

/* Where each face lies in the cross. */
static const struct { int column, row; } faces[BILLOW_CUBE_FACES] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};

/* Of a pixel of the latest view, in proportion. */
static float solid_angle(const capture *self, const billow_camera *camera, int column, int row) {
    const float x = glm_lerp(camera->left, camera->right, ((float)column + 0.5f) / (float)self->target.width);
    const float y = glm_lerp(camera->top, camera->bottom, ((float)row + 0.5f) / (float)self->target.height);
    const float distance_squared = 1 + x * x + y * y;
    return 1 / (distance_squared * sqrtf(distance_squared));
}

static void average_down(const capture *self, const billow_camera *camera, rectangle tile, int samples) {
    for (int y = 0; y < tile.height; y++) {
        for (int x = 0; x < tile.width; x++) {
            vec4 sum = {0};
            float weights = 0;
            for (int row = y * samples; row < (y + 1) * samples; row++) {
                for (int column = x * samples; column < (x + 1) * samples; column++) {
                    const float weight =
                        samples > 1 && !camera->orthographic ? solid_angle(self, camera, column, row) : 1;
                    capture_gather(self, column, row, weight, sum);
                    weights += weight;
                }
            }
            glm_vec4_divs(sum, weights, sum);
            capture_store(self, tile.left + x, tile.top + y, sum);
        }
    }
}

static billow_status draw_view(capture *self, const billow_camera *camera, rectangle area, int samples,
                               billow_error *error) {
    int side = self->max_side / samples;
    for (int y = 0; y < area.height; y += side) {
        for (int x = 0; x < area.width; x += side) {
            rectangle tile = {area.left + x, area.top + y, MIN(side, area.width - x), MIN(side, area.height - y)};
            billow_camera part =
                billow_crop_camera(camera, (double)x / area.width, (double)y / area.height,
                                   (double)(x + tile.width) / area.width, (double)(y + tile.height) / area.height);
            if (capture_view(self, &part, tile.width * samples, tile.height * samples, error)) {
                return error->status;
            }
            average_down(self, &part, tile, samples);
            capture_finished(self, tile);
        }
    }
    return BILLOW_OK;
}

billow_status draw_perspective(capture *self, const billow_scene *scene, billow_error *error) {
    rectangle whole = {0, 0, self->raster.width, self->raster.height};
    billow_camera camera = billow_aim_camera(scene->look[0], scene->look[1], scene->look[2], scene->fov,
                                             (double)whole.width / whole.height);
    if (scene->projection == BILLOW_ORTHOGRAPHIC) {
        camera.orthographic = true;
        camera.top = (float)scene->view_height / 2;
        camera.right = camera.top * (float)whole.width / (float)whole.height;
        camera.bottom = -camera.top;
        camera.left = -camera.right;
        return draw_view(self, &camera, whole, self->samples, error);
    }
    /* As fine as the least face, which spans 2, unless that would make a very wide view vast. */
    const int fine_side =
        MIN((int)(MIN_FACE_SIDE * MIN(MAX(camera.right, camera.top), MAX_HALF_WINDOW)), self->max_side);
    const int samples = capture_measures_sun(self) ? 1 + (fine_side - 1) / MAX(whole.width, whole.height) : 1;
    return draw_view(self, &camera, whole, MAX(self->samples, samples), error);
}

static billow_status draw_face_at(capture *self, int face, rectangle area, billow_error *error) {
    billow_camera camera = billow_aim_at_face(face);
    return draw_view(self, &camera, area, MAX(self->samples, (MIN_FACE_SIDE + area.width - 1) / area.width), error);
}

billow_status draw_face(capture *self, int face, billow_error *error) {
    return draw_face_at(self, face, (rectangle){0, 0, self->raster.width, self->raster.height}, error);
}

billow_status draw_cross(capture *self, billow_error *error) {
    int side = self->raster.width / CROSS_COLUMNS;
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < BILLOW_CUBE_FACES; i++) {
        status = draw_face_at(self, i, (rectangle){faces[i].column * side, faces[i].row * side, side, side}, error);
    }
    return status;
}
