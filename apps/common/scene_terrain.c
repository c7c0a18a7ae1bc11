#include "common/scene_terrain.h"

#include "common/fail.h"
#include "common/scene_sky.h"
#include "landscape/landscape.h"

#include <glib.h>
#include <math.h>

#define NARROWEST_MAP 100.0 /* metres */

billow_status billow_scene_terrain(const billow_scene *scene, billow_terrain *terrain, billow_error *error) {
    const double *range = scene->heightmap_range;
    const bool has_range = range[0] != 0 || range[1] != 0;
    if (!*scene->heightmap) {
        if (scene->heightmap_width > 0 || has_range) {
            return REFUSE(error, "--heightmap-width and --heightmap-range describe a --heightmap, and there is none");
        }
        *terrain = billow_terrain_generate();
        return BILLOW_OK;
    }
    if (scene->heightmap_width > 0 && scene->heightmap_width < NARROWEST_MAP) {
        return REFUSE(error, "--heightmap-width: at least %g metres, not %g", NARROWEST_MAP, scene->heightmap_width);
    }
    if (range[0] > range[1]) {
        return REFUSE(error, "--heightmap-range: the lower height comes first, unlike %g,%g", range[0], range[1]);
    }
    billow_raster map;
    if (billow_read_heights(scene->heightmap, &map, error)) {
        return error->status;
    }
    *terrain = billow_terrain_from_map(&map, scene->heightmap_width, range);
    g_free(map.samples);
    return BILLOW_OK;
}

static bool is_beyond_landscape(const double eye[3]) {
    return fmax(fmax(fabs(eye[0]), fabs(eye[2])), eye[1]) > BILLOW_LANDSCAPE_REACH;
}

billow_status billow_scene_eye(const billow_scene *scene, const billow_terrain *terrain, double seconds, double eye[3],
                               billow_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        eye[axis] = scene->eye[axis] + scene->velocity[axis] * seconds;
    }
    if (billow_wants_land(scene) && is_beyond_landscape(eye)) {
        return REFUSE(error, "--velocity: after %g seconds the eye leaves the landscape, which reaches %.0f metres",
                      seconds, BILLOW_LANDSCAPE_REACH);
    }
    if (billow_wants_land(scene)) {
        billow_terrain_keep_above(terrain, eye);
    }
    return BILLOW_OK;
}

/* Clouds that are out of reach must clear the peaks. */
double billow_scene_cloud_ground(const billow_scene *scene, const billow_terrain *terrain) {
    return scene->art.reachable ? fmaxf(terrain->lowest, terrain->water) : billow_terrain_cloud_ground(terrain);
}

billow_sky *billow_scene_sky_over(billow_scene *scene, const billow_terrain *terrain, billow_error *error) {
    if (is_beyond_landscape(scene->eye)) {
        REFUSE(error, "--eye: over a landscape, it must be within %.0f metres of the origin", BILLOW_LANDSCAPE_REACH);
        return NULL;
    }
    billow_terrain_keep_above(terrain, scene->eye);
    return billow_scene_sky_above(scene, billow_scene_cloud_ground(scene, terrain), error);
}

billow_sky *billow_scene_sky_and_terrain(billow_scene *scene, billow_terrain *terrain, billow_error *error) {
    if (!billow_wants_land(scene)) {
        return billow_scene_sky(scene, error);
    }
    return billow_scene_terrain(scene, terrain, error) ? NULL : billow_scene_sky_over(scene, terrain, error);
}
