/* The light inside a cloud under each of six parallel lights, in the order of billow_plane. */
#ifndef BILLOW_BAKE_LIGHTING_H
#define BILLOW_BAKE_LIGHTING_H

#include "sprite_tools/bake/grid.h"
#include "sprite_tools/view_encoder.h"

/* The six lights, padded to whole vectors. */
enum { LIGHT_LANES = 8 };

/* Droplets scatter mostly forward, so light spreads as in a thinner cloud that scatters evenly. Extinction here is
 * already that of light turned well aside, which is what hides the sky; this takes out the forward scattering that is
 * left. */
#define TRANSPORT_RATIO 0.8f

/* What even scattering makes of a full beam, where a white card makes 1: pi / (4 pi). */
#define EVEN_SCATTERING 0.25f

typedef struct lit_cloud {
    float shaded_height; /* level lights are dimmed below it; 0 for none */
    grid extinction;
    grid beams;   /* the share of each light that arrives unscattered, in cells twice as wide */
    grid diffuse; /* mean radiance of scattered light, in cells four times as wide */
} lit_cloud;

/* Allocates and fills the other two grids from the extinction, whose sizes are multiples of 4. */
billow_status billow_light_cloud(lit_cloud *cloud, billow_error *error);

void billow_lit_cloud_release(lit_cloud *cloud);

#endif
