/* The plain numbers of a weather and of a layer. These rows drive their defaults, checks, ramps and saving, their keys
 * and flags in a scene, the viewer's sliders and the JavaScript binding. docs/contributing.md says how to add one. */
#ifndef BILLOW_CORE_WEATHER_VALUES_H
#define BILLOW_CORE_WEATHER_VALUES_H

#include "billow/weather.h"

/* Each row is a float in the public struct. A saved sky of a version before `since` gives it its default. Rows are
 * saved in this order, so a new one goes last.
 *
 *    name, minimum, maximum, default, logarithmic, since, unit, what its flag takes (or NULL), description */
#define WEATHER_VALUES(ROW)                                                                                            \
    ROW(visibility, 1, 1e6f, 60000, true, 1, "metres", "METRES", "how far one can see")                                \
    ROW(drizzle, 0, 200, 0, false, 3, "mm/h", "RATE", "millimetres an hour; 0.4 is moderate")                          \
    ROW(rain, 0, 200, 0, false, 3, "mm/h", "RATE", "millimetres an hour; 1 is light and 20 heavy")                     \
    ROW(snow, 0, 200, 0, false, 3, "mm/h", "RATE", "millimetres of water an hour; 0.3 is light and 4 heavy")           \
    ROW(sleet, 0, 200, 0, false, 3, "mm/h", "RATE", "millimetres of water an hour; 3 is moderate")                     \
    ROW(hail, 0, 200, 0, false, 3, "mm/h", "RATE", "millimetres of water an hour; 4 is moderate")                      \
    ROW(showers, 0, 1, 0, false, 3, "", "0..1", "the share of what falls that comes only in showers")                  \
    ROW(lightning, 0, 24, 0, false, 3, "a minute", "RATE", "strikes a minute within sight")                            \
    ROW(dust, 0, 1, 0, false, 3, "", "0..1", "the share of what limits the visibility that is ochre dust")             \
    ROW(sand, 0, 1, 0, false, 3, "", "0..1", "the share of what limits the visibility that is blown sand")             \
    ROW(smoke, 0, 1, 0, false, 3, "", "0..1", "the share of what limits the visibility that is smoke")                 \
    ROW(haze, 0, 1, 0, false, 3, "", "0..1", "the share of what limits the visibility that is dry haze")               \
    ROW(mist, 0, 1, 0, false, 3, "", "0..1", "the share of what limits the visibility that is mist")

/* None of these may be logarithmic, as the field reads their past as it is kept. */
#define LAYER_VALUES(ROW)                                                                                              \
    ROW(base, 0, 30000, 1400, false, 1, "metres", NULL, "metres above the ground")                                     \
    ROW(top, 0, 50000, 0, false, 3, "metres", NULL,                                                                    \
        "metres above the ground, if reachable; 0 for the type's usual depth")

#define VALUE_INDEX(name, ...) INDEX_OF_##name,
enum { WEATHER_VALUES(VALUE_INDEX) WEATHER_VALUE_COUNT };
enum { LAYER_VALUES(VALUE_INDEX) LAYER_VALUE_COUNT };

typedef struct value_row {
    billow_value_info info;
    uint32_t since;
} value_row;

extern const value_row billow_weather_rows[WEATHER_VALUE_COUNT], billow_layer_rows[LAYER_VALUE_COUNT];

/* `owner` is the weather or the layer that the row describes. */
static inline float get_value(const void *owner, const value_row *row) {
    return *(const float *)((const char *)owner + row->info.offset);
}

static inline void set_value(void *owner, const value_row *row, float value) {
    *(float *)((char *)owner + row->info.offset) = value;
}

void billow_default_values(void *owner, const value_row *rows, int count);
billow_status billow_check_values(const void *owner, const value_row *rows, int count, billow_error *error);

/* To and from the scale on which a value moves at an even pace. */
double billow_to_ramp_scale(const value_row *row, float value);
float billow_from_ramp_scale(const value_row *row, double scaled);

#endif
