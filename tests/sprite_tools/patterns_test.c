#include "sprite_tools/patterns/pattern_maker.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 128 };

/* The mean step between neighbours across one line of texels, along both axes. */
static double step_across(const uint8_t *values, int line) {
    const int before = (line + SIDE - 1) % SIDE;
    double sum = 0;
    for (int i = 0; i < SIDE; i++) {
        sum += abs(values[line * SIDE + i] - values[before * SIDE + i]);
        sum += abs(values[i * SIDE + line] - values[i * SIDE + before]);
    }
    return sum / (2 * SIDE);
}

TEST(each_pattern_tiles_with_no_seam_and_has_unit_deviation) {
    static uint8_t values[SIDE * SIDE];
    for (pattern_plane name = PLANE_NOISE; name <= PLANE_FIBRES; name++) {
        assert_ok(billow_make_pattern(name, SIDE, values, NULL));
        double largest_inside = 0;
        for (int line = 1; line < SIDE; line++) {
            largest_inside = fmax(largest_inside, step_across(values, line));
        }
        assert_between(step_across(values, 0), 0.5, 1.1 * largest_inside);
        double squares = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            squares += pow(3 * (values[i] / 127.5 - 1), 2);
        }
        assert_between(sqrt(squares / (SIDE * SIDE)), 0.97, 1.03);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_pattern_tiles_with_no_seam_and_has_unit_deviation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
