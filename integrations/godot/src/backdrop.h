/* The Sky resource that shows Billow's pictures, and the map of cloud shadows. */
#ifndef BILLOW_GODOT_BACKDROP_H
#define BILLOW_GODOT_BACKDROP_H

#include "device.h"
#include "properties.h"

/* When and from where a map was drawn. */
typedef struct moment {
    double time, eye[3];
    unsigned revision;
} moment;

typedef struct view_camera {
    float view[16], projection[16];
    int width, height;
} view_camera;

typedef struct backdrop {
    variant sky_resource, material;
    const device_kind *kind;
    void *device;
    bool has_failed;                /* so that the cause is told once */
    rid rays, environment, shadows; /* the first is ours, and holds the cameras */
    rid views[MAX_VIEWS];
    float shadow_mapping[16];
    moment environment_moment, shadow_moment;
    float environment_light; /* the green of the skylight then */
    int faces_left, renewals;
} backdrop;

/* What a frame shows. */
typedef struct backdrop_frame {
    const billow_sky *sky;
    const settings *settings;
    moment now;
    bool is_cut; /* the sky has jumped, so no map may lag */
    int camera_count;
    view_camera cameras[MAX_VIEWS];
} backdrop_frame;

value backdrop_sky_resource(backdrop *self);
void backdrop_draw(backdrop *self, const backdrop_frame *frame);

/* Gives the map to the settings' materials, or takes it back if there is none. `dimming` is the light's. */
void backdrop_cast_shadows(const backdrop *self, const settings *chosen, float dimming);

/* Frees all that is on the device. The next draw makes it again. */
void backdrop_stop(backdrop *self);
void backdrop_free(backdrop *self);

#endif
