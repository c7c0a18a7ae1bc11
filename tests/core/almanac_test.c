#include "billow/astronomy.h"
#include "core/maths.h"
#include "core/support.h"
#include "support/check.h"

#define SUN_TOLERANCE 0.015 /* degrees */
#define MOON_TOLERANCE (1.5 / 60)

static billow_almanac almanac_of(const char *date, double latitude, double longitude) {
    double unix_time;
    billow_almanac almanac;
    assert_ok(billow_parse_date(date, &unix_time, NULL));
    assert_ok(billow_almanac_at(unix_time, latitude, longitude, &almanac, NULL));
    return almanac;
}

static double degrees_apart(billow_bearing a, billow_bearing b) {
    return length3(sub3(direction_of(a.azimuth, a.elevation), direction_of(b.azimuth, b.elevation))) / DEGREE;
}

/* Reda and Andreas, Solar Position Algorithm for Solar Radiation Applications, NREL/TP-560-34302, before refraction. */
TEST(the_sun_matches_the_worked_example_of_nrel) {
    billow_bearing sun = almanac_of("2003-10-17 12:30:30-07:00", 39.742476, -105.1786).sun;
    assert_near(degrees_apart(sun, (billow_bearing){194.34024, 39.87205}), 0, SUN_TOLERANCE);
}

/* Computed with PyEphem 4.1.4, with the air pressure set to 0. The third is the middle of a total eclipse, which
 * misses by a third of a degree without the moon's parallax. */
TEST(sun_moon_and_stars_match_an_ephemeris_from_1950_to_2100) {
    const struct {
        const char *date;
        double latitude, longitude;
        billow_almanac expected;
    } cases[] = {
        {"1950-01-15T06:00Z", -33.87, 151.21, {{267.6931, 36.9889}, {240.8072, 4.3098}, 0.1186, 355.3306, {0}}},
        {"1987-04-10T19:21Z", 0, 0, {{278.4674, -19.7074}, {72.1984, 53.9628}, 0.8828, 128.7369, {0}}},
        {"2024-04-08T18:17Z", 25.29, -104.14, {{149.1942, 69.7559}, {149.1993, 69.7553}, 0.0000, 7.6056, {0}}},
        {"2061-09-30T23:45Z", 78.22, 15.63, {{14.9412, -14.7067}, {175.0010, 23.6930}, 0.9663, 22.1274, {0}}},
        {"2100-12-20T16:00Z", -54.8, -68.3, {{13.4247, 58.1029}, {251.7898, -34.9530}, 0.8521, 261.0309, {0}}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        billow_almanac got = almanac_of(cases[i].date, cases[i].latitude, cases[i].longitude);
        assert_near(degrees_apart(got.sun, cases[i].expected.sun), 0, SUN_TOLERANCE);
        assert_near(degrees_apart(got.moon, cases[i].expected.moon), 0, MOON_TOLERANCE);
        assert_near(got.moon_lit_fraction, cases[i].expected.moon_lit_fraction, 0.01);
        assert_near(got.sidereal_angle, cases[i].expected.sidereal_angle, 0.001);
    }
}

TEST(the_poles_and_the_farthest_dates_give_bearings_in_range) {
    const double times[] = {-1e18, -1e12, 0, 1e12, 1e18};
    for (int i = 0; i < COUNT_OF(times); i++) {
        billow_almanac almanac;
        assert_ok(billow_almanac_at(times[i], i % 2 ? 90 : -90, 360, &almanac, NULL));
        assert_between(almanac.sun.azimuth, 0, 360);
        assert_between(almanac.sun.elevation, -25, 25);
        assert_between(almanac.moon.elevation, -32, 32);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_matches_the_worked_example_of_nrel),
        cmocka_unit_test(sun_moon_and_stars_match_an_ephemeris_from_1950_to_2100),
        cmocka_unit_test(the_poles_and_the_farthest_dates_give_bearings_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
