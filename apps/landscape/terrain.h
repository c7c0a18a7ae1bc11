/* The shape of the land. It repeats without end; the world's origin lies on the ground, at a place with a view north.
 */
#ifndef BILLOW_LANDSCAPE_TERRAIN_H
#define BILLOW_LANDSCAPE_TERRAIN_H

#include "billow/files.h"
#include "landscape/grid.h"

#include <stdbool.h>

#define BILLOW_EYE_HEIGHT 1.7 /* metres */

typedef struct billow_terrain {
    land_grid heights; /* the world's Y; the first cell is at the origin */
    float cell;        /* metres */
    float lowest, highest;
    float water;    /* the lakes' level; far below `lowest` if there are none */
    float altitude; /* of the origin above the sea, which decides where trees and snow are */
} billow_terrain;

/* Hills round a lake, with mountains behind. */
billow_terrain billow_terrain_generate(void);

/* From one channel of floats. `width` is the metres from west to east, and `range` the altitudes of the darkest and
 * lightest pixels; zeros pick likely values. */
billow_terrain billow_terrain_from_map(const billow_raster *map, double width, const double range[2]);

void billow_terrain_release(billow_terrain *terrain);

/* Of the ground or the water. */
float billow_terrain_height(const billow_terrain *terrain, double x, double z);

/* For billow_world: high enough that clouds clear the peaks. */
double billow_terrain_cloud_ground(const billow_terrain *terrain);

/* Raises an eye that is lower than a person's. */
void billow_terrain_keep_above(const billow_terrain *terrain, double eye[3]);

/* For the two makers above. Takes over a grid of altitudes, and puts the origin within `reach` cells of a cell. */
billow_terrain billow_terrain_settle(land_grid altitudes, float cell, float water, const int around[2], int reach);

#endif
