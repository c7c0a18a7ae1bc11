/* The coarse canvas on which the clear sky is modelled. Its first planes are the survey's. */
#ifndef BILLOW_CUT_SKY_MAP_H
#define BILLOW_CUT_SKY_MAP_H

#include "sprite_tools/cut/survey.h"

enum {
    BLUENESS = CLEAR_BLUE + 1,
    ROUGHNESS,
    SMOOTHNESS,
    PRIOR,    /* how much a cell looks like clear sky, taken alone */
    TRUST,    /* the same, given the model so far */
    ENVELOPE, /* the blueness of the first, stiff model */
    NEAR_TRUST,
    SCRATCH,
    MAP_PLANES
};

#define DEEP_BLUE 0.55f

/* The normalised blue/red ratio of Li, Lyu and Yang (2011). A camera can push a sky's red to nothing, which says no
 * more about it than a deep blue does. */
static inline float blueness(float3 colour) {
    return minf((colour.z - colour.x) / (colour.z + colour.x + 0.02f), DEEP_BLUE);
}

/* The quadratic nearest to a plane's trusted cells, held flat where a small gap in the cloud says little. */
void billow_fit_surface(const canvas *map, int from, int to);

/* Whether what the stiff model has fitted is itself cloud. */
bool billow_is_overcast(const canvas *map);

#endif
