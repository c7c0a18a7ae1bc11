/* What draws the sky into textures of Godot's: one kind for each family of its renderers. Every call is made on the
 * rendering thread. */
#ifndef BILLOW_GODOT_DEVICE_H
#define BILLOW_GODOT_DEVICE_H

#include "engine.h"

#include <billow/draw_list.h>
#include <stdio.h>

/* Cameras with a picture of their own. sky.gdshader has a sampler for each. */
enum { MAX_VIEWS = 4 };

/* Each draw gives a texture of the RenderingServer, or 0 on failure. It stays the device's, and keeps its id until it
 * is asked for at another size. The pictures and the cubemap hold half floats. */
typedef struct device_kind {
    void *(*create)(const billow_sky *sky, billow_quality quality, billow_error *error);
    void (*destroy)(void *device);
    rid (*draw_view)(void *device, int view, const billow_camera *camera, const billow_pass *pass, billow_error *error);
    rid (*draw_environment)(void *device, int pixels, int face, const billow_pass *pass, billow_error *error);
    rid (*draw_shadows)(void *device, float width, int pixels, float mapping[16], billow_error *error);
} device_kind;

extern const device_kind gl_device_kind; /* Compatibility */
extern const device_kind rd_device_kind; /* Forward+ and Mobile */

/* Gives false. */
#define FAIL(error, ...)                                                                                               \
    (snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (error)->status = BILLOW_FAILED, false)

static inline void free_server_texture(rid *texture) {
    if (*texture) {
        CALL(rendering_server(), "free_rid", godot_rid(*texture));
        *texture = 0;
    }
}

#endif
