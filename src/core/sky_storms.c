/* What a host asks a sky about precipitation. */
#include "core/sky_object.h"

#include "core/precipitation/kinds.h"
#include "core/precipitation/precipitation.h"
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
