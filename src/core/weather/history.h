/* A ramp that remembers where it stood at the last few ticks, across any number of new aims. */
#ifndef BILLOW_CORE_WEATHER_HISTORY_H
#define BILLOW_CORE_WEATHER_HISTORY_H

#include "core/weather/forecast.h"
#include "core/weather/ramp.h"

typedef struct ramp_history {
    ramp ahead;
    float behind[REMEMBERED_TICKS]; /* at the ticks up to the ramp's start, newest first */
} ramp_history;

static inline ramp_history steady_history(double time, double value) {
    ramp_history steady = {.ahead = steady_ramp(time, value)};
    for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
        steady.behind[tick] = (float)value;
    }
    return steady;
}

/* At the ticks up to `time`, newest first. A tick has one value whatever time it is asked from, which is what keeps
 * their weighted mean continuous. */
static inline void history_values(const ramp_history *self, double time, float values[REMEMBERED_TICKS]) {
    double newest = floor(time / TICK_SECONDS);
    double newest_remembered = floor(self->ahead.start / TICK_SECONDS);
    for (int i = 0; i < REMEMBERED_TICKS; i++) {
        double tick = newest - i;
        double age = newest_remembered - tick;
        values[i] = age >= 0 ? self->behind[age < REMEMBERED_TICKS ? (int)age : REMEMBERED_TICKS - 1]
                             : (float)ramp_value(&self->ahead, tick * TICK_SECONDS);
    }
}

/* The rest of it, from `time` on. */
static inline ramp_history history_from(const ramp_history *self, double time) {
    ramp_history later = {.ahead = ramp_from(&self->ahead, time)};
    history_values(self, time, later.behind);
    return later;
}

#endif
