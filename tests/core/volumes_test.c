/* Reachable layers, as the queries have them. */
#include "support/check.h"
#include "support/skies.h"

static billow_weather topped_layer(billow_cloud_type type, float cover, float base, float top) {
    billow_weather weather = one_layer(type, cover, base);
    weather.layers[0].top = top;
    return weather;
}

static float density_at(const billow_sky *sky, float3 metres) {
    double point[3];
    float density = -1;
    world_point(sky, metres, point);
    assert_ok(billow_sky_density(sky, point, &density, NULL));
    return density;
}

static float visibility_between(const billow_sky *sky, float3 from, float3 to) {
    double ends[2][3];
    float share = -1;
    world_point(sky, from, ends[0]);
    world_point(sky, to, ends[1]);
    assert_ok(billow_sky_visibility(sky, ends[0], ends[1], &share, NULL));
    return share;
}

static float3 spread_place(int index, float height) {
    return (float3){937.0f * (float)(index % 20), height, 1013.0f * floorf((float)index / 20)};
}

static float cloudy_share(const billow_sky *sky, float height) {
    enum { PLACES = 400 };
    float share = 0;
    for (int i = 0; i < PLACES; i++) {
        share += density_at(sky, spread_place(i, height)) > 0 ? 1.0f / PLACES : 0;
    }
    return share;
}

TEST(a_layer_lies_between_its_base_and_its_top) {
    billow_sky *sky = sky_showing(topped_layer(BILLOW_STRATUS, 1, 500, 900));
    assert_near(cloudy_share(sky, 650), 0, 0);
    within_reach(sky);
    assert_near(cloudy_share(sky, 499), 0, 0);
    assert_between(cloudy_share(sky, 620), 0.99, 1.01);
    assert_between(cloudy_share(sky, 865), 0.05, 0.95);
    assert_near(cloudy_share(sky, 901), 0, 0);
}

TEST(a_storm_spreads_an_anvil_far_past_its_column) {
    const billow_sky *sky = within_reach(sky_showing(topped_layer(BILLOW_CUMULONIMBUS, 0.2f, 1000, 11000)));
    int cloudy[2] = {0};
    for (int i = 0; i < 2 * 64 * 64; i++) {
        const float3 place = {7919.0f * (float)(i / 2 % 64), i % 2 ? 9500 : 5500, 6007.0f * floorf((float)i / 128)};
        cloudy[i % 2] += density_at(sky, place) > 0;
    }
    assert_between(cloudy[0], 40, 400);
    assert_between(cloudy[1], 1.5 * cloudy[0], 1200);
}

TEST(no_trough_of_a_closed_stratus_reaches_far_below_its_top) {
    const billow_sky *sky = within_reach(sky_showing(topped_layer(BILLOW_STRATUS, 1, 500, 900)));
    for (int i = 0; i < 4000; i++) {
        const float3 place = {7919.0f * (float)(i % 64), 770, 6007.0f * floorf((float)i / 64)};
        assert_between(density_at(sky, place), 1e-6, INFINITY);
    }
}

TEST(a_top_that_becomes_stated_moves_from_the_usual_one) {
    billow_sky *sky = within_reach(sky_showing(topped_layer(BILLOW_STRATUS, 1, 500, 0)));
    assert_near(billow_sky_weather(sky).layers[0].top, 0, 0);
    change_weather(sky, topped_layer(BILLOW_STRATUS, 1, 500, 1850), 100);
    go_to(sky, 10);
    assert_near(billow_sky_weather(sky).layers[0].top, 950, 1);
    assert_between(cloudy_share(sky, 650), 0.99, 1.01);
}

TEST(cloud_hides_what_is_beyond_it_and_shades_only_what_is_under_it) {
    const billow_sky *sky = within_reach(sky_showing(topped_layer(BILLOW_STRATUS, 1, 500, 900)));
    assert_between(visibility_between(sky, (float3){0, 100, 0}, (float3){0, 2000, 0}), 0, 0.01);
    assert_between(visibility_between(sky, (float3){0, 2000, 0}, (float3){0, 100, 0}), 0, 0.01);
    assert_between(visibility_between(sky, (float3){0, 1000, 0}, (float3){2000, 1000, 0}), 0.8, 0.999);
    assert_between(visibility_between(sky, (float3){0, 620, 0}, (float3){10, 620, 0}), 0.5, 0.99);
    float under = 1;
    float over = 0;
    assert_ok(billow_sky_transmittance(sky, (const double[3]){0, 400, 0}, &under, NULL));
    assert_ok(billow_sky_transmittance(sky, (const double[3]){0, 950, 0}, &over, NULL));
    assert_between(under, 0, 0.01);
    assert_near(over, 1, 0);
}

TEST(clouds_stay_where_they_are_whatever_the_eye_and_the_world) {
    const billow_weather weather = topped_layer(BILLOW_CUMULUS, 0.5f, 1400, 0);
    billow_sky *sky = within_reach(sky_showing(weather));
    billow_sky *other = create_sky_in_feet();
    assert_ok(billow_sky_jump_weather(other, &weather, NULL));
    stand_at(within_reach(other), 0, (float3){30000, 5000, -9000});
    for (int i = 0; i < 200; i++) {
        const float3 place = spread_place(i, 1650);
        assert_near(density_at(other, place) / 0.3048, density_at(sky, place), 0.002);
    }
    assert_between(cloudy_share(sky, 1650), 0.1, 0.7);
    billow_sky_destroy(other);
}

TEST(over_the_land_each_type_has_about_its_cover) {
    enum { PLACES = 40, RAYS = 12 };
    for (int type = 0; billow_cloud_type_name(type); type++) {
        for (int step = 0; step < 2; step++) {
            const float cover = step ? 0.7f : 0.25f;
            const float base = billow_layer_defaults((billow_cloud_type)type).base;
            billow_sky *sky = within_reach(sky_showing(topped_layer((billow_cloud_type)type, cover, base, 0)));
            float seen = 0;
            for (int i = 0; i < PLACES; i++) {
                stand_at(sky, 0, (float3){37003.0f * (float)i, 2, 23011.0f * (float)i});
                for (int ray = 0; ray < RAYS; ray++) {
                    seen += opacity_toward(sky, spread_direction(ray, RAYS)) / (PLACES * RAYS);
                }
            }
            assert_near(seen, cover, 0.12);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_lies_between_its_base_and_its_top),
        cmocka_unit_test(a_storm_spreads_an_anvil_far_past_its_column),
        cmocka_unit_test(no_trough_of_a_closed_stratus_reaches_far_below_its_top),
        cmocka_unit_test(a_top_that_becomes_stated_moves_from_the_usual_one),
        cmocka_unit_test(cloud_hides_what_is_beyond_it_and_shades_only_what_is_under_it),
        cmocka_unit_test(clouds_stay_where_they_are_whatever_the_eye_and_the_world),
        cmocka_unit_test(over_the_land_each_type_has_about_its_cover),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
