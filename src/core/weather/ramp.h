/* A value that holds until `start`, moves at an even pace until `end`, and holds again. It is not eased, because an
 * ease that is restarted every frame never gets going. */
#ifndef BILLOW_CORE_RAMP_H
#define BILLOW_CORE_RAMP_H

#include <assert.h>
#include <math.h>
#include <stdbool.h>

typedef struct ramp {
    double start, end;
    double from, to;
} ramp;

static inline ramp steady_ramp(double time, double value) {
    return (ramp){time, time, value, value};
}

static inline bool ramp_has_arrived(const ramp *self, double time) {
    return time >= self->end || self->from == self->to;
}

static inline double ramp_value(const ramp *self, double time) {
    if (ramp_has_arrived(self, time)) {
        return self->to;
    }
    if (time <= self->start) {
        return self->from;
    }
    return self->from + (self->to - self->from) * ((time - self->start) / (self->end - self->start));
}

/* From `start` to `time`, which may be the earlier. */
static inline double ramp_integral(const ramp *self, double time) {
    if (time <= self->start) {
        return self->from * (time - self->start);
    }
    double moved_until = time < self->end ? time : self->end;
    double mean = (self->from + ramp_value(self, moved_until)) / 2;
    return mean * (moved_until - self->start) + self->to * (time - moved_until);
}

/* The rest of the ramp, from `time` on. Rounding must not carry it out of its range. */
static inline ramp ramp_from(const ramp *self, double time) {
    double value = fmin(fmax(ramp_value(self, time), fmin(self->from, self->to)), fmax(self->from, self->to));
    return (ramp){time, fmax(self->end, time), value, self->to};
}

/* A target that is not new is reached no later than it would have been, so asking for it again never puts it off. */
static inline void ramp_aim(ramp *self, bool is_new, double target, double seconds) {
    assert(seconds >= 0 && isfinite(target));
    if (is_new) {
        self->to = target;
        self->end = self->start + seconds;
    } else {
        self->end = fmin(self->end, self->start + seconds);
    }
}

#endif
