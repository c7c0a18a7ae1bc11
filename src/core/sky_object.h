/* The inside of a sky. */
#ifndef BILLOW_CORE_SKY_OBJECT_H
#define BILLOW_CORE_SKY_OBJECT_H

#include "core/checks.h"
#include "core/light/lighting.h"
#include "core/night/heavens.h"
#include "core/saved_state.h"
#include "core/sprites/patterns.h"

struct billow_sky {
    billow_allocator allocator;
    sky_settings settings;
    forecast *forecast;
    catalogue *shapes;
    double pace;

    /* From a load to the next update. Only the host knows where its clock stands, so a change waits for that. */
    bool awaits_update;
    saved_moment loaded;
    bool look_change_waits;

    /* As of the latest update. */
    billow_frame frame;
    heavens above;
    conditions weather;
    passing_look look;
    field_inputs inputs;
    cloud_field field;
    lighting light;

    uint8_t pattern_storage[PATTERN_BYTES];
};

#define REFUSE_NULL(error, what) REFUSE(error, "%s is NULL", what)

/* From the host's world to metres in the sky's frame, refusing what is not finite. */
billow_status billow_locate_point(const billow_sky *sky, const double point[3], const char *name, double metres[3],
                                  billow_error *error);

/* On the host's pictures, for any look but as_photographed. Does nothing if they have been made. */
billow_status billow_sky_make_variations(billow_sky *sky, billow_error *error);

/* Remakes the frame for its own time and eye. */
void billow_sky_refresh(billow_sky *sky);

#endif
