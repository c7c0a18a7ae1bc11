/* Made-up photographs of skies, whose cloud opacity is known. */
#ifndef BILLOW_TESTS_COMPOSITE_H
#define BILLOW_TESTS_COMPOSITE_H

#include "billow/base.h"
#include "core/maths.h"

typedef struct composite {
    billow_image image;
    float *opacity;
} composite;

/* A gradient between two sRGB colours from 0 to 255, with a glare of this strength at the top right. */
composite composite_sky(int width, int height, float3 top, float3 bottom, float glare);

/* Transparent, for a picture of one cloud. */
composite composite_blank(int width, int height);

/* A lumpy cloud, white on top and `base` (0 to 255) beneath. Its middle and half width are in pixels. */
void composite_cloud(const composite *scene, float x, float y, float half_width, float base, float opacity);

/* Something solid, in stripes of two colours. */
void composite_block(const composite *scene, int left, int top, int right, int bottom, float3 first, float3 second);

/* Adds a sensor's noise. */
void composite_grain(const composite *scene, float levels);

void composite_release(const composite *scene);

#endif
