/* What each type of cloud is made of. */
#ifndef BILLOW_CORE_RECIPES_H
#define BILLOW_CORE_RECIPES_H

#include "core/frame.h"

enum { MAX_POPULATIONS = 6 };

/* No population reaches farther than this many of its cells. */
enum { MAX_REACH = 12 };

/* Sizes are given for a layer with this base, in metres. Under a lower one, clouds are smaller. */
#define USUAL_BASE 1400.0f

/* As in billow_cloud. A tower's billows are finer than a heap's. */
#define USUAL_DISTORTION 0.022f
#define TOWER_DISTORTION 0.017f

/* Billboards of one kind and size, at most one to a cell of a square grid. */
typedef struct population {
    billow_shape_kind kind;
    float cell;              /* metres */
    float reach;             /* cells from the eye at which they have faded away */
    float nearest;           /* cells; nearer than this they would fill the sky, and dissolve */
    float smallest, largest; /* a cloud unit, in cells */
    float bulk[2];           /* where those two are among the sizes of their kind, 0 to 1 */
    float share;             /* how full its cells are, against the other populations' */
    float stretch;           /* of their height */
    float lift;              /* cells above the layer's base, at most; negative hangs them below it */
    float distortion;        /* as in billow_cloud; 0 for the usual, which falls with a heap's distance */
    float thinning;          /* far off, where haze leaves only a few tall clouds; 0 for none */
    bool rains;              /* its largest are deep enough to */
    bool shelves;            /* pressed flat, which a host's pictures cannot be */
} population;

typedef struct sheet_recipe {
    billow_pattern_name pattern;
    float shape_period[2], grain_period[2], swell_period[2]; /* metres, along and across */
    float grain_weight, swell_weight;                        /* the shape's is 1 */
    float cell_size; /* metres. Under a base much lower than this, the grain takes over from the shape */
    float thickness, optical_depth, relief, bend, rolls; /* as in billow_sheet */
    float closed_threshold;
    int slices;
} sheet_recipe;

typedef struct recipe {
    float billboard_cover; /* the most that billboards give; the sheet gives the rest */
    float sheet_from;      /* the cover at which the sheet begins */
    float scud_cover;      /* what billboards keep under a closed sheet */
    float swelling;        /* how much its clouds grow as their cover rises */
    float group_size;      /* metres between the groups that clouds gather in */
    billow_shape_kind counted_kind;
    int population_count;
    population populations[MAX_POPULATIONS]; /* where two are about as far, the first goes in front */
    sheet_recipe sheet;
} recipe;

const recipe *billow_recipe_for(billow_cloud_type type);

/* How a layer's cover is shared out, so that (1 - billboards) (1 - sheet) = 1 - cover. */
float billow_billboard_cover(const recipe *type, float cover);
float billow_sheet_cover(const recipe *type, float cover);

/* The radiance of its clouds' undersides, as a share of the light that falls on them. */
float billow_diffuse_transmittance(const recipe *type, float cover);

#endif
