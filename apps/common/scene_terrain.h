/* From a scene to its terrain, and a sky that fits it. Neither needs GL. */
#ifndef BILLOW_APPS_SCENE_TERRAIN_H
#define BILLOW_APPS_SCENE_TERRAIN_H

#include "billow/scene.h"
#include "landscape/terrain.h"

static inline bool billow_wants_land(const billow_scene *scene) {
    return scene->landscape || *scene->heightmap || scene->heightmap_width > 0 || scene->heightmap_range[0] != 0 ||
           scene->heightmap_range[1] != 0;
}

/* The scene's height map, or the built-in hills. */
billow_status billow_scene_terrain(const billow_scene *scene, billow_terrain *terrain, billow_error *error);

/* The height from which the scene's cloud bases count. */
double billow_scene_cloud_ground(const billow_scene *scene, const billow_terrain *terrain);

/* As billow_scene_sky, with clouds that clear the peaks. It lifts the scene's eye out of the ground. */
billow_sky *billow_scene_sky_over(billow_scene *scene, const billow_terrain *terrain, billow_error *error);

/* The sky that `render` draws. If the scene wants land it also fills in the terrain, which starts as zeros: release
 * that, even if the sky is NULL. */
billow_sky *billow_scene_sky_and_terrain(billow_scene *scene, billow_terrain *terrain, billow_error *error);

/* Where the scene's velocity has taken its eye, which stays above any landscape. */
billow_status billow_scene_eye(const billow_scene *scene, const billow_terrain *terrain, double seconds, double eye[3],
                               billow_error *error);

#endif
