#include "support/check.h"

#include "billow/files.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <vips/vips.h>

enum { WIDTH = 64, HEIGHT = 32 };

/* libvips would take the brackets for options. */
static char path[] = "/tmp/billow 云 %s XXXXXX[2]";

/* Orange on the left and black on the right, in that colour space and file format. */
static void write_sample(VipsInterpretation space, const char *format, int orientation) {
    static uint8_t pixels[HEIGHT][WIDTH][3];
    for (int i = 0; i < HEIGHT * WIDTH / 2; i++) {
        memcpy(pixels[i % HEIGHT][i / HEIGHT], (uint8_t[]){200, 120, 60}, 3);
    }
    VipsImage *plain = vips_image_new_from_memory(pixels, sizeof pixels, WIDTH, HEIGHT, 3, VIPS_FORMAT_UCHAR);
    plain->Type = VIPS_INTERPRETATION_sRGB;
    vips_image_set_int(plain, VIPS_META_ORIENTATION, orientation);
    VipsImage *converted = NULL;
    assert_false(space == VIPS_INTERPRETATION_RGB
                     ? vips_icc_transform(plain, &converted, "p3", "input_profile", "srgb", NULL)
                     : vips_colourspace(plain, &converted, space, NULL));
    void *bytes = NULL;
    size_t size = 0;
    assert_false(vips_image_write_to_buffer(converted, format, &bytes, &size, NULL));
    assert_ok(billow_write_file(path, bytes, size, NULL));
    g_free(bytes);
    g_object_unref(converted);
    g_object_unref(plain);
}

static void assert_reads_as(int width, int red, int blue, int tolerance) {
    billow_image image;
    assert_ok(billow_read_image(path, &image, NULL));
    assert_int_equal(image.width, width);
    assert_near(image.rgba[0], red, tolerance);
    assert_near(image.rgba[2], blue, tolerance);
    assert_int_equal(image.rgba[3], 255);
    free(image.rgba);
}

TEST(every_kind_of_picture_becomes_upright_srgb) {
    write_sample(VIPS_INTERPRETATION_RGB16, ".png", 1);
    assert_reads_as(WIDTH, 200, 60, 1);
    write_sample(VIPS_INTERPRETATION_RGB, ".png", 1); /* in Display P3 */
    assert_reads_as(WIDTH, 200, 60, 2);
    write_sample(VIPS_INTERPRETATION_sRGB, ".png[palette]", 1);
    assert_reads_as(WIDTH, 200, 60, 4);
    write_sample(VIPS_INTERPRETATION_GREY16, ".png", 1);
    assert_reads_as(WIDTH, 139, 139, 2);
    write_sample(VIPS_INTERPRETATION_CMYK, ".jpg[Q=95]", 1);
    assert_reads_as(WIDTH, 200, 60, 25);
    write_sample(VIPS_INTERPRETATION_sRGB, ".jpg[Q=95]", 8); /* turned left, so black comes first */
    assert_reads_as(HEIGHT, 0, 0, 2);
}

TEST(a_truncated_picture_is_refused) {
    const char *const formats[] = {".png", ".jpg", ".webp"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        write_sample(VIPS_INTERPRETATION_sRGB, formats[i], 1);
        GStatBuf whole;
        assert_false(g_stat(path, &whole) || truncate(path, whole.st_size - 40));
        billow_image image;
        billow_error error;
        assert_int_equal(billow_read_image(path, &image, &error), BILLOW_BAD_INPUT);
        assert_mentions(error.message, path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_picture_becomes_upright_srgb),
        cmocka_unit_test(a_truncated_picture_is_refused),
    };
    g_close(g_mkstemp(path), NULL);
    int failures = VIPS_INIT("test") || cmocka_run_group_tests(tests, NULL, NULL);
    g_remove(path);
    return failures;
}
