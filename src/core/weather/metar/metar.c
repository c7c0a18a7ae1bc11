/* Chooses how to draw an observation. A METAR names no cloud but CB and TCU, so the rest are inferred from amount,
 * height and present weather. */
#include "core/support.h"
#include "core/weather/metar/observation.h"
#include "core/weather/rules.h"

#include <math.h>

/* Bases, in metres. */
enum {
    LOWEST_HEAP = 250,       /* below this is stratus, or lifted fog */
    LOWEST_LUMPY_DECK = 600, /* a closed deck below this shows no shape */
    LOWEST_MIDDLE = 2400,
    HIGHEST_TOWER = 3700, /* over deserts */
    LOWEST_CIRRUS = 5500
};

/* Bases for what a report leaves out, in metres. */
enum {
    FOG_CEILING = 30,
    RAIN_BASE = 500,
    DRY_BASE = 1100,
    UNSEEN_BASE = 4000, /* past the 12,000 feet that a station's ceilometer reaches */
    LAYER_SPACING = 600
};

static billow_cloud_type tower_type(convection growth) {
    return growth == THUNDERCLOUD ? BILLOW_CUMULONIMBUS : BILLOW_CONGESTUS;
}

static billow_cloud_type type_of(const reported_layer *layer, unsigned phenomena) {
    bool steady_precipitation = (phenomena & PRECIPITATION) && !(phenomena & (SHOWERS | THUNDER));
    bool is_ceiling = layer->cover > 0.5f;
    bool is_closed = layer->cover == 1;
    if (layer->growth != NO_CONVECTION) {
        return tower_type(layer->growth);
    }
    if (layer->hides_the_sky || layer->base < LOWEST_HEAP) {
        return BILLOW_STRATUS;
    }
    if (layer->base >= LOWEST_CIRRUS) {
        return BILLOW_CIRRUS;
    }
    if (is_closed && (steady_precipitation || layer->base < LOWEST_LUMPY_DECK)) {
        return BILLOW_STRATUS;
    }
    if (layer->base >= LOWEST_MIDDLE) {
        return BILLOW_ALTOCUMULUS;
    }
    return is_ceiling || steady_precipitation ? BILLOW_STRATOCUMULUS : BILLOW_CUMULUS;
}

static bool is_foggy(const observation *seen) {
    const float fog_visibility = 1000;
    return (seen->phenomena & FOG) ||
           (seen->visibility > 0 && seen->visibility < fog_visibility && !(seen->phenomena & OBSCURATION));
}

/* Reports list their layers upward, so a missing base lies between its neighbours. Towers may stand anywhere. */
static float likely_base(const observation *seen, int index) {
    const reported_layer *layer = &seen->layers[index];
    if (layer->growth != NO_CONVECTION) {
        return billow_layer_defaults(tower_type(layer->growth)).base;
    }
    const float usual = layer->hides_the_sky || is_foggy(seen) ? FOG_CEILING
                        : seen->phenomena & PRECIPITATION      ? RAIN_BASE
                                                               : DRY_BASE;
    const float below = index > 0 ? layer[-1].base : 0;
    float base = index > 0 ? fmaxf(usual, below + LAYER_SPACING) : usual;
    for (int i = index + 1; i < seen->layer_count; i++) {
        base = seen->layers[i].base > below ? fminf(base, (below + seen->layers[i].base) / 2) : base;
    }
    return base;
}

static void complete_layers(observation *seen) {
    for (int i = 0; i < seen->layer_count; i++) {
        reported_layer *layer = &seen->layers[i];
        layer->assumed = layer->cover == MISSING || layer->base == MISSING;
        if (layer->cover == MISSING) {
            layer->cover = seen->phenomena & FALLING_HERE ? BROKEN_COVER : SCATTERED_COVER;
        }
        if (layer->base == MISSING) {
            layer->base = likely_base(seen, i);
        }
    }
}

static void assume_layer(observation *seen, reported_layer layer) {
    layer.assumed = true;
    if (seen->layer_count < BILLOW_MAX_LAYERS) {
        seen->layers[seen->layer_count++] = layer;
    } else if (layer.growth > seen->layers[0].growth) {
        seen->layers[0].growth = layer.growth;
    }
}

/* They fill most of the sky when they rain on the station. */
static void assume_towers(observation *seen, convection growth) {
    const billow_layer usual = billow_layer_defaults(tower_type(growth));
    const float cover = seen->phenomena & FALLING_HERE ? BROKEN_COVER : usual.cover;
    assume_layer(seen, (reported_layer){.cover = cover, .base = usual.base, .growth = growth});
}

static bool has_cloud_that_can_rain(const observation *seen) {
    bool found = false;
    for (int i = 0; i < seen->layer_count; i++) {
        found = found || seen->layers[i].base < LOWEST_CIRRUS;
    }
    return found;
}

/* The layer most likely to hold towers that the report does not place: an open one, clear of the ground. */
static reported_layer *likeliest_towers(observation *seen) {
    const float doubt_of_a_low_base = 0.5f;
    reported_layer *likeliest = NULL;
    float min_doubt = INFINITY;
    for (reported_layer *layer = seen->layers; layer < seen->layers + seen->layer_count; layer++) {
        float doubt = layer->cover + (layer->base < LOWEST_HEAP ? doubt_of_a_low_base : 0);
        if (layer->growth == NO_CONVECTION && !layer->hides_the_sky && layer->base <= HIGHEST_TOWER &&
            doubt < min_doubt) {
            likeliest = layer;
            min_doubt = doubt;
        }
    }
    return likeliest;
}

static convection strongest_growth(const observation *seen) {
    convection strongest = NO_CONVECTION;
    for (int i = 0; i < seen->layer_count; i++) {
        strongest = seen->layers[i].growth > strongest ? seen->layers[i].growth : strongest;
    }
    return strongest;
}

/* Automatic stations detect towers by radar and lightning, and cannot say which layer they belong to. */
static void place_reported_towers(observation *seen) {
    if (seen->unplaced <= strongest_growth(seen)) {
        return;
    }
    reported_layer *layer = likeliest_towers(seen);
    if (layer) {
        layer->growth = seen->unplaced;
    } else {
        assume_towers(seen, seen->unplaced);
    }
}

/* Thunder needs a thundercloud, and showers fall from towers, whether or not the report names them. */
static void place_implied_towers(observation *seen) {
    convection implied = seen->phenomena & THUNDER   ? THUNDERCLOUD
                         : seen->phenomena & SHOWERS ? TOWERING_CUMULUS
                                                     : NO_CONVECTION;
    reported_layer *layer = likeliest_towers(seen);
    if (implied <= strongest_growth(seen)) {
        return;
    }
    if (layer && (implied == THUNDERCLOUD || type_of(layer, seen->phenomena) == BILLOW_CUMULUS)) {
        layer->growth = implied;
    } else if (implied == THUNDERCLOUD || !has_cloud_that_can_rain(seen)) {
        assume_towers(seen, implied);
    }
}

/* Where nothing is said of the sky, fog hides it. */
static void assume_fog(observation *seen) {
    if (is_foggy(seen) && !seen->layer_count && !seen->denies_low_cloud) {
        assume_layer(seen, (reported_layer){.cover = 1, .base = FOG_CEILING, .hides_the_sky = true});
    }
}

/* Rain and snow fall from cloud. If the station looked and saw none low down, it is higher. */
static void assume_rain_cloud(observation *seen) {
    if ((seen->phenomena & PRECIPITATION) && !has_cloud_that_can_rain(seen)) {
        const bool looked = seen->denies_low_cloud || seen->layer_count;
        assume_layer(seen,
                     (reported_layer){.cover = looked ? BROKEN_COVER : 1, .base = looked ? UNSEEN_BASE : RAIN_BASE});
    }
}

static float visibility_of(const observation *seen) {
    const float usual_in_fog = 500;
    const float usual_when_obscured = 4000;
    float clear_day = billow_weather_defaults().visibility;
    if (seen->visibility > 0) {
        return isinf(seen->visibility) ? clear_day : seen->visibility;
    }
    return seen->phenomena & FOG ? usual_in_fog : seen->phenomena & OBSCURATION ? usual_when_obscured : clear_day;
}

/* A report names what is in the air, but not how much of each. Fog outweighs all the rest. */
static void name_obscurants(const observation *seen, billow_weather *weather) {
    const struct {
        unsigned bit;
        float *share;
    } kinds[] = {{DUSTY, &weather->dust},
                 {SANDY, &weather->sand},
                 {SMOKY, &weather->smoke},
                 {HAZY, &weather->haze},
                 {MISTY, &weather->mist}};
    int named = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        named += (seen->phenomena & kinds[i].bit) != 0;
    }
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (seen->phenomena & kinds[i].bit) {
            *kinds[i].share = (seen->phenomena & FOG ? 0.1f : 1) / (float)named;
        }
    }
}

static billow_weather weather_of(const observation *seen) {
    billow_weather weather = billow_weather_defaults();
    weather.wind = seen->wind;
    weather.visibility = visibility_of(seen);
    name_obscurants(seen, &weather);
    billow_metar_set_rates(&seen->fall, &weather);
    weather.cumulative_cover = seen->counts_layers_below;
    weather.layer_count = seen->layer_count;
    for (int i = 0; i < seen->layer_count; i++) {
        weather.layers[i] = billow_layer_defaults(type_of(&seen->layers[i], seen->phenomena));
        weather.layers[i].cover = seen->layers[i].cover;
        weather.layers[i].base = seen->layers[i].base;
        weather.layers[i].assumed = seen->layers[i].assumed;
    }
    return weather;
}

billow_status billow_weather_from_metar(const char *report, billow_weather *weather, billow_error *error) {
    if (!report || !weather) {
        return REFUSE(error, "the METAR, or the weather to fill in, is NULL");
    }
    if (strlen(report) > BILLOW_MAX_METAR_BYTES) {
        return REFUSE(error, "a METAR has at most %d bytes", BILLOW_MAX_METAR_BYTES);
    }
    observation seen;
    if (billow_observation_read(report, &seen, error)) {
        return BILLOW_BAD_INPUT;
    }
    complete_layers(&seen);
    assume_fog(&seen);
    place_reported_towers(&seen);
    place_implied_towers(&seen);
    assume_rain_cloud(&seen);
    billow_weather drawn = weather_of(&seen);
    billow_error cause;
    if (billow_weather_check(&drawn, &cause)) {
        return REFUSE(error, "the METAR is out of range: %s", cause.message);
    }
    *weather = billow_lowest_first(&drawn);
    return BILLOW_OK;
}
