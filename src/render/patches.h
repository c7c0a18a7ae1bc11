/* A cube about the eye, fixed to the world and cut into patches of nearly equal angle. Each is flat, so an ordinary
 * camera can draw it. */
#ifndef BILLOW_RENDER_PATCHES_H
#define BILLOW_RENDER_PATCHES_H

#include "render/camera.h"
#include "render/sky_regions.h"

/* A patch is cut into so many pieces at most, by the horizon and by another grid that is up to three times as fine. */
enum { MAX_PATCH_PIECES = 30 };

typedef struct patch_grid {
    int divisions; /* of a face's side */
    int texels;    /* of a patch's side */
} patch_grid;

typedef struct patch {
    patch_grid grid;
    int face, column, row;
} patch;

/* Part of a face, whose whole runs from -1 to 1, across and up. */
typedef struct face_box {
    int face;
    float low[2], high[2];
} face_box;

/* From `low` up to but not including `high`. They count from a patch's corner, and may lie outside it. */
typedef struct texel_box {
    int low[2], high[2];
} texel_box;

/* Where a patch's texels lie on its face. */
typedef struct texel_map {
    int face;
    float corner[2], step[2];
} texel_map;

typedef struct seen_patch {
    patch which;
    face_box seen;
} seen_patch;

static inline bool is_empty_box(texel_box box) {
    return box.low[0] == box.high[0];
}

static inline bool is_same_grid(patch_grid a, patch_grid b) {
    return a.divisions == b.divisions && a.texels == b.texels;
}

static inline float texels_per_radian_of(patch_grid grid) {
    return (float)grid.divisions * (float)grid.texels / (PI_F / 2);
}

/* The grid with about this many texels to the radian whose patches are at most `largest` texels a side. */
patch_grid billow_patch_grid(float texels_per_radian, int largest);

/* The patch that holds the middle of a box. */
patch billow_patch_under(patch_grid grid, face_box box);

texel_map billow_patch_map(patch which);
sky_region billow_patch_region(patch which);

/* In the order of a triangle strip, and equal to the bit for boxes that share them. */
void billow_box_corners(face_box box, float3 corners[4]);

/* Where a direction falls among the texels. */
void billow_texel_toward(const texel_map *map, float3 direction, float texel[2]);

/* It sees just those texels, transposed: its x is the face's up. A level view then steps through a page by whole rows,
 * which a processor's prefetcher follows, and a software renderer shows it a sixth faster. */
camera billow_patch_camera(const texel_map *map, texel_box box);

/* Cuts a patch along the horizon and the lines of `other`, which may have no divisions, and returns how many pieces are
 * in view. Pieces meet only corner to corner, also those of different patches, so no pixel falls between them. `seen`
 * gets the part of each that is in view. */
int billow_patch_pieces(const seen_patch *whole, patch_grid other, face_box pieces[MAX_PATCH_PIECES],
                        face_box seen[MAX_PATCH_PIECES]);

/* Returns how many, or -1 for more than `capacity`. */
int billow_patches_in_view(patch_grid grid, const camera *lens, seen_patch *found, int capacity);

#endif
