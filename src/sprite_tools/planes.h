/* Filters on planes of floats. Each works in place. */
#ifndef BILLOW_SPRITE_TOOLS_PLANES_H
#define BILLOW_SPRITE_TOOLS_PLANES_H

/* Close to a Gaussian of `deviation` pixels, at a cost that does not depend on it. */
void billow_plane_blur(float *plane, int width, int height, float deviation);

/* Keeps values whose weight is 1 and continues them smoothly to where it is 0. Overwrites the weights; `scratch` is
 * two planes. */
void billow_plane_fill_gaps(float *values, float *weights, float *scratch, int width, int height);

/* Replaces each value by its distance in pixels to where the plane changes sign, and keeps that sign. `scratch` is
 * one plane. */
void billow_plane_signed_distance(float *plane, float *scratch, int width, int height);

#endif
