/* A flag has its effect, or is refused. A scene file's keys may lie idle, since one file serves many commands. */
#ifndef BILLOW_APPS_IDLE_FLAGS_H
#define BILLOW_APPS_IDLE_FLAGS_H

#include "common/arguments.h"

typedef enum billow_scene_use { BILLOW_TO_RENDER, BILLOW_TO_VIEW, BILLOW_TO_DESCRIBE } billow_scene_use;

/* As billow_scene_argument, but it refuses a flag that the rest of the scene, or its use, leaves with no effect. */
billow_status billow_scene_for(billow_scene_use use, const billow_arguments *arguments, billow_scene *scene,
                               billow_error *error);

#endif
