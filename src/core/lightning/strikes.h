/* When and where lightning strikes. Time is cut into slots, and each has at most one strike, early enough in it that
 * no second holds parts of two. */
#ifndef BILLOW_CORE_STRIKES_H
#define BILLOW_CORE_STRIKES_H

#include "core/field/placement.h"

typedef struct lightning_strike {
    uint32_t id;
    double time;
    bool to_ground;
    billow_shower cell; /* the storm that it comes from, at that time */
    float x, z;         /* from the eye */
} lightning_strike;

/* `field` is as of the latest update. */
typedef struct strike_inputs {
    const field_inputs *field;
    const forecast *weather;
    const billow_frame *frame; /* for its patterns */
} strike_inputs;

/* The first that starts after `after`, within BILLOW_STRIKE_NOTICE. */
bool billow_next_strike(const strike_inputs *inputs, double after, lightning_strike *found);

/* The one that is alight at the field's time. */
bool billow_present_strike(const strike_inputs *inputs, lightning_strike *found);

/* From 0 to about 1, so many seconds after it starts. It has at most `most_strokes` peaks. */
float billow_strike_brightness(uint32_t id, float age, int most_strokes);

#endif
