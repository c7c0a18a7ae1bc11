/* The named looks. docs/art-direction.md shows each. */
#include "core/look/values.h"
#include "core/maths.h"
#include "core/support.h"

static void paint(float colour[3], float red, float green, float blue) {
    store3(colour, (float3){red, green, blue});
}

static void dramatic(billow_look *look) {
    paint(look->cloud_lit_color, 1.1f, 1.02f, 0.92f);
    paint(look->cloud_shade_color, 0.72f, 0.8f, 0.95f);
    look->cloud_saturation = 1.3f;
    look->cloud_contrast = 1.7f;
    look->cloud_rim = 0.8f;
}

static void anime(billow_look *look) {
    paint(look->cloud_lit_color, 1.25f, 1.22f, 1.15f);
    paint(look->cloud_shade_color, 0.95f, 1.2f, 1.75f);
    look->cloud_saturation = 1.2f;
    look->cloud_softness = -0.9f;
    look->cloud_rim = 0.5f;
    look->cloud_steps = 3;
}

static const struct {
    const char *name;
    void (*direct)(billow_look *look); /* from the natural one */
} styles[] = {{"natural", NULL}, {"dramatic", dramatic}, {"anime", anime}};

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
