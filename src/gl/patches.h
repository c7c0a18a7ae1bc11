/* A cube about the eye, fixed to the world and cut into patches of nearly equal angle. Each is flat, so an ordinary
 * camera can draw it. */
#ifndef BILLOW_GL_PATCHES_H
#define BILLOW_GL_PATCHES_H

#include "gl/camera.h"

/* Texels around a patch's picture, for filtering to read. */
enum { PATCH_BORDER = 1 };

typedef struct patch_grid {
    int divisions; /* of a face's side */
    int texels;    /* of a patch's side, without the border */
} patch_grid;

typedef struct patch {
    int face, column, row;
} patch;

/* The grid with about this many texels to the radian whose patches, borders included, fit in `room` texels. */
patch_grid billow_patch_grid(float texels_per_radian, int room);

/* In the order of a triangle strip, and equal to the bit for patches that share them. */
void billow_patch_corners(patch_grid grid, patch which, float3 corners[4]);

/* It sees the patch with its border. */
camera billow_patch_camera(patch_grid grid, patch which);

/* Returns how many, or -1 for more than `capacity`. */
int billow_patches_in_view(patch_grid grid, const camera *lens, patch *found, int capacity);

#endif
