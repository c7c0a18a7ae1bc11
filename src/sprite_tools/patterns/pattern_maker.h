/* Makes the built-in patterns of billow/frame.h. */
#ifndef BILLOW_SPRITE_TOOLS_PATTERN_MAKER_H
#define BILLOW_SPRITE_TOOLS_PATTERN_MAKER_H

#include "billow/frame.h"

/* Fills `values`, a square of `side` bytes. */
billow_status billow_make_pattern(billow_pattern_name name, int side, uint8_t *values, billow_error *error);

#endif
