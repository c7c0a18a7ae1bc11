/* The named looks. docs/art-direction.md shows each. */
#include "core/look/values.h"
#include "core/maths.h"
#include "core/support.h"

/* Just enough to take the mist off an edge. */
#define FIRM_EDGE (-0.125f)

static void paint(float colour[3], float red, float green, float blue) {
    store3(colour, (float3){red, green, blue});
}

/* A polarised, deep sky by day, with slate-blue bases and warm tops; a sunset of fire under indigo. */
static void dramatic(billow_look *look) {
    paint(look->day_zenith, 0.005f, 0.06f, 0.21f);
    paint(look->day_horizon, 0.6f, 0.68f, 0.74f);
    paint(look->day_glow, 0.62f, 0.8f, 0.95f);
    paint(look->sunset_zenith, 0.013f, 0.034f, 0.165f);
    paint(look->sunset_horizon, 1, 0.27f, 0.15f);
    paint(look->sunset_glow, 1, 0.5f, 0.14f);
    paint(look->night_zenith, 0.002f, 0.007f, 0.028f);
    paint(look->night_horizon, 0.015f, 0.06f, 0.14f);
    paint(look->cloud_lit_color, 1.6f, 1.28f, 0.95f);
    paint(look->cloud_shade_color, 0.84f, 0.94f, 1.14f);
    look->cloud_softness = FIRM_EDGE;
    look->cloud_saturation = 1.15f;
    look->cloud_contrast = 1.22f;
    look->sun_size = 4;
    look->moon_size = 10;
    paint(look->moon_color, 0.85f, 1, 1.25f);
    look->moon_brightness = 1.7f;
}

/* Painted backgrounds: clean tones with blue shade, on cobalt and cyan; then peach on violet. */
static void anime(billow_look *look) {
    paint(look->day_zenith, 0.005f, 0.085f, 0.36f);
    paint(look->day_horizon, 0.6f, 0.86f, 0.98f);
    paint(look->day_glow, 0.62f, 0.95f, 1);
    paint(look->sunset_zenith, 0.012f, 0.06f, 0.24f);
    paint(look->sunset_horizon, 1, 0.42f, 0.4f);
    paint(look->sunset_glow, 1, 0.66f, 0.3f);
    paint(look->night_zenith, 0.002f, 0.009f, 0.05f);
    paint(look->night_horizon, 0.03f, 0.17f, 0.42f);
    paint(look->night_glow, 0.14f, 0.12f, 0.4f);
    paint(look->cloud_lit_color, 1.38f, 1.15f, 0.86f);
    paint(look->cloud_shade_color, 0.98f, 0.98f, 1.12f);
    look->cloud_saturation = 1.17f;
    look->cloud_contrast = 1.35f;
    look->cloud_softness = FIRM_EDGE;
    look->cloud_steps = 2;
    look->sun_size = 4;
    look->moon_size = 10;
    look->moon_brightness = 1.7f;
    paint(look->moon_color, 1, 1.05f, 1);
    look->star_brightness = 1.5f;
}

/* Cream and slate clouds in a teal sky, under a giant planet that stands in the north. */
static void alien(billow_look *look) {
    paint(look->day_zenith, 0.001f, 0.045f, 0.11f);
    paint(look->day_horizon, 0.55f, 0.8f, 0.64f);
    paint(look->day_glow, 0.9f, 0.92f, 0.65f);
    paint(look->sunset_zenith, 0.003f, 0.035f, 0.11f);
    paint(look->sunset_horizon, 0.9f, 0.27f, 0.27f);
    paint(look->sunset_glow, 1, 0.62f, 0.42f);
    paint(look->night_zenith, 0.003f, 0.004f, 0.028f);
    paint(look->night_horizon, 0.008f, 0.14f, 0.2f);
    paint(look->night_glow, 0.25f, 0.06f, 0.25f);
    paint(look->cloud_lit_color, 1.54f, 1.17f, 0.86f);
    look->cloud_softness = FIRM_EDGE;
    paint(look->cloud_shade_color, 0.68f, 0.88f, 1.05f);
    look->cloud_saturation = 1.15f;
    look->cloud_contrast = 1.22f;
    look->sun_size = 4;
    paint(look->sun_color, 1.08f, 0.96f, 0.88f);
    look->planet[0] = 12;
    look->planet[1] = 30;
    look->planet_size = 33;
    paint(look->planet_color, 1, 1, 1.1f);
    look->planet_brightness = 2.8f;
    look->planet_tilt = -22;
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
