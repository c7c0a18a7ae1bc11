#include "core/look/changes.h"

#include "core/maths.h"
#include "core/support.h"
#include "core/weather/rules.h"

static bool is_on(const billow_look *look, const look_row *row) {
    bool on = !row->control.zero_is_off && row->control.kind != BILLOW_LOOK_SWITCH;
    for (int part = 0; part < look_part_count(&row->control); part++) {
        on = on || get_look_part(look, &row->control, part) != 0;
    }
    return on;
}

static passing_look settled(const billow_look *look) {
    passing_look passing = {.values = *look};
    for (int i = 0; i < LOOK_VALUE_COUNT; i++) {
        passing.presence[i] = (float)is_on(look, &billow_look_rows[i]);
    }
    return passing;
}

static float part_between(const look_row *row, int part, float from, float to, float share) {
    if (row->control.kind == BILLOW_LOOK_BEARING && part == 0) {
        return from == to ? to : fmodf(from + share * remainderf(to - from, 360), 360);
    }
    const bool by_ratio = row->control.logarithmic && from > 0 && to > 0;
    const float value = by_ratio ? expf(mix(logf(from), logf(to), share)) : mix(from, to, share);
    return clamp(value, minf(from, to), maxf(from, to));
}

static void move_toward(passing_look *passing, const billow_look *target, float share) {
    for (int i = 0; i < LOOK_VALUE_COUNT; i++) {
        const look_row *row = &billow_look_rows[i];
        const bool at_once = row->motion & AT_ONCE;
        const bool was_on = is_on(&passing->values, row);
        const bool ends_on = is_on(target, row);
        passing->presence[i] = clamp(mix(passing->presence[i], (float)ends_on, at_once ? 1 : share), 0, 1);
        for (int part = 0; (at_once || ends_on) && part < look_part_count(&row->control); part++) {
            const float from = get_look_part(&passing->values, &row->control, part);
            const float to = get_look_part(target, &row->control, part);
            set_look_part(&passing->values, &row->control, part,
                          at_once || !was_on ? to : part_between(row, part, from, to, share));
        }
    }
}

passing_look billow_look_at(const billow_look *start, const look_changes *changes, double time) {
    passing_look passing = settled(start);
    for (int i = 0; i < LOOK_VALUE_COUNT; i++) {
        passing.presence[i] *= 1 - changes->faded[i];
    }
    const billow_look_change *end = changes->entries + changes->count;
    for (const billow_look_change *change = changes->entries; change < end && change->at <= time; change++) {
        const double elapsed = (change + 1 < end ? fmin(time, change[1].at) : time) - change->at;
        if (elapsed >= change->over) {
            passing = settled(&change->look);
        } else {
            move_toward(&passing, &change->look, (float)(elapsed / change->over));
        }
    }
    return passing;
}

billow_status billow_look_change_check(const billow_look_change *change, billow_error *error) {
    if (!within(change->at, -FARTHEST_TIME, FARTHEST_TIME)) {
        return REFUSE(error, "a change of look must start within %g seconds of 0, not at %g", FARTHEST_TIME,
                      change->at);
    }
    if (!within(change->over, 0, FARTHEST_TIME)) {
        return REFUSE(error, "a change of look must take 0 to %g seconds, not %g", FARTHEST_TIME, change->over);
    }
    return billow_look_check(&change->look, error);
}

static bool same_look(const billow_look *a, const billow_look *b) {
    bool same = true;
    for (const look_row *row = billow_look_rows; row < billow_look_rows + LOOK_VALUE_COUNT; row++) {
        for (int part = 0; part < look_part_count(&row->control); part++) {
            same = same && get_look_part(a, &row->control, part) == get_look_part(b, &row->control, part);
        }
    }
    return same;
}

void billow_look_head_for(billow_look *start, look_changes *changes, billow_look_change change) {
    const passing_look now = billow_look_at(start, changes, change.at);
    const billow_look_change *before = changes->entries;
    /* Asking again for the same look, as a host may in every frame, never puts it off. */
    if (changes->count == 1 && same_look(&before->look, &change.look)) {
        change.over = fmin(change.over, fmax(before->at + before->over - change.at, 0));
    }
    *start = now.values;
    for (int i = 0; i < LOOK_VALUE_COUNT; i++) {
        changes->faded[i] = 1 - now.presence[i];
    }
    changes->count = 1;
    changes->entries[0] = change;
}

void billow_look_sort_changes(look_changes *changes, const billow_look_change *unsorted, int count) {
    memset(changes->faded, 0, sizeof changes->faded);
    changes->count = count;
    for (int i = 0; i < count; i++) {
        int place = i;
        for (; place > 0 && changes->entries[place - 1].at > unsorted[i].at; place--) {
            changes->entries[place] = changes->entries[place - 1];
        }
        changes->entries[place] = unsorted[i];
    }
}
