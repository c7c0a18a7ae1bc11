#include "support/arguments.h"

#include "core/support.h"
#include "support/check.h"

#include <float.h>
#include <limits.h>
#include <math.h>

static void set_argument(const argument *tried, double value) {
    if (tried->kind == A_FLOAT) {
        *(float *)tried->place = (float)value;
    } else if (tried->kind == A_DOUBLE) {
        *(double *)tried->place = value;
    } else if (tried->kind == AN_INTEGER) {
        memcpy(tried->place, &(int){(int)value}, sizeof(int));
    } else {
        memset(tried->place, 0, sizeof(void *));
    }
}

static void assert_refusal(const call *made, const argument *tried, double value, trial_hooks hooks) {
    billow_error error = {0};
    set_argument(tried, value);
    if (made->make(&error) != BILLOW_BAD_INPUT || error.status != BILLOW_BAD_INPUT ||
        !strstr(error.message, tried->cause) || made->make(NULL) != BILLOW_BAD_INPUT) {
        fail_msg("%s = %.9g is not refused for \"%s\": \"%s\"", tried->name, value, tried->cause, error.message);
    }
    hooks.assert_unchanged();
}

static void assert_acceptance(const call *made, const argument *tried, double value, trial_hooks hooks) {
    billow_error error = {0};
    hooks.prepare();
    if (tried) {
        set_argument(tried, value);
    }
    if (made->make(&error) || error.status || error.message[0]) {
        fail_msg("%s = %.9g is refused: \"%s\"", tried ? tried->name : "nothing", value, error.message);
    }
    hooks.assert_sound();
}

static double just_past(const argument *tried, double end, double way) {
    if (tried->kind == AN_INTEGER) {
        return end + way;
    }
    return tried->kind == A_FLOAT ? nextafterf((float)end, (float)way * INFINITY) : nextafter(end, way * INFINITY);
}

static bool is_wrong(const argument *tried, double value) {
    bool fits = tried->kind != AN_INTEGER || within(value, INT_MIN, INT_MAX);
    return fits && !within(value, tried->low, tried->high);
}

static void try_argument(const call *made, const argument *tried, trial_hooks hooks) {
    const double hugest = tried->kind == A_DOUBLE ? DBL_MAX : FLT_MAX;
    const double values[] = {NAN,
                             INFINITY,
                             -INFINITY,
                             hugest,
                             -hugest,
                             INT_MAX,
                             INT_MIN,
                             -1,
                             0,
                             just_past(tried, tried->low, -1),
                             just_past(tried, tried->high, 1)};
    hooks.prepare();
    for (int i = 0; i < (tried->kind == A_POINTER ? 1 : COUNT_OF(values)); i++) {
        if (is_wrong(tried, values[i])) {
            assert_refusal(made, tried, values[i], hooks);
        }
    }
    if (!tried->only_refusals) {
        assert_acceptance(made, tried, tried->low, hooks);
        assert_acceptance(made, tried, tried->high, hooks);
    }
}

void try_every_argument(const call *calls, int count, trial_hooks hooks) {
    for (const call *made = calls; made < calls + count; made++) {
        assert_acceptance(made, NULL, 0, hooks);
        for (int i = 0; i < MAX_ARGUMENTS && made->arguments[i].kind; i++) {
            try_argument(made, &made->arguments[i], hooks);
        }
    }
}

billow_status status_of_making(const void *made, const billow_error *error) {
    if (made) {
        return BILLOW_OK;
    }
    return error ? error->status : BILLOW_BAD_INPUT;
}
