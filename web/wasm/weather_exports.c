/* Weather for web/src/weather.ts, which writes and reads the same runs of numbers. */
#include "exchange.h"

#include "core/support.h"
#include "core/weather/rules.h"

#include <stdlib.h>

/* A run has its fixed numbers, and then the rows of core/weather/values.h. */
enum {
    FIXED_HEAD = 4,
    FIXED_LAYER = 7,
    HEAD_NUMBERS = FIXED_HEAD + WEATHER_VALUE_COUNT,
    LAYER_NUMBERS = FIXED_LAYER + LAYER_VALUE_COUNT
};
_Static_assert(HEAD_NUMBERS + BILLOW_MAX_LAYERS * LAYER_NUMBERS <= ANSWER_NUMBERS, "a weather fits in an answer");

static billow_wind take_wind(const double *numbers) {
    return (billow_wind){(float)numbers[0], (float)numbers[1]};
}

static billow_layer take_layer(const double *numbers) {
    billow_layer layer = billow_layer_defaults((billow_cloud_type)numbers[0]);
    layer.placement = (billow_placement)numbers[1];
    if (layer.placement == BILLOW_BY_COUNT) {
        layer.count = (int)numbers[2];
    } else {
        layer.cover = (float)numbers[2];
    }
    layer.has_own_wind = numbers[3] != 0;
    layer.wind = take_wind(numbers + 4);
    layer.assumed = numbers[6] != 0;
    for (int i = 0; i < LAYER_VALUE_COUNT; i++) {
        set_value(&layer, &billow_layer_rows[i], (float)numbers[FIXED_LAYER + i]);
    }
    return layer;
}

static void give_layer(double *numbers, const billow_layer *layer) {
    const double amount = layer->placement == BILLOW_BY_COUNT ? (double)layer->count : layer->cover;
    const double given[FIXED_LAYER] = {layer->type,      layer->placement,  amount,        layer->has_own_wind,
                                       layer->wind.from, layer->wind.speed, layer->assumed};
    memcpy(numbers, given, sizeof given);
    for (int i = 0; i < LAYER_VALUE_COUNT; i++) {
        numbers[FIXED_LAYER + i] = get_value(layer, &billow_layer_rows[i]);
    }
}

/* Returns the numbers that follow it. */
static const double *take_weather(const double *numbers, billow_weather *weather) {
    *weather = billow_weather_defaults();
    weather->wind = take_wind(numbers);
    weather->cumulative_cover = numbers[2] != 0;
    weather->layer_count = (int)numbers[3];
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        set_value(weather, &billow_weather_rows[i], (float)numbers[FIXED_HEAD + i]);
    }
    for (int i = 0; i < weather->layer_count && i < BILLOW_MAX_LAYERS; i++) {
        weather->layers[i] = take_layer(numbers + HEAD_NUMBERS + i * LAYER_NUMBERS);
    }
    return numbers + HEAD_NUMBERS + weather->layer_count * LAYER_NUMBERS;
}

static billow_status give_weather(double *numbers, billow_weather weather) {
    const double head[FIXED_HEAD] = {weather.wind.from, weather.wind.speed, weather.cumulative_cover,
                                     weather.layer_count};
    memcpy(numbers, head, sizeof head);
    for (int i = 0; i < WEATHER_VALUE_COUNT; i++) {
        numbers[FIXED_HEAD + i] = get_value(&weather, &billow_weather_rows[i]);
    }
    for (int i = 0; i < weather.layer_count; i++) {
        give_layer(numbers + HEAD_NUMBERS + i * LAYER_NUMBERS, &weather.layers[i]);
    }
    return BILLOW_OK;
}

/* The names of the weather's values and of a layer's: two texts, with a space after each name. */
QUERY(valueNames) {
#define VALUE_NAME(name, ...) #name " "
    numbers[0] = as_number(WEATHER_VALUES(VALUE_NAME));
    numbers[1] = as_number(LAYER_VALUES(VALUE_NAME));
    return BILLOW_OK;
}

QUERY(layerDefaults) {
    const billow_layer layer = billow_layer_defaults((billow_cloud_type)numbers[0]);
    give_layer(numbers, &layer);
    return BILLOW_OK;
}

QUERY(weatherFromPreset) {
    billow_weather weather;
    billow_status status = billow_weather_from_preset(as_pointer(numbers[0]), &weather, &web_error);
    return status ? status : give_weather(numbers, weather);
}

QUERY(weatherFromMetar) {
    billow_weather weather;
    billow_status status = billow_weather_from_metar(as_pointer(numbers[0]), &weather, &web_error);
    return status ? status : give_weather(numbers, weather);
}

QUERY(weather) {
    return give_weather(numbers, billow_sky_weather(web_sky));
}

/* The same weather, lowest layer first, and with each cover for its layer alone. */
QUERY(separateLayers) {
    billow_weather given;
    take_weather(numbers, &given);
    if (billow_weather_check(&given, &web_error)) {
        return BILLOW_BAD_INPUT;
    }
    given = billow_lowest_first(&given);
    billow_weather separate = given;
    separate.cumulative_cover = false;
    for (int i = 0; i < given.layer_count; i++) {
        if (given.layers[i].placement == BILLOW_BY_COVER) {
            separate.layers[i].cover = (float)billow_layer_amount(&given, i);
        }
    }
    return give_weather(numbers, separate);
}

COMMAND(changeWeather) {
    billow_weather weather;
    take_weather(numbers + 1, &weather);
    return billow_sky_change_weather(web_sky, &weather, numbers[0], &web_error);
}

/* The number of changes, the starting weather, then each change's time, length and weather. */
COMMAND(setTimeline) {
    const int count = (int)numbers[0];
    billow_change *changes = calloc((size_t)count + 1, sizeof *changes);
    if (!changes) {
        return FAIL(&web_error, BILLOW_OUT_OF_MEMORY, "out of memory for %d changes", count);
    }
    billow_weather start;
    const double *next = take_weather(numbers + 1, &start);
    for (int i = 0; i < count; i++) {
        changes[i].at = next[0];
        changes[i].over = next[1];
        next = take_weather(next + 2, &changes[i].weather);
    }
    billow_status status = billow_sky_set_timeline(web_sky, &start, changes, count, &web_error);
    free(changes);
    return status;
}
