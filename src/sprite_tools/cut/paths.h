/* Filters that follow paths through a canvas. Each works in place. */
#ifndef BILLOW_CUT_PATHS_H
#define BILLOW_CUT_PATHS_H

#include "sprite_tools/cut/canvas.h"

/* Lowers each cost to that of the cheapest path from any other pixel. A step costs `toll`, and as much of its change
 * in colour as exceeds `allowance`. */
void billow_spread_cost(const canvas *sheet, int costs, float allowance, float toll);

/* Raises each hollow to the level at which it would spill over the canvas's border. */
void billow_fill_hollows(const canvas *sheet, int plane, int scratch);

/* Sets `patch` to 1 in the one connected part of `plane` above one half that holds most of `weights`, and to 0
 * elsewhere. Overwrites the weights. */
void billow_heaviest_patch(const canvas *sheet, int plane, int weights, int patch);

/* The greatest value within `reach` pixels each way. */
void billow_dilate(const canvas *sheet, int plane, int scratch, int reach);

/* The distance in pixels to where `from` crosses one half, positive above. */
void billow_depth_inside(const canvas *sheet, int from, int to, int scratch);

/* For three planes in a row: their weighted means within about `reach` pixels, or as far off as it takes to find
 * weight. Uses two planes from `scratch`. */
void billow_average_colours(const canvas *sheet, int from, int weights, int to, int scratch, float reach);

#endif
