/* The named looks. docs/art-direction.md shows each. */
#include "core/look/values.h"
#include "core/maths.h"
#include "core/support.h"

/* Just enough to take the mist off an edge. */
#define FIRM_EDGE (-0.125f)

static void paint(float colour[3], float red, float green, float blue) {
    store3(colour, (float3){red, green, blue});
}

/* A deep sky by day, with slate bases, warm tops and a golden glow; a sunset of fire under blue. */
static void dramatic(billow_look *look) {
    paint(look->day_zenith, 0.005f, 0.072f, 0.25f);
    paint(look->day_horizon, 0.68f, 0.8f, 0.92f);
    paint(look->day_glow, 1, 0.8f, 0.54f);
    paint(look->sunset_zenith, 0.012f, 0.062f, 0.215f);
    paint(look->sunset_horizon, 1, 0.32f, 0.17f);
    paint(look->sunset_glow, 1, 0.5f, 0.14f);
    paint(look->night_zenith, 0.002f, 0.007f, 0.028f);
    paint(look->night_horizon, 0.015f, 0.06f, 0.14f);
    paint(look->cloud_lit_color, 1.64f, 1.31f, 0.96f);
    paint(look->cloud_shade_color, 0.89f, 0.96f, 1.06f);
    look->cloud_softness = FIRM_EDGE;
    look->cloud_saturation = 1.15f;
    look->cloud_contrast = 1.22f;
    look->sun_size = 4;
    look->moon_size = 7;
    paint(look->moon_color, 0.85f, 1, 1.25f);
    look->moon_brightness = 1.7f;
}

/* Painted backgrounds: clean tones with blue shade, on cobalt and cyan; then peach on violet. */
static void anime(billow_look *look) {
    paint(look->day_zenith, 0.005f, 0.1f, 0.42f);
    paint(look->day_horizon, 0.56f, 0.88f, 1);
    paint(look->day_glow, 0.85f, 0.96f, 0.9f);
    paint(look->sunset_zenith, 0.014f, 0.07f, 0.28f);
    paint(look->sunset_horizon, 1, 0.47f, 0.42f);
    paint(look->sunset_glow, 1, 0.69f, 0.33f);
    paint(look->night_zenith, 0.002f, 0.009f, 0.05f);
    paint(look->night_horizon, 0.03f, 0.17f, 0.42f);
    paint(look->night_glow, 0.14f, 0.12f, 0.4f);
    paint(look->cloud_lit_color, 1.47f, 1.25f, 0.96f);
    paint(look->cloud_shade_color, 0.98f, 1.05f, 1.2f);
    look->cloud_saturation = 1.17f;
    look->cloud_contrast = 1.48f;
    look->cloud_softness = FIRM_EDGE;
    look->cloud_steps = 2;
    look->sun_size = 4;
    look->moon_size = 7;
    look->moon_brightness = 1.7f;
    paint(look->moon_color, 1, 1.05f, 1);
    look->star_brightness = 1.15f;
}

/* Peach and lilac clouds between cobalt and turquoise, under a giant planet that stands in the north. */
static void alien(billow_look *look) {
    paint(look->day_zenith, 0.014f, 0.045f, 0.21f);
    paint(look->day_horizon, 0.5f, 0.92f, 0.85f);
    paint(look->day_glow, 1, 0.8f, 0.7f);
    paint(look->sunset_zenith, 0.015f, 0.045f, 0.22f);
    paint(look->sunset_horizon, 1, 0.36f, 0.42f);
    paint(look->sunset_glow, 1, 0.62f, 0.42f);
    paint(look->night_zenith, 0.003f, 0.004f, 0.028f);
    paint(look->night_horizon, 0.008f, 0.14f, 0.2f);
    paint(look->night_glow, 0.25f, 0.06f, 0.25f);
    paint(look->cloud_lit_color, 1.68f, 1.29f, 1.02f);
    look->cloud_softness = FIRM_EDGE;
    paint(look->cloud_shade_color, 0.92f, 0.98f, 1.2f);
    look->cloud_saturation = 1.15f;
    look->cloud_contrast = 1.22f;
    look->sun_size = 4;
    paint(look->sun_color, 1.08f, 0.96f, 0.88f);
    look->planet[0] = 12;
    look->planet[1] = 30;
    look->planet_size = 33;
    paint(look->planet_color, 1, 1, 1.1f);
    look->planet_brightness = 3.3f;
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
