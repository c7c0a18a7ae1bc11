/* What a host asks and tells a sky about precipitation and lightning. */
#include "core/sky_object.h"

#include "core/lightning/strikes.h"
#include "core/precipitation/kinds.h"
#include "core/precipitation/precipitation.h"
#include "core/weather/rules.h"
#include "core/world.h"

billow_status billow_sky_precipitation(const billow_sky *sky, const double point[3], billow_precipitation *falling,
                                       billow_error *error) {
    if (!sky || !falling) {
        return REFUSE_NULL(error, "the sky or the place for the answer");
    }
    const billow_frame *frame = &sky->frame;
    double metres[3] = {frame->eye[0], frame->eye[1], frame->eye[2]};
    if (point && billow_locate_point(sky, point, "point", metres, error)) {
        return BILLOW_BAD_INPUT;
    }
    const billow_frame_precipitation *all = &frame->precipitation;
    const float3 offset = {(float)(metres[0] - frame->eye[0]), (float)(metres[1] - frame->eye[1]),
                           (float)(metres[2] - frame->eye[2])};
    *falling = (billow_precipitation){.kind = BILLOW_RAIN, .rate = billow_precipitation_rate(all, offset)};
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        falling->rates[kind] = falling->rate * all->shares[kind];
        falling->kind =
            all->shares[kind] > all->shares[falling->kind] ? (billow_precipitation_kind)kind : falling->kind;
    }
    const float3 velocity = {all->wind[0], -falling_kind_of((int)falling->kind)->speed, all->wind[1]};
    store3(falling->velocity,
           scale3(direction_to_world(&frame->world, velocity), (float)(1 / frame->world.metres_per_unit)));
    return BILLOW_OK;
}

billow_status billow_sky_next_strike(const billow_sky *sky, double after, billow_strike *strike, billow_error *error) {
    if (!sky || !strike) {
        return REFUSE_NULL(error, "the sky or the place for the answer");
    }
    if (!within(after, -FARTHEST_TIME, FARTHEST_TIME)) {
        return REFUSE(error, "the time must be within %g seconds of 0, not %g", FARTHEST_TIME, after);
    }
    const billow_frame *frame = &sky->frame;
    const billow_world *world = &frame->world;
    lightning_strike next;
    *strike = (billow_strike){0};
    if (!billow_next_strike(&(strike_inputs){&sky->inputs, sky->forecast, frame}, after, &next)) {
        return BILLOW_OK;
    }
    const double height = next.to_ground ? 0 : next.cell.height;
    *strike = (billow_strike){.found = true,
                              .to_ground = next.to_ground,
                              .time = next.time,
                              .azimuth = fmodf(atan2f(next.x, -next.z) / DEGREE_F + 360, 360),
                              .distance = length3((float3){next.x, (float)(height - frame->eye[1]), next.z})};
    for (int axis = 0; axis < 3; axis++) {
        const double metres = (frame->eye[0] + next.x) * world->east[axis] + height * world->up[axis] -
                              (frame->eye[2] + next.z) * world->north[axis];
        strike->position[axis] = metres / world->metres_per_unit + world->ground_height * world->up[axis];
    }
    return BILLOW_OK;
}

billow_status billow_sky_set_pace(billow_sky *sky, double pace, billow_error *error) {
    if (!sky) {
        return REFUSE_NULL(error, "the sky");
    }
    if (!within(pace, -FARTHEST_TIME, FARTHEST_TIME)) {
        return REFUSE(error, "the pace must be within %g of 0, not %g", FARTHEST_TIME, pace);
    }
    sky->pace = pace;
    return BILLOW_OK;
}
