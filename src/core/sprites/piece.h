/* One piece of a collage, and what it looks like at a place. */
#ifndef BILLOW_CORE_PIECE_H
#define BILLOW_CORE_PIECE_H

#include "core/sprites/picture_window.h"
#include "core/sprites/stock.h"

typedef enum piece_kind {
    SEPARATE_CLOUD, /* in front of the pieces before it */
    LOBE,           /* of one cloud with them, so no outline shows where they overlap */
    SCRAP           /* the thin overlap of two stretches of outline, so that all its edges are photographed ones */
} piece_kind;

/* Lengths are in the collage's cloud units. */
typedef struct piece {
    piece_kind kind;
    const stock_picture *picture;
    float x, y;
    float width, height;    /* of a scrap; of any other, its scale across, negative for a mirror image, and upward */
    float lean;             /* for each unit of height */
    float taper, flat_base; /* as a window's */
    float thickness;        /* a factor */
    float softness;         /* the depth of its translucent edge */
    float plainness;        /* 0 to 1: its picture's shading gives way to one that rises evenly to its top */
    float shading;          /* by this much luma */
    float paleness;         /* 0 to 1: it is too small to shade itself, and is lit as its picture's rim is */
    /* A scrap's two stretches: the other one's picture, their radians from the summit, and their scale. */
    const stock_picture *other_picture;
    float turns[2], scale;
} piece;

typedef struct piece_extent {
    float left, right, bottom, top;
} piece_extent;

/* A bridge's weights are counted in these parts of one. */
enum { WEIGHT_BITS = 10, WHOLE_WEIGHT = 1 << WEIGHT_BITS };

/* A piece that is ready for one view of a collage. */
typedef struct piece_reader {
    const piece *part;
    const collage_stock *stock;
    picture_window windows[2]; /* the second is a scrap's other stretch */
    /* From its picture's bytes to the collage's, with its paleness; and from the detail of the luma. */
    int bridge[BRIDGED_COMPONENTS][BRIDGED_COMPONENTS + 1];
    int detail_bridge[BILLOW_FULL_PLANES - BILLOW_FIRST_COMPONENT];
    int paleness, height_scale; /* in parts */
    float mean_luma;
} piece_reader;

/* Two by two of a collage's pixels, from the bottom left. The integers are on the scale of stored bytes. */
typedef struct piece_block {
    float x, y; /* its middle, from the piece's */
    window_place places[2];
    float depth; /* inside the outline */
    form_texel form[4];
    int luma;                      /* at the middle, before the bridge */
    int light[BRIDGED_COMPONENTS]; /* at the middle */
    int sky_share, height;
} piece_block;

piece_extent billow_piece_extent(const piece *part, bool from_below);
piece_reader billow_piece_reader(const piece *part, const collage_stock *stock, const billow_view *collage_view);

/* In this order, and each only if it is needed. The first fills in the depth. The second fills in the form, and is
 * false if there is no cloud. */
void billow_find_block(const piece_reader *reader, float x, float y, piece_block *block);
bool billow_read_block_form(const piece_reader *reader, piece_block *block);
void billow_read_block_light(const piece_reader *reader, piece_block *block);

#endif
