/* The stages that find the opacity of all cloud, in order. They share the survey: a canvas of the whole photograph at a
 * working size.
 *
 * Colours stay sRGB-encoded throughout. Opacity is then the one that image editors blend with, and its half falls
 * about where the eye puts a cloud's edge. */
#ifndef BILLOW_CUT_SURVEY_H
#define BILLOW_CUT_SURVEY_H

#include "billow/cut.h"
#include "sprite_tools/cut/canvas.h"

enum {
    OPEN_SKY = ALPHA, /* 1 for sky or cloud, 0 for the ground and all that stands on it */
    CLEAR_RED,        /* the sky as it would be with no cloud */
    CLEAR_GREEN,
    CLEAR_BLUE,
    GAIN, /* opacity is gain * luma + offset, at any resolution */
    OFFSET,
    OPACITY,
    SURVEY_PLANES
};

billow_status billow_find_ground(const canvas *survey, billow_error *error);

/* `overcast` is set if no clear sky shows. */
billow_status billow_model_clear_sky(const canvas *survey, bool *overcast, billow_error *error);

billow_status billow_solve_opacity(const canvas *survey, bool overcast, billow_error *error);

/* The opacity of a pixel of this luma, at (u, v) of the photograph. */
float billow_opacity_at(const canvas *survey, float pixel_luma, float u, float v);

#endif
