/* A sky's life: making it, updating it, and ending it. */
#include "core/sky_object.h"

#include "core/field/loop.h"
#include "core/light/picture_tint.h"
#include "core/lightning/flash.h"
#include "core/look/cloud_style.h"
#include "core/precipitation/precipitation.h"
#include "core/weather/rules.h"
#include "core/world.h"

/* Metres. Doubles still resolve a millimetre here. */
#define FARTHEST_POINT 1e12

static const double origin[3] = {0};

const char *billow_version(void) {
    return BILLOW_VERSION;
}

billow_sky_options billow_sky_defaults(void) {
    return (billow_sky_options){
        .seed = 1, .world = {.east = {1, 0, 0}, .up = {0, 1, 0}, .north = {0, 0, -1}, .metres_per_unit = 1}};
}

static billow_status check_world(const billow_world *world, billow_error *error) {
    const float3 axes[3] = {load3(world->east), load3(world->up), load3(world->north)};
    for (int i = 0; i < 3; i++) {
        if (!within(length3(axes[i]), 0.999, 1.001) || !within(dot3(axes[i], axes[(i + 1) % 3]), -0.001, 0.001)) {
            return REFUSE(error, "the world's east, up and north must be unit vectors at right angles; "
                                 "start from billow_sky_defaults()");
        }
    }
    if (!within(world->metres_per_unit, 1e-9, 1e9)) {
        return REFUSE(error, "the world's metres_per_unit must be from 1e-9 to 1e9, not %g", world->metres_per_unit);
    }
    return within(world->ground_height * world->metres_per_unit, -FARTHEST_POINT, FARTHEST_POINT)
               ? CHECK_RESERVED(world, "the world's", error)
               : REFUSE(error, "the world's ground_height, %g, is out of range", world->ground_height);
}

static billow_status start(billow_sky *sky, const billow_sky_options *options, billow_error *error) {
    sky->settings = billow_settings_start(options->seed);
    sky->settings.look.as_photographed = options->as_photographed;
    sky->pace = 1;
    sky->frame.world = options->world;
    position_to_sky(&options->world, origin, sky->frame.eye);
    sky->forecast = billow_forecast_create(&sky->allocator, error);
    billow_weather weather;
    bool failed = !sky->forecast || billow_weather_from_preset("scattered", &weather, error) ||
                  billow_sky_jump_weather(sky, &weather, error) ||
                  billow_patterns_unpack(sky->frame.patterns, sky->pattern_storage, error) ||
                  billow_sky_set_sprites(sky, options->sprites, error);
    return failed ? BILLOW_FAILED : BILLOW_OK;
}

billow_sky *billow_sky_create(const billow_sky_options *options, billow_error *error) {
    billow_sky_options chosen = options ? *options : billow_sky_defaults();
    if (check_allocator(&chosen.allocator, error) || check_world(&chosen.world, error) ||
        CHECK_RESERVED(&chosen, "the options'", error)) {
        return NULL;
    }
    billow_sky *sky = allocate(&chosen.allocator, sizeof *sky, error);
    if (!sky) {
        return NULL;
    }
    sky->allocator = chosen.allocator;
    if (start(sky, &chosen, error)) {
        billow_sky_destroy(sky);
        return NULL;
    }
    return sky;
}

void billow_sky_destroy(billow_sky *sky) {
    if (sky) {
        billow_allocator allocator = sky->allocator;
        billow_forecast_destroy(sky->forecast);
        billow_catalogue_destroy(sky->shapes);
        for (int body = 0; body < BILLOW_BODY_COUNT; body++) {
            release(&allocator, sky->frame.body_pictures[body].rgba);
        }
        release(&allocator, sky);
    }
}

billow_status billow_locate_point(const billow_sky *sky, const double point[3], const char *name, double metres[3],
                                  billow_error *error) {
    position_to_sky(&sky->frame.world, point, metres);
    for (int axis = 0; axis < 3; axis++) {
        if (!within(metres[axis], -FARTHEST_POINT, FARTHEST_POINT)) {
            return REFUSE(error, "the %s (%g, %g, %g) must be within %g metres of the origin", name, point[0], point[1],
                          point[2], FARTHEST_POINT);
        }
    }
    return BILLOW_OK;
}

static void update_heavens(billow_sky *sky) {
    /* A sun with no date is drawn where the host puts it. */
    const float air_overhead = expf(-clamp((float)sky->frame.eye[1] / GAS_HEIGHT, 0, 40));
    const heavens_inputs inputs = {.sky = billow_settings_ephemeris(&sky->settings, sky->frame.time),
                                   .look = &sky->look,
                                   .pictures = sky->frame.body_pictures,
                                   .refraction = sky->settings.follows_calendar ? air_overhead : 0};
    billow_heavens_update(&sky->above, &inputs);
}

void billow_sky_refresh(billow_sky *sky) {
    billow_frame *frame = &sky->frame;
    billow_forecast_conditions(sky->forecast, frame->time, &sky->weather);
    sky->look = billow_look_at(&sky->settings.look, &sky->settings.look_changes, frame->time);
    update_heavens(sky);
    frame->air.style = cloud_style_of(&sky->look, (float)sky->above.almanac.sun.elevation);
    frame->as_photographed = sky->look.values.as_photographed;
    if (sky->shapes->pictures_only != frame->as_photographed) {
        billow_catalogue_list(sky->shapes, frame->as_photographed);
    }
    const double loop = sky->look.values.reachable ? 0 : sky->look.values.loop_seconds;
    sky->inputs = (field_inputs){.shapes = sky->shapes,
                                 .weather = &sky->weather,
                                 .seed = sky->settings.seed,
                                 .time = frame->time,
                                 .loop = loop > 0 ? fmax(loop, SHORTEST_LOOP) : 0,
                                 .eye = {frame->eye[0], frame->eye[1], frame->eye[2]},
                                 .cloud_size = sky->look.values.cloud_size,
                                 .reachable = sky->look.values.reachable,
                                 .light_direction = billow_light_direction(&sky->above.lights)};
    billow_field_update(&sky->field, &sky->inputs, frame);
    billow_precipitation_update(&sky->inputs, frame);
    sky->weather.visibility = billow_visibility_in(&frame->precipitation, sky->weather.visibility);
    frame->precipitation.drops = sky->look.values.drops;
    frame->shafts = styled_shafts(&sky->look.values);
    lighting_inputs light = {.almanac = &sky->above.lights,
                             .above = &sky->above,
                             .look = &sky->look.values,
                             .passing_look = &sky->look,
                             .seed = sky->settings.seed,
                             .in_air = billow_obscurants_of(&sky->weather, frame->precipitation.extinction),
                             .eye_height = (float)frame->eye[1],
                             .screens = sky->field.screens};
    billow_lighting_update(&sky->light, &light, frame);
    frame->flash = billow_flash_now(&(strike_inputs){&sky->inputs, sky->forecast, frame}, &sky->look.values,
                                    sky->light.exposure, sky->pace);
    if (frame->as_photographed) {
        store3(frame->air.picture_tint, billow_picture_tint(&sky->light, &light, frame));
    }
    if (loop > 0) {
        billow_loop_sheets(&sky->field, &sky->inputs, frame);
    }
    frame->update_count++;
}

static void measure_eye_velocity(billow_frame *frame, double time, const double eye[3]) {
    const double longest_frame = 0.5; /* seconds */
    const double fastest_eye = 1000;  /* metres a second */
    const double seconds = time - frame->time;
    const double moved = hypot(hypot(eye[0] - frame->eye[0], eye[1] - frame->eye[1]), eye[2] - frame->eye[2]);
    const bool is_motion = within(seconds, 1e-6, longest_frame) && moved < fastest_eye * seconds;
    for (int axis = 0; axis < 3 && (seconds != 0 || moved != 0); axis++) {
        frame->eye_velocity[axis] = is_motion ? (float)((eye[axis] - frame->eye[axis]) / seconds) : 0;
    }
}

billow_status billow_sky_update(billow_sky *sky, double time, const double eye[3], billow_error *error) {
    double metres[3];
    if (!sky) {
        return REFUSE_NULL(error, "the sky");
    }
    if (!within(time, -FARTHEST_TIME, FARTHEST_TIME)) {
        return REFUSE(error, "the time must be within %g seconds of 0, not %g", FARTHEST_TIME, time);
    }
    if (billow_locate_point(sky, eye ? eye : origin, "eye", metres, error)) {
        return BILLOW_BAD_INPUT;
    }
    const billow_change *waiting = &sky->loaded.waiting_change;
    if (sky->awaits_update && sky->loaded.has_waiting_change &&
        billow_forecast_change(sky->forecast, time, &waiting->weather, waiting->over, error)) {
        return BILLOW_BAD_INPUT;
    }
    if (sky->look_change_waits) {
        sky->settings.look_changes.entries[0].at = time;
    }
    sky->awaits_update = sky->look_change_waits = false;
    measure_eye_velocity(&sky->frame, time, metres);
    sky->frame.time = time;
    memcpy(sky->frame.eye, metres, sizeof metres);
    billow_sky_refresh(sky);
    return BILLOW_OK;
}
