/* The sky's light and haze, in a DirectionalLight3D and an Environment. */
#ifndef BILLOW_GODOT_SCENE_LIGHT_H
#define BILLOW_GODOT_SCENE_LIGHT_H

#include "engine.h"

#include <billow/sky.h>

/* Properties of an object of the user's that the node sets, with what they were. They are given back before a scene is
 * saved, which would otherwise differ each time. */
typedef struct borrowed {
    variant object;
    int count;
    const char *names[12];
    variant originals[12];
} borrowed;

/* Gives back what it has of another object. `object` may be NULL. */
void borrow(borrowed *loan, value object);

/* Returns the share of its strength that the clouds over the eye have left to the light. */
float drive_light(borrowed *lamp, const billow_sky *sky);

void drive_background(borrowed *environment, const billow_sky *sky, value sky_resource);

/* With the colour of the horizon toward `ahead`. */
void drive_fog(borrowed *environment, const billow_sky *sky, const float ahead[3]);

/* For a node that has none. */
value new_environment(void);

#endif
