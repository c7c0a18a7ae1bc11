/* A host for tests of pictures, with any API: one canvas, cameras, and pictures to compare. */
#ifndef BILLOW_TESTS_STAGE_H
#define BILLOW_TESTS_STAGE_H

#include "headless/canvas.h"
#include "support/skies.h"

enum { WIDTH = 192, HEIGHT = 108 };

/* One step of an 8-bit target. */
#define LEVEL (1.0f / 255)

/* The one named in BILLOW_TEST_API. */
billow_headless_api stage_api(void);

/* cmocka group fixtures, between which there is a canvas. */
int open_stage(void **state);
int close_stage(void **state);
extern billow_canvas *canvas;

/* Closes the canvas under the shared renderers, hands each to `abandon`, and opens another. */
void reopen_canvas(void (*abandon)(billow_renderer *renderer));

/* The program's one renderer of this quality, which draws the sky of sky_showing. */
billow_renderer *shared_renderer(billow_quality quality);

billow_renderer *renderer_of(const billow_sky *sky, billow_quality quality);
void destroy_renderer(billow_renderer *renderer);
billow_stats statistics_of(const billow_renderer *renderer);

/* Starts a picture of WIDTH by HEIGHT in transparent black. With OpenGL it is bound, and has a depth of 1. */
void begin_picture(billow_target_format format);

/* ---- Cameras, in the default world ---- */

typedef struct viewpoint {
    float view[16], projection[16];
} viewpoint;

/* `fov` is vertical. The depth range is GL's usual one, from 0.1 to 1,000. */
viewpoint looking(double azimuth, double elevation, double fov);

viewpoint moved_to(viewpoint camera, float3 place);

/* The same camera in the world of `sky`. */
viewpoint in_world_of(const billow_sky *sky, viewpoint camera);

/* The direction of a pixel's middle; rows count from the bottom. */
float3 ray_at(const viewpoint *camera, int x, int y);

/* ---- Pictures ---- */

typedef struct picture {
    float pixels[HEIGHT][WIDTH][4]; /* rows from the bottom */
} picture;

/* The default pass with this output, and no dither. */
billow_pass pass_for(billow_output output);

/* Fails on a refusal or a fault of the device. */
void draw_sky(billow_renderer *renderer, const viewpoint *camera, billow_pass pass);

/* Reads what was last begun. Bytes become 0 to 1. */
void read_canvas(picture *taken);

/* Begins, draws and reads: into floats for HDR, and into bytes otherwise. */
void shoot(billow_renderer *renderer, viewpoint camera, billow_pass pass, picture *taken);

/* Of the channel that differs most in each pixel, in 8-bit levels. */
typedef struct difference {
    float mean, worst;
    float mean_patch, worst_patch; /* after averaging 4 by 4 pixels, which forgives softer or harder sampling */
} difference;

difference compare(const picture *a, const picture *b);

#define assert_alike(a, b, mean_levels, patch_levels)                                                                  \
    do {                                                                                                               \
        difference apart = compare(a, b);                                                                              \
        assert_between(apart.mean_patch, 0, mean_levels);                                                              \
        assert_between(apart.worst_patch, 0, patch_levels);                                                            \
    } while (0)

#endif
