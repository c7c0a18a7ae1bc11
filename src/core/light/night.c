#include "core/light/night.h"

#include "core/light/aerial.h"

/* The light of a star of magnitude 0, against the sun's -26.74. */
#define ZERO_MAGNITUDE 2.0e-11f
/* The star cloud in Sagittarius, at 20 magnitudes to the square arc second. */
#define BRIGHTEST_MILKY_WAY 4e-8f
/* An eye picks out stars that a picture of the same darkness would lose. The automatic exposure does so too. */
#define STAR_EMPHASIS 16.0f
/* Exposed radiance. It also makes out the moon's face, which the night's exposure would leave white. */
#define LEGIBLE_FACE 0.85f
#define LEGIBLE_CORONA 7.0f
/* Under a full earth, against the sunlight on the moon. */
#define EARTHSHINE 1e-4f

float3 billow_airglow(const heavens *above, float sine) {
    /* Some ten times that of a wilderness: the night of settled country, in which clouds can just be seen. */
    const float3 zenith = {1.7e-8f, 2.6e-8f, 4.6e-8f};
    const float lowness = square(square(1 - sine));
    float3 glow = add_scaled3(zenith, (float3){4.5e-8f, 4.5e-8f, 3.8e-8f}, lowness);
    glow = add_scaled3(glow, mul3(above->second_moonlight, (float3){0.03f, 0.05f, 0.1f}), 1 + 2 * lowness);
    /* In the moon's shadow, light comes in from the day all round: deep blue above, and a sunset on every side. */
    const heavenly_body *sun = &above->bodies[BILLOW_SUN];
    const float3 shadow_sky =
        add_scaled3((float3){3e-6f, 6e-6f, 1.7e-5f}, (float3){1.3e-4f, 6e-5f, 1.2e-5f}, square(square(lowness)));
    return add_scaled3(glow, mul3(shadow_sky, sun->light),
                       (1 - sun->shining) * smoothstep(-4, 15, (float)sun->seen.elevation));
}

float3 billow_mean_starlight(const billow_frame *frame, float sine) {
    /* All the stars together, against one of magnitude 0; and the mean of the Milky Way's map over the sphere. */
    const float star_sum = 84;
    const float even_mean = 0.0172f;
    /* Most of that lies toward the galaxy's middle. */
    const float(*axes)[3] = frame->heavens.star_axes;
    const float middle_sine = dot3(GALACTIC_MIDDLE, (float3){axes[0][1], axes[1][1], axes[2][1]});
    const float milky_way_mean = even_mean * maxf(1 + 1.01f * middle_sine * sine, 0);
    const float3 mean = add_scaled3(scale3(load3(frame->heavens.starlight), star_sum / 4),
                                    load3(frame->heavens.milky_way), milky_way_mean);
    const billow_air *air = &frame->air;
    const float3 depth =
        add_scaled3(scale3(load3(air->gas_extinction), air->gas_height * expf(-air->eye_height / air->gas_height)),
                    load3(air->haze_extinction), air->haze_height * expf(-air->eye_height / air->haze_height));
    return mul3(mul3(mean, transmittance_of(scale3(depth, 1 / (sine + 0.02f)))), billow_fog_transmittance(air, sine));
}

static float3 through_air(const air_model *model, const billow_air *air, float sine) {
    float3 left = air_lookup(model->sunlight[0], air_row(air->eye_height), air_column(sine));
    return mul3(left, billow_fog_transmittance(air, sine + 0.02f));
}

static billow_disc shining_disc(const heavenly_body *sun, float3 gain, float adapted) {
    billow_disc disc = sun->disc;
    const float3 light = scale3(mul3(sun->tint, gain), disc.opacity);
    store3(disc.radiance, scale3(light, sun->surface));
    store3(disc.glare, scale3(light, sun->shining / square(USUAL_DISC_RADIUS)));
    disc.night_side = CORONA / (1 + CORONA * sun->surface * adapted / LEGIBLE_CORONA);
    disc.glare_width = USUAL_DISC_RADIUS / disc.radius;
    return disc;
}

/* The shader dims it by the air, which differs across a large one. */
static billow_disc disc_with_face(const heavenly_body *body, float3 gain, float adapted_through_air) {
    billow_disc disc = body->disc;
    /* A giant that has been brightened would lose its belts in white, so the eye adapts to part of that. */
    const float brightened = powf(maxf(luminance(body->tint), 1), 0.55f * disc.bands);
    const float dimming =
        1 + brightened * body->surface * powf(body->shining, 0.92f) * adapted_through_air / LEGIBLE_FACE;
    const float3 radiance = scale3(mul3(body->tint, gain), disc.opacity * body->surface / dimming);
    const float unlit = (1 - disc.to_sun[2]) / 2;
    store3(disc.radiance, radiance);
    /* Its dark side needs less dimming, or none. */
    disc.night_side = minf(EARTHSHINE * unlit * dimming * MOON_SURFACE / body->surface, 0.04f * unlit * square(unlit));
    disc.glare_width = minf(sqrtf(USUAL_DISC_RADIUS / disc.radius), 1);
    /* One that has been enlarged has been dimmed more, and would have no glow left. */
    store3(disc.glare, scale3(radiance, mix(0.5f, 0.14f, disc.glare_width) * square(body->shining) * (1 - unlit)));
    return disc;
}

void billow_place_heavenly_bodies(const air_model *model, const heavens *above, float3 gain, float adapted,
                                  billow_frame *frame) {
    billow_air *air = &frame->air;
    billow_heavens *drawn = &frame->heavens;
    const heavenly_body *sun = &above->bodies[BILLOW_SUN];
    store3(air->sun_direction, load3(sun->disc.direction));
    /* Clouds are drawn over a disc, but none is opaque enough to hide so much light from a linear target. */
    gain = scale3(gain, 1 - air->closure);
    for (int i = 0; i < BILLOW_BODY_COUNT; i++) {
        const heavenly_body *body = &above->bodies[i];
        const float sine = body->disc.direction[1];
        /* A face is judged at its top, and no lower than where it starts to redden: so it also dims as it sets. */
        const float face_sine = clamp(sine + body->disc.radius, 0.12f, 1);
        drawn->discs[i] = body == sun && !frame->body_pictures[i].side
                              ? shining_disc(sun, mul3(gain, through_air(model, air, sine)), adapted)
                              : disc_with_face(body, gain, adapted * maxf(through_air(model, air, face_sine).y, 0.1f));
    }
    const float darkness =
        maxf(smoothstep(0, -2, (float)sun->seen.elevation), smoothstep(0.01f, 0.001f, luminance(above->sunlight)));
    const float3 stars = scale3(gain, darkness * above->star_brightness * (adapted > 0 ? STAR_EMPHASIS : 1));
    store3(drawn->starlight, scale3(stars, ZERO_MAGNITUDE));
    store3(drawn->milky_way, scale3(stars, BRIGHTEST_MILKY_WAY));
    for (int i = 0; i < 3; i++) {
        store3(drawn->star_axes[i], above->star_axes[i]);
    }
    drawn->refraction = above->refraction;
}
