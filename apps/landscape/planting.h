/* Where each tree and each tuft of grass stands. Plants thin out with distance, the same ones on any visit. */
#ifndef BILLOW_LANDSCAPE_PLANTING_H
#define BILLOW_LANDSCAPE_PLANTING_H

#include "landscape/cover.h"

#include <glib.h>

/* As plant.vert takes it. */
typedef struct land_plant {
    float root[3];
    float range; /* metres from the eye at which it has faded away */
    float height;
    float width; /* negative to mirror it */
    float shape;
    float hue;      /* 0 to 1 */
    float crowding; /* 0 alone, 1 deep in a wood */
    float distance;
} land_plant;

typedef struct land_planting land_planting;

/* `lushness` scales how far off plants are shown. The terrain and the cover must outlive the result. */
land_planting *billow_land_planting_create(const billow_terrain *terrain, const land_cover *cover, float lushness);
void billow_land_planting_destroy(land_planting *planting);

/* Each array of land_plant is valid until the next call. They run from the farthest. */
const GArray *billow_land_plants_around(land_planting *planting, const float eye[3]);

#endif
