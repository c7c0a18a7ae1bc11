/* The closed-form matting of Levin, Lischinski and Weiss (2008): opacity is a linear function of colour within each
 * window of three by three pixels. */
#ifndef BILLOW_CUT_MATTING_H
#define BILLOW_CUT_MATTING_H

#include "sprite_tools/cut/canvas.h"

/* The plane after the canvas's colour and ALPHA. */
enum { CERTAINTY = IMAGE_PLANES };

/* A CERTAINTY that marks a pixel as known, as is the canvas's border. */
#define CERTAIN 1e6f

/* Replaces each guess in ALPHA that is not known, holding to it by its CERTAINTY. */
billow_status billow_solve_matte(const canvas *sheet, billow_error *error);

#endif
