#include "core/sprites/jpeg_layout.h"
#include "support/check.h"

#include <string.h>

/* Its segments hold nothing but what the layout depends on. */
static const uint8_t plain[] = {0xff, 0xd8, 0xff, 0xc0, 0, 2, /* start and frame */
                                0xff, 0xc4, 0,    20,   0, 1,    0, 0, 0,    0,   0,
                                0,    0,    0,    0,    0, 0,    0, 0, 0,    0,   7, /* a table of one symbol */
                                0xff, 0xda, 0,    2,    1, 0xff, 0, 2, 0xff, 0xd9};  /* scan and end */
enum { FRAME_MARKER = 3, TABLE_LENGTH = 9, FIRST_COUNT = 11, SCAN = 28, STUFFING = 34 };

static bool is_plain_with(size_t place, uint8_t byte) {
    uint8_t edited[sizeof plain];
    memcpy(edited, plain, sizeof plain);
    edited[place] = byte;
    return billow_jpeg_is_plain(edited, sizeof edited);
}

TEST(only_a_whole_single_sequential_scan_is_plain) {
    for (size_t size = 0; size <= sizeof plain; size++) {
        assert_int_equal(billow_jpeg_is_plain(plain, size), size == sizeof plain);
    }
    assert_false(is_plain_with(FRAME_MARKER, 0xc2)); /* progressive */
    assert_false(is_plain_with(FIRST_COUNT, 2));     /* symbols past the segment's end */
    assert_false(is_plain_with(STUFFING, 0xc4));     /* a table after the scan */
}

TEST(a_table_of_too_many_symbols_is_not_plain) {
    for (int symbols = 162; symbols <= 163; symbols++) {
        uint8_t grown[256] = {0};
        memcpy(grown, plain, SCAN);
        memcpy(grown + SCAN + symbols - 1, plain + SCAN, sizeof plain - SCAN);
        grown[TABLE_LENGTH] += symbols - 1;
        grown[FIRST_COUNT] = symbols;
        assert_int_equal(billow_jpeg_is_plain(grown, sizeof plain + symbols - 1), symbols == 162);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_whole_single_sequential_scan_is_plain),
        cmocka_unit_test(a_table_of_too_many_symbols_is_not_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
