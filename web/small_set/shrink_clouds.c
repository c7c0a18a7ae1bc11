/* shrink-clouds IN OUT: the web build's small sprite set, which is every other shape of each kind at half size. */
#include "billow/files.h"
#include "billow/sprite_files.h"

#include <stdlib.h>
#include <vips/vips.h>

/* The best that keeps the whole download under 1.5 MB, with some room for the code to grow. */
enum { QUALITY = 76 };

static int half_side(int side) {
    return (side / BILLOW_VIEW_SIDE_STEP + 1) / 2 * BILLOW_VIEW_SIDE_STEP;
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

static billow_view half_view(const billow_view *view, GPtrArray *owned) {
    billow_view half = *view;
    half.width = half_side(view->width);
    half.height = half_side(view->height);
    for (int i = 0; i < BILLOW_PLANE_COUNT; i++) {
        const int by = i < BILLOW_FULL_PLANES ? 1 : 2;
        half.planes[i] =
            resized(view->planes[i], view->width / by, view->height / by, half.width / by, half.height / by, owned);
    }
    return half;
}

static billow_status add_halved(billow_sprites *small, billow_shape shape, billow_error *error) {
    GPtrArray *owned = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < shape.view_count; i++) {
        shape.views[i] = half_view(&shape.views[i], owned);
    }
    billow_status status = billow_sprites_add(small, &shape, error);
    g_ptr_array_unref(owned);
    return status;
}

int main(int argc, char **argv) {
    if (VIPS_INIT("shrink-clouds") || argc != 3) {
        vips_error_exit("give the set to read and the file to write");
    }
    vips_cache_set_max(0);
    billow_error error;
    billow_sprites *full = billow_sprites_read(argv[1], &error);
    billow_sprites *small = full ? billow_sprites_create(NULL, &error) : NULL;
    int seen[BILLOW_SHAPE_ANVIL + 1] = {0};
    bool failed = !small;
    for (int i = 0; !failed && i < billow_sprites_count(full); i++) {
        const billow_shape *shape = billow_sprites_shape(full, i);
        failed = seen[shape->kind]++ % 2 == 0 && add_halved(small, *shape, &error);
    }
    void *bytes = NULL;
    size_t size = 0;
    if (failed || billow_sprites_pack(small, QUALITY, &bytes, &size, &error) ||
        billow_write_file(argv[2], bytes, size, &error)) {
        vips_error_exit("%s", error.message);
    }
    free(bytes);
    billow_sprites_destroy(small);
    billow_sprites_destroy(full);
    return 0;
}
