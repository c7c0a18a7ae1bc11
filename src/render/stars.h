/* The stars of the Yale Bright Star Catalogue, to magnitude 6. */
#ifndef BILLOW_RENDER_STARS_H
#define BILLOW_RENDER_STARS_H

#include "core/maths.h"

enum { STAR_COUNT = 5080 };

typedef struct listed_star {
    float3 direction; /* on the equator of J2000 */
    float3 light;     /* its luminance is 1 at magnitude 0 */
} listed_star;

/* Brightest first. */
void billow_stars_unpack(listed_star stars[STAR_COUNT]);

#endif
