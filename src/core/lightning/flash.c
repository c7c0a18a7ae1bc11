#include "core/lightning/flash.h"

/* The radiance of the cloud round a stroke, before exposure, and the most that a night's exposure makes of it. */
#define FLASH_RADIANCE 0.035f
#define BRIGHTEST_FLASH 1.1f
/* Glowing nitrogen. */
#define FLASH_COLOUR ((float3){0.92f, 0.84f, 1.25f})
/* Metres at which the light that a flash spreads through the clouds has halved. */
#define FLASH_SPREAD 20000.0f

billow_flash billow_flash_now(const strike_inputs *inputs, const billow_look *look, float exposure, double pace) {
    const int most_strokes = (int)(look->flash_limit / fmax(fabs(pace), 1));
    lightning_strike strike;
    if (inputs->field->weather->lightning == 0 || most_strokes < 1 || !billow_present_strike(inputs, &strike)) {
        return (billow_flash){0};
    }
    const float age = (float)(inputs->field->time - strike.time);
    billow_flash flash = {.brightness = billow_strike_brightness(strike.id, age, most_strokes),
                          .branches = billow_strike_brightness(strike.id, age, 1),
                          .id = strike.id,
                          .cloud = strike.cell.id,
                          .to_ground = strike.to_ground,
                          .base = {strike.x, strike.cell.top, strike.z},
                          .height = strike.cell.height,
                          .radius = 0.4f * strike.cell.radius + 600};
    const float exposed = FLASH_RADIANCE * exposure;
    const float3 radiance =
        scale3(mul3(FLASH_COLOUR, load3(look->tint)), flash.brightness * exposed / (1 + exposed / BRIGHTEST_FLASH));
    const float away = length3(load3(flash.base)) / FLASH_SPREAD;
    const float closed = 1 - inputs->frame->mean_transmittance;
    store3(flash.radiance, radiance);
    store3(flash.ambient, scale3(radiance, mix(0.1f, 0.28f, closed) / (1 + square(away))));
    return flash;
}
