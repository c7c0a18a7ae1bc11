/* What instruments and game logic ask a sky about the space between its clouds. */
#include "core/sky_object.h"

#include "core/light/aerial.h"

/* Metres from the eye. Past this a float cannot place a cloud, and none is counted. */
#define FARTHEST_VOLUME 2e6

static float3 about_eye(const billow_frame *frame, const double metres[3]) {
    return (float3){(float)(metres[0] - frame->eye[0]), (float)metres[1], (float)(metres[2] - frame->eye[2])};
}

billow_status billow_sky_density(const billow_sky *sky, const double point[3], float *density, billow_error *error) {
    double metres[3];
    if (!sky || !point || !density) {
        return REFUSE_NULL(error, "the sky, the point or the place for the answer");
    }
    if (billow_locate_point(sky, point, "point", metres, error)) {
        return BILLOW_BAD_INPUT;
    }
    const float3 at = about_eye(&sky->frame, metres);
    *density = length3(at) < FARTHEST_VOLUME
                   ? billow_volumes_extinction(&sky->frame, at) * (float)sky->frame.world.metres_per_unit
                   : 0;
    return BILLOW_OK;
}

billow_status billow_sky_visibility(const billow_sky *sky, const double from[3], const double to[3], float *visibility,
                                    billow_error *error) {
    double ends[2][3];
    if (!sky || !from || !to || !visibility) {
        return REFUSE_NULL(error, "the sky, a point or the place for the answer");
    }
    if (billow_locate_point(sky, from, "first point", ends[0], error) ||
        billow_locate_point(sky, to, "second point", ends[1], error)) {
        return BILLOW_BAD_INPUT;
    }
    const billow_frame *frame = &sky->frame;
    const float3 start = about_eye(frame, ends[0]);
    const float3 end = about_eye(frame, ends[1]);
    const float length = length3(sub3(end, start));
    *visibility = expf(-maxf(billow_air_depth(&frame->air, maxf(start.y, 0), maxf(end.y, 0), length).y, 0));
    if (length > 0 && length3(start) < FARTHEST_VOLUME) {
        *visibility *= billow_volumes_transmittance(frame, start, scale3(sub3(end, start), 1 / length), length);
    }
    return BILLOW_OK;
}
