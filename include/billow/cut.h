/* Clouds out of photographs, and pictures of clouds into sprites. Part of the billow-sprite-tools library. */
#ifndef BILLOW_CUT_H
#define BILLOW_CUT_H

#include "billow/sprites.h"

/* This many pictures always fit in one set beside the built-in clouds. Of more, keep those of highest quality. */
#define BILLOW_MAX_PICTURES 24

typedef struct billow_cut_cloud {
    billow_image picture;         /* in its own colours, with the sky taken out; reduced only beyond 1,024 pixels */
    int left, top, width, height; /* where it lies in the photograph, in pixels */
    float quality;                /* 0 to 1, for size and a whole outline; comparable between photographs */
    billow_shape_kind kind;       /* a heap, a tower, or a shred if it is a wisp */
    uint32_t reserved[7];
} billow_cut_cloud;

/* Something that was passed over. */
typedef struct billow_cut_rejection {
    int left, top, width, height;
    const char *reason; /* such as "cut by the frame"; it outlives the cut */
    uint32_t reserved[8];
} billow_cut_rejection;

typedef struct billow_cut {
    int width, height; /* the photograph's */
    uint8_t *matte;    /* the opacity of all cloud, whole or not: a linear byte a pixel, rows from the top; or NULL */
    int cloud_count;
    billow_cut_cloud *clouds; /* in the order of the picks, or else the best first */
    const char *why_none;     /* with no clouds, the reason and what to try, to follow "no cloud: "; otherwise NULL */
    int rejected_count;
    billow_cut_rejection *rejected;
    uint32_t reserved[8];
} billow_cut;

/* Fractions of the photograph, 0 to 1, from its top left. */
typedef struct billow_cut_box {
    float left, top, right, bottom;
} billow_cut_box;

/* With neither picks nor a mask, the clouds are chosen unaided. */
typedef struct billow_cut_options {
    const billow_cut_box *picks; /* each is round one cloud */
    int pick_count;              /* at most BILLOW_MAX_PICTURES */
    const billow_image *mask;    /* of any size, in the photograph's proportions: each white patch is roughly a cloud */
    bool clouds, matte;          /* what to make; both by default */
    void (*progress)(float share_done, void *user);
    void *user;
    uint32_t reserved[8];
} billow_cut_options;

BILLOW_API billow_cut_options billow_cut_defaults(void);

/* Cuts the clouds out of a photograph. Finding none is not a failure. It opens no file and starts no thread, and
 * several threads may cut at once. */
BILLOW_API billow_cut *billow_cut_photograph_with(const billow_image *photograph, const billow_cut_options *options,
                                                  billow_error *error);

/* The same, with the defaults. */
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
