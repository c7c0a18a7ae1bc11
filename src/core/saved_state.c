/* The block is: magic, version, settings, the moment of saving, the forecast's origin, its timeline, the placed clouds,
 * and a checksum of all those. The pass_ functions below are the format: a change to any of them needs a new version.
 */
#include "core/saved_state.h"

#include "core/byte_stream.h"
#include "core/weather/rules.h"
#include "core/weather/timeline.h"

#define MAGIC 0x594b5342U /* "BSKY" */
enum { FIRST_VERSION = 1, SECOND_VERSION = 2, THIRD_VERSION = 3, VERSION = 3 };

/* Twice what the longest timeline takes. */
enum { MAX_BYTES = 6800000 };

/* Metres: thousands of times what the fastest wind does in all of time, yet inside a 64-bit integer. */
#define FARTHEST_DRIFT 1e18

static void pass_second_look(byte_stream *stream, billow_look *look) {
    look->exposure = pass_float(stream, look->exposure);
    look->cloud_size = pass_float(stream, look->cloud_size);
    for (int i = 0; i < 3; i++) {
        look->tint[i] = pass_float(stream, look->tint[i]);
        look->ground[i] = pass_float(stream, look->ground[i]);
    }
    look->as_photographed = pass_flag(stream, look->as_photographed);
}

static void pass_look(byte_stream *stream, billow_look *look) {
    for (const look_row *row = billow_look_rows; row < billow_look_rows + LOOK_VALUE_COUNT; row++) {
        const billow_look_control *control = &row->control;
        for (int part = 0; part < look_part_count(control); part++) {
            const float value = get_look_part(look, control, part);
            set_look_part(look, control, part,
                          stream->version < row->since          ? row->initial[part]
                          : control->kind == BILLOW_LOOK_SWITCH ? (float)pass_flag(stream, value != 0)
                                                                : pass_float(stream, value));
        }
    }
}

static void pass_look_changes(byte_stream *stream, look_changes *changes) {
    changes->count = pass_integer(stream, changes->count, 0, BILLOW_MAX_LOOK_CHANGES);
    for (int i = 0; changes->count && i < LOOK_VALUE_COUNT; i++) {
        changes->faded[i] = stream->version >= billow_look_rows[i].since ? pass_float(stream, changes->faded[i]) : 0;
        require(stream, within(changes->faded[i], 0, 1));
    }
    for (int i = 0; i < changes->count; i++) {
        billow_look_change *change = &changes->entries[i];
        change->at = pass_between(stream, change->at, i ? change[-1].at : -FARTHEST_TIME, FARTHEST_TIME);
        change->over = pass_double(stream, change->over);
        pass_look(stream, &change->look);
        require(stream, !billow_look_change_check(change, NULL));
    }
}

static void pass_settings(byte_stream *stream, sky_settings *settings) {
    settings->seed = pass_word(stream, settings->seed);
    settings->follows_calendar = pass_flag(stream, settings->follows_calendar);
    double *fields[] = {&settings->fixed_sun.azimuth, &settings->fixed_sun.elevation, &settings->calendar.unix_time,
                        &settings->calendar.rate,     &settings->calendar.latitude,   &settings->calendar.longitude};
    for (int i = 0; i < COUNT_OF(fields); i++) {
        *fields[i] = pass_double(stream, *fields[i]);
    }
    if (stream->version >= THIRD_VERSION) {
        pass_look(stream, &settings->look);
        pass_look_changes(stream, &settings->look_changes);
    } else if (stream->version == SECOND_VERSION) {
        settings->look = billow_look_defaults();
        pass_second_look(stream, &settings->look);
    }
    require(stream, !billow_settings_check(settings, NULL));
}

static void pass_wind(byte_stream *stream, billow_wind *wind) {
    wind->from = pass_float(stream, wind->from);
    wind->speed = pass_float(stream, wind->speed);
}

static void pass_kind(byte_stream *stream, billow_cloud_type *type, billow_placement *placement) {
    *type = (billow_cloud_type)pass_integer(stream, (int)*type, 0, UINT8_MAX);
    *placement = (billow_placement)pass_integer(stream, (int)*placement, BILLOW_BY_COVER, BILLOW_BY_COUNT);
    require(stream, billow_cloud_type_name((int)*type) != NULL);
}

static void pass_values(byte_stream *stream, void *owner, const value_row *rows, int count) {
    for (const value_row *row = rows; row < rows + count; row++) {
        const bool stored = stream->version >= row->since;
        set_value(owner, row, stored ? pass_float(stream, get_value(owner, row)) : row->info.initial);
    }
}

static void pass_weather(byte_stream *stream, billow_weather *weather) {
    pass_wind(stream, &weather->wind);
    pass_values(stream, weather, billow_weather_rows, WEATHER_VALUE_COUNT);
    weather->cumulative_cover = pass_flag(stream, weather->cumulative_cover);
    weather->layer_count = pass_integer(stream, weather->layer_count, 0, BILLOW_MAX_LAYERS);
    for (int i = 0; i < weather->layer_count; i++) {
        billow_layer *layer = &weather->layers[i];
        pass_kind(stream, &layer->type, &layer->placement);
        layer->cover = pass_float(stream, layer->cover);
        layer->count = (int32_t)pass_word(stream, (uint32_t)layer->count);
        pass_values(stream, layer, billow_layer_rows, LAYER_VALUE_COUNT);
        layer->has_own_wind = pass_flag(stream, layer->has_own_wind);
        pass_wind(stream, &layer->wind);
        layer->assumed = stream->version >= SECOND_VERSION && pass_flag(stream, layer->assumed);
    }
    require(stream, !billow_weather_check(weather, NULL));
}

static void pass_ramp(byte_stream *stream, ramp *self, double start, double low, double high) {
    self->start = start;
    self->end = pass_between(stream, self->end, start, 2 * FARTHEST_TIME);
    self->from = pass_between(stream, self->from, low, high);
    self->to = pass_between(stream, self->to, low, high);
}

static void pass_history(byte_stream *stream, ramp_history *self, double start, double low, double high) {
    pass_ramp(stream, &self->ahead, start, low, high);
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        self->behind[tick] = pass_float(stream, self->behind[tick]);
        require(stream, within(self->behind[tick], low, high));
    }
}

static void pass_wind_ramp(byte_stream *stream, wind_ramp *wind, double start) {
    pass_wind(stream, &wind->target);
    require(stream, !billow_wind_check(wind->target, NULL));
    for (int axis = 0; axis < 2; axis++) {
        pass_ramp(stream, &wind->velocity[axis], start, -FASTEST_WIND, FASTEST_WIND);
    }
}

static void pass_slot(byte_stream *stream, layer_state *self, const weather_state *owner) {
    pass_kind(stream, &self->type, &self->placement);
    self->rank = pass_integer(stream, self->rank, 0, BILLOW_MAX_LAYERS - 1);
    self->layer = billow_matching_layer(&owner->target, self);
    self->has_own_wind = pass_flag(stream, self->has_own_wind);
    pass_history(stream, &self->amount, owner->time, 0, self->placement == BILLOW_BY_COUNT ? BILLOW_MAX_COUNT : 1);
    for (int i = 0; i < LAYER_VALUE_COUNT; i++) {
        const value_row *row = &billow_layer_rows[i];
        if (stream->version >= row->since) {
            pass_history(stream, &self->values[i], owner->time, row->info.minimum, row->info.maximum);
        } else {
            self->values[i] = steady_history(owner->time, row->info.initial);
        }
    }
    if (stream->version < THIRD_VERSION && !stream->broken) {
        self->values[INDEX_OF_top] =
            steady_history(owner->time, (float)self->values[INDEX_OF_base].ahead.to + billow_usual_depth(self->type));
    }
    pass_wind_ramp(stream, &self->wind, owner->time);
    for (int axis = 0; axis < 2; axis++) {
        self->drift[axis] = pass_between(stream, self->drift[axis], -FARTHEST_DRIFT, FARTHEST_DRIFT);
    }
}

/* One slot for each of the target's layers, no two alike, and the rest on their way out. */
static bool slots_fit_target(const weather_state *self) {
    int wanted = 0;
    for (const layer_state *a = self->slots; a < self->slots + self->slot_count; a++) {
        for (const layer_state *b = self->slots; b < a; b++) {
            if (a->type == b->type && a->placement == b->placement && a->rank == b->rank) {
                return false;
            }
        }
        if (a->layer == FADING && a->amount.ahead.to != 0) {
            return false;
        }
        wanted += a->layer != FADING;
    }
    return wanted == self->target.layer_count;
}

static void pass_weather_state(byte_stream *stream, weather_state *self) {
    self->time = pass_between(stream, self->time, -FARTHEST_TIME, FARTHEST_TIME);
    pass_weather(stream, &self->target);
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        const value_row *row = &billow_weather_rows[i];
        if (stream->version >= row->since) {
            /* Rounded outward, as logarithms may differ in their last bit from one machine to the next. */
            pass_ramp(stream, &self->values[i], self->time, floor(billow_to_ramp_scale(row, row->info.minimum)),
                      ceil(billow_to_ramp_scale(row, row->info.maximum)));
        } else {
            self->values[i] = steady_ramp(self->time, billow_to_ramp_scale(row, row->info.initial));
        }
    }
    pass_wind_ramp(stream, &self->wind, self->time);
    self->slot_count = pass_integer(stream, self->slot_count, 0, SLOT_COUNT);
    for (int i = 0; i < self->slot_count; i++) {
        pass_slot(stream, &self->slots[i], self);
    }
    require(stream, slots_fit_target(self));
}

static billow_change pass_change(byte_stream *stream, billow_change change) {
    change.at = pass_double(stream, change.at);
    change.over = pass_double(stream, change.over);
    pass_weather(stream, &change.weather);
    require(stream, !billow_change_check(&change, NULL));
    return change;
}

static void pass_moment(byte_stream *stream, saved_moment *moment) {
    moment->time = pass_between(stream, moment->time, -FARTHEST_TIME, FARTHEST_TIME);
    moment->has_waiting_change = pass_flag(stream, moment->has_waiting_change);
    if (moment->has_waiting_change) {
        moment->waiting_change = pass_change(stream, moment->waiting_change);
    }
}

static placed_cloud pass_placed_cloud(byte_stream *stream, placed_cloud cloud) {
    cloud.id = pass_word(stream, cloud.id);
    cloud.shape = pass_integer(stream, cloud.shape, 0, BILLOW_MAX_SHAPES - 1);
    cloud.mirrored = pass_flag(stream, cloud.mirrored);
    float *floats[] = {&cloud.from_direction.x, &cloud.from_direction.y, &cloud.from_direction.z, &cloud.to_direction.x,
                       &cloud.to_direction.y,   &cloud.to_direction.z,   &cloud.from_width,       &cloud.to_width,
                       &cloud.from_opacity,     &cloud.to_opacity};
    for (int i = 0; i < COUNT_OF(floats); i++) {
        *floats[i] = pass_float(stream, *floats[i]);
    }
    double *times[] = {&cloud.move.start, &cloud.move.seconds, &cloud.fade.start, &cloud.fade.seconds};
    for (int i = 0; i < COUNT_OF(times); i++) {
        *times[i] = pass_double(stream, *times[i]);
    }
    require(stream, billow_placed_is_sound(&cloud));
    return cloud;
}

/* What is in the stream goes to `passed`, unless that is NULL. */
static void pass_placed(byte_stream *stream, const placed_clouds *placed, placed_clouds *passed) {
    if (stream->version < SECOND_VERSION) {
        return;
    }
    const billow_cloud_id last_id = pass_word(stream, placed->last_id);
    const int count = pass_integer(stream, placed->count, 0, BILLOW_MAX_PLACED_CLOUDS);
    billow_cloud_id before = 0;
    for (int i = 0; i < count; i++) {
        const placed_cloud cloud = pass_placed_cloud(stream, placed->clouds[i]);
        require(stream, cloud.id > before && cloud.id <= last_id);
        before = cloud.id;
        if (passed) {
            passed->clouds[i] = cloud;
        }
    }
    if (passed) {
        passed->count = count;
        passed->last_id = last_id;
    }
}

/* All that lies between the version and the timeline's entries. Returns how many of those follow. */
static int pass_front(byte_stream *stream, sky_settings *settings, saved_moment *moment, weather_state *origin,
                      int change_count) {
    pass_settings(stream, settings);
    if (stream->version >= SECOND_VERSION) {
        pass_moment(stream, moment);
    }
    pass_weather_state(stream, origin);
    return pass_integer(stream, change_count, 0, BILLOW_MAX_CHANGES);
}

static size_t write_block(sky_settings settings, saved_moment moment, const placed_clouds *placed,
                          const forecast *weather, byte_stream stream) {
    weather_state origin = weather->origin;
    pass_word(&stream, MAGIC);
    stream.version = pass_word(&stream, VERSION);
    pass_front(&stream, &settings, &moment, &origin, weather->changes.count);
    for (int i = 0; i < weather->changes.count; i++) {
        pass_change(&stream, weather->changes.entries[i].change);
    }
    pass_placed(&stream, placed, NULL);
    return stream.position + CHECKSUM_BYTES;
}

size_t billow_state_write(const sky_settings *settings, const saved_moment *moment, const placed_clouds *placed,
                          const forecast *weather, void *bytes, size_t capacity) {
    size_t size = write_block(*settings, *moment, placed, weather, (byte_stream){0});
    if (bytes && capacity >= size) {
        write_block(*settings, *moment, placed, weather, (byte_stream){.sink = bytes});
        seal(bytes, size);
    }
    return size;
}

/* Leaves the stream after the version, and ending before the checksum. */
static billow_status open_block(byte_stream *stream, billow_error *error) {
    if (!stream->source) {
        return REFUSE(error, "the saved sky is NULL");
    }
    if (stream->source_size > MAX_BYTES) {
        return REFUSE(error, "no saved sky has a size of %.0f bytes", (double)stream->source_size);
    }
    if (pass_word(stream, 0) != MAGIC) {
        return REFUSE(error, "these bytes are not a saved sky");
    }
    stream->version = pass_word(stream, 0);
    if (stream->source_size < stream->position + CHECKSUM_BYTES || stream->broken) {
        return REFUSE(error, "the saved sky is cut short");
    }
    if (stream->version < FIRST_VERSION || stream->version > VERSION) {
        return REFUSE(error, "the saved sky has version %lu, and this Billow reads up to version %d",
                      (unsigned long)stream->version, VERSION);
    }
    byte_stream tail = *stream;
    stream->source_size -= CHECKSUM_BYTES;
    tail.position = stream->source_size;
    if (pass_word(&tail, 0) != checksum(stream->source, stream->source_size)) {
        return REFUSE(error, "the saved sky is damaged, or not the size that was saved: its checksum is wrong");
    }
    return BILLOW_OK;
}

billow_status billow_state_read(const void *bytes, size_t size, sky_settings *settings, saved_moment *moment,
                                placed_clouds *placed, forecast *weather, billow_error *error) {
    byte_stream stream = {.source = bytes, .source_size = size};
    if (open_block(&stream, error)) {
        return BILLOW_BAD_INPUT;
    }
    sky_settings read_settings = {0};
    if (stream.version == FIRST_VERSION) {
        read_settings = *settings;
    }
    saved_moment read_moment = {.time = moment->time};
    weather_state origin = {0};
    timeline changes;
    if (billow_timeline_reserve(weather, pass_front(&stream, &read_settings, &read_moment, &origin, 0), &changes,
                                error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int i = 0; i < changes.count && !stream.broken; i++) {
        changes.entries[i].change = pass_change(&stream, changes.entries[i].change);
    }
    byte_stream at_placed = stream;
    pass_placed(&stream, placed, NULL);
    if (stream.broken || stream.position != stream.source_size) {
        release(&weather->allocator, changes.entries);
        return REFUSE(error, "the saved sky is damaged: what it holds before byte %lu is impossible",
                      (unsigned long)stream.position);
    }
    *settings = read_settings;
    *moment = read_moment;
    pass_placed(&at_placed, placed, placed);
    billow_forecast_adopt(weather, &origin, changes);
    return BILLOW_OK;
}
