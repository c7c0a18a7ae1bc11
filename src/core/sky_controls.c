/* What a host sets on a sky, and reads back. */
#include "core/sky_object.h"

#include "core/weather/rules.h"

/* The moment that the weather is read at, and saved at. */
static saved_moment moment_of(const billow_sky *sky) {
    return sky->awaits_update ? sky->loaded : (saved_moment){.time = sky->frame.time};
}

billow_status billow_sky_change_weather(billow_sky *sky, const billow_weather *weather, double seconds,
                                        billow_error *error) {
    if (!sky || !weather) {
        return REFUSE_NULL(error, sky ? "the weather to change to" : "the sky");
    }
    if (!sky->awaits_update) {
        return billow_forecast_change(sky->forecast, sky->frame.time, weather, seconds, error);
    }
    const billow_change change = {.over = seconds, .weather = *weather};
    if (billow_change_check(&change, error)) {
        return BILLOW_BAD_INPUT;
    }
    sky->loaded.has_waiting_change = true;
    sky->loaded.waiting_change = change;
    return BILLOW_OK;
}

billow_status billow_sky_jump_weather(billow_sky *sky, const billow_weather *weather, billow_error *error) {
    return billow_sky_set_timeline(sky, weather, NULL, 0, error);
}

billow_status billow_sky_set_timeline(billow_sky *sky, const billow_weather *start, const billow_change *changes,
                                      int change_count, billow_error *error) {
    if (!sky) {
        return REFUSE_NULL(error, "the sky");
    }
    const billow_status status = billow_forecast_set_timeline(sky->forecast, start, changes, change_count, error);
    if (!status) {
        sky->loaded.has_waiting_change = false;
    }
    return status;
}

billow_weather billow_sky_weather(const billow_sky *sky) {
    return sky ? billow_forecast_weather(sky->forecast, moment_of(sky).time) : billow_weather_defaults();
}

static billow_status adopt_settings(billow_sky *sky, const sky_settings *settings, billow_error *error) {
    billow_status status = billow_settings_check(settings, error);
    if (!status) {
        sky->settings = *settings;
    }
    return status;
}

billow_status billow_sky_set_sun(billow_sky *sky, billow_bearing sun, billow_error *error) {
    if (!sky) {
        return REFUSE_NULL(error, "the sky");
    }
    sky_settings settings = sky->settings;
    settings.follows_calendar = false;
    settings.fixed_sun = sun;
    return adopt_settings(sky, &settings, error);
}

billow_status billow_sky_set_calendar(billow_sky *sky, const billow_calendar *calendar, billow_error *error) {
    if (!sky || !calendar) {
        return REFUSE_NULL(error, "the sky or the calendar");
    }
    sky_settings settings = sky->settings;
    settings.follows_calendar = true;
    settings.calendar = *calendar;
    return adopt_settings(sky, &settings, error);
}

billow_almanac billow_sky_almanac(const billow_sky *sky) {
    return sky ? sky->above.almanac : (billow_almanac){0};
}

billow_status billow_sky_make_variations(billow_sky *sky, billow_error *error) {
    const int before = sky->shapes->sprites->count;
    const billow_status status = billow_catalogue_vary(sky->shapes, error);
    sky->frame.sprites_revision += sky->shapes->sprites->count != before;
    return status;
}

static bool stays_as_photographed(const sky_settings *settings) {
    bool stays = settings->look.as_photographed;
    for (int i = 0; i < settings->look_changes.count; i++) {
        stays = stays && settings->look_changes.entries[i].look.as_photographed;
    }
    return stays;
}

void billow_sky_set_seed(billow_sky *sky, uint32_t seed) {
    if (sky) {
        sky->settings.seed = seed;
    }
}

billow_status billow_sky_set_sprites(billow_sky *sky, const billow_sprites *sprites, billow_error *error) {
    if (!sky) {
        return REFUSE_NULL(error, "the sky");
    }
    billow_error own_error;
    error = error ? error : &own_error;
    catalogue *shapes = billow_catalogue_create(sprites, &sky->allocator, error);
    if (!shapes || (!stays_as_photographed(&sky->settings) && billow_catalogue_vary(shapes, error))) {
        billow_catalogue_destroy(shapes);
        return error->status;
    }
    billow_catalogue_destroy(sky->shapes);
    sky->shapes = shapes;
    sky->frame.sprites = shapes->sprites;
    sky->frame.has_pictures = shapes->pictures.count > 0;
    sky->frame.sprites_revision++;
    /* The cloud list names shapes by number, so it cannot wait for the next update. */
    billow_sky_refresh(sky);
    return BILLOW_OK;
}

const billow_sprites *billow_sky_sprites(const billow_sky *sky) {
    return sky ? sky->frame.sprites : NULL;
}

billow_status billow_sky_place_cloud(billow_sky *sky, const billow_placed_cloud *cloud, double fade_seconds,
                                     billow_cloud_id *id, billow_error *error) {
    return sky && cloud ? billow_placed_add(&sky->field.placed, sky->frame.time, cloud,
                                            billow_sprites_count(sky->frame.sprites), fade_seconds, id, error)
                        : REFUSE_NULL(error, "the sky or the cloud");
}

billow_status billow_sky_move_cloud(billow_sky *sky, billow_cloud_id id, billow_bearing bearing, float width,
                                    double seconds, billow_error *error) {
    return sky ? billow_placed_move(&sky->field.placed, sky->frame.time, id, bearing, width, seconds, error)
               : REFUSE_NULL(error, "the sky");
}

billow_status billow_sky_remove_cloud(billow_sky *sky, billow_cloud_id id, double fade_seconds, billow_error *error) {
    return sky ? billow_placed_remove(&sky->field.placed, sky->frame.time, id, fade_seconds, error)
               : REFUSE_NULL(error, "the sky");
}

size_t billow_sky_save(const billow_sky *sky, void *bytes, size_t capacity) {
    if (!sky) {
        return 0;
    }
    const saved_moment moment = moment_of(sky);
    return billow_state_write(&sky->settings, &moment, &sky->field.placed, sky->forecast, bytes, bytes ? capacity : 0);
}

billow_status billow_sky_load(billow_sky *sky, const void *bytes, size_t size, billow_error *error) {
    if (!sky) {
        return REFUSE_NULL(error, "the sky");
    }
    saved_moment moment = {.time = sky->frame.time};
    /* The saved look may need them, and nothing may fail once it is read. */
    billow_status status = billow_sky_make_variations(sky, error);
    status = status ? status
                    : billow_state_read(bytes, size, &sky->settings, &moment, &sky->field.placed, sky->forecast, error);
    if (!status) {
        sky->loaded = moment;
        sky->awaits_update = true;
        sky->look_change_waits = false;
    }
    return status;
}
