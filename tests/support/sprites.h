/* Reading a sprite as a renderer does, and sets from files. */
#ifndef BILLOW_TESTS_SPRITES_H
#define BILLOW_TESTS_SPRITES_H

#include "billow/sprites.h"
#include "core/maths.h"

/* From 0 to 1, at a pixel of the view. A plane of half size is filtered. */
float plane_value(const billow_view *view, int plane, int x, int y);

float optical_depth_at(const billow_view *view, int x, int y);

/* What the view stores of the radiance under a sun in this direction, in the shape's frame. */
float relit(const billow_view *view, float3 sun, int x, int y);

/* Fails the test if it cannot be read. */
billow_sprites *read_sprites(const char *path);

#endif
