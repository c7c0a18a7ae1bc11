#include "core/look/values.h"

#include "core/checks.h"

#define LISTED(...) __VA_ARGS__
#define LOOK_ROW(group, name, kind, minimum, maximum, initial, motion, since, unit, flag, description)                 \
    {{#name, group, unit, description, offsetof(billow_look, name), BILLOW_LOOK_##kind, minimum, maximum,              \
      ((motion)&BY_RATIO) != 0, ((motion)&ZERO_IS_OFF) != 0},                                                          \
     {LISTED initial},                                                                                                 \
     motion,                                                                                                           \
     since},
#define SCENE_ROW(...) LOOK_ROW("scene", __VA_ARGS__)
#define AIR_ROW(...) LOOK_ROW("air", __VA_ARGS__)
#define CLOUD_ROW(...) LOOK_ROW("clouds", __VA_ARGS__)
#define DISC_ROW(...) LOOK_ROW("sun and moon", __VA_ARGS__)

const look_row billow_look_rows[] = {SCENE_LOOK(SCENE_ROW) AIR_LOOK(AIR_ROW) CLOUD_LOOK(CLOUD_ROW) DISC_LOOK(DISC_ROW)};

const billow_look_control *billow_look_control_at(int index) {
    return index >= 0 && index < LOOK_VALUE_COUNT ? &billow_look_rows[index].control : NULL;
}

void billow_reset_look_rows(billow_look *look, int first) {
    for (const look_row *row = billow_look_rows + first; row < billow_look_rows + LOOK_VALUE_COUNT; row++) {
        for (int part = 0; part < look_part_count(&row->control); part++) {
            set_look_part(look, &row->control, part, row->initial[part]);
        }
    }
}

billow_look billow_look_defaults(void) {
    billow_look look = {0};
    billow_reset_look_rows(&look, 0);
    return look;
}

static billow_status check_part(const billow_look_control *control, int part, float value, billow_error *error) {
    const bool bearing = control->kind == BILLOW_LOOK_BEARING;
    const double minimum = bearing && part == 0 ? -MAX_LOOK_AZIMUTH : control->minimum;
    const double maximum = bearing && part == 0 ? MAX_LOOK_AZIMUTH : control->maximum;
    if (within(value, minimum, maximum)) {
        return BILLOW_OK;
    }
    const char *whose = control->kind == BILLOW_LOOK_COLOR ? "each part of " : "";
    whose = !bearing ? whose : part ? "the elevation of " : "the azimuth of ";
    return REFUSE(error, "%s%s must be from %.7g to %.7g%s%s, not %g", whose, control->name, minimum, maximum,
                  *control->unit ? " " : "", control->unit, (double)value);
}

billow_status billow_look_check(const billow_look *look, billow_error *error) {
    for (const look_row *row = billow_look_rows; row < billow_look_rows + LOOK_VALUE_COUNT; row++) {
        for (int part = 0; part < look_part_count(&row->control); part++) {
            if (check_part(&row->control, part, get_look_part(look, &row->control, part), error)) {
                return BILLOW_BAD_INPUT;
            }
        }
    }
    return CHECK_RESERVED(look, "the look's", error);
}
