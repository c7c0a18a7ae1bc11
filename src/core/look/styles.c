/* The named looks. docs/art-direction.md shows each. */
#include "core/look/values.h"
#include "core/maths.h"
#include "core/support.h"

/* Just enough to take the mist off an edge. */
#define FIRM_EDGE (-0.125f)

static void paint(float colour[3], float red, float green, float blue) {
    store3(colour, (float3){red, green, blue});
}

/* Storm light: slate bases and amber tops, between navy and gold. Then a sunset of fire under indigo. */
static void dramatic(billow_look *look) {
    paint(look->day_zenith, 0.002f, 0.027f, 0.095f);
    paint(look->day_horizon, 0.92f, 0.7f, 0.52f);
    paint(look->day_glow, 0.76f, 0.53f, 0.28f);
    paint(look->sunset_zenith, 0.005f, 0.033f, 0.13f);
    paint(look->sunset_horizon, 1, 0.21f, 0.09f);
    paint(look->sunset_glow, 1, 0.41f, 0.11f);
    paint(look->night_zenith, 0.001f, 0.006f, 0.018f);
    paint(look->night_horizon, 0.008f, 0.04f, 0.075f);
    paint(look->night_glow, 0.03f, 0.07f, 0.13f);
    paint(look->cloud_lit_color, 1.48f, 1.09f, 0.7f);
    paint(look->cloud_shade_color, 0.62f, 0.7f, 0.85f);
    look->cloud_softness = FIRM_EDGE;
    look->cloud_saturation = 1.15f;
    look->cloud_contrast = 1.8f;
    look->cloud_rim = 0.5f;
    look->sun_size = 4;
    look->moon_size = 7;
    paint(look->moon_color, 0.85f, 1, 1.3f);
    look->moon_brightness = 1.7f;
}

/* Painted backgrounds: clean tones with blue shade, on cobalt and cyan; then peach on violet. */
static void anime(billow_look *look) {
    paint(look->day_zenith, 0.003f, 0.09f, 0.41f);
    paint(look->day_horizon, 0.6f, 0.91f, 1);
    paint(look->day_glow, 0.75f, 0.93f, 1);
    paint(look->sunset_zenith, 0.019f, 0.093f, 0.37f);
    paint(look->sunset_horizon, 1, 0.62f, 0.7f);
    paint(look->sunset_glow, 1, 0.53f, 0.32f);
    paint(look->night_zenith, 0.002f, 0.009f, 0.05f);
    paint(look->night_horizon, 0.03f, 0.17f, 0.42f);
    paint(look->night_glow, 0.14f, 0.12f, 0.4f);
    paint(look->cloud_lit_color, 1.7f, 1.41f, 0.97f);
    paint(look->cloud_shade_color, 1, 1.08f, 1.36f);
    look->cloud_saturation = 1.14f;
    look->cloud_contrast = 1.4f;
    look->cloud_softness = -0.3f;
    look->cloud_rim = 0.3f;
    look->cloud_steps = 5;
    look->sun_size = 6;
    look->moon_size = 7;
    look->moon_brightness = 1.7f;
    paint(look->moon_color, 1, 1.05f, 1);
    look->star_brightness = 1.15f;
}

/* Peach and plum clouds in air of jade, under a giant planet that stands in the north. */
static void alien(billow_look *look) {
    paint(look->day_zenith, 0.003f, 0.052f, 0.15f);
    paint(look->day_horizon, 0.42f, 0.9f, 0.7f);
    paint(look->day_glow, 0.8f, 0.88f, 0.72f);
    paint(look->sunset_zenith, 0.01f, 0.013f, 0.085f);
    paint(look->sunset_horizon, 0.26f, 0.72f, 0.66f);
    paint(look->sunset_glow, 1, 0.42f, 0.33f);
    paint(look->night_zenith, 0.005f, 0.003f, 0.03f);
    paint(look->night_horizon, 0.01f, 0.2f, 0.17f);
    paint(look->night_glow, 0.25f, 0.06f, 0.25f);
    paint(look->cloud_lit_color, 1.66f, 0.98f, 0.76f);
    paint(look->cloud_shade_color, 0.96f, 0.78f, 1.02f);
    look->cloud_softness = FIRM_EDGE;
    look->cloud_saturation = 1.12f;
    look->cloud_contrast = 1.3f;
    look->sun_size = 5;
    paint(look->sun_color, 1.08f, 0.96f, 0.88f);
    look->planet[0] = 12;
    look->planet[1] = 28;
    look->planet_size = 27;
    paint(look->planet_color, 1.18f, 1, 0.92f);
    look->planet_brightness = 4;
    look->planet_tilt = -22; /* which slants its belts */
    look->star_brightness = 1.3f;
    look->moon_size = 3;
    paint(look->moon_color, 1.4f, 0.8f, 0.9f);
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
