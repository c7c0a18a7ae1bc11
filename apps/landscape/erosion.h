/* Rivers that carve rising land. */
#ifndef BILLOW_LANDSCAPE_EROSION_H
#define BILLOW_LANDSCAPE_EROSION_H

#include "landscape/grid.h"

/* `uplift` is the slope at which a hillside keeps pace with its erosion. Water leaves where it is 0, at height 0. */
void billow_land_erode(const land_grid *heights, const land_grid *uplift, float cell_metres, int steps);

#endif
