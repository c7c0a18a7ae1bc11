/* What grows where. The shaders read the same maps, so that trees stand on the woods that they paint. */
#ifndef BILLOW_LANDSCAPE_COVER_H
#define BILLOW_LANDSCAPE_COVER_H

#include "landscape/terrain.h"

#define PARCELS_METRES 4096.0f

/* Four bytes a texel, repeating. */
typedef struct land_cover {
    billow_image regions; /* a texel for each cell of the terrain: woodland, farmland, open sky, dryness */
    billow_image parcels; /* the pattern of fields: crop, brightness, liking for trees, nearness of a hedge */
    billow_image grain;   /* noise for any scale: mottling, two slopes, speckle */
} land_cover;

typedef struct land_growth {
    float wood;  /* over a half within a wood */
    float hedge; /* 0 to 1 */
    float conifers;
} land_growth;

land_cover billow_land_cover(const billow_terrain *terrain);
void billow_land_cover_release(land_cover *cover);

land_growth billow_land_growth(const land_cover *cover, const billow_terrain *terrain, float x, float z);

/* The terrain's slopes to the east and to the south at a cell. */
void billow_land_slopes(const billow_terrain *terrain, int column, int row, float slopes[2]);

#endif
