#include "core/sprites/grey_jpeg.h"
#include "io/grey_jpeg_out.h"
#include "support/check.h"

#include "core/random.h"

#include <string.h>

enum { WIDTH = 64, HEIGHT = 48, QUARTERED_ROWS = 16 };

static uint8_t sample[HEIGHT][WIDTH], jpeg[1 << 15];
static size_t jpeg_size;

static void append(void *user, const void *bytes, size_t size) {
    (void)user;
    assert_in_range(jpeg_size + size, 1, sizeof jpeg);
    memcpy(jpeg + jpeg_size, bytes, size);
    jpeg_size += size;
}

/* Noise, which has every frequency and long codes; a slope; black and white, which overshoot; and a flat part. */
static void encode_sample(int quality) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        const uint32_t parts[] = {scramble((uint32_t)i), (uint32_t)(3 * x + 2 * y), (x + y) / 5 % 2 * 255U, 77};
        sample[y][x] = (uint8_t)parts[4 * x / WIDTH];
    }
    jpeg_size = 0;
    assert_ok(billow_encode_grey_jpeg(sample[0], WIDTH, HEIGHT, quality, append, NULL, NULL));
}

TEST(the_best_quality_gives_back_each_pixel_and_each_quarters_mean) {
    uint8_t pixels[HEIGHT - QUARTERED_ROWS][WIDTH];
    uint8_t quartered[QUARTERED_ROWS / 4][WIDTH / 4];
    encode_sample(100);
    assert_ok(billow_decode_grey_jpeg(jpeg, jpeg_size,
                                      (jpeg_rows){WIDTH, HEIGHT, pixels[0], QUARTERED_ROWS, quartered[0]}, NULL));
    double means[QUARTERED_ROWS / 4][WIDTH / 4] = {{0}};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        if (y < QUARTERED_ROWS) {
            means[y / 4][x / 4] += sample[y][x] / 16.0;
        } else {
            assert_near(pixels[y - QUARTERED_ROWS][x], sample[y][x], 1);
        }
    }
    for (int i = 0; i < QUARTERED_ROWS * WIDTH; i++) {
        const int row = i / WIDTH / 4;
        const int column = i % WIDTH / 4;
        assert_near(quartered[row][column], means[row][column], 1);
    }
}

/* Its luma is 40 + 3 x + 4 y. Its chroma has half the sides, so its last units reach past its edges. */
TEST(of_a_colour_picture_the_luma_is_read) {
    enum { SIDE = 24 };
    static const uint8_t colour[] = {
        255, 216, 255, 219, 0,   67,  0,   3,  2,   2,   3,   2,   2,   3,  3,   3,   3,   4,   3,   3,   4,   5,   8,
        5,   5,   4,   4,   5,   10,  7,   7,  6,   8,   12,  10,  12,  12, 11,  10,  11,  11,  13,  14,  18,  16,  13,
        14,  17,  14,  11,  11,  16,  22,  16, 17,  19,  20,  21,  21,  21, 12,  15,  23,  24,  22,  20,  24,  18,  20,
        21,  20,  255, 219, 0,   67,  1,   3,  4,   4,   5,   4,   5,   9,  5,   5,   9,   20,  13,  11,  13,  20,  20,
        20,  20,  20,  20,  20,  20,  20,  20, 20,  20,  20,  20,  20,  20, 20,  20,  20,  20,  20,  20,  20,  20,  20,
        20,  20,  20,  20,  20,  20,  20,  20, 20,  20,  20,  20,  20,  20, 20,  20,  20,  20,  20,  20,  20,  20,  20,
        20,  20,  255, 192, 0,   17,  8,   0,  24,  0,   24,  3,   1,   34, 0,   2,   17,  1,   3,   17,  1,   255, 196,
        0,   24,  0,   1,   1,   1,   1,   1,  0,   0,   0,   0,   0,   0,  0,   0,   0,   0,   0,   0,   7,   5,   6,
        8,   255, 196, 0,   24,  16,  0,   2,  3,   0,   0,   0,   0,   0,  0,   0,   0,   0,   0,   0,   0,   0,   0,
        5,   6,   34,  50,  255, 196, 0,   21, 1,   1,   1,   0,   0,   0,  0,   0,   0,   0,   0,   0,   0,   0,   0,
        0,   0,   0,   6,   255, 196, 0,   20, 17,  1,   0,   0,   0,   0,  0,   0,   0,   0,   0,   0,   0,   0,   0,
        0,   0,   0,   255, 218, 0,   12,  3,  1,   0,   2,   17,  3,   17, 0,   63,  0,   242, 178, 72,  222, 104, 80,
        18,  70,  243, 67,  85,  36,  111, 52, 40,  9,   35,  121, 160, 82, 178, 146, 70,  243, 64,  85,  82,  70,  243,
        64,  7,   40,  146, 55,  154, 20,  4,  145, 188, 208, 0,   40,  9,  35,  121, 160, 0,   15,  255, 217};
    uint8_t pixels[SIDE * SIDE];
    assert_ok(billow_decode_grey_jpeg(colour, sizeof colour, (jpeg_rows){SIDE, SIDE, .pixels = pixels}, NULL));
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            assert_near(pixels[y * SIDE + x], 40 + 3 * x + 4 * y, 2);
        }
    }
}

/* Each in memory of just its size, so that a sanitizer sees any step outside. */
static billow_status decode_copy(size_t size, int width) {
    uint8_t *bytes = memcpy(test_malloc(size), jpeg, size);
    uint8_t *pixels = test_malloc((size_t)width * HEIGHT);
    const billow_status status =
        billow_decode_grey_jpeg(bytes, size, (jpeg_rows){width, HEIGHT, .pixels = pixels}, NULL);
    test_free(bytes);
    test_free(pixels);
    return status;
}

TEST(another_size_a_short_scan_and_a_progressive_picture_are_refused) {
    encode_sample(50);
    assert_ok(decode_copy(jpeg_size, WIDTH));
    assert_int_equal(decode_copy(jpeg_size, WIDTH - 8), BILLOW_BAD_INPUT);
    size_t frame = 0;
    while (jpeg[frame] != 0xff || jpeg[frame + 1] != 0xc0) {
        frame++;
    }
    jpeg[frame + 1] = 0xc2;
    assert_int_equal(decode_copy(jpeg_size, WIDTH), BILLOW_BAD_INPUT);
    jpeg[frame + 1] = 0xc0;
    for (size_t size = jpeg_size - 2; size >= 2; size--) {
        memcpy(jpeg + size - 2, (const uint8_t[]){0xff, 0xd9}, 2);
        assert_int_equal(decode_copy(size, WIDTH), BILLOW_BAD_INPUT);
    }
}

TEST(any_damaged_byte_is_refused_or_does_no_harm) {
    encode_sample(50);
    int refused = 0;
    for (size_t i = 0; i < 3 * jpeg_size; i++) {
        const uint8_t kept = jpeg[i / 3];
        jpeg[i / 3] = (const uint8_t[]){0, 0xff, kept ^ 0x11}[i % 3];
        refused += decode_copy(jpeg_size, WIDTH) == BILLOW_BAD_INPUT;
        jpeg[i / 3] = kept;
    }
    assert_in_range(refused, jpeg_size / 2, 3 * jpeg_size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_quality_gives_back_each_pixel_and_each_quarters_mean),
        cmocka_unit_test(of_a_colour_picture_the_luma_is_read),
        cmocka_unit_test(another_size_a_short_scan_and_a_progressive_picture_are_refused),
        cmocka_unit_test(any_damaged_byte_is_refused_or_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
