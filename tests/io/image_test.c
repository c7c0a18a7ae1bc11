#include "support/check.h"

#include "billow/files.h"

#include <glib/gstdio.h>
#include <unistd.h>
#include <vips/vips.h>

enum { WIDTH = 64, HEIGHT = 32 };
#define DISPLAY_P3 VIPS_INTERPRETATION_RGB

/* libvips would take the brackets for options. */
static char path[] = "/tmp/billow 云 %s XXXXXX[2]";

/* Orange on the left and black on the right, in that colour space. */
static VipsImage *make_sample(VipsInterpretation space) {
    static uint8_t pixels[HEIGHT][WIDTH][3];
    for (int i = 0; i < HEIGHT * WIDTH / 2; i++) {
        memcpy(pixels[i % HEIGHT][i / HEIGHT], (uint8_t[]){200, 120, 60}, 3);
    }
    VipsImage *plain = vips_image_new_from_memory(pixels, sizeof pixels, WIDTH, HEIGHT, 3, VIPS_FORMAT_UCHAR);
    plain->Type = VIPS_INTERPRETATION_sRGB;
    VipsImage *converted = NULL;
    assert_false(space == DISPLAY_P3 ? vips_icc_transform(plain, &converted, "p3", "input_profile", "srgb", NULL)
                                     : vips_colourspace(plain, &converted, space, NULL));
    g_object_unref(plain);
    return converted;
}

/* Lets the image go, and returns the file's size. */
static size_t write_image(VipsImage *image, const char *format) {
    void *bytes = NULL;
    size_t size = 0;
    assert_false(vips_image_write_to_buffer(image, format, &bytes, &size, NULL));
    assert_ok(billow_write_file(path, bytes, size, NULL));
    g_free(bytes);
    g_object_unref(image);
    return size;
}

/* By its width and its top left pixel. */
static void assert_reads_as(const char *file, int width, int red, int blue, int tolerance) {
    billow_image image;
    assert_ok(billow_read_image(file, &image, NULL));
    assert_int_equal(image.width, width);
    assert_near(image.rgba[0], red, tolerance);
    assert_near(image.rgba[2], blue, tolerance);
    assert_int_equal(image.rgba[3], 255);
    free(image.rgba);
}

TEST(every_colour_space_and_format_becomes_srgb) {
    static const struct {
        const char *format;
        VipsInterpretation space;
        int red, blue, tolerance;
    } kinds[] = {{".png", VIPS_INTERPRETATION_RGB16, 200, 60, 1},
                 {".png[palette]", VIPS_INTERPRETATION_sRGB, 200, 60, 4},
                 {".png", VIPS_INTERPRETATION_GREY16, 139, 139, 2},
                 {".jpg[Q=95]", VIPS_INTERPRETATION_B_W, 139, 139, 2},
                 {".jpg[Q=95]", VIPS_INTERPRETATION_CMYK, 200, 60, 25},
                 {".jpg[Q=95,interlace]", DISPLAY_P3, 200, 60, 3},
                 {".png", DISPLAY_P3, 200, 60, 2},
                 {".tif", DISPLAY_P3, 200, 60, 2},
                 {".webp[lossless]", DISPLAY_P3, 200, 60, 2},
                 {".gif", VIPS_INTERPRETATION_sRGB, 200, 60, 4},
                 {".jxl[lossless]", VIPS_INTERPRETATION_sRGB, 200, 60, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        write_image(make_sample(kinds[i].space), kinds[i].format);
        assert_reads_as(path, WIDTH, kinds[i].red, kinds[i].blue, kinds[i].tolerance);
    }
}

TEST(all_eight_orientations_come_upright) {
    for (int orientation = 1; orientation <= 8; orientation++) {
        VipsImage *image = make_sample(VIPS_INTERPRETATION_sRGB);
        vips_image_set_int(image, VIPS_META_ORIENTATION, orientation);
        write_image(image, ".jpg[Q=95]");
        const bool orange_first = orientation == 1 || (orientation >= 4 && orientation <= 6);
        assert_reads_as(path, orientation <= 4 ? WIDTH : HEIGHT, orange_first ? 200 : 0, orange_first ? 60 : 0, 3);
    }
}

/* Both are 128 by 64 as stored, and orange on the left. Taken for sRGB, that orange would be 189, 124, 72. */
TEST(phone_photographs_come_upright_and_in_srgb) {
    assert_reads_as(FIXTURES "/pictures/turned-p3.heic", 64, 200, 60, 4);
    assert_reads_as(FIXTURES "/pictures/numbered-p3.avif", 128, 200, 60, 4);
}

TEST(a_colour_profile_left_in_a_grey_picture_is_passed_over) {
    VipsImage *grey = make_sample(VIPS_INTERPRETATION_B_W);
    VipsBlob *profile = NULL;
    assert_false(vips_profile_load("p3", &profile, NULL));
    vips_image_set_blob_copy(grey, VIPS_META_ICC_NAME, VIPS_AREA(profile)->data, VIPS_AREA(profile)->length);
    vips_area_unref(VIPS_AREA(profile));
    write_image(grey, ".jpg[Q=95]");
    assert_reads_as(path, WIDTH, 139, 139, 2);
}

TEST(an_exr_keeps_its_alpha_and_the_colour_under_it) {
    float premultiplied[3][4] = {{0.8f, 0.4f, 0.2f, 1}, {0.2f, 0.1f, 0.05f, 0.25f}, {0}};
    g_autofree char *exr = g_strconcat(path, ".exr", NULL);
    billow_image image;
    assert_ok(billow_write_image(exr, &(billow_raster){3, 1, 4, BILLOW_SAMPLE_FLOAT, premultiplied}, NULL));
    assert_ok(billow_read_image(exr, &image, NULL));
    assert_true(image.rgba[3] == 255 && image.rgba[7] == 64 && image.rgba[11] == 0);
    assert_memory_equal(image.rgba, image.rgba + 4, 3);
    free(image.rgba);
    g_remove(exr);
}

static void assert_refused(const char *cause) {
    billow_image image;
    billow_error error;
    assert_int_equal(billow_read_image(path, &image, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, path);
    assert_mentions(error.message, cause);
}

TEST(a_truncated_picture_is_refused) {
    const char *const formats[] = {".png", ".jpg", ".webp", ".tif", ".gif"};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        assert_false(truncate(path, (off_t)write_image(make_sample(VIPS_INTERPRETATION_sRGB), formats[i]) * 3 / 4));
        assert_refused("");
    }
}

/* With several threads, libvips would fail or not by which of them ends first, so this tries many times. */
TEST(so_is_one_that_ends_in_its_last_rows) {
    VipsImage *noise = NULL;
    assert_false(vips_gaussnoise(&noise, 600, 404, NULL));
    const off_t size = (off_t)write_image(noise, ".jpg");
    for (int lost = 1; lost <= 100; lost++) {
        assert_false(truncate(path, size - lost));
        billow_raster heights;
        assert_int_equal(billow_read_heights(path, &heights, NULL), BILLOW_BAD_INPUT);
        assert_refused("cannot read");
    }
}

/* For one picture of this size in six, libjpeg has every pixel before it meets the end. */
TEST(so_is_one_that_lacks_only_its_end_but_not_one_with_more_after_it) {
    for (int seed = 1; seed <= 30; seed++) {
        VipsImage *noise = NULL;
        assert_false(vips_gaussnoise(&noise, 600, 404, "seed", seed, NULL));
        const off_t size = (off_t)write_image(noise, ".jpg");
        assert_false(truncate(path, size + 100));
        billow_image image;
        assert_ok(billow_read_image(path, &image, NULL));
        free(image.rgba);
        assert_false(truncate(path, size - 1 - seed % 2));
        assert_refused("cannot read");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_space_and_format_becomes_srgb),
        cmocka_unit_test(all_eight_orientations_come_upright),
        cmocka_unit_test(phone_photographs_come_upright_and_in_srgb),
        cmocka_unit_test(a_colour_profile_left_in_a_grey_picture_is_passed_over),
        cmocka_unit_test(an_exr_keeps_its_alpha_and_the_colour_under_it),
        cmocka_unit_test(a_truncated_picture_is_refused),
        cmocka_unit_test(so_is_one_that_ends_in_its_last_rows),
        cmocka_unit_test(so_is_one_that_lacks_only_its_end_but_not_one_with_more_after_it),
    };
    g_close(g_mkstemp(path), NULL);
    int failures = VIPS_INIT("test") || cmocka_run_group_tests(tests, NULL, NULL);
    g_remove(path);
    return failures;
}
