#include "scene_light.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* A material undoes the light's dimming before it applies its own shadow, so some light must be left. */
#define MIN_DIMMING 1e-3f
/* Less than one step of 255 in a light grey. */
#define VISIBLE_CHANGE 0.005f

void borrow(borrowed *loan, value object) {
    if (godot_is_alive(&loan->object) && object && godot_same(&loan->object, object)) {
        return;
    }
    for (; loan->count > 0; loan->count--) {
        if (godot_is_alive(&loan->object)) {
            godot_set(&loan->object, loan->names[loan->count - 1], &loan->originals[loan->count - 1]);
        }
        godot_keep(&loan->originals[loan->count - 1], NULL);
    }
    godot_keep(&loan->object, object);
}

/* Some setters rebuild the inspector, and all make the editor redraw, so it sets only what has changed. */
static void drive(borrowed *loan, const char *name, value wanted) {
    value present = godot_get(&loan->object, name);
    int index = 0;
    while (index < loan->count && strcmp(loan->names[index], name) != 0) {
        index++;
    }
    if (index == loan->count) {
        assert(index < (int)(sizeof loan->names / sizeof *loan->names));
        loan->names[loan->count++] = name;
        godot_keep(&loan->originals[index], present);
    }
    if (!godot_same(present, wanted)) {
        godot_set(&loan->object, name, wanted);
    }
}

/* Godot wants a colour within 0 to 1, and a factor. */
static void drive_radiance(borrowed *loan, const char *colour, const char *energy, const float radiance[3],
                           float factor) {
    const float peak = fmaxf(fmaxf(radiance[0], radiance[1]), fmaxf(radiance[2], 1e-20f));
    drive(loan, colour, godot_linear_colour((float[]){radiance[0] / peak, radiance[1] / peak, radiance[2] / peak}));
    drive(loan, energy, godot_float(peak * factor));
}

float drive_light(borrowed *lamp, const billow_sky *sky) {
    const billow_light light = billow_sky_light(sky);
    float dimming = 1;
    billow_sky_transmittance(sky, NULL, &dimming, NULL);
    dimming = fmaxf(dimming, MIN_DIMMING);
    drive_radiance(lamp, "light_color", "light_energy", light.direct, dimming);

    /* It shines along its -Z. */
    const float *z = light.direction;
    const float level = hypotf(z[0], z[2]);
    value across =
        godot_numbers(GODOT_VECTOR3, level > 1e-6f ? (float[]){z[2] / level, 0, -z[0] / level} : (float[]){1, 0, 0}, 3);
    value back = godot_numbers(GODOT_VECTOR3, z, 3);
    drive(lamp, "transform", godot_get(&lamp->object, "transform"));
    godot_set(&lamp->object, "global_basis", CONSTRUCT(GODOT_BASIS, across, CALL(back, "cross", across), back));
    return dimming;
}

void drive_background(borrowed *environment, const billow_sky *sky, value sky_resource) {
    drive(environment, "background_mode", godot_constant("Environment", "BG_SKY"));
    drive(environment, "sky", sky_resource);
    /* Compatibility tone-maps the sky before it takes ambient light from it, which would leave shade far too dark. */
    if (godot_same(CALL(rendering_server(), "get_current_rendering_method"), godot_string("gl_compatibility")) &&
        godot_same(godot_get(&environment->object, "ambient_light_source"),
                   godot_constant("Environment", "AMBIENT_SOURCE_BG"))) {
        const billow_light light = billow_sky_light(sky);
        drive(environment, "ambient_light_sky_contribution", godot_float(0));
        drive_radiance(environment, "ambient_light_color", "ambient_light_energy", light.ambient, 1);
    }
}

/* By as much as shows. Godot filters its reflections again for any change of the fog. */
static bool fog_has_changed(const borrowed *environment, const billow_light *light) {
    value fog = &environment->object;
    const float energy = (float)godot_as_float(godot_get(fog, "fog_light_energy"));
    const float density = (float)godot_as_float(godot_get(fog, "fog_density"));
    float colour[3];
    godot_as_numbers(CALL(godot_get(fog, "fog_light_color"), "srgb_to_linear"), colour, 3);
    bool has_changed = !godot_as_bool(godot_get(fog, "fog_enabled")) ||
                       fabsf(density - light->haze_density) > VISIBLE_CHANGE * density;
    for (int i = 0; i < 3; i++) {
        has_changed |= fabsf(colour[i] * energy - light->haze[i]) > VISIBLE_CHANGE * energy;
    }
    return has_changed;
}

void drive_fog(borrowed *environment, const billow_sky *sky, const float ahead[3]) {
    billow_light light = billow_sky_light(sky);
    billow_sky_haze(sky, (float[]){ahead[0], 0, ahead[2]}, light.haze, NULL); /* straight up or down, the mean stays */
    if (!fog_has_changed(environment, &light)) {
        return;
    }
    drive(environment, "fog_enabled", godot_bool(true));
    drive(environment, "fog_sky_affect", godot_float(0));
    drive(environment, "fog_density", godot_float(light.haze_density));
    drive_radiance(environment, "fog_light_color", "fog_light_energy", light.haze, 1);
}

/* Of Godot's tone curves, this is the nearest to Billow's own. */
value new_environment(void) {
    value environment = godot_new("Environment");
    godot_set(environment, "tonemap_mode", godot_constant("Environment", "TONE_MAPPER_ACES"));
    godot_set(environment, "tonemap_exposure", godot_float(0.6));
    godot_set(environment, "tonemap_white", godot_float(1.5));
    return environment;
}
