#include "core/night/heavens.h"

#include "core/astronomy/refraction.h"
#include "core/formulas/earth_shadow.h"

/* Moonlight is really a little warmer than sunlight, but eyes that have adapted to the dark see it blue. */
#define MOONLIGHT_COLOUR ((float3){0.78f, 0.92f, 1.4f})
/* Against the moon, which is as dark as asphalt. */
#define ROCK_ALBEDO 2.5f
#define GIANT_ALBEDO 9.0f
/* Radians: we look down on its equator, which opens its rings. */
#define PLANET_LEAN 0.24f

/* A vector along a body's right, its top and the way to the eye, when its top is `roll` clockwise from upright. */
static float3 in_body_frame(float3 vector, billow_bearing bearing, float roll) {
    const float right = dot3(vector, direction_of(bearing.azimuth + 90, 0));
    const float up = dot3(vector, direction_of(bearing.azimuth, bearing.elevation + 90));
    return (float3){right * cosf(roll) - up * sinf(roll), right * sinf(roll) + up * cosf(roll),
                    -dot3(vector, direction_of(bearing.azimuth, bearing.elevation))};
}

static heavenly_body body_toward(billow_bearing bearing, float radius, float roll, float refraction) {
    const float degrees = radius / DEGREE_F;
    const float top_lift = refraction * refraction_at((float)bearing.elevation + degrees);
    const float bottom_lift = refraction * refraction_at((float)bearing.elevation - degrees);
    const billow_bearing seen = {bearing.azimuth, bearing.elevation + (top_lift + bottom_lift) / 2};
    const float3 right = direction_of(seen.azimuth + 90, 0);
    const float3 up = direction_of(seen.azimuth, seen.elevation + 90);
    heavenly_body body = {.bearing = bearing, .seen = seen, .shining = 1};
    body.disc =
        (billow_disc){.radius = tanf(radius), .flattening = 1 - (bottom_lift - top_lift) / (2 * degrees), .solid = 1};
    store3(body.disc.direction, direction_of(seen.azimuth, seen.elevation));
    store3(body.disc.across, add_scaled3(scale3(right, cosf(roll)), up, -sinf(roll)));
    store3(body.disc.up, add_scaled3(scale3(up, cosf(roll)), right, sinf(roll)));
    store3(body.disc.earth_shadow, NO_EARTH_SHADOW.middle);
    body.disc.umbra = NO_EARTH_SHADOW.umbra;
    body.disc.penumbra = NO_EARTH_SHADOW.penumbra;
    return body;
}

/* Returns the phase angle. A picture is shown as it was painted, and so has no phases. */
static float face_sun(heavenly_body *body, billow_bearing sun, float roll, const billow_body_picture *picture) {
    const float3 to_sun = in_body_frame(direction_of(sun.azimuth, sun.elevation), body->bearing, roll);
    store3(body->disc.to_sun, picture->side ? (float3){0, 0, 1} : to_sun);
    return acosf(clamp(body->disc.to_sun[2], -1, 1));
}

/* The light of a globe that scatters by the law of Lommel and Seeliger, against its light when full. */
static float dusty_globe_light(float phase) {
    const float half = clamp(phase, 1e-3f, 3.1f) / 2;
    return maxf(1 + sinf(half) * tanf(half) * logf(tanf(half / 2)), 0);
}

static float3 mean_light_in_shadow(const billow_disc *moon) {
    enum { POINTS = 64 };
    const float3 middle = load3(moon->earth_shadow);
    if (length3(middle) > moon->penumbra + 1) {
        return splat3(1);
    }
    float3 sum = {0};
    for (int i = 0; i < POINTS; i++) {
        const float turn = 2.39996323f * (float)i;
        const float3 point = scale3((float3){cosf(turn), sinf(turn), 0}, sqrtf(((float)i + 0.5f) / POINTS));
        const float apart = length3(sub3(point, middle));
        sum = add3(sum, splat3(sun_past_earth(apart, moon->umbra, moon->penumbra)));
        sum = add_scaled3(sum, (float3){UMBRA_COLOUR}, glow_in_umbra(apart, moon->umbra));
    }
    return scale3(sum, 1.0f / POINTS);
}

static heavenly_body find_moon(const heavens_inputs *inputs) {
    const ephemeris *sky = &inputs->sky;
    const billow_look *look = &inputs->look->values;
    const billow_body_picture *picture = &inputs->pictures[BILLOW_MOON];
    const billow_bearing natural = sky->almanac.moon;
    const float placed = look_presence(inputs->look, moon);
    const billow_bearing bearing = {
        placed > 0
            ? fmod(fmod(natural.azimuth + placed * remainder(look->moon[0] - natural.azimuth, 360), 360) + 360, 360)
            : natural.azimuth,
        natural.elevation + placed * (look->moon[1] - natural.elevation)};
    const float3 pole = in_body_frame(sky->moon_pole, natural, 0);
    const float roll = (1 - placed) * atan2f(pole.x, pole.y);
    heavenly_body moon = body_toward(bearing, look->moon_size * mix(sky->moon_radius, USUAL_DISC_RADIUS, placed), roll,
                                     (1 - placed) * inputs->refraction);
    const float3 meridian = in_body_frame(sky->moon_meridian, natural, atan2f(pole.x, pole.y));
    moon.disc.facing[0] = (1 - placed) * atan2f(-meridian.x, meridian.z);
    moon.disc.facing[1] = (1 - placed) * asinf(pole.z);
    moon.disc.opacity = look->moon_opacity;
    if (placed == 0 && !picture->side) {
        store3(moon.disc.earth_shadow, in_body_frame(sky->shadow.middle, natural, roll));
        moon.disc.umbra = sky->shadow.umbra;
        moon.disc.penumbra = sky->shadow.penumbra;
    }
    const float phase = face_sun(&moon, sky->almanac.sun, roll, picture);
    /* Its craters' shadows dim it further, to the curve of Allen's Astrophysical Quantities. */
    const float degrees = minf(phase / DEGREE_F, 150);
    const float unshaded =
        powf(10, -0.4f * (0.026f * degrees + 4e-9f * square(square(degrees)))) / dusty_globe_light(degrees * DEGREE_F);
    const float3 eclipsed = mean_light_in_shadow(&moon.disc);
    moon.tint = scale3(load3(look->moon_color), look->moon_brightness);
    moon.surface = MOON_SURFACE * unshaded;
    moon.shining = luminance(eclipsed);
    moon.light = scale3(mul3(moon.tint, eclipsed), FULL_MOON * unshaded * dusty_globe_light(phase));
    return moon;
}

static heavenly_body find_planet(const heavens_inputs *inputs) {
    const billow_look *look = &inputs->look->values;
    const float roll = look->planet_tilt * DEGREE_F;
    heavenly_body planet =
        body_toward((billow_bearing){look->planet[0], look->planet[1]}, look->planet_size / 2 * DEGREE_F, roll, 0);
    planet.disc.facing[1] = PLANET_LEAN;
    planet.disc.bands = look->planet_bands;
    planet.disc.rings = look->planet_rings;
    planet.disc.opacity = look_presence(inputs->look, planet);
    const float phase = face_sun(&planet, inputs->sky.almanac.sun, roll, &inputs->pictures[BILLOW_PLANET]);
    planet.tint = scale3(load3(look->planet_color), look->planet_brightness);
    planet.surface = mix(ROCK_ALBEDO, GIANT_ALBEDO, look->planet_bands) * MOON_SURFACE;
    planet.light = scale3(planet.tint, FULL_MOON * dusty_globe_light(phase) * planet.disc.opacity);
    return planet;
}

/* The share of the sun's disc that a body leaves in view. */
static float sun_past(const billow_disc *sun, const billow_disc *body) {
    float3 offset = sub3(load3(body->direction), load3(sun->direction));
    offset.y /= body->flattening;
    const double apart = 2 * asinf(minf(length3(offset) / 2, 1)) / atanf(sun->radius);
    const double size = atanf(body->radius * body->solid) / atanf(sun->radius);
    if (apart >= 1 + size) {
        return 1;
    }
    if (apart <= fabs(1 - size)) {
        return 1 - body->opacity * minf((float)(size * size), 1);
    }
    /* Two circles overlap in two segments, which have these angles at their centres. */
    const double own = 2 * acos(fmin(fmax((apart * apart + 1 - size * size) / (2 * apart), -1), 1));
    const double other = 2 * acos(fmin(fmax((apart * apart - 1 + size * size) / (2 * apart * size), -1), 1));
    return 1 - body->opacity * saturate((float)((own - sin(own) + size * size * (other - sin(other))) / (2 * PI)));
}

static heavenly_body find_sun(const heavens_inputs *inputs) {
    const billow_look *look = &inputs->look->values;
    heavenly_body sun =
        body_toward(inputs->sky.almanac.sun, look->sun_size * inputs->sky.sun_radius, 0, inputs->refraction);
    sun.disc.opacity = look->sun_opacity;
    sun.disc.to_sun[2] = 1;
    sun.light = sun.tint = scale3(load3(look->sun_color), look->sun_brightness);
    sun.surface = 1 / square(sun.disc.radius);
    return sun;
}

/* The brighter of the moon and the planet casts the shadows. Where they are equal neither does, so nothing jumps. */
static void choose_night_light(heavens *self) {
    const heavenly_body *const moons[2] = {&self->bodies[BILLOW_MOON], &self->bodies[BILLOW_PLANET]};
    float3 arriving[2];
    for (int i = 0; i < 2; i++) {
        arriving[i] = scale3(moons[i]->light, smoothstep(-8, 8, (float)moons[i]->seen.elevation));
    }
    const float both = luminance(add3(arriving[0], arriving[1]));
    const int brighter = luminance(arriving[1]) > luminance(arriving[0]);
    const float share = both > 0 ? smoothstep(0.5f, 0.53f, luminance(arriving[brighter]) / both) : 1;
    self->lights.moon = moons[brighter]->seen;
    self->moon_radius = atanf(moons[brighter]->disc.radius);
    self->moonlight = scale3(mul3(moons[brighter]->light, MOONLIGHT_COLOUR), share);
    self->second_moonlight = mul3(add_scaled3(arriving[!brighter], arriving[brighter], 1 - share), MOONLIGHT_COLOUR);
}

void billow_heavens_update(heavens *self, const heavens_inputs *inputs) {
    heavenly_body *sun = &self->bodies[BILLOW_SUN];
    heavenly_body *moon = &self->bodies[BILLOW_MOON];
    *sun = find_sun(inputs);
    *moon = find_moon(inputs);
    self->bodies[BILLOW_PLANET] = find_planet(inputs);
    for (int i = 0; i < BILLOW_BODY_COUNT; i++) {
        if (inputs->pictures[i].side) {
            self->bodies[i].light = mul3(self->bodies[i].light, load3(inputs->pictures[i].hue));
            self->bodies[i].disc.solid = inputs->pictures[i].solid;
        }
    }
    sun->shining = sun_past(&sun->disc, &moon->disc) * sun_past(&sun->disc, &self->bodies[BILLOW_PLANET].disc);
    self->sunlight = scale3(sun->light, maxf(sun->shining, CORONA));

    self->almanac = inputs->sky.almanac;
    if (look_presence(inputs->look, moon) > 0) {
        const float3 to_sun = direction_of(sun->bearing.azimuth, sun->bearing.elevation);
        self->almanac.moon = moon->bearing;
        self->almanac.moon_lit_fraction = saturate((1 - dot3(to_sun, load3(moon->disc.direction))) / 2);
    }
    self->lights = self->almanac;
    self->lights.sun = sun->seen;
    choose_night_light(self);
    for (int i = 0; i < 3; i++) {
        self->star_axes[i] = inputs->sky.star_axes[i];
    }
    self->star_brightness = inputs->look->values.star_brightness;
    self->refraction = inputs->refraction;
}
