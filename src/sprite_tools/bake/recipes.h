/* What makes each kind of cloud, and each variety within a kind, look as it does. Lengths are in cloud units. */
#ifndef BILLOW_BAKE_RECIPES_H
#define BILLOW_BAKE_RECIPES_H

#include "billow/sprites.h"

/* How far upwind of the middle a thundercloud's trunk stands. */
#define ANVIL_TRUNK_OFFSET 0.22f

/* Where the last ice ends, in spreads of the anvil. */
#define ANVIL_FRINGE 1.15f

typedef struct cloud_recipe {
    int cores;          /* the large thermals, in a row that wanders */
    int satellites;     /* ever smaller thermals that cluster round them */
    float spacing;      /* between neighbours: at 1 they just touch */
    float depth;        /* of the footprint, front to back */
    float height;       /* of the highest top */
    float lean;         /* sideways for each unit of height */
    float wear;         /* 0 is all crisp billows; 1 is torn and evaporating throughout */
    float flatness;     /* 1 for a level, smooth, grey base; 0 for none */
    float eddy_size;    /* wavelength of the largest eddies */
    float extinction;   /* optical depth of one unit of the densest cloud */
    float anvil_spread; /* radius of the sheet of ice on top, or 0 */
} cloud_recipe;

typedef struct view_plan {
    float elevation;
    float pixels_per_unit;
} view_plan;

typedef struct kind_plan {
    const cloud_recipe *varieties;
    int variety_count;
    int view_count;
    view_plan views[BILLOW_MAX_VIEWS];
} kind_plan;

const kind_plan *billow_plan_of_kind(billow_shape_kind kind);

#endif
