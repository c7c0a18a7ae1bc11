/* What each built-in cloud is grown from, and the views that are taken of each kind. */
#ifndef BILLOW_BAKE_RECIPES_H
#define BILLOW_BAKE_RECIPES_H

#include "billow/sprites.h"

/* Lengths are in cloud units. A cloud is about 2 wide, and the wind aloft blows toward +x. */
typedef struct cloud_recipe {
    float metres;     /* to a cloud unit */
    float extinction; /* per metre where it is densest, diffraction included */
    float height, depth;
    int cores, satellites; /* plumes: the large ones in a row, and those that cluster round them */
    float girth;           /* the radius of a core */
    float shoulders;       /* how much lower than the tallest the other cores are; 0 for hardly */
    float lean;
    float bud_radius; /* of the first generation */
    float decay;      /* 0 is young and 1 is evaporating */
    float rag_size;   /* of the largest eddies that tear it */
    float drawn_out;  /* how much longer the wind makes them; 0 is round */
    float anvil;      /* how far its ice has spread downwind; 0 for none */
    uint32_t variant; /* picks among the clouds that these figures can give */
    float sharpening; /* of its fine shading; see sharpen.h */
    float detail;     /* scales its pictures' sides: clouds that are drawn large need more */
} cloud_recipe;

typedef struct view_plan {
    float elevation, pixels_per_unit;
} view_plan;

typedef struct kind_plan {
    const cloud_recipe *varieties;
    int variety_count;
    int view_count;
    view_plan views[BILLOW_MAX_VIEWS];
} kind_plan;

const kind_plan *billow_plan_of_kind(billow_shape_kind kind);

#endif
