/* The named looks. docs/art-direction.md shows each. */
#include "core/look/values.h"
#include "core/maths.h"
#include "core/support.h"

static void paint(float colour[3], float red, float green, float blue) {
    store3(colour, (float3){red, green, blue});
}

/* A polarised, deep sky by day, with heavy bases and silver linings; a sunset of fire under indigo. */
static void dramatic(billow_look *look) {
    paint(look->day_zenith, 0.006f, 0.05f, 0.2f);
    paint(look->sunset_zenith, 0.015f, 0.035f, 0.13f);
    paint(look->sunset_horizon, 0.55f, 0.09f, 0.09f);
    paint(look->sunset_glow, 1, 0.36f, 0.06f);
    paint(look->night_zenith, 0.002f, 0.005f, 0.02f);
    paint(look->night_horizon, 0.012f, 0.035f, 0.085f);
    paint(look->cloud_lit_color, 1.36f, 1.17f, 1.02f);
    paint(look->cloud_shade_color, 0.75f, 0.85f, 1.05f);
    look->cloud_saturation = 1.2f;
    look->cloud_contrast = 1.7f;
    look->cloud_softness = -0.15f;
    look->cloud_rim = 0.8f;
    look->sun_size = 3;
    look->moon_size = 4;
    look->moon_brightness = 2.5f;
    look->star_brightness = 2;
}

/* Painted backgrounds: clean tones with blue shade, on cobalt and cyan; then peach on violet. */
static void anime(billow_look *look) {
    paint(look->day_zenith, 0.005f, 0.11f, 0.55f);
    paint(look->day_horizon, 0.5f, 0.84f, 0.97f);
    paint(look->day_glow, 0.55f, 0.85f, 1);
    paint(look->sunset_zenith, 0.04f, 0.08f, 0.42f);
    paint(look->sunset_horizon, 1, 0.3f, 0.4f);
    paint(look->sunset_glow, 1, 0.52f, 0.27f);
    paint(look->night_zenith, 0.003f, 0.008f, 0.055f);
    paint(look->night_horizon, 0.02f, 0.08f, 0.24f);
    paint(look->night_glow, 0.07f, 0.08f, 0.3f);
    paint(look->cloud_lit_color, 1.22f, 1.08f, 1);
    paint(look->cloud_shade_color, 1.12f, 1.15f, 1.45f);
    look->cloud_saturation = 1.3f;
    look->cloud_contrast = 1.25f;
    look->cloud_softness = -0.4f;
    look->cloud_rim = 0.6f;
    look->cloud_steps = 6;
    look->sun_size = 2.5f;
    look->moon_size = 9;
    look->moon_brightness = 2.5f;
    look->star_brightness = 4;
}

/* Peach and lilac clouds in a green sky, under a giant planet that stands in the north. */
static void alien(billow_look *look) {
    paint(look->day_zenith, 0.001f, 0.065f, 0.14f);
    paint(look->day_horizon, 0.55f, 0.8f, 0.5f);
    paint(look->day_glow, 1, 0.85f, 0.45f);
    paint(look->sunset_zenith, 0.003f, 0.06f, 0.15f);
    paint(look->sunset_horizon, 0.8f, 0.2f, 0.36f);
    paint(look->sunset_glow, 1, 0.62f, 0.22f);
    paint(look->night_zenith, 0.003f, 0.004f, 0.035f);
    paint(look->night_horizon, 0.005f, 0.13f, 0.15f);
    paint(look->night_glow, 0.12f, 0.03f, 0.2f);
    paint(look->cloud_lit_color, 1.7f, 1.2f, 0.98f);
    paint(look->cloud_shade_color, 1.2f, 0.85f, 1.3f);
    look->cloud_saturation = 1.25f;
    look->cloud_contrast = 1.2f;
    look->cloud_softness = -0.15f;
    look->cloud_rim = 0.4f;
    look->sun_size = 3;
    look->moon_size = 6;
    paint(look->moon_color, 0.8f, 1.1f, 1.2f);
    look->planet[0] = 22;
    look->planet[1] = 21;
    look->planet_size = 42;
    paint(look->planet_color, 1.35f, 0.85f, 0.85f);
    look->planet_brightness = 2.3f;
    look->planet_tilt = -28;
    look->star_brightness = 2;
}

static const struct {
    const char *name;
    void (*direct)(billow_look *look); /* from the natural one */
} styles[] = {{"natural", NULL}, {"dramatic", dramatic}, {"anime", anime}, {"alien", alien}};

const char *billow_style_name(int index) {
    return index >= 0 && index < COUNT_OF(styles) ? styles[index].name : NULL;
}

billow_status billow_look_apply_style(billow_look *look, const char *name, billow_error *error) {
    if (!look || !name) {
        return REFUSE(error, "the look or the style's name is NULL");
    }
    for (int i = 0; i < COUNT_OF(styles); i++) {
        if (strcmp(name, styles[i].name) == 0) {
            billow_reset_look_rows(look, SCENE_LOOK_COUNT);
            if (styles[i].direct) {
                styles[i].direct(look);
            }
            return BILLOW_OK;
        }
    }
    return REFUSE(error, "there is no style called \"%.60s\"", name);
}
