#include "command/commands.h"

#include "common/fail.h"
#include "common/idle_flags.h"
#include "common/scene_terrain.h"

#include <glib.h>
#include <jansson.h>

/* Finer than anything here is known, and short of a float's noise. */
enum { DIGITS = 7 };

static json_t *triple(const float values[3]) {
    return json_pack("[fff]", values[0], values[1], values[2]);
}

static json_t *describe_light(const billow_sky *sky) {
    billow_light light = billow_sky_light(sky);
    return json_pack("{so so so so sf sf sf sf sf}", "direction", triple(light.direction), "direct",
                     triple(light.direct), "ambient", triple(light.ambient), "haze", triple(light.haze), "haze_density",
                     light.haze_density, "exposure", light.exposure, "nits", light.nits, "direct_lux", light.direct_lux,
                     "ambient_lux", light.ambient_lux);
}

static json_t *describe_precipitation(const billow_sky *sky) {
    billow_precipitation falling = {0};
    billow_sky_precipitation(sky, NULL, &falling, NULL);
    return json_pack("{ss sf}", "kind", falling.rate > 0 ? billow_precipitation_name((int)falling.kind) : "none",
                     "rate", falling.rate);
}

static json_t *describe_strike(const billow_sky *sky, double after) {
    billow_strike strike = {0};
    billow_sky_next_strike(sky, after, &strike, NULL);
    return strike.found ? json_pack("{sf sf sf sb}", "time", strike.time, "azimuth", strike.azimuth, "distance",
                                    strike.distance, "to_ground", strike.to_ground)
                        : json_null();
}

static billow_status describe(const billow_sky *sky, const billow_scene *scene, billow_error *error) {
    float transmittance = 0;
    if (billow_sky_transmittance(sky, NULL, &transmittance, error)) {
        return error->status;
    }
    billow_almanac almanac = billow_sky_almanac(sky);
    billow_weather weather = billow_sky_weather(sky);
    g_autofree char *weather_text = billow_weather_json(&weather);
    json_auto_t *info =
        json_pack("{sI s{sf sf} s{sf sf sf}}", "seed", (json_int_t)scene->seed, "sun", "azimuth", almanac.sun.azimuth,
                  "elevation", almanac.sun.elevation, "moon", "azimuth", almanac.moon.azimuth, "elevation",
                  almanac.moon.elevation, "lit_fraction", almanac.moon_lit_fraction);
    json_object_update_new(info, json_loads(weather_text, 0, NULL));
    json_object_update_new(info, json_pack("{si sf so}", "billboards", billow_sky_billboard_count(sky),
                                           "sun_transmittance", transmittance, "light", describe_light(sky)));
    json_object_set_new(info, "precipitation", describe_precipitation(sky));
    json_object_set_new(info, "next_lightning", describe_strike(sky, scene->time));
    g_autofree char *settings_text = billow_settings_json(scene);
    json_object_set_new(info, "settings", json_loads(settings_text, 0, NULL));
    billow_print_and_free(json_dumps(info, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS)));
    return BILLOW_OK;
}

static billow_status print_schema(const billow_arguments *arguments, billow_error *error) {
    for (int i = 0; i < arguments->option_count; i++) {
        if (arguments->texts[i] && strcmp(arguments->options[i].name, "schema") != 0) {
            return REFUSE(error, "--%s: --schema prints the same schema for every scene", arguments->options[i].name);
        }
    }
    billow_print_and_free(billow_scene_schema());
    return BILLOW_OK;
}

static billow_status run(const billow_arguments *arguments, billow_error *error) {
    if (billow_argument(arguments, "schema")) {
        return print_schema(arguments, error);
    }
    billow_scene scene;
    if (billow_scene_for(BILLOW_TO_DESCRIBE, arguments, &scene, error)) {
        return error->status;
    }
    const char *output = billow_argument(arguments, "output");
    billow_terrain terrain = {0};
    billow_sky *sky = billow_scene_sky_and_terrain(&scene, &terrain, error);
    bool failed = !sky || (output && billow_scene_save(output, &scene, error)) || describe(sky, &scene, error);
    billow_sky_destroy(sky);
    billow_terrain_release(&terrain);
    billow_scene_release(&scene);
    return failed ? error->status : BILLOW_OK;
}

static const billow_option options[] = {
    {"output", "FILE", "also write the resolved scene, as a scene file"},
    {"schema", NULL, "print the JSON Schema of scene files instead"},
    {"", NULL, ""},
};

const billow_command info_command = {
    "info", "[SCENE.json] [options]", "the resolved sky as JSON; needs no GL", options, true, 1, run};
