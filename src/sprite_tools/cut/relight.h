/* Guesses the depth and the light of a cloud from a flat picture of it, and lights it anew for each stored sun. */
#ifndef BILLOW_CUT_RELIGHT_H
#define BILLOW_CUT_RELIGHT_H

#include "sprite_tools/cut/canvas.h"
#include "sprite_tools/view_encoder.h"

/* The exposed light on a cloud by day: direct, and from the sky and the ground. */
#define DAY_DIRECT 2.1f
#define DAY_AMBIENT 0.24f

/* The planes of a flat cloud. Lengths are in cloud units, and depths count toward the viewer. */
enum {
    LUMA = IMAGE_PLANES, /* these three are not premultiplied, and go on past the outline */
    BLUE_CHROMA,
    RED_CHROMA,
    SOLIDITY, /* a weight for statistics */
    TONE,     /* the root of the direct light that would show the picture by day */
    BROAD_TONE,
    INSIDE, /* from the outline */
    FRONT,
    BACK,
    OWN_LIGHT, /* what the guessed body shows under the picture's own sun */
    FLAT_WORK,
    MORE_FLAT_WORK,
    FLAT_SCRATCH,
    MORE_FLAT_SCRATCH,
    FLAT_PLANES
};

/* A canvas, and the view that has its size and says where it lies. */
typedef struct flat_cloud {
    canvas sheet;
    raw_view view; /* its planes follow the canvas, with rows from the top */
} flat_cloud;

/* Cloud units above the shape's origin. */
static inline float height_in_view(const flat_cloud *cloud, int i) {
    return cloud->view.bottom + (1 - v_of(&cloud->sheet, i)) * (float)cloud->sheet.height * cloud->view.pixel_size;
}

/* depth.c. Inflates the outline to a body with a flat base: INSIDE, FRONT and BACK. */
void billow_inflate(const flat_cloud *cloud);
/* Raises the billows that TONE shows under this sun. */
void billow_raise_billows(const flat_cloud *cloud, float3 sun);
/* The root of the light that the body sends from a pixel. Both suns are in the picture's frame: right, up, near. */
float billow_body_light(const flat_cloud *cloud, int i, float3 sun);

/* relight.c. From the image's planes and LUMA, fills the others and the view's. Under each sun, the root of the light
 * is the root of the view's, less `luma_weights` times (1 - luma): so the luma can be kept finer than the rest. */
void billow_relight(const flat_cloud *cloud, float luma_weights[BILLOW_STORED_SUNS]);

#endif
