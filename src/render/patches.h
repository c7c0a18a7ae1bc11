/* A cube about the eye, fixed to the world and cut into patches of nearly equal angle. Each is flat, so an ordinary
 * camera can draw it. */
#ifndef BILLOW_RENDER_PATCHES_H
#define BILLOW_RENDER_PATCHES_H

#include "render/camera.h"
#include "render/sky_regions.h"

/* Texels around a patch's picture, for filtering to read. */
enum { PATCH_BORDER = 1 };

typedef struct patch_grid {
    int divisions; /* of a face's side */
    int texels;    /* of a patch's side, without the border */
} patch_grid;

typedef struct patch {
    int face, column, row;
} patch;

/* Texels of a patch with its border: from `low` up to but not including `high`, across and up. */
typedef struct texel_box {
    int low[2], high[2];
} texel_box;

typedef struct seen_patch {
    patch which;
    texel_box texels; /* that the view reads */
} seen_patch;

/* The grid with about this many texels to the radian whose patches, borders included, fit in `room` texels. */
patch_grid billow_patch_grid(float texels_per_radian, int room);

/* In the order of a triangle strip, and equal to the bit for patches that share them. */
void billow_patch_corners(patch_grid grid, patch which, float3 corners[4]);

sky_region billow_patch_region(patch_grid grid, patch which);

/* As far as the patch allows. */
texel_box billow_patch_widen(patch_grid grid, texel_box box, int margin);

/* It sees just those texels. */
camera billow_patch_camera(patch_grid grid, patch which, texel_box box);

/* Returns how many, or -1 for more than `capacity`. */
int billow_patches_in_view(patch_grid grid, const camera *lens, seen_patch *found, int capacity);

#endif
