/* From a scene to a sky. */
#ifndef BILLOW_APPS_SCENE_SKY_H
#define BILLOW_APPS_SCENE_SKY_H

#include "billow/scene.h"

/* A sky with the scene's clouds, weather, sun and look, updated to its time and eye; or NULL. Needs no GL. */
billow_sky *billow_scene_sky(const billow_scene *scene, billow_error *error);

/* The same, with cloud bases that count from this height. */
billow_sky *billow_scene_sky_above(const billow_scene *scene, double ground_height, billow_error *error);

#endif
