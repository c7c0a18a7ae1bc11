/* The stages of cutting, in order. They share the survey: a canvas of the whole photograph at a working size.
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

/* A cloud with the clear sky nearest to it. Lengths are in the survey's pixels. */
typedef struct region {
    int label;
    int left, top, right, bottom;          /* of its visible cloud, inclusive */
    float mass;                            /* the sum of its opacity */
    float solid;                           /* the area that is nearly opaque */
    float contrast;                        /* the mean distance in colour of that area from the clear sky */
    float on_frame, on_ground, on_another; /* the length of cloud that each of these cuts through */
} region;

typedef struct partition {
    int *labels; /* for each pixel of the survey, an index into `regions` */
    region *regions;
    int count;
} partition;

/* The caller frees both arrays, after a failure too. */
billow_status billow_split_clouds(const canvas *survey, partition *parts, billow_error *error);

/* Fills in all of `cloud` but its quality. */
billow_status billow_lift_cloud(const billow_image *photograph, const canvas *survey, const partition *parts,
                                const region *chosen, billow_cut_cloud *cloud, billow_error *error);

#endif
