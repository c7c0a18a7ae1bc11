/* What the node is set to, and how Godot's inspector and scripts see it. Those of the weather, its layers and the look
 * come from the library's own tables. */
#ifndef BILLOW_GODOT_PROPERTIES_H
#define BILLOW_GODOT_PROPERTIES_H

#include "engine.h"

#include <billow/pass.h>
#include <billow/sky.h>

enum { MAX_PROPERTIES = 400, MAX_NAME_BYTES = 64, MAX_PATH_BYTES = 1024 };

/* Godot's own numbers for them. */
enum { HINT_NONE = 0, HINT_RANGE = 1, HINT_ENUM = 2, HINT_FILE = 13, HINT_PLACEHOLDER = 20, HINT_NO_ALPHA = 21 };
enum { HINT_ELEMENT_TYPE = 23, HINT_NODE_TYPES = 26 };
enum { USAGE_STORAGE = 2, USAGE_EDITOR = 4, USAGE_DEFAULT = 6, USAGE_GROUP = 64, USAGE_SUBGROUP = 256 };

/* As a preset or a style: the values are the node's own. */
#define CUSTOM "custom"

typedef struct settings {
    char preset[MAX_NAME_BYTES], style[MAX_NAME_BYTES];
    char metar[BILLOW_MAX_METAR_BYTES + 1], date[MAX_NAME_BYTES], clouds_file[MAX_PATH_BYTES];
    billow_weather weather;
    billow_look look;
    billow_bearing sun;
    billow_calendar calendar;
    billow_world world;
    double time, speed, change_seconds;
    int seed, quality, environment_pixels, shadow_pixels;
    float shadow_width, disc_limit, budget;
    bool drives_light, drives_fog;
    variant light_path, extra_cameras, shadow_materials;
} settings;

/* What has to be done again after a property has changed. */
typedef enum setting_group {
    GROUP_NONE,
    GROUP_PRESET,
    GROUP_METAR,
    GROUP_WEATHER,
    GROUP_LOOK,
    GROUP_SUN,
    GROUP_SEED,
    GROUP_TIME,
    GROUP_SKY,    /* it is made anew */
    GROUP_DEVICE, /* so is that */
    GROUP_SCENE   /* the light and the environment are taken over anew */
} setting_group;

typedef enum property_kind {
    KIND_HEADING,
    KIND_SWITCH,
    KIND_INT,
    KIND_FLOAT,
    KIND_DOUBLE,
    KIND_COLOUR,
    KIND_BEARING,
    KIND_TEXT,
    KIND_NODE_PATH,
    KIND_ARRAY
} property_kind;

typedef struct property {
    char name[MAX_NAME_BYTES], hint_text[256];
    size_t offset, size;
    property_kind kind;
    setting_group group;
    int hint;
    int layer;               /* from 1, or 0 if it is not a layer's */
    double minimum, maximum; /* if they differ, the node checks them: the library never sees the value */
} property;

void describe_properties(void);
const property *property_at(int index); /* NULL past the last */
const property *find_property(const char *name);
godot_type property_type(const property *row);
unsigned property_usage(const settings *now, const property *row); /* 0 if it is not to be listed */

void start_settings(settings *all);
void free_settings(settings *all);
value read_property(const settings *all, const property *row);

/* Also keeps the preset, the report and the weather in step, and the style and the look. On failure, `all` is of no
 * further use. */
bool write_property(settings *all, const property *row, value given, billow_error *error);

#endif
