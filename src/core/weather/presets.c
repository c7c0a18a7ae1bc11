#include "billow/weather.h"

#include "core/support.h"

enum { MAX_PRESET_LAYERS = 3 };

typedef struct preset {
    const char *name;
    float wind_speed, visibility;
    int count; /* of cumulus, in place of the layers */
    struct {
        billow_cloud_type type;
        float cover, base;
    } layers[MAX_PRESET_LAYERS];
} preset;

static const preset presets[] = {
    {"paper", 12, 45000, 128, {{BILLOW_CUMULUS, 0, 1400}}},
    {"clear", 4, 80000, 0, {{0}}},
    {"fair", 6, 60000, 0, {{BILLOW_CUMULUS, 0.15f, 1500}, {BILLOW_CIRRUS, 0.025f, 9500}}},
    {"scattered", 8, 55000, 0, {{BILLOW_CUMULUS, 0.3f, 1400}, {BILLOW_CIRRUS, 0.03f, 9000}}},
    {"broken", 10, 55000, 0, {{BILLOW_STRATOCUMULUS, 0.76f, 1300}, {BILLOW_CIRRUS, 0.012f, 8500}}},
    {"overcast", 8, 30000, 0, {{BILLOW_STRATOCUMULUS, 1, 1100}}},
    {"cirrus", 14, 80000, 0, {{BILLOW_CIRRUS, 0.125f, 9000}}},
    {"mackerel",
     10,
     80000,
     0,
     {{BILLOW_ALTOCUMULUS, 0.39f, 3400}, {BILLOW_ALTOCUMULUS, 0.085f, 6000}, {BILLOW_CIRRUS, 0.011f, 9000}}},
    {"storm", 16, 35000, 0, {{BILLOW_CUMULONIMBUS, 1, 1100}}},
};

const char *billow_preset_name(int index) {
    return index >= 0 && index < COUNT_OF(presets) ? presets[index].name : NULL;
}

static billow_weather weather_of(const preset *chosen) {
    billow_weather weather = billow_weather_defaults();
    weather.wind.speed = chosen->wind_speed;
    weather.visibility = chosen->visibility;
    for (int i = 0; i < MAX_PRESET_LAYERS && chosen->layers[i].base > 0; i++) {
        billow_layer *layer = &weather.layers[weather.layer_count++];
        *layer = billow_layer_defaults(chosen->layers[i].type);
        layer->placement = chosen->count ? BILLOW_BY_COUNT : BILLOW_BY_COVER;
        layer->count = chosen->count;
        layer->cover = chosen->layers[i].cover;
        layer->base = chosen->layers[i].base;
    }
    if (weather.layers[0].type == BILLOW_CUMULONIMBUS) {
        weather.rain = 16;
        weather.lightning = 6;
        weather.showers = 1;
    }
    return weather;
}

billow_status billow_weather_from_preset(const char *name, billow_weather *weather, billow_error *error) {
    if (!name || !weather) {
        return REFUSE(error, "the preset's name or the weather to fill in is NULL");
    }
    for (int i = 0; i < COUNT_OF(presets); i++) {
        if (strcmp(name, presets[i].name) == 0) {
            *weather = weather_of(&presets[i]);
            return BILLOW_OK;
        }
    }
    return REFUSE(error, "there is no preset called \"%.60s\"", name);
}
