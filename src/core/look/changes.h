/* The look as a function of time. */
#ifndef BILLOW_CORE_LOOK_CHANGES_H
#define BILLOW_CORE_LOOK_CHANGES_H

#include "core/look/values.h"

typedef struct passing_look {
    billow_look values;
    float presence[LOOK_VALUE_COUNT];
} passing_look;

/* How much of its effect a switch, or a value that 0 turns off, has now: 0 to 1. Any other value has 1. */
#define look_presence(passing, name) ((passing)->presence[LOOK_INDEX_OF_##name])

/* What follows a starting look. All zeros leave it as it is. */
typedef struct look_changes {
    float faded[LOOK_VALUE_COUNT]; /* the presence that each value lacks at the start, if a fade was cut short */
    int count;
    billow_look_change entries[BILLOW_MAX_LOOK_CHANGES]; /* by rising time */
} look_changes;

passing_look billow_look_at(const billow_look *start, const look_changes *changes, double time);

billow_status billow_look_change_check(const billow_look_change *change, billow_error *error);

/* These take changes that have been checked. The first carries on from the look as it is at the change's time. */
void billow_look_head_for(billow_look *start, look_changes *changes, billow_look_change change);
void billow_look_sort_changes(look_changes *changes, const billow_look_change *unsorted, int count);

#endif
