/* What the sky is asked to show: layers of cloud, wind, visibility, precipitation and lightning. */
#ifndef BILLOW_WEATHER_H
#define BILLOW_WEATHER_H

#include "billow/base.h"

#define BILLOW_MAX_LAYERS 8
#define BILLOW_MAX_COUNT 4096 /* clouds in one counted layer */
#define BILLOW_MAX_CHANGES 10000
#define BILLOW_MAX_METAR_BYTES 4096

typedef enum billow_cloud_type {
    BILLOW_CUMULUS = 0,
    BILLOW_CONGESTUS = 1,
    BILLOW_CUMULONIMBUS = 2,
    BILLOW_STRATOCUMULUS = 3,
    BILLOW_STRATUS = 4,
    BILLOW_ALTOCUMULUS = 5,
    BILLOW_CIRRUS = 6
} billow_cloud_type;

typedef enum billow_placement {
    BILLOW_BY_COVER = 0, /* anchored in the world, with perspective, parallax and shadows */
    BILLOW_BY_COUNT = 1  /* so many billboards, which travel with the viewer and fade by transparency */
} billow_placement;

typedef enum billow_precipitation_kind {
    BILLOW_DRIZZLE = 0,
    BILLOW_RAIN = 1,
    BILLOW_SNOW = 2,
    BILLOW_SLEET = 3, /* ice pellets, or rain and snow together */
    BILLOW_HAIL = 4
} billow_precipitation_kind;

#define BILLOW_PRECIPITATION_KINDS 5

typedef struct billow_wind {
    float from;  /* azimuth that it comes from */
    float speed; /* metres a second, 0 to 200 */
} billow_wind;

typedef struct billow_layer {
    billow_cloud_type type;
    billow_placement placement;
    float cover;       /* by cover: mean opacity of the sky above 10 degrees, 0 to 1 */
    int count;         /* by count: 0 to BILLOW_MAX_COUNT */
    float base;        /* metres above the ground, 0 to 30,000 */
    bool has_own_wind; /* otherwise the weather's wind carries it */
    billow_wind wind;
    bool assumed; /* a report only implied its amount or its base; it is drawn like any other */
    /* Metres above the ground, 0 to 50,000, for a sky that is reachable. One that is not above the base, such as the
     * default of 0, gives the type's usual depth. */
    float top;
    uint32_t reserved[6];
} billow_layer;

typedef struct billow_weather {
    billow_wind wind;
    float visibility;      /* metres, 1 to 1,000,000 */
    bool cumulative_cover; /* each layer's cover includes the layers below it, as in the US and Canada */
    int layer_count;
    billow_layer layers[BILLOW_MAX_LAYERS]; /* in any order */
    /* Millimetres of water an hour, 0 to 200. They need cloud to fall from, and may lower the visibility. */
    float drizzle, rain, snow, sleet, hail;
    float showers;   /* 0 to 1: the share of those that falls only in showers. Under scattered clouds all of it does */
    float lightning; /* strikes a minute within sight, 0 to 24. They need a thundercloud or a deck */
    /* 0 to 1: the share of what limits the visibility that is of each kind. Shares that pass 1 are scaled down, and
     * what they leave is the day's own haze, or under 9 km a ground fog. */
    float dust, sand, smoke, haze, mist;
    uint32_t reserved[4];
} billow_weather;

/* One entry of a timeline: from time `at`, the sky takes `over` seconds to reach `weather`. */
typedef struct billow_change {
    double at, over;
    billow_weather weather;
} billow_change;

/* No clouds, a westerly breeze, and a clear day's visibility. */
BILLOW_API billow_weather billow_weather_defaults(void);

/* A layer by cover, at the base and cover that are usual for the type. */
BILLOW_API billow_layer billow_layer_defaults(billow_cloud_type type);

BILLOW_API billow_status billow_weather_check(const billow_weather *weather, billow_error *error);

/* Lower-case names, for menus and files. Each gives NULL past the last, so a loop from 0 lists them all. */
BILLOW_API const char *billow_cloud_type_name(int type);
BILLOW_API const char *billow_preset_name(int index);
BILLOW_API const char *billow_precipitation_name(int kind);

/* Describes one of the floats of a weather or a layer that move smoothly by themselves, such as `visibility` and
 * `base`. An editor or a binding that lists these gains those of later releases. */
typedef struct billow_value_info {
    const char *name; /* of the field, and of its key in a scene file */
    const char *unit; /* empty if it has none */
    const char *description;
    size_t offset; /* of the float in its struct */
    float minimum, maximum;
    float initial;    /* what a weather's defaults have, or a layer of cumulus */
    bool logarithmic; /* it moves by ratios, and so should its slider */
} billow_value_info;

/* Both give NULL past the last. */
BILLOW_API const billow_value_info *billow_weather_value_info(int index);
BILLOW_API const billow_value_info *billow_layer_value_info(int index);

BILLOW_API billow_status billow_weather_from_preset(const char *name, billow_weather *weather, billow_error *error);

/* Reads the observation of a METAR or SPECI; trends and remarks are left aside. Cloud that it only implies becomes an
 * `assumed` layer. A group that cannot be read is refused by name. */
BILLOW_API billow_status billow_weather_from_metar(const char *report, billow_weather *weather, billow_error *error);

#endif
