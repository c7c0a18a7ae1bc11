/* Makes the values of the built-in patterns. */
#ifndef BILLOW_SPRITE_TOOLS_PATTERN_MAKER_H
#define BILLOW_SPRITE_TOOLS_PATTERN_MAKER_H

#include "billow/base.h"

typedef enum pattern_plane { PLANE_NOISE, PLANE_SWELL, PLANE_LUMPS, PLANE_CELLS, PLANE_FIBRES } pattern_plane;

/* `values` holds side * side, which is a power of two. They are distributed as billow_pattern's are. */
billow_status billow_make_pattern(pattern_plane name, int side, uint8_t *values, billow_error *error);

#endif
