#include "core/weather/rules.h"

#include "core/checks.h"

static const struct {
    const char *name;
    float base, cover, depth;
} cloud_types[] = {
    [BILLOW_CUMULUS] = {"cumulus", 1400, 0.35f, 1500},
    [BILLOW_CONGESTUS] = {"congestus", 1200, 0.25f, 4200},
    [BILLOW_CUMULONIMBUS] = {"cumulonimbus", 1000, 0.25f, 9500},
    [BILLOW_STRATOCUMULUS] = {"stratocumulus", 1100, 0.7f, 620},
    [BILLOW_STRATUS] = {"stratus", 500, 1, 350},
    [BILLOW_ALTOCUMULUS] = {"altocumulus", 4000, 0.45f, 300},
    [BILLOW_CIRRUS] = {"cirrus", 9000, 0.25f, 700},
};

const char *billow_cloud_type_name(int type) {
    return type >= 0 && type < COUNT_OF(cloud_types) ? cloud_types[type].name : NULL;
}

billow_weather billow_weather_defaults(void) {
    billow_weather weather = {.wind = {.from = 270, .speed = 8}};
    billow_default_values(&weather, billow_weather_rows, WEATHER_VALUE_COUNT);
    return weather;
}

/* An unknown type is kept, so that billow_weather_check can name it. */
billow_layer billow_layer_defaults(billow_cloud_type type) {
    billow_layer layer = {.type = type, .placement = BILLOW_BY_COVER, .wind = billow_weather_defaults().wind};
    billow_default_values(&layer, billow_layer_rows, LAYER_VALUE_COUNT);
    if (billow_cloud_type_name((int)type)) {
        layer.base = cloud_types[type].base;
        layer.cover = cloud_types[type].cover;
    }
    return layer;
}

float billow_usual_depth(billow_cloud_type type) {
    return cloud_types[type].depth;
}

billow_status billow_wind_check(billow_wind wind, billow_error *error) {
    if (!within(wind.speed, 0, FASTEST_WIND)) {
        return REFUSE(error, "wind speed must be 0 to %d metres a second, not %g", FASTEST_WIND, wind.speed);
    }
    return check_azimuth(wind.from, "the wind's", error);
}

/* Fields that the layer does not use count too, since they are saved and given back. */
static billow_status check_layer(const billow_layer *layer, billow_error *error) {
    if (!billow_cloud_type_name((int)layer->type)) {
        return REFUSE(error, "there is no cloud type numbered %d", (int)layer->type);
    }
    if (layer->placement != BILLOW_BY_COVER && layer->placement != BILLOW_BY_COUNT) {
        return REFUSE(error, "there is no placement numbered %d", (int)layer->placement);
    }
    if (!within(layer->cover, 0, 1)) {
        return REFUSE(error, "cover must be 0 to 1, not %g", layer->cover);
    }
    if (!within(layer->count, 0, BILLOW_MAX_COUNT)) {
        return REFUSE(error, "count must be 0 to %d, not %d", BILLOW_MAX_COUNT, layer->count);
    }
    if (billow_check_values(layer, billow_layer_rows, LAYER_VALUE_COUNT, error)) {
        return BILLOW_BAD_INPUT;
    }
    return billow_wind_check(layer->wind, error) ? BILLOW_BAD_INPUT : CHECK_RESERVED(layer, "its", error);
}

billow_status billow_weather_check(const billow_weather *weather, billow_error *error) {
    if (!weather) {
        return REFUSE(error, "the weather is NULL");
    }
    if (billow_check_values(weather, billow_weather_rows, WEATHER_VALUE_COUNT, error)) {
        return BILLOW_BAD_INPUT;
    }
    if (!within(weather->layer_count, 0, BILLOW_MAX_LAYERS)) {
        return REFUSE(error, "a weather has 0 to %d layers, not %d", BILLOW_MAX_LAYERS, weather->layer_count);
    }
    for (int i = 0; i < weather->layer_count; i++) {
        billow_error cause;
        if (check_layer(&weather->layers[i], &cause)) {
            return REFUSE(error, "layers[%d]: %s", i, cause.message);
        }
    }
    return billow_wind_check(weather->wind, error) ? BILLOW_BAD_INPUT : CHECK_RESERVED(weather, "the weather's", error);
}

billow_status billow_change_check(const billow_change *change, billow_error *error) {
    if (!within(change->at, -FARTHEST_TIME, FARTHEST_TIME)) {
        return REFUSE(error, "a change must start at a time within %g seconds of 0, not at %g", FARTHEST_TIME,
                      change->at);
    }
    if (!within(change->over, 0, FARTHEST_TIME)) {
        return REFUSE(error, "a change must run over 0 to %g seconds, not %g", FARTHEST_TIME, change->over);
    }
    return billow_weather_check(&change->weather, error);
}

static bool lies_below(const billow_layer *a, const billow_layer *b) {
    return a->base != b->base ? a->base < b->base : a->type < b->type;
}

billow_weather billow_lowest_first(const billow_weather *weather) {
    billow_weather sorted = *weather;
    for (int i = 0; i < weather->layer_count; i++) {
        int place = i;
        for (; place > 0 && lies_below(&weather->layers[i], &sorted.layers[place - 1]); place--) {
            sorted.layers[place] = sorted.layers[place - 1];
        }
        sorted.layers[place] = weather->layers[i];
    }
    return sorted;
}
