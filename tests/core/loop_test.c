/* A sky with loop_seconds repeats, has no seam, moves with the wind and keeps its cover. */
#include "support/skies.h"

enum { RAYS = 300, LOOP = 600 };

typedef struct glimpse {
    float opacities[RAYS];
    float cover;
} glimpse;

static billow_sky *looping(billow_weather weather) {
    billow_sky *sky = sky_showing(weather);
    billow_look look = billow_look_defaults();
    look.loop_seconds = LOOP;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    return sky;
}

static glimpse glimpse_at(billow_sky *sky, double time) {
    glimpse seen = {0};
    go_to(sky, time);
    for (int i = 0; i < RAYS; i++) {
        seen.opacities[i] = opacity_toward(sky, spread_direction(i, RAYS));
        seen.cover += seen.opacities[i] / RAYS;
    }
    return seen;
}

static float difference(billow_sky *sky, double first, double second) {
    const glimpse a = glimpse_at(sky, first);
    const glimpse b = glimpse_at(sky, second);
    float sum = 0;
    for (int i = 0; i < RAYS; i++) {
        sum += fabsf(a.opacities[i] - b.opacities[i]);
    }
    return sum / RAYS;
}

TEST(every_kind_of_layer_repeats_with_no_seam) {
    const billow_weather weathers[] = {one_layer(BILLOW_CUMULUS, 0.4f, 1400),
                                       one_layer(BILLOW_STRATOCUMULUS, 0.6f, 1200),
                                       one_layer(BILLOW_CIRRUS, 0.4f, 9000), counted(128)};
    for (int i = 0; i < COUNT_OF(weathers); i++) {
        billow_sky *sky = looping(weathers[i]);
        assert_between(difference(sky, 100, 100 + 7 * LOOP), 0, 1e-3);
        assert_between(difference(sky, 100, 100 + LOOP / 2.0), 0.05, 1);
        assert_between(difference(sky, LOOP - 0.01, LOOP + 0.01), 0, 2e-3);
        assert_between(difference(sky, LOOP / 2.0 - 0.01, LOOP / 2.0 + 0.01), 0, 2e-3);
    }
}

/* One sky's cover strays by a fifth, with or without a loop. */
static float mean_cover(billow_sky *sky, double time) {
    enum { SEEDS = 16 };
    float sum = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        billow_sky_set_seed(sky, seed);
        sum += glimpse_at(sky, time).cover;
    }
    return sum / SEEDS;
}

TEST(a_deck_keeps_its_cover_while_one_sheet_hands_over_to_the_next) {
    const billow_weather broken = one_layer(BILLOW_STRATOCUMULUS, 0.6f, 1200);
    const float plain = mean_cover(sky_showing(broken), 0);
    for (int step = 0; step < 6; step++) {
        assert_near(mean_cover(looping(broken), 50 * step), plain, 0.1);
        assert_near(glimpse_at(looping(one_layer(BILLOW_STRATUS, 1, 600)), 50 * step).cover, 1, 1e-3);
    }
}

TEST(clouds_drift_at_the_speed_of_the_wind) {
    static billow_cloud before[BILLOW_MAX_FRAME_CLOUDS];
    billow_weather weather = one_layer(BILLOW_CUMULUS, 0.3f, 1400);
    weather.wind = (billow_wind){270, 7};
    billow_sky *sky = looping(weather);
    const billow_frame *frame = billow_sky_frame(sky);
    go_to(sky, LOOP - 1);
    const int count = frame->cloud_count;
    memcpy(before, frame->clouds, (size_t)count * sizeof *before);
    go_to(sky, LOOP + 1);
    int followed = 0;
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        for (const billow_cloud *old = before; old < before + count; old++) {
            /* One that has just dissolved is born again where it began. */
            if (old->id == cloud->id && cloud->strength > 0.1f) {
                assert_near(cloud->direction[0] * cloud->distance - old->direction[0] * old->distance, 14, 0.2);
                followed++;
            }
        }
    }
    assert_between(followed, 0.7 * count, INFINITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_layer_repeats_with_no_seam),
        cmocka_unit_test(a_deck_keeps_its_cover_while_one_sheet_hands_over_to_the_next),
        cmocka_unit_test(clouds_drift_at_the_speed_of_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
