/* BillowSky: a WorldEnvironment that keeps a sky, shows it, and lights the scene from it. */
#ifndef BILLOW_GODOT_SKY_NODE_H
#define BILLOW_GODOT_SKY_NODE_H

#include "backdrop.h"
#include "scene_light.h"

typedef struct sky_node {
    variant object, own_light;
    settings settings;
    billow_sky *sky;  /* from when it first enters a tree */
    moment now;       /* of the sky's latest update */
    bool has_run;     /* for a frame, so that a change would be seen */
    bool is_cut;      /* since the latest frame */
    bool has_failed;  /* so that the cause is told once */
    float dimming;    /* of the light */
    callback on_draw; /* before each of Godot's frames */
    borrowed light, environment;
    backdrop backdrop;
} sky_node;

sky_node *sky_node_create(void);
void sky_node_destroy(sky_node *self);
void sky_node_notify(sky_node *self, int what);

/* A value that is refused is reported in Godot's log, and changes nothing. */
void sky_node_set(sky_node *self, const property *row, value given);

typedef struct sky_method {
    const char *name;
    const char *argument; /* the name of its Vector3, or NULL if it takes none */
    godot_type result;
    const char *result_class;
    value (*run)(sky_node *self, value argument);
} sky_method;

extern const sky_method sky_methods[]; /* the last has no name */

#endif
