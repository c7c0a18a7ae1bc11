/* From a scene to a sky. */
#ifndef BILLOW_APPS_SCENE_SKY_H
#define BILLOW_APPS_SCENE_SKY_H

#include "billow/scene.h"

/* A sky with the scene's clouds, weather, sun and look, updated to its time and eye; or NULL. Needs no GL. */
billow_sky *billow_scene_sky(const billow_scene *scene, billow_error *error);

/* The same, with cloud bases that count from this height. */
billow_sky *billow_scene_sky_above(const billow_scene *scene, double ground_height, billow_error *error);

/* An empty path brings back the body's own face. */
billow_status billow_show_body_picture(billow_sky *sky, billow_body body, const char *path, billow_error *error);

#endif
