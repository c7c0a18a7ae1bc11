/* What each type of cloud is made of. */
#ifndef BILLOW_CORE_RECIPES_H
#define BILLOW_CORE_RECIPES_H

#include "billow/frame.h"

enum { MAX_POPULATIONS = 6 };

/* No population reaches farther than this many of its cells. */
enum { MAX_REACH = 12 };

/* Billboards of one kind and size, at most one to a cell of a square grid. */
typedef struct population {
    billow_shape_kind kind;
    float cell;              /* metres */
    float reach;             /* cells from the eye at which they have faded away */
    float smallest, largest; /* a cloud unit, in cells */
    float share;             /* how full its cells are, against the other populations' */
    float stretch;           /* of their height */
    float lift;              /* metres above the layer's base, at most; negative hangs them below it */
    float nearest;           /* cells; nearer than this they would be too large to draw, and dissolve */
} population;

typedef struct sheet_recipe {
    billow_pattern_name pattern;
    float pattern_period[2], noise_period[2]; /* metres, along and across the grain */
    float noise_weight;                       /* the pattern takes the rest of the variance */
    float bend, density, murk, relief, sag;   /* as in billow_sheet */
    float excess; /* measured: deviations by which a deck's slices cover more than one flat field would */
} sheet_recipe;

typedef struct recipe {
    float least_height;              /* metres above the eye; nearer, a billboard would show that it is flat */
    float billboard_cover;           /* the most that billboards give; the sheet gives the rest */
    float sheet_from;                /* the cover at which the sheet begins */
    float cover_gain, crowding_loss; /* measured: they make up for life cycles, reach, and overlap within groups */
    float swelling;                  /* how much its clouds grow as their cover rises */
    float group_size;                /* metres between the groups that clouds gather in */
    float diffuse_transmittance;     /* of a closed layer */
    billow_shape_kind counted_kind;
    int population_count;
    population populations[MAX_POPULATIONS]; /* largest first */
    sheet_recipe sheet;
} recipe;

const recipe *billow_recipe_for(billow_cloud_type type);

/* How a layer's cover is shared out, so that (1 - billboards) (1 - sheet) = 1 - cover. */
float billow_billboard_cover(const recipe *type, float cover);
float billow_sheet_cover(const recipe *type, float cover);

/* From 0 to 1 as the sheet closes: its billboards become flat, thin parts of it, and so cover less. */
float billow_billboard_softening(const recipe *type, float cover);

#endif
