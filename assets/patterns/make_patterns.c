/* Remakes the JPEG files in the current folder. The build's `patterns` target runs it here. */
#include "core/sprites/patterns.h"
#include "sprite_tools/patterns/pattern_maker.h"

#include <vips/vips.h>

typedef struct pattern_file {
    const char *name;
    pattern_plane first;
    int planes, side;
    int quality; /* a threshold magnifies any error in a pattern */
} pattern_file;

static void write_pattern(const pattern_file *file) {
    static uint8_t values[FIBRES_SIDE * FIBRES_SIDE];
    const size_t area = (size_t)file->side * file->side;
    for (int i = 0; i < file->planes; i++) {
        billow_error error;
        if (billow_make_pattern((pattern_plane)(file->first + i), file->side, values + i * area, &error)) {
            vips_error_exit("%s", error.message);
        }
    }
    VipsImage *image = vips_image_new_from_memory(values, area * file->planes, file->side, file->side * file->planes, 1,
                                                  VIPS_FORMAT_UCHAR);
    if (vips_jpegsave(image, file->name, "Q", file->quality, "optimize_coding", TRUE, "strip", TRUE, NULL)) {
        vips_error_exit(NULL);
    }
    g_object_unref(image);
}

/* Arguments name the files to remake; with none, it remakes all. */
int main(int argc, char **argv) {
    static const pattern_file files[] = {{"noise.jpg", PLANE_NOISE, 2, NOISE_SIDE, 93},
                                         {"lumps.jpg", PLANE_LUMPS, 1, LUMPS_SIDE, 92},
                                         {"cells.jpg", PLANE_CELLS, 1, CELLS_SIDE, 88},
                                         {"fibres.jpg", PLANE_FIBRES, 1, FIBRES_SIDE, 72}};
    if (VIPS_INIT("make-patterns")) {
        vips_error_exit(NULL);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (argc == 1 || g_strv_contains((const char *const *)argv, files[i].name)) {
            write_pattern(&files[i]);
        }
    }
    return 0;
}
