/* Height maps as elevation models come: in any sample format, and with voids. */
#include "support/check.h"

#include "billow/files.h"

#include <glib/gstdio.h>
#include <math.h>
#include <tiffio.h>
#include <vips/vips.h>

enum { WIDTH = 40, HEIGHT = 24 };

static char path[] = "/tmp/billow-heights-XXXXXX";

static double slope(int x, int y) {
    return 300 + 10 * x + 5 * y;
}

static bool in_hole(int x, int y) {
    return (x < 3 && y == 0) || (x >= 20 && x < 27 && y >= 9 && y < 14);
}

static void write_slope(double hole, VipsBandFormat format, const char *suffix) {
    double heights[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        heights[i / WIDTH][i % WIDTH] = in_hole(i % WIDTH, i / WIDTH) ? hole : slope(i % WIDTH, i / WIDTH);
    }
    VipsImage *doubles = vips_image_new_from_memory(heights, sizeof heights, WIDTH, HEIGHT, 1, VIPS_FORMAT_DOUBLE);
    doubles->Type = format == VIPS_FORMAT_USHORT ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_MULTIBAND;
    VipsImage *cast = NULL;
    void *bytes = NULL;
    size_t size = 0;
    assert_false(vips_cast(doubles, &cast, format, NULL) ||
                 vips_image_write_to_buffer(cast, suffix, &bytes, &size, NULL));
    assert_ok(billow_write_file(path, bytes, size, NULL));
    g_free(bytes);
    g_object_unref(cast);
    g_object_unref(doubles);
}

/* `hole` is what the hole should hold, or NaN for the slope. */
static void assert_reads_slope(double hole) {
    billow_raster map;
    assert_ok(billow_read_heights(path, &map, NULL));
    assert_true(map.width == WIDTH && map.height == HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const bool inside = in_hole(i % WIDTH, i / WIDTH);
        assert_near(((float *)map.samples)[i], inside && !isnan(hole) ? hole : slope(i % WIDTH, i / WIDTH),
                    inside && isnan(hole) ? 25 : 0);
    }
    free(map.samples);
}

TEST(the_usual_voids_are_filled_from_around_them) {
    static const struct {
        double hole;
        VipsBandFormat format;
        const char *suffix;
    } maps[] = {{-32768, VIPS_FORMAT_SHORT, ".tif"},      {-9999, VIPS_FORMAT_SHORT, ".tif"},
                {32767, VIPS_FORMAT_SHORT, ".tif"},       {-32767, VIPS_FORMAT_FLOAT, ".tif"},
                {-3.4e38, VIPS_FORMAT_FLOAT, ".tif"},     {NAN, VIPS_FORMAT_FLOAT, ".tif"},
                {-2147483648.0, VIPS_FORMAT_INT, ".tif"}, {65535, VIPS_FORMAT_USHORT, ".png"},
                {32768, VIPS_FORMAT_USHORT, ".png"}};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        write_slope(maps[i].hole, maps[i].format, maps[i].suffix);
        assert_reads_slope(NAN);
    }
}

TEST(doubles_are_read_in_strips_and_in_tiles) {
    write_slope(-1.7e308, VIPS_FORMAT_DOUBLE, ".tif");
    assert_reads_slope(NAN);
    write_slope(-400, VIPS_FORMAT_DOUBLE,
                ".tif[tile,tile-width=16,tile-height=16,compression=deflate,predictor=float]");
    assert_reads_slope(-400);
}

TEST(any_value_is_a_void_if_the_file_says_so) {
    static const TIFFFieldInfo tag = {TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, (char *)"NoData"};
    write_slope(7, VIPS_FORMAT_FLOAT, ".tif");
    assert_reads_slope(7);
    TIFF *file = TIFFOpen(path, "r+");
    assert_false(TIFFMergeFieldInfo(file, &tag, 1));
    assert_true(TIFFSetField(file, TIFFTAG_GDAL_NODATA, "7") && TIFFRewriteDirectory(file));
    TIFFClose(file);
    assert_reads_slope(NAN);
}

/* Grey with alpha, and colour with alpha. The hole holds a height like any other. */
TEST(a_transparent_pixel_is_a_void) {
    for (int channels = 2; channels <= 4; channels += 2) {
        uint16_t samples[WIDTH * HEIGHT * 4];
        for (int i = 0; i < WIDTH * HEIGHT * channels; i++) {
            const int x = i / channels % WIDTH;
            const int y = i / channels / WIDTH;
            const bool is_alpha = i % channels == channels - 1;
            samples[i] = (uint16_t)(in_hole(x, y) ? (is_alpha ? 0 : 7) : (is_alpha ? 65535 : slope(x, y)));
        }
        VipsImage *image =
            vips_image_new_from_memory(samples, sizeof samples, WIDTH, HEIGHT, channels, VIPS_FORMAT_USHORT);
        image->Type = channels == 2 ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
        assert_false(vips_pngsave(image, path, NULL));
        g_object_unref(image);
        assert_reads_slope(NAN);
    }
}

static void assert_keeps(uint16_t low, uint16_t middle, uint16_t high) {
    uint16_t heights[3] = {low, middle, high};
    g_autofree char *png = g_strconcat(path, ".png", NULL);
    billow_raster map;
    assert_ok(billow_write_image(png, &(billow_raster){3, 1, 1, BILLOW_SAMPLE_16, heights}, NULL));
    assert_ok(billow_read_heights(png, &map, NULL));
    assert_memory_equal(map.samples, ((float[]){low, middle, high}), 3 * sizeof(float));
    free(map.samples);
    g_remove(png);
}

TEST(a_map_that_uses_all_of_its_bits_keeps_its_peaks) {
    assert_keeps(0, 40000, 65535);
    assert_keeps(0, 32768, 65535);
}

TEST(a_map_of_nothing_but_voids_is_refused) {
    float voids[4] = {NAN, NAN, -32768, NAN};
    VipsImage *image = vips_image_new_from_memory(voids, sizeof voids, 2, 2, 1, VIPS_FORMAT_FLOAT);
    assert_false(vips_tiffsave(image, path, NULL));
    g_object_unref(image);
    billow_raster map;
    billow_error error;
    assert_int_equal(billow_read_heights(path, &map, &error), BILLOW_BAD_INPUT);
    assert_mentions(error.message, "void");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_voids_are_filled_from_around_them),
        cmocka_unit_test(doubles_are_read_in_strips_and_in_tiles),
        cmocka_unit_test(any_value_is_a_void_if_the_file_says_so),
        cmocka_unit_test(a_transparent_pixel_is_a_void),
        cmocka_unit_test(a_map_that_uses_all_of_its_bits_keeps_its_peaks),
        cmocka_unit_test(a_map_of_nothing_but_voids_is_refused),
    };
    g_close(g_mkstemp(path), NULL);
    int failures = VIPS_INIT("test") || cmocka_run_group_tests(tests, NULL, NULL);
    g_remove(path);
    return failures;
}
