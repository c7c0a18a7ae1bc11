/* The look for web/src/look.ts. A look travels as the parts of its controls, in their order. */
#include "exchange.h"

#include "core/look/values.h"

_Static_assert(sizeof(billow_look) / sizeof(float) + LOOK_VALUE_COUNT <= ANSWER_NUMBERS, "a look fits in an answer");

/* Returns the numbers that follow it. */
static const double *take_look(const double *numbers, billow_look *look) {
    *look = billow_look_defaults();
    for (int i = 0; i < LOOK_VALUE_COUNT; i++) {
        for (int part = 0; part < look_part_count(billow_look_control_at(i)); part++) {
            set_look_part(look, billow_look_control_at(i), part, (float)*numbers++);
        }
    }
    return numbers;
}

static billow_status give_look(double *numbers, billow_look look) {
    for (int i = 0; i < LOOK_VALUE_COUNT; i++) {
        for (int part = 0; part < look_part_count(billow_look_control_at(i)); part++) {
            *numbers++ = get_look_part(&look, billow_look_control_at(i), part);
        }
    }
    return BILLOW_OK;
}

/* Its four texts and its five numbers; or 0, past the last. */
QUERY(lookControl) {
    const billow_look_control *control = billow_look_control_at((int)numbers[0]);
    numbers[0] = 0;
    if (control) {
        const char *const texts[] = {control->name, control->group, control->unit, control->description};
        for (int i = 0; i < 4; i++) {
            numbers[i] = as_number(texts[i]);
        }
        const float rest[] = {(float)control->kind, control->minimum, control->maximum, control->logarithmic,
                              control->zero_is_off};
        give_floats(numbers + 4, rest, 5);
    }
    return BILLOW_OK;
}

QUERY(look) {
    return give_look(numbers, billow_sky_look(web_sky));
}

/* The style's number, then the look to apply it to. */
QUERY(applyStyle) {
    billow_look look;
    take_look(numbers + 1, &look);
    const billow_status status = billow_look_apply_style(&look, billow_style_name((int)numbers[0]), &web_error);
    return status ? status : give_look(numbers, look);
}

COMMAND(changeLook) {
    billow_look look;
    take_look(numbers + 1, &look);
    return billow_sky_change_look(web_sky, &look, numbers[0], &web_error);
}

/* The number of changes, the starting look, then each change's time, length and look. */
COMMAND(setLookTimeline) {
    static billow_look_change changes[BILLOW_MAX_LOOK_CHANGES];
    const int count = (int)numbers[0];
    billow_look start;
    const double *next = take_look(numbers + 1, &start);
    for (int i = 0; i < count && i < BILLOW_MAX_LOOK_CHANGES; i++) {
        changes[i].at = next[0];
        changes[i].over = next[1];
        next = take_look(next + 2, &changes[i].look);
    }
    return billow_sky_set_look_timeline(web_sky, &start, changes, count, &web_error);
}
