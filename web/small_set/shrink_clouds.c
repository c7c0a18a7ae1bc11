/* shrink-clouds IN BYTES OUT: the web build's small sprite set, which is every heap and every other shape of the
 * other kinds, as large as will pack into BYTES. */
#include "billow/files.h"
#include "billow/sprite_files.h"

#include <math.h>
#include <stdlib.h>
#include <vips/vips.h>

/* Under this quality, JPEG's blocks show more than fewer pixels do. The halvings find the scale to within 1%. */
enum { QUALITY = 76, HALVINGS = 7 };

static int scaled_side(int side, double scale) {
    return MAX((int)lround(side * scale / BILLOW_VIEW_SIDE_STEP), 1) * BILLOW_VIEW_SIDE_STEP;
}

/* `owned` takes the new pixels. */
static const uint8_t *resized(const uint8_t *pixels, int width, int height, int new_width, int new_height,
                              GPtrArray *owned) {
    VipsImage *image = vips_image_new_from_memory(pixels, (size_t)width * height, width, height, 1, VIPS_FORMAT_UCHAR);
    VipsImage *smaller = NULL;
    if (vips_resize(image, &smaller, (double)new_width / width, "vscale", (double)new_height / height, NULL)) {
        vips_error_exit(NULL);
    }
    uint8_t *result = vips_image_write_to_memory(smaller, NULL);
    g_ptr_array_add(owned, result);
    g_object_unref(smaller);
    g_object_unref(image);
    return result;
}

static billow_view scaled_view(const billow_view *view, double scale, GPtrArray *owned) {
    billow_view less = *view;
    less.width = scaled_side(view->width, scale);
    less.height = scaled_side(view->height, scale);
    for (int i = 0; i < BILLOW_PLANE_COUNT; i++) {
        const int by = i < BILLOW_FULL_PLANES ? 1 : 2;
        less.planes[i] =
            resized(view->planes[i], view->width / by, view->height / by, less.width / by, less.height / by, owned);
    }
    return less;
}

static billow_status add_scaled(billow_sprites *small, billow_shape shape, double scale, billow_error *error) {
    GPtrArray *owned = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < shape.view_count; i++) {
        shape.views[i] = scaled_view(&shape.views[i], scale, owned);
    }
    billow_status status = billow_sprites_add(small, &shape, error);
    g_ptr_array_unref(owned);
    return status;
}

static GBytes *pack_scaled(const billow_sprites *full, double scale) {
    billow_error error;
    billow_sprites *small = billow_sprites_create(NULL, &error);
    int seen[BILLOW_SHAPE_ANVIL + 1] = {0};
    bool failed = !small;
    for (int i = 0; !failed && i < billow_sprites_count(full); i++) {
        const billow_shape *shape = billow_sprites_shape(full, i);
        const bool kept = seen[shape->kind]++ % 2 == 0 || shape->kind == BILLOW_SHAPE_HEAP;
        failed = kept && add_scaled(small, *shape, scale, &error);
    }
    void *bytes = NULL;
    size_t size = 0;
    if (failed || billow_sprites_pack(small, QUALITY, &bytes, &size, &error)) {
        vips_error_exit("%s", error.message);
    }
    billow_sprites_destroy(small);
    return g_bytes_new_with_free_func(bytes, size, free, bytes);
}

/* NULL if none fits. */
static GBytes *largest_pack(const billow_sprites *full, size_t room, double *scale) {
    GBytes *best = NULL;
    *scale = 0;
    for (int halving = 1; halving <= HALVINGS; halving++) {
        const double tried = *scale + ldexp(1, -halving);
        GBytes *pack = pack_scaled(full, tried);
        const bool fits = g_bytes_get_size(pack) <= room;
        g_bytes_unref(fits ? best : pack);
        best = fits ? pack : best;
        *scale = fits ? tried : *scale;
    }
    return best;
}

int main(int argc, char **argv) {
    guint64 room = 0;
    if (VIPS_INIT("shrink-clouds") || argc != 4 || !g_ascii_string_to_unsigned(argv[2], 10, 1, G_MAXINT, &room, NULL)) {
        vips_error_exit("give the set to read, the bytes that there is room for, and the file to write");
    }
    vips_cache_set_max(0);
    vips_concurrency_set(1); /* the planes are too small to share out */
    billow_error error;
    billow_sprites *full = billow_sprites_read(argv[1], &error);
    if (!full) {
        vips_error_exit("%s", error.message);
    }
    double scale = 0;
    GBytes *pack = largest_pack(full, room, &scale);
    if (!pack) {
        vips_error_exit("%s has too many views to fit in %s bytes at any size", argv[1], argv[2]);
    }
    if (billow_write_file(argv[3], g_bytes_get_data(pack, NULL), g_bytes_get_size(pack), &error)) {
        vips_error_exit("%s", error.message);
    }
    printf("The small set has %.0f%% of the resolution, in %zu bytes\n", 100 * scale, g_bytes_get_size(pack));
    g_bytes_unref(pack);
    billow_sprites_destroy(full);
    return 0;
}
