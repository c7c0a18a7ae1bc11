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

billow_sky *billow_scene_sky_over(billow_scene *scene, const billow_terrain *terrain, billow_error *error) {
    if (fmax(fmax(fabs(scene->eye[0]), fabs(scene->eye[2])), scene->eye[1]) > BILLOW_LANDSCAPE_REACH) {
        REFUSE(error, "--eye: over a landscape, it must be within %.0f metres of the origin", BILLOW_LANDSCAPE_REACH);
        return NULL;
    }
    billow_terrain_keep_above(terrain, scene->eye);
    return billow_scene_sky_above(scene, billow_terrain_cloud_ground(terrain), error);
}

billow_sky *billow_scene_sky_and_terrain(billow_scene *scene, billow_terrain *terrain, billow_error *error) {
    if (!billow_wants_land(scene)) {
        return billow_scene_sky(scene, error);
    }
    return billow_scene_terrain(scene, terrain, error) ? NULL : billow_scene_sky_over(scene, terrain, error);
}
