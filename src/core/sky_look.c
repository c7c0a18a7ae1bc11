/* How a host directs a sky's look. */
#include "core/sky_object.h"

billow_status billow_sky_set_look(billow_sky *sky, const billow_look *look, billow_error *error) {
    return billow_sky_set_look_timeline(sky, look, NULL, 0, error);
}

billow_status billow_sky_set_look_timeline(billow_sky *sky, const billow_look *start, const billow_look_change *changes,
                                           int change_count, billow_error *error) {
    if (!sky || !start) {
        return REFUSE_NULL(error, "the sky or the look");
    }
    if (!within(change_count, 0, BILLOW_MAX_LOOK_CHANGES)) {
        return REFUSE(error, "a look has 0 to %d changes, not %d", BILLOW_MAX_LOOK_CHANGES, change_count);
    }
    if (change_count && !changes) {
        return REFUSE_NULL(error, "the list of changes");
    }
    bool as_photographed = start->as_photographed;
    billow_status status = billow_look_check(start, error);
    for (int i = 0; !status && i < change_count; i++) {
        as_photographed = as_photographed && changes[i].look.as_photographed;
        status = billow_look_change_check(&changes[i], error);
    }
    status = status || as_photographed ? status : billow_sky_make_variations(sky, error);
    if (!status) {
        sky->settings.look = *start;
        billow_look_sort_changes(&sky->settings.look_changes, changes, change_count);
        sky->look_change_waits = false;
    }
    return status;
}

static double look_time(const billow_sky *sky) {
    return sky->awaits_update ? sky->loaded.time : sky->frame.time;
}

billow_status billow_sky_change_look(billow_sky *sky, const billow_look *look, double seconds, billow_error *error) {
    if (!sky || !look) {
        return REFUSE_NULL(error, "the sky or the look");
    }
    const billow_look_change change = {look_time(sky), seconds, *look};
    billow_status status = billow_look_change_check(&change, error);
    status = status || look->as_photographed ? status : billow_sky_make_variations(sky, error);
    if (!status) {
        billow_look_head_for(&sky->settings.look, &sky->settings.look_changes, change);
        sky->look_change_waits = sky->awaits_update;
    }
    return status;
}

billow_look billow_sky_look(const billow_sky *sky) {
    return sky ? billow_look_at(&sky->settings.look, &sky->settings.look_changes, look_time(sky)).values
               : billow_look_defaults();
}
