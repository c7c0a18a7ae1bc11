/* What a host asks a sky about light. */
#include "core/sky_object.h"

#include "core/field/occlusion.h"
#include "core/light/aerial.h"
#include "core/light/cloud_radiance.h"
#include "core/light/night.h"
#include "core/world.h"

static void harmonic_basis(float3 n, float basis[9]) {
    const float terms[9] = {
        1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z, n.x * n.x - n.y * n.y};
    memcpy(basis, terms, sizeof terms);
}

/* After Ramamoorthi and Hanrahan, "An Efficient Representation for Irradiance Environment Maps" (2001). */
static void add_to_harmonics(billow_light *light, float3 direction, float3 radiance, float share_of_sphere) {
    /* 4 pi times each function's squared constant, times the cosine lobe's 1, 2/3 or 1/4. */
    static const float weights[9] = {1, 2, 2, 2, 3.75f, 3.75f, 0.3125f, 3.75f, 0.9375f};
    float basis[9];
    harmonic_basis(direction, basis);
    for (int i = 0; i < 9; i++) {
        float weight = weights[i] * basis[i] * share_of_sphere;
        store3(light->harmonics[i], add_scaled3(load3(light->harmonics[i]), radiance, weight));
    }
}

/* Half of it comes from the flash's side, and half from the clouds overhead. */
static void add_flash(const billow_frame *frame, billow_light *light) {
    const float3 glow = load3(frame->flash.ambient);
    const float3 toward = normalize3(add3(load3(frame->flash.base), (float3){0, frame->flash.radius, 0}));
    add_to_harmonics(light, direction_to_world(&frame->world, toward), glow, 0.25f);
    add_to_harmonics(light, load3(frame->world.up), glow, 0.2f);
    store3(light->ambient, add_scaled3(load3(light->ambient), glow, 0.8f + maxf(toward.y, 0)));
    store3(light->haze, add_scaled3(load3(light->haze), glow, 0.25f));
}

billow_light billow_sky_light(const billow_sky *sky) {
    /* Gauss-Legendre in the sine of elevation. Fewer rings would misjudge the narrow arch of twilight. */
    enum { RINGS = 6, TURNS = 12 };
    static const float sines[RINGS] = {0.0338f, 0.1694f, 0.3807f, 0.6193f, 0.8306f, 0.9662f};
    static const float shares[RINGS] = {0.0857f, 0.1804f, 0.2339f, 0.2339f, 0.1804f, 0.0857f};
    if (!sky) {
        return (billow_light){0};
    }
    const billow_frame *frame = &sky->frame;
    const billow_air *air = &frame->air;
    billow_light light = {.exposure = sky->light.exposure};
    const float3 clouds = billow_mean_cloud_radiance(&sky->light.air, frame, sky->field.screens);
    float3 starlight[RINGS];
    for (int ring = 0; ring < RINGS; ring++) {
        starlight[ring] = billow_mean_starlight(frame, sines[ring]);
    }
    float3 ambient = {0};
    float3 haze = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        /* Counted from the sun, so that the samples keep their place in its glow as it moves. */
        float3 level = direction_of(sky->above.lights.sun.azimuth + (turn + 0.5) * 360 / TURNS, 0);
        float3 horizon = scale3(level, sqrtf(1 - square(air->horizon_sine)));
        horizon.y = air->horizon_sine;
        haze = add_scaled3(haze, billow_haze_colour(air, horizon), 1.0f / TURNS);
        for (int ring = 0; ring < RINGS; ring++) {
            float3 ray = scale3(level, sqrtf(1 - square(sines[ring])));
            float share = shares[ring] / (2 * TURNS);
            ray.y = -sines[ring];
            add_to_harmonics(&light, direction_to_world(&frame->world, ray), sky->light.underfoot, share);
            ray.y = sines[ring];
            const float3 left = billow_fog_transmittance(air, ray.y);
            const float3 fogged = add3(mul3(clouds, left), mul3(load3(air->fog_colour), sub3(splat3(1), left)));
            float3 radiance =
                mix3(fogged, add3(billow_haze_colour(air, ray), starlight[ring]), sky->light.open_overhead);
            add_to_harmonics(&light, direction_to_world(&frame->world, ray), radiance, share);
            ambient = add_scaled3(ambient, radiance, 4 * share * ray.y);
        }
    }
    const float3 fog = billow_fog_transmittance(air, air->light_direction[1] + 0.02f);
    store3(light.direction, direction_to_world(&frame->world, load3(air->light_direction)));
    store3(light.direct, mul3(sky->light.direct, fog));
    const bool sunlit = dot3(load3(air->light_direction), load3(air->sun_direction)) > 0.99999f;
    light.angular_radius =
        (sunlit ? atanf(frame->heavens.discs[BILLOW_SUN].radius) : sky->above.moon_radius) / DEGREE_F;
    store3(light.ambient, ambient);
    store3(light.haze, haze);
    if (frame->flash.brightness > 0) {
        add_flash(frame, &light);
    }
    light.nits = BILLOW_SUNLIT_NITS / light.exposure;
    light.direct_lux = PI_F * light.nits * luminance(load3(light.direct));
    light.ambient_lux = PI_F * light.nits * luminance(load3(light.ambient));
    light.haze_density = (air->gas_extinction[1] * expf(-air->eye_height / air->gas_height) +
                          air->haze_extinction[1] * expf(-air->eye_height / air->haze_height) +
                          air->fog_extinction[1] * expf(-air->eye_height / air->fog_height)) *
                         (float)frame->world.metres_per_unit;
    return light;
}

void billow_light_ambient(const billow_light *light, const float normal[3], float colour[3]) {
    if (!light || !normal || !colour) {
        return;
    }
    float basis[9];
    harmonic_basis(load3(normal), basis);
    float3 sum = {0};
    for (int i = 0; i < 9; i++) {
        sum = add_scaled3(sum, load3(light->harmonics[i]), basis[i]);
    }
    store3(colour, (float3){maxf(sum.x, 0), maxf(sum.y, 0), maxf(sum.z, 0)});
}

static billow_status ray_of(const billow_sky *sky, const float direction[3], const void *answer, float3 *ray,
                            billow_error *error) {
    if (!sky || !direction || !answer) {
        return REFUSE_NULL(error, "the sky, the direction or the place for the answer");
    }
    if (!within(length3(load3(direction)), 1e-15, 1e15)) {
        return REFUSE(error, "a direction must be finite and not zero, unlike (%g, %g, %g)", (double)direction[0],
                      (double)direction[1], (double)direction[2]);
    }
    *ray = normalize3(direction_to_sky(&sky->frame.world, load3(direction)));
    return BILLOW_OK;
}

billow_status billow_sky_haze(const billow_sky *sky, const float direction[3], float colour[3], billow_error *error) {
    float3 ray;
    if (ray_of(sky, direction, colour, &ray, error)) {
        return BILLOW_BAD_INPUT;
    }
    store3(colour, billow_haze_colour(&sky->frame.air, ray));
    return BILLOW_OK;
}

billow_status billow_sky_aerial_perspective(const billow_sky *sky, const double point[3],
                                            billow_aerial_perspective *found, billow_error *error) {
    double metres[3];
    if (!sky || !point || !found) {
        return REFUSE_NULL(error, "the sky, the point or the place for the answer");
    }
    if (billow_locate_point(sky, point, "point", metres, error)) {
        return BILLOW_BAD_INPUT;
    }
    const double *eye = sky->frame.eye;
    *found = billow_air_before(&sky->frame.air, (float3){(float)(metres[0] - eye[0]), (float)(metres[1] - eye[1]),
                                                         (float)(metres[2] - eye[2])});
    return BILLOW_OK;
}

billow_haze_uniforms billow_sky_haze_uniforms(const billow_sky *sky) {
    return sky ? billow_haze_uniforms_of(&sky->frame) : (billow_haze_uniforms){0};
}

billow_status billow_sky_opacity(const billow_sky *sky, const float direction[3], float *opacity, billow_error *error) {
    float3 ray;
    if (ray_of(sky, direction, opacity, &ray, error)) {
        return BILLOW_BAD_INPUT;
    }
    float through = billow_volumes_transmittance(&sky->frame, (float3){0, (float)sky->frame.eye[1], 0}, ray, INFINITY);
    for (int i = 0; i < sky->frame.layer_count; i++) {
        through *= billow_layer_transmittance(&sky->frame, sky->shapes, &sky->frame.layers[i], ray);
    }
    *opacity = 1 - through;
    return BILLOW_OK;
}
