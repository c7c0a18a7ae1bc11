#include "core/weather/values.h"

#include "core/maths.h"
#include "core/support.h"

#include <assert.h>

#define VALUE_ROW(owner, name, minimum, maximum, initial, logarithmic, since, unit, flag, description)                 \
    {{#name, unit, description, offsetof(owner, name), minimum, maximum, initial, logarithmic}, since},
#define WEATHER_ROW(...) VALUE_ROW(billow_weather, __VA_ARGS__)
#define LAYER_ROW(...) VALUE_ROW(billow_layer, __VA_ARGS__)

const value_row billow_weather_rows[] = {WEATHER_VALUES(WEATHER_ROW)};
const value_row billow_layer_rows[] = {LAYER_VALUES(LAYER_ROW)};

const billow_value_info *billow_weather_value_info(int index) {
    return index >= 0 && index < WEATHER_VALUE_COUNT ? &billow_weather_rows[index].info : NULL;
}

const billow_value_info *billow_layer_value_info(int index) {
    return index >= 0 && index < LAYER_VALUE_COUNT ? &billow_layer_rows[index].info : NULL;
}

void billow_default_values(void *owner, const value_row *rows, int count) {
    for (const value_row *row = rows; row < rows + count; row++) {
        set_value(owner, row, row->info.initial);
    }
}

billow_status billow_check_values(const void *owner, const value_row *rows, int count, billow_error *error) {
    for (const value_row *row = rows; row < rows + count; row++) {
        const billow_value_info *info = &row->info;
        if (!within(get_value(owner, row), info->minimum, info->maximum)) {
            return REFUSE(error, "%s must be %.7g to %.7g%s%s, not %g", info->name, info->minimum, info->maximum,
                          *info->unit ? " " : "", info->unit, get_value(owner, row));
        }
    }
    return BILLOW_OK;
}

double billow_to_ramp_scale(const value_row *row, float value) {
    assert(!row->info.logarithmic || value > 0);
    return row->info.logarithmic ? log((double)value) : value;
}

float billow_from_ramp_scale(const value_row *row, double scaled) {
    return clamp((float)(row->info.logarithmic ? exp(scaled) : scaled), row->info.minimum, row->info.maximum);
}
