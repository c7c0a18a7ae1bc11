/* What a dome or box shows. */
#ifndef BILLOW_APPS_PANORAMA_H
#define BILLOW_APPS_PANORAMA_H

#include "billow/scene.h"

billow_status billow_show_panorama(billow_gl *gl, const billow_panorama *panorama, billow_error *error);

/* Reads the scene's panorama, if it has one, within the limits of the current context. */
billow_status billow_scene_panorama(billow_gl *gl, const billow_scene *scene, billow_error *error);

#endif
