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
    /* The simulation, in the units of forcing.c. */
    float start;           /* of their height, that the plumes have when it begins */
    float flare;           /* how much their moist air widens below the base, which keeps that broad */
    float root;            /* how far below the base their moist air reaches; 0 for without end */
    float age;             /* how long it runs */
    float headroom;        /* more margins that the grid leaves above it, if it is still rising fast at the end */
    float elder;           /* how much earlier another cloud rose beside it; 0 for none */
    float stability;       /* of the air around: at 1, even undiluted cloud is no warmer */
    float dryness;         /* of the air around, against the water of undiluted cloud at the top */
    float lift, shear;     /* speeds: of the plumes at first, and of the wind at the top over that at the base */
    float stirring;        /* the speed of the eddies that it starts with */
    float eddy_size;       /* and the size of the largest */
    float heating;         /* of the air under its plumes, which sends up thermal after thermal; 0 for only the first */
    float prelude;         /* how long that goes on before its age is counted */
    float spread;          /* about the radius of its anvil, if it is a storm, which freezes and rains */
    float voxels_per_cell; /* along each axis */
    float crispness;       /* of rising tops: 0 is soft, and 1 is cauliflower */
    float softness;        /* the share of undiluted water at which mixed cloud is dense */
    uint32_t variant;      /* picks among the clouds that these figures can give */
    float sharpening;      /* of its fine shading; see sharpen.h */
    float detail;          /* scales its pictures' sides: clouds that are drawn large need more */
} cloud_recipe;

static inline bool is_storm(const cloud_recipe *made_of) {
    return made_of->spread > 0;
}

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
