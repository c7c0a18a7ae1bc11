/* Perspective pictures and the faces of a cube, in tiles with off-centre frusta. */
#include "command/render/studio.h"

#include <glib.h>

/* A smaller face is drawn larger and averaged down, or far clouds and the sun would sparkle. */
enum { LEAST_FACE_SHOT = 256 };
#define MOST_HALF_WINDOW 8.0f /* the tangent of 83 degrees */

/* Where each face lies in the cross. */
static const struct { int column, row; } faces[BILLOW_CUBE_FACES] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};

/* Of a pixel of the latest shot, in proportion. */
static float solid_angle(const studio *set, const billow_camera *camera, int column, int row) {
    const float x = glm_lerp(camera->left, camera->right, ((float)column + 0.5f) / (float)set->target.width);
    const float y = glm_lerp(camera->top, camera->bottom, ((float)row + 0.5f) / (float)set->target.height);
    const float distance_squared = 1 + x * x + y * y;
    return 1 / (distance_squared * sqrtf(distance_squared));
}

static void average_down(const studio *set, const billow_camera *camera, rectangle tile, int samples) {
    for (int y = 0; y < tile.height; y++) {
        for (int x = 0; x < tile.width; x++) {
            vec4 sum = {0};
            float weights = 0;
            for (int row = y * samples; row < (y + 1) * samples; row++) {
                for (int column = x * samples; column < (x + 1) * samples; column++) {
                    const float weight = samples > 1 ? solid_angle(set, camera, column, row) : 1;
                    studio_gather(set, column, row, weight, sum);
                    weights += weight;
                }
            }
            glm_vec4_divs(sum, weights, sum);
            studio_develop(set, tile.left + x, tile.top + y, sum);
        }
    }
}

static billow_status draw_view(studio *set, const billow_camera *camera, rectangle area, int samples,
                               billow_error *error) {
    int side = set->longest_shot / samples;
    for (int y = 0; y < area.height; y += side) {
        for (int x = 0; x < area.width; x += side) {
            rectangle tile = {area.left + x, area.top + y, MIN(side, area.width - x), MIN(side, area.height - y)};
            billow_camera part =
                billow_crop_camera(camera, (double)x / area.width, (double)y / area.height,
                                   (double)(x + tile.width) / area.width, (double)(y + tile.height) / area.height);
            if (studio_shoot(set, &part, tile.width * samples, tile.height * samples, error)) {
                return error->status;
            }
            average_down(set, &part, tile, samples);
            studio_finished(set, tile);
        }
    }
    return BILLOW_OK;
}

billow_status draw_perspective(studio *set, const billow_scene *scene, billow_error *error) {
    rectangle whole = {0, 0, set->raster.width, set->raster.height};
    billow_camera camera = billow_aim_camera(scene->look[0], scene->look[1], scene->look[2], scene->fov,
                                             (double)whole.width / whole.height);
    /* As fine as the least face, which spans 2, unless that would make a very wide view vast. */
    const int fine_side =
        MIN((int)(LEAST_FACE_SHOT * MIN(MAX(camera.right, camera.top), MOST_HALF_WINDOW)), set->longest_shot);
    const int samples = studio_measures_sun(set) ? 1 + (fine_side - 1) / MAX(whole.width, whole.height) : 1;
    return draw_view(set, &camera, whole, MAX(set->samples, samples), error);
}

static billow_status draw_face_at(studio *set, int face, rectangle area, billow_error *error) {
    billow_camera camera = billow_aim_at_face(face);
    return draw_view(set, &camera, area, MAX(set->samples, (LEAST_FACE_SHOT + area.width - 1) / area.width), error);
}

billow_status draw_face(studio *set, int face, billow_error *error) {
    return draw_face_at(set, face, (rectangle){0, 0, set->raster.width, set->raster.height}, error);
}

billow_status draw_cross(studio *set, billow_error *error) {
    int side = set->raster.width / CROSS_COLUMNS;
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < BILLOW_CUBE_FACES; i++) {
        status = draw_face_at(set, i, (rectangle){faces[i].column * side, faces[i].row * side, side, side}, error);
    }
    return status;
}
