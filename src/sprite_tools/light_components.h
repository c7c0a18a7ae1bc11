/* Reduces a view's light under every stored sun to a few pictures: the principal components of its square root, which
 * is close to what the eye sees. */
#ifndef BILLOW_SPRITE_TOOLS_LIGHT_COMPONENTS_H
#define BILLOW_SPRITE_TOOLS_LIGHT_COMPONENTS_H

#include "sprite_tools/view_encoder.h"

typedef struct light_basis {
    /* A component, from 0 to 1, is its offset plus the sum over the suns of its axis times the light's root. */
    float axes[BILLOW_LIGHT_COMPONENTS][BILLOW_STORED_SUNS];
    float offsets[BILLOW_LIGHT_COMPONENTS];
    float means[BILLOW_LIGHT_COMPONENTS];
    billow_light_mix suns[BILLOW_STORED_SUNS]; /* and these lead back */
} light_basis;

void billow_find_light_basis(const raw_view *view, light_basis *basis);

/* Both fill a plane of the view's size, where there is cloud. */
void billow_light_component(const raw_view *view, const light_basis *basis, int component, float *plane);
void billow_sky_shares(const raw_view *view, float *plane);

#endif
