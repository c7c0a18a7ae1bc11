/* Remakes the JPEG files in the current folder. The build's `patterns` target runs it here. */
#include "core/sprites/patterns.h"
#include "sprite_tools/patterns/pattern_maker.h"

#include <vips/vips.h>

/* A threshold magnifies any error in a pattern. */
enum { QUALITY = 88 };

int main(void) {
    static const char *const files[BILLOW_PATTERN_COUNT] = {"noise.jpg", "lumps.jpg", "cells.jpg", "fibres.jpg"};
    static uint8_t values[PATTERN_SIDE * PATTERN_SIDE];
    if (VIPS_INIT("make-patterns")) {
        vips_error_exit(NULL);
    }
    for (int name = 0; name < BILLOW_PATTERN_COUNT; name++) {
        int side = name == BILLOW_PATTERN_NOISE ? NOISE_SIDE : PATTERN_SIDE;
        billow_error error;
        if (billow_make_pattern((billow_pattern_name)name, side, values, &error)) {
            vips_error_exit("%s", error.message);
        }
        VipsImage *image = vips_image_new_from_memory(values, (size_t)side * side, side, side, 1, VIPS_FORMAT_UCHAR);
        if (vips_jpegsave(image, files[name], "Q", QUALITY, "optimize_coding", TRUE, "strip", TRUE, NULL)) {
            vips_error_exit(NULL);
        }
        g_object_unref(image);
    }
    return 0;
}
