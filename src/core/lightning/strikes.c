#include "core/lightning/strikes.h"

#include "core/precipitation/showers.h"
#include "core/random.h"

/* Seconds. The last stroke of one strike is over a second before the first of the next. */
#define SLOT_SECONDS 2.5
#define EARLIEST_START 0.1f
#define LATEST_START 0.9f
#define LONGEST_STRIKE 0.8f
/* Metres. Strikes aim at a lattice of places this far apart, so eyes near each other see the same ones. */
#define AIM_SPACING 18000.0
/* Metres: a shower that is narrower comes from a cloud too small to thunder. */
#define NARROWEST_STORM 900.0f

typedef struct strike_slots {
    double seconds, per_loop; /* the second is 0 if they never repeat */
} strike_slots;

static strike_slots slots_of(const field_inputs *field) {
    const double per_loop = floor(field->loop / SLOT_SECONDS);
    return (strike_slots){per_loop > 0 ? field->loop / per_loop : SLOT_SECONDS, per_loop};
}

/* What a slot would bring. `*rate` is the least rate, in strikes a minute, at which it does. */
static lightning_strike slot_lot(const field_inputs *field, double slot, float *rate) {
    const strike_slots slots = slots_of(field);
    const double named = slots.per_loop > 0 ? slot - slots.per_loop * floor(slot / slots.per_loop) : slot;
    lightning_strike strike = {.id = hash_with(scramble(field->seed ^ 0x7b01U), (uint32_t)(int64_t)named)};
    uint32_t rng = strike.id;
    /* A loop that is shorter than a slot would flash too often. */
    *rate = field->loop > 0 && slots.per_loop == 0 ? INFINITY : random_unit(&rng) * (float)(60 / slots.seconds);
    strike.time = slot * slots.seconds + random_between(&rng, EARLIEST_START, LATEST_START);
    strike.to_ground = random_unit(&rng) < 0.6f;
    return strike;
}

/* It comes from the greatest storm near its aim. False if the weather at its time has none, or too little lightning. */
static bool place_strike(const strike_inputs *inputs, float least_rate, lightning_strike *strike) {
    conditions then;
    billow_forecast_peek(inputs->weather, strike->time, &then);
    if (then.lightning <= least_rate) {
        return false;
    }
    field_inputs field = *inputs->field;
    field.weather = &then;
    field.time = strike->time;
    billow_shower showers[BILLOW_MAX_SHOWERS];
    const int count = billow_find_showers(&field, inputs->frame, true, showers);
    uint32_t rng = scramble(strike->id);
    float aim[2];
    for (int axis = 0; axis < 2; axis++) {
        aim[axis] = (float)((fraction(random_unit(&rng) - field.eye[2 * axis] / AIM_SPACING) - 0.5) * AIM_SPACING);
    }
    float best = 0;
    for (const billow_shower *shower = showers; shower < showers + count; shower++) {
        const float merit = shower->strength * maxf(shower->radius - NARROWEST_STORM, 0) /
                            (square(shower->x - aim[0]) + square(shower->z - aim[1]) + square(shower->radius));
        if (merit > best) {
            best = merit;
            strike->cell = *shower;
        }
    }
    const float turn = random_between(&rng, 0, 2 * PI_F);
    const float out = sqrtf(random_unit(&rng)) * 0.8f * strike->cell.radius;
    strike->x = strike->cell.x + out * cosf(turn);
    strike->z = strike->cell.z + out * sinf(turn);
    return best > 0;
}

bool billow_next_strike(const strike_inputs *inputs, double after, lightning_strike *found) {
    const float greatest_rate = billow_forecast_greatest(inputs->weather, INDEX_OF_lightning);
    const double seconds = slots_of(inputs->field).seconds;
    const double first = floor(after / seconds);
    for (int slot = 0; greatest_rate > 0 && slot < BILLOW_STRIKE_NOTICE / seconds; slot++) {
        float rate;
        *found = slot_lot(inputs->field, first + slot, &rate);
        if (found->time > after && rate < greatest_rate && place_strike(inputs, rate, found)) {
            return true;
        }
    }
    return false;
}

bool billow_present_strike(const strike_inputs *inputs, lightning_strike *found) {
    const field_inputs *field = inputs->field;
    float rate;
    *found = slot_lot(field, floor(field->time / slots_of(field).seconds), &rate);
    return field->time >= found->time && field->time < found->time + LONGEST_STRIKE &&
           place_strike(inputs, rate, found);
}

/* Return strokes follow each other at some 60 ms or more (Rakov and Uman, "Lightning: Physics and Effects"). Each is
 * far shorter than a frame, so what decays here is the eye's impression of it. */
float billow_strike_brightness(uint32_t id, float age, int most_strokes) {
    const float impression = 0.045f;
    const float afterglow = 0.28f;
    uint32_t rng = hash_with(id, 1);
    const int strokes = clamp_int(1 + (int)random_between(&rng, 0.5f, 5), 0, most_strokes);
    float brightness = 0;
    float start = 0;
    for (int stroke = 0; stroke < strokes && start <= age; stroke++) {
        const float peak = stroke ? random_between(&rng, 0.45f, 0.9f) : 1;
        const float since = age - start;
        brightness += peak * (0.85f * expf(-since / impression) + 0.15f) * saturate(1 - since / afterglow);
        start += random_between(&rng, 0.07f, 0.125f);
    }
    return brightness;
}
