/* Clouds out of photographs, and pictures of clouds into sprites. Part of the billow-sprite-tools library. */
#ifndef BILLOW_CUT_H
#define BILLOW_CUT_H

#include "billow/sprites.h"

/* This many pictures always fit in one set beside the built-in clouds. Of more, keep those of highest quality. */
#define BILLOW_MAX_PICTURES 24

typedef struct billow_cut_cloud {
    billow_image picture;         /* with the blue taken out; resampled to 512 pixels or fewer on its longer side */
    int left, top, width, height; /* where it lies in the photograph, in pixels */
    float quality;                /* 0 to 1, for size, solidity and a clean outline; comparable between photographs */
    billow_shape_kind kind;
    uint32_t reserved[7];
} billow_cut_cloud;

typedef struct billow_cut {
    int width, height; /* the photograph's */
    uint8_t *matte;    /* the opacity of all cloud, whole or not: a linear byte a pixel, rows from the top */
    int cloud_count;
    billow_cut_cloud *clouds; /* the best first */
    const char *why_none;     /* with no clouds, the reason and what to try, to follow "no cloud: "; otherwise NULL */
    uint32_t reserved[8];
} billow_cut;

/* Finds the cloud in a photograph and cuts out each whole one. Finding none is not a failure. */
BILLOW_API billow_cut *billow_cut_photograph(const billow_image *photograph, billow_error *error);

BILLOW_API void billow_cut_destroy(billow_cut *cut);

/* Adds a picture of one cloud on transparency, of any size, as a BILLOW_SHAPE_HEAP with estimated depth and light. */
BILLOW_API billow_status billow_sprites_add_picture(billow_sprites *sprites, const billow_image *picture,
                                                    billow_error *error);

/* The same, as a shape of any kind. */
BILLOW_API billow_status billow_sprites_add_picture_as(billow_sprites *sprites, const billow_image *picture,
                                                       billow_shape_kind kind, billow_error *error);

/* A numbered sheet of every shape in a set, from the side and from below, under a high sun on blue. free()
 * `sheet->rgba`. */
BILLOW_API billow_status billow_sprites_preview(const billow_sprites *sprites, billow_image *sheet,
                                                billow_error *error);

#endif
