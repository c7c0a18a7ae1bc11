/* The skeleton of a cloud: columns of balls that rise from one base. */
#ifndef BILLOW_BAKE_THERMALS_H
#define BILLOW_BAKE_THERMALS_H

#include "core/maths.h"
#include "sprite_tools/bake/recipes.h"

enum { MOST_THERMALS = 256, MOST_BALLS = 1 << 17 };

typedef struct ball {
    float3 centre;
    float radius;
} ball;

typedef struct growth {
    const cloud_recipe *recipe;
    uint32_t random;
    int thermal_count, ball_count;
    ball thermals[MOST_THERMALS]; /* footprints, on the base */
    ball balls[MOST_BALLS];
} growth;

/* Fills in the thermals and their balls, from the recipe and the random state. */
void billow_raise_thermals(growth *cloud);

/* The box round balls that are `swelling` times their size. */
void billow_bound_balls(const ball *balls, int count, float swelling, float3 *low, float3 *high);

#endif
