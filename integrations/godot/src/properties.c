#include "properties.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define PLACE(member) offsetof(settings, member), sizeof(settings){0}.member
#define LAYER_PLACE(member) offsetof(billow_layer, member), sizeof(billow_layer){0}.member

static property rows[MAX_PROPERTIES];
static int row_count;

static property *add(const char *name, property_kind kind, size_t offset, size_t size, setting_group group, int hint,
                     const char *hint_text) {
    assert(row_count < MAX_PROPERTIES);
    property *row = &rows[row_count++];
    *row = (property){.kind = kind, .offset = offset, .size = size, .group = group, .hint = hint};
    snprintf(row->name, sizeof row->name, "%s", name);
    snprintf(row->hint_text, sizeof row->hint_text, "%s", hint_text);
    return row;
}

static property *add_heading(const char *name) {
    return add(name, KIND_HEADING, 0, 0, GROUP_NONE, HINT_NONE, "");
}

static property *add_number(const char *name, property_kind kind, size_t offset, size_t size, setting_group group,
                            double minimum, double maximum, const char *unit) {
    property *row = add(name, kind, offset, size, group, HINT_RANGE, "");
    const double step = kind == KIND_INT ? 1 : maximum - minimum > 1000 && minimum == floor(minimum) ? 0.1 : 0.001;
    snprintf(row->hint_text, sizeof row->hint_text, "%.10g,%.10g,%g%s%s", minimum, maximum, step,
             *unit ? ",suffix:" : "", unit);
    return row;
}

static void append_hint(property *row, const char *choice) {
    const size_t length = strlen(row->hint_text);
    snprintf(row->hint_text + length, sizeof row->hint_text - length, "%s%s", length ? "," : "", choice);
}

static property *with_choices(property *row, const char *(*name_at)(int)) {
    for (int i = 0; name_at(i); i++) {
        append_hint(row, name_at(i));
    }
    return row;
}

static property *checked(property *row, double minimum, double maximum) {
    row->minimum = minimum;
    row->maximum = maximum;
    return row;
}

static void add_own_number(const char *name, property_kind kind, size_t offset, size_t size, setting_group group,
                           double minimum, double maximum, const char *unit) {
    checked(add_number(name, kind, offset, size, group, minimum, maximum, unit), minimum, maximum);
}

static void add_values(const billow_value_info *(*info_at)(int), size_t offset) {
    const billow_value_info *info = NULL;
    for (int i = 0; (info = info_at(i)); i++) {
        property *row = add_number(info->name, KIND_FLOAT, offset + info->offset, sizeof(float), GROUP_WEATHER,
                                   info->minimum, info->maximum, info->unit);
        if (info->logarithmic) {
            append_hint(row, "exp");
        }
    }
}

static void add_layer(int index) {
    char prefix[16];
    snprintf(prefix, sizeof prefix, "Layer %d", index + 1);
    property *heading = add_heading(prefix);
    snprintf(prefix, sizeof prefix, "layer_%d_", index + 1);
    append_hint(heading, prefix);
    heading->layer = index + 1;
    with_choices(add("type", KIND_INT, LAYER_PLACE(type), GROUP_WEATHER, HINT_ENUM, ""), billow_cloud_type_name);
    add("placement", KIND_INT, LAYER_PLACE(placement), GROUP_WEATHER, HINT_ENUM, "by cover,by count");
    add_number("cover", KIND_FLOAT, LAYER_PLACE(cover), GROUP_WEATHER, 0, 1, "");
    add_number("count", KIND_INT, LAYER_PLACE(count), GROUP_WEATHER, 0, BILLOW_MAX_COUNT, "");
    add_values(billow_layer_value_info, 0);
    add("has_own_wind", KIND_SWITCH, LAYER_PLACE(has_own_wind), GROUP_WEATHER, HINT_NONE, "");
    add_number("wind_from", KIND_FLOAT, LAYER_PLACE(wind.from), GROUP_WEATHER, 0, 360, "°");
    add_number("wind_speed", KIND_FLOAT, LAYER_PLACE(wind.speed), GROUP_WEATHER, 0, 200, "m/s");
    for (property *row = heading + 1; row < rows + row_count; row++) {
        const property bare = *row;
        snprintf(row->name, sizeof row->name, "%s%.40s", prefix, bare.name);
        row->offset += offsetof(settings, weather.layers) + (size_t)index * sizeof(billow_layer);
        row->layer = index + 1;
    }
}

static void add_weather(void) {
    add_heading("Weather");
    add("metar", KIND_TEXT, PLACE(metar), GROUP_METAR, HINT_PLACEHOLDER, "EGLL 121250Z 24012KT 9999 SCT030");
    add_number("wind_from", KIND_FLOAT, PLACE(weather.wind.from), GROUP_WEATHER, 0, 360, "°");
    add_number("wind_speed", KIND_FLOAT, PLACE(weather.wind.speed), GROUP_WEATHER, 0, 200, "m/s");
    add_values(billow_weather_value_info, offsetof(settings, weather));
    add("cumulative_cover", KIND_SWITCH, PLACE(weather.cumulative_cover), GROUP_WEATHER, HINT_NONE, "");
    add_own_number("layer_count", KIND_INT, PLACE(weather.layer_count), GROUP_WEATHER, 0, BILLOW_MAX_LAYERS, "");
    for (int i = 0; i < BILLOW_MAX_LAYERS; i++) {
        add_layer(i);
    }
}

static void add_look(void) {
    const billow_look_control *control = NULL;
    for (int i = 0; (control = billow_look_control_at(i)); i++) {
        const size_t offset = offsetof(settings, look) + control->offset;
        if (i == 0 || strcmp(control->group, billow_look_control_at(i - 1)->group) != 0) {
            char heading[MAX_NAME_BYTES];
            snprintf(heading, sizeof heading, "Look: %s", control->group);
            add_heading(heading);
        }
        if (control->kind == BILLOW_LOOK_NUMBER) {
            property *row = add_number(control->name, KIND_FLOAT, offset, sizeof(float), GROUP_LOOK,
                                       control->zero_is_off ? 0 : control->minimum, control->maximum, control->unit);
            if (control->logarithmic) {
                append_hint(row, "exp");
            }
        } else if (control->kind == BILLOW_LOOK_COLOR) {
            add(control->name, KIND_COLOUR, offset, sizeof(float[3]), GROUP_LOOK, HINT_NO_ALPHA, "");
        } else if (control->kind == BILLOW_LOOK_BEARING) {
            add(control->name, KIND_BEARING, offset, sizeof(float[2]), GROUP_LOOK, HINT_NONE, "suffix:°");
        } else {
            add(control->name, KIND_SWITCH, offset, sizeof(bool), GROUP_LOOK, HINT_NONE, "");
        }
    }
}

void describe_properties(void) {
    row_count = 0;
    with_choices(add("preset", KIND_TEXT, PLACE(preset), GROUP_PRESET, HINT_ENUM, CUSTOM), billow_preset_name);
    with_choices(add("style", KIND_TEXT, PLACE(style), GROUP_LOOK, HINT_ENUM, CUSTOM), billow_style_name);
    add("seed", KIND_INT, PLACE(seed), GROUP_SEED, HINT_NONE, "");
    add_number("sun_azimuth", KIND_DOUBLE, PLACE(sun.azimuth), GROUP_SUN, 0, 360, "°");
    add_number("sun_elevation", KIND_DOUBLE, PLACE(sun.elevation), GROUP_SUN, -90, 90, "°");
    add_heading("Time");
    add("time", KIND_DOUBLE, PLACE(time), GROUP_TIME, HINT_NONE, "");
    checked(add("speed", KIND_DOUBLE, PLACE(speed), GROUP_NONE, HINT_RANGE, "0,100,0.01,or_greater,or_less"), -1e6,
            1e6);
    add_own_number("change_seconds", KIND_DOUBLE, PLACE(change_seconds), GROUP_NONE, 0, 86400, "s");
    add("date", KIND_TEXT, PLACE(date), GROUP_SUN, HINT_PLACEHOLDER, "2025-06-21T18:30+02:00");
    add("date_rate", KIND_DOUBLE, PLACE(calendar.rate), GROUP_SUN, HINT_NONE, "");
    add_number("latitude", KIND_DOUBLE, PLACE(calendar.latitude), GROUP_SUN, -90, 90, "°");
    add_number("longitude", KIND_DOUBLE, PLACE(calendar.longitude), GROUP_SUN, -180, 180, "°");
    add_weather();
    add_look();
    add_heading("Scene");
    add("drives_light", KIND_SWITCH, PLACE(drives_light), GROUP_SCENE, HINT_NONE, "");
    add("light_path", KIND_NODE_PATH, PLACE(light_path), GROUP_SCENE, HINT_NODE_TYPES, "DirectionalLight3D");
    add("drives_fog", KIND_SWITCH, PLACE(drives_fog), GROUP_SCENE, HINT_NONE, "");
    add("shadow_materials", KIND_ARRAY, PLACE(shadow_materials), GROUP_NONE, HINT_ELEMENT_TYPE, "24/17:ShaderMaterial");
    add("extra_cameras", KIND_ARRAY, PLACE(extra_cameras), GROUP_NONE, HINT_ELEMENT_TYPE, "22/26:Camera3D");
    add("metres_per_unit", KIND_DOUBLE, PLACE(world.metres_per_unit), GROUP_SKY, HINT_NONE, "");
    add("ground_height", KIND_DOUBLE, PLACE(world.ground_height), GROUP_SKY, HINT_NONE, "");
    add_heading("Rendering");
    checked(add("quality", KIND_INT, PLACE(quality), GROUP_DEVICE, HINT_ENUM, "low,medium,high"), 0,
            BILLOW_QUALITY_HIGH);
    add_own_number("budget", KIND_FLOAT, PLACE(budget), GROUP_NONE, 0, 1000, "");
    add("clouds_file", KIND_TEXT, PLACE(clouds_file), GROUP_SKY, HINT_FILE, "*.billow");
    add_own_number("environment_pixels", KIND_INT, PLACE(environment_pixels), GROUP_DEVICE, 16, 2048, "");
    add_own_number("shadow_pixels", KIND_INT, PLACE(shadow_pixels), GROUP_DEVICE, 16, 4096, "");
    add_own_number("shadow_width", KIND_FLOAT, PLACE(shadow_width), GROUP_TIME, 1, 1e6, "m");
    add_own_number("disc_limit", KIND_FLOAT, PLACE(disc_limit), GROUP_NONE, 0, BILLOW_HALF_FLOAT_LIMIT, "");
}

const property *property_at(int index) {
    return index < row_count ? &rows[index] : NULL;
}

const property *find_property(const char *name) {
    for (const property *row = rows; row < rows + row_count; row++) {
        if (row->kind != KIND_HEADING && strcmp(row->name, name) == 0) {
            return row;
        }
    }
    return NULL;
}

godot_type property_type(const property *row) {
    static const godot_type types[] = {
        [KIND_HEADING] = GODOT_NIL,     [KIND_SWITCH] = GODOT_BOOL,  [KIND_INT] = GODOT_INT,
        [KIND_FLOAT] = GODOT_FLOAT,     [KIND_DOUBLE] = GODOT_FLOAT, [KIND_COLOUR] = GODOT_COLOR,
        [KIND_BEARING] = GODOT_VECTOR2, [KIND_TEXT] = GODOT_STRING,  [KIND_NODE_PATH] = GODOT_NODE_PATH,
        [KIND_ARRAY] = GODOT_ARRAY};
    return types[row->kind];
}

static bool is_style(const property *row) {
    return row->offset == offsetof(settings, style);
}

/* Godot saves only what differs from a new node, and loads it over a new node. So a weather is saved either as its
 * preset or as its values, never as one on top of the other. */
unsigned property_usage(const settings *now, const property *row) {
    if (row->layer > now->weather.layer_count) {
        return 0;
    }
    if (row->kind == KIND_HEADING) {
        return row->layer ? USAGE_SUBGROUP : USAGE_GROUP;
    }
    const bool is_implied = row->group == GROUP_WEATHER && strcmp(now->preset, CUSTOM) != 0;
    const bool is_passing = row->group == GROUP_METAR || row->offset == offsetof(settings, time) || is_style(row);
    return is_implied || is_passing ? USAGE_EDITOR : USAGE_DEFAULT;
}

static void reset_spare_layers(billow_weather *weather) {
    for (int i = weather->layer_count; i < BILLOW_MAX_LAYERS; i++) {
        weather->layers[i] = billow_layer_defaults(BILLOW_CUMULUS);
    }
}

/* To within what a colour loses on its way through a saved scene. */
static bool looks_alike(const billow_look *a, const billow_look *b) {
    bool are_alike = true;
    const billow_look_control *control = NULL;
    for (int i = 0; (control = billow_look_control_at(i)); i++) {
        const void *first = (const char *)a + control->offset;
        const void *second = (const char *)b + control->offset;
        const int floats = control->kind == BILLOW_LOOK_COLOR ? 3 : control->kind == BILLOW_LOOK_BEARING ? 2 : 1;
        for (int k = 0; k < floats; k++) {
            are_alike &= control->kind == BILLOW_LOOK_SWITCH
                             ? *(const bool *)first == *(const bool *)second
                             : fabsf(((const float *)first)[k] - ((const float *)second)[k]) < 1e-4f;
        }
    }
    return are_alike;
}

/* A look is always saved as its values, and the style is whichever has those. */
static void name_style(settings *all) {
    const char *name = CUSTOM;
    for (int i = 0; billow_style_name(i); i++) {
        billow_look styled = all->look;
        billow_look_apply_style(&styled, billow_style_name(i), NULL);
        name = looks_alike(&styled, &all->look) ? billow_style_name(i) : name;
    }
    snprintf(all->style, sizeof all->style, "%s", name);
}

void start_settings(settings *all) {
    *all = (settings){.preset = "scattered",
                      .look = billow_look_defaults(),
                      .sun = {.azimuth = 235, .elevation = 46},
                      .calendar = billow_calendar_defaults(),
                      .world = billow_sky_defaults().world,
                      .speed = 1,
                      .change_seconds = 10,
                      .seed = (int)billow_sky_defaults().seed,
                      .quality = BILLOW_QUALITY_MEDIUM,
                      .environment_pixels = 128,
                      .shadow_pixels = 512,
                      .shadow_width = 16000,
                      .disc_limit = 100, /* far past white, yet low enough for Godot's glow */
                      .drives_light = true,
                      .drives_fog = true};
    billow_weather_from_preset(all->preset, &all->weather, NULL);
    reset_spare_layers(&all->weather);
    name_style(all);
    const int mark = godot_mark();
    godot_keep(&all->light_path, CONSTRUCT(GODOT_NODE_PATH, NULL));
    godot_keep(&all->extra_cameras, ARRAY(NULL));
    godot_keep(&all->shadow_materials, ARRAY(NULL));
    godot_release(mark);
}

void free_settings(settings *all) {
    godot_keep(&all->light_path, NULL);
    godot_keep(&all->extra_cameras, NULL);
    godot_keep(&all->shadow_materials, NULL);
}

value read_property(const settings *all, const property *row) {
    const void *place = (const char *)all + row->offset;
    switch (row->kind) {
    case KIND_SWITCH:
        return godot_bool(*(const bool *)place);
    case KIND_INT:
        return godot_int(*(const int *)place);
    case KIND_FLOAT:
        return godot_float(*(const float *)place);
    case KIND_DOUBLE:
        return godot_float(*(const double *)place);
    case KIND_COLOUR:
        return godot_linear_colour(place);
    case KIND_BEARING:
        return godot_numbers(GODOT_VECTOR2, place, 2);
    case KIND_TEXT:
        return godot_string(place);
    default:
        return place;
    }
}

#define REFUSE(error, ...) (snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), false)

static bool write_value(void *place, const property *row, value given, billow_error *error) {
    const double number = godot_as_float(given);
    if (row->minimum < row->maximum && !(number >= row->minimum && number <= row->maximum)) {
        return REFUSE(error, "it must be %.10g to %.10g, not %g", row->minimum, row->maximum, number);
    }
    switch (row->kind) {
    case KIND_SWITCH:
        *(bool *)place = godot_as_bool(given);
        return true;
    case KIND_INT: /* a seed keeps its lowest 32 bits */
        *(int *)place = (int)godot_as_int(given);
        return row->group == GROUP_SEED || *(int *)place == number || REFUSE(error, "%g is too large", number);
    case KIND_FLOAT:
        *(float *)place = (float)number;
        return true;
    case KIND_DOUBLE:
        *(double *)place = number;
        return isfinite(number) || REFUSE(error, "it must be a finite number");
    case KIND_COLOUR:
        godot_as_numbers(CALL(given, "srgb_to_linear"), place, 3);
        return true;
    case KIND_BEARING:
        godot_as_numbers(given, place, 2);
        return true;
    case KIND_TEXT:
        return godot_as_string(given, place, row->size) ||
               REFUSE(error, "it is over %d bytes long", (int)row->size - 1);
    default:
        godot_keep(place, given);
        return true;
    }
}

bool write_property(settings *all, const property *row, value given, billow_error *error) {
    given = godot_convert(given, property_type(row));
    if (!given) {
        return REFUSE(error, "the value is of the wrong type");
    }
    if (!write_value((char *)all + row->offset, row, given, error)) {
        return false;
    }
    if (is_style(row) && strcmp(all->style, CUSTOM) != 0 && billow_look_apply_style(&all->look, all->style, error)) {
        return false;
    }
    if (row->group == GROUP_LOOK) {
        name_style(all);
    }
    const bool names_preset = row->group == GROUP_PRESET && strcmp(all->preset, CUSTOM) != 0;
    const bool gives_report = row->group == GROUP_METAR && *all->metar;
    if ((names_preset && billow_weather_from_preset(all->preset, &all->weather, error)) ||
        (gives_report && billow_weather_from_metar(all->metar, &all->weather, error))) {
        return false;
    }
    if (names_preset || gives_report) {
        reset_spare_layers(&all->weather);
    }
    if (names_preset || row->group == GROUP_WEATHER) {
        *all->metar = '\0';
    }
    if (gives_report || row->group == GROUP_WEATHER) {
        memcpy(all->preset, CUSTOM, sizeof CUSTOM);
    }
    return true;
}
