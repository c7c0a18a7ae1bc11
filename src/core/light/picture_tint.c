#include "core/light/picture_tint.h"

/* Degrees of the sun's elevation, between which day turns to dusk. */
#define FULL_DAY 16.0f
#define FULL_DUSK 3.0f
/* Of the direct light, what a cloud sends on average; and its whole radiance by day, with the sky's light. */
#define DIRECT_SHARE 0.25f
#define RADIANCE_BY_DAY 0.85f

float3 billow_picture_tint(const lighting *light, const lighting_inputs *inputs, const billow_frame *frame) {
    const billow_air *air = &frame->air;
    const float3 by_day = scale3(load3(inputs->look->tint), light->exposure / light->adapted);
    if (!frame->layer_count) {
        return by_day;
    }
    const billow_layer_light *lowest = &frame->layers[frame->layer_count - 1].cloud_light;
    const float3 through =
        air_lookup(light->air.sunlight[0], air_row(PLACED_HEIGHT), air_column(air->light_direction[1]));
    const float3 direct = add3(mul3(load3(air->light_colour), through), load3(air->afterglow));
    const float3 radiance = add_scaled3(load3(lowest->from_sky), direct, DIRECT_SHARE * lowest->sunlit);
    const float3 at_dusk = scale3(radiance, 1 / RADIANCE_BY_DAY);
    const float3 dimmed = {minf(at_dusk.x, by_day.x), minf(at_dusk.y, by_day.y), minf(at_dusk.z, by_day.z)};
    return mix3(dimmed, by_day, smoothstep(FULL_DUSK, FULL_DAY, (float)inputs->almanac->sun.elevation));
}
