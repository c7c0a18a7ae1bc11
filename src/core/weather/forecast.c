#include "core/weather/forecast.h"

#include "core/support.h"
#include "core/weather/rules.h"
#include "core/weather/timeline.h"

#include <assert.h>

/* Checkpoints then add about a third to a timeline's memory, and a seek takes microseconds. */
enum { ENTRIES_PER_CHECKPOINT = 32 };

billow_status billow_timeline_reserve(const forecast *owner, int count, timeline *changes, billow_error *error) {
    *changes = (timeline){0};
    if (count == 0) {
        return BILLOW_OK;
    }
    size_t bytes = count * sizeof(timeline_entry) + count / ENTRIES_PER_CHECKPOINT * sizeof(weather_state);
    timeline_entry *entries = allocate(&owner->allocator, bytes, error);
    if (!entries) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int i = 0; i < count; i++) {
        entries[i].given_order = i;
    }
    *changes = (timeline){count, entries, (weather_state *)(entries + count)};
    return BILLOW_OK;
}

static int by_time(const void *first, const void *second) {
    const timeline_entry *a = first;
    const timeline_entry *b = second;
    if (a->change.at != b->change.at) {
        return a->change.at < b->change.at ? -1 : 1;
    }
    return a->given_order - b->given_order;
}

static void fold_next(const timeline *changes, timeline_place *place) {
    assert(place->folded < changes->count);
    billow_weather_state_change(&place->state, &changes->entries[place->folded++].change);
}

void billow_forecast_adopt(forecast *self, const weather_state *origin, timeline changes) {
    assert(!changes.entries == !changes.count && (!changes.entries || changes.entries != self->changes.entries));
    release(&self->allocator, self->changes.entries);
    self->origin = *origin;
    self->changes = changes;
    self->place.folded = 0;
    self->place.state = self->origin;
    if (changes.count > 0) {
        qsort(changes.entries, changes.count, sizeof *changes.entries, by_time);
    }
    for (int run = 0; run < changes.count / ENTRIES_PER_CHECKPOINT; run++) {
        for (int i = 0; i < ENTRIES_PER_CHECKPOINT; i++) {
            fold_next(&changes, &self->place);
        }
        changes.checkpoints[run] = self->place.state;
    }
}

static int count_started(const timeline *changes, double time) {
    int low = 0;
    int high = changes->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (changes->entries[middle].change.at <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Every route to a place folds the same entries in the same order, so the route never shows in the result. */
static void seek(const forecast *self, double time, timeline_place *place) {
    int started = count_started(&self->changes, time);
    int runs = started / ENTRIES_PER_CHECKPOINT;
    if (place->folded > started || place->folded < runs * ENTRIES_PER_CHECKPOINT) {
        place->folded = runs * ENTRIES_PER_CHECKPOINT;
        place->state = runs > 0 ? self->changes.checkpoints[runs - 1] : self->origin;
    }
    while (place->folded < started) {
        fold_next(&self->changes, place);
    }
    assert(place->folded == started);
}

static void start_with(forecast *self, const billow_weather *weather, timeline changes) {
    weather_state origin;
    billow_weather_state_start(&origin, weather);
    billow_forecast_adopt(self, &origin, changes);
}

forecast *billow_forecast_create(const billow_allocator *allocator, billow_error *error) {
    forecast *self = check_allocator(allocator, error) ? NULL : allocate(allocator, sizeof *self, error);
    if (self) {
        self->allocator = allocator ? *allocator : (billow_allocator){0};
        billow_weather weather = billow_weather_defaults();
        start_with(self, &weather, (timeline){0});
    }
    return self;
}

void billow_forecast_destroy(forecast *self) {
    if (self) {
        billow_allocator allocator = self->allocator;
        release(&allocator, self->changes.entries);
        release(&allocator, self);
    }
}

static billow_status check_changes(const billow_change *changes, int count, billow_error *error) {
    if (!within(count, 0, BILLOW_MAX_CHANGES)) {
        return REFUSE(error, "a timeline has 0 to %d changes, not %d", BILLOW_MAX_CHANGES, count);
    }
    if (count > 0 && !changes) {
        return REFUSE(error, "the timeline's changes are NULL");
    }
    for (int i = 0; i < count; i++) {
        billow_error cause;
        if (billow_change_check(&changes[i], &cause)) {
            return REFUSE(error, "changes[%d]: %s", i, cause.message);
        }
    }
    return BILLOW_OK;
}

billow_status billow_forecast_set_timeline(forecast *self, const billow_weather *start, const billow_change *changes,
                                           int change_count, billow_error *error) {
    if (billow_weather_check(start, error) || check_changes(changes, change_count, error)) {
        return BILLOW_BAD_INPUT;
    }
    timeline copy;
    if (billow_timeline_reserve(self, change_count, &copy, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int i = 0; i < copy.count; i++) {
        copy.entries[i].change = changes[i];
    }
    start_with(self, start, copy);
    return BILLOW_OK;
}

billow_status billow_forecast_change(forecast *self, double time, const billow_weather *weather, double seconds,
                                     billow_error *error) {
    if (!weather) {
        return REFUSE(error, "the weather to change to is NULL");
    }
    billow_change change = {.at = time, .over = seconds, .weather = *weather};
    if (billow_change_check(&change, error)) {
        return BILLOW_BAD_INPUT;
    }
    seek(self, time, &self->place);
    billow_weather_state_change(&self->place.state, &change);
    billow_forecast_adopt(self, &self->place.state, (timeline){0});
    return BILLOW_OK;
}

void billow_forecast_conditions(forecast *self, double time, conditions *now) {
    seek(self, time, &self->place);
    billow_weather_state_conditions(&self->place.state, time, now);
}

void billow_forecast_peek(const forecast *self, double time, conditions *now) {
    timeline_place place = self->place;
    seek(self, time, &place);
    billow_weather_state_conditions(&place.state, time, now);
}

float billow_forecast_greatest(const forecast *self, int value) {
    const value_row *row = &billow_weather_rows[value];
    float greatest =
        fmaxf(billow_from_ramp_scale(row, self->origin.values[value].from), get_value(&self->origin.target, row));
    for (int i = 0; i < self->changes.count; i++) {
        greatest = fmaxf(greatest, get_value(&self->changes.entries[i].change.weather, row));
    }
    return greatest;
}

billow_weather billow_forecast_weather(const forecast *self, double time) {
    timeline_place place = self->place;
    seek(self, time, &place);
    return billow_weather_state_weather(&place.state, time);
}
