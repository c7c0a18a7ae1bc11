#include "support/check.h"

#include "billow/weather.h"
#include "landscape/hill_shade.h"
#include "landscape/plant_shapes.h"
#include "landscape/planting.h"

#include <math.h>

enum { SIDE = 64 };
static billow_terrain hills;

/* Rises to the east by one level of 65,536 a pixel. */
static billow_terrain ramp(int width, int height) {
    g_autofree float *samples = g_new(float, (size_t)width *height);
    for (int i = 0; i < width * height; i++) {
        samples[i] = (float)(30000 + i % width);
    }
    return billow_terrain_from_map(&(billow_raster){width, height, 1, BILLOW_SAMPLE_FLOAT, samples}, 6400,
                                   (double[]){100, 730});
}

TEST(a_height_map_takes_the_width_and_range_that_it_is_given) {
    billow_terrain terrain = ramp(SIDE, SIDE / 2);
    assert_near(billow_terrain_height(&terrain, 0, 0), 0, 1e-3);
    assert_near(billow_terrain_height(&terrain, 500, 0), 50, 0.5);
    assert_near(terrain.altitude + terrain.highest, 730, 11);
    assert_near(terrain.altitude + terrain.lowest, 100, 11);
    billow_terrain_release(&terrain);
}

TEST(a_height_map_of_any_shape_has_no_cliff_at_its_edge) {
    static const int sizes[][2] = {{SIDE, SIDE}, {1, 1}, {300, 2}, {3, 200}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        billow_terrain terrain = ramp(sizes[i][0], sizes[i][1]);
        for (int x = -20000; x < 20000; x += 5) {
            assert_near(billow_terrain_height(&terrain, x + 5, x) - billow_terrain_height(&terrain, x, x), 0, 10);
        }
        billow_terrain_release(&terrain);
    }
}

TEST(the_eye_is_lifted_out_of_the_ground_and_clouds_clear_the_peaks) {
    double buried[3] = {4000, -5000, -9000};
    double flying[3] = {0, 300, 0};
    billow_terrain_keep_above(&hills, buried);
    billow_terrain_keep_above(&hills, flying);
    assert_near(buried[1], billow_terrain_height(&hills, 4000, -9000) + BILLOW_EYE_HEIGHT, 1e-3);
    assert_near(flying[1], 300, 0);
    assert_between(billow_terrain_cloud_ground(&hills) + billow_layer_defaults(BILLOW_CUMULUS).base, hills.highest,
                   3000);
}

TEST(the_viewpoint_overlooks_a_lake) {
    assert_between(hills.water, -300, -80);
    assert_near(billow_terrain_height(&hills, 0, -1300), hills.water, 0);
}

TEST(a_tower_casts_a_shadow_as_long_as_the_light_is_low) {
    billow_terrain terrain = {.heights = billow_land_grid(SIDE, SIDE), .cell = 10, .highest = 100};
    *grid_at(&terrain.heights, 0, 0) = 100;
    static const int ways[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int i = 0; i < 4; i++) {
        const int east = ways[i][0];
        const int south = ways[i][1];
        land_grid shade = billow_land_hill_shade(&terrain, (float[]){0.8f * east, 0.4f, 0.8f * south});
        assert_near(*grid_at(&shade, -5 * east, -5 * south), 50, 0.01); /* 100 metres behind it */
        assert_true(*grid_at(&shade, -11 * east, -11 * south) < 0);
        assert_true(*grid_at(&shade, 2 * east, 2 * south) < 0);
        g_free(shade.values);
    }
    billow_terrain_release(&terrain);
}

TEST(plants_stand_on_dry_ground_in_order_and_the_same_on_any_visit) {
    land_cover cover = billow_land_cover(&hills);
    land_planting *planting = billow_land_planting_create(&hills, &cover, 0.3f);
    const float home[3] = {0, 2, 0};
    g_autoptr(GArray) first = g_array_new(false, false, sizeof(land_plant));
    const GArray *plants = billow_land_plants_around(planting, home);
    g_array_append_vals(first, plants->data, plants->len);
    int trees = 0;
    for (guint i = 1; i < first->len; i++) {
        const land_plant *plant = &g_array_index(first, land_plant, i);
        trees += plant->shape < FIRST_GRASS;
        assert_near(plant->root[1], billow_terrain_height(&hills, plant->root[0], plant->root[2]), 0);
        assert_true(plant->root[1] > hills.water);
        assert_between(plant->distance, 0, plant[-1].distance + 1);
    }
    assert_between(trees, 1000, first->len - 1000);
    billow_land_plants_around(planting, (float[]){900, billow_terrain_height(&hills, 900, 300) + 2, 300});
    plants = billow_land_plants_around(planting, home);
    assert_int_equal(plants->len, first->len);
    assert_memory_equal(plants->data, first->data, first->len * sizeof(land_plant));
    billow_land_planting_destroy(planting);
    billow_land_cover_release(&cover);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_height_map_takes_the_width_and_range_that_it_is_given),
        cmocka_unit_test(a_height_map_of_any_shape_has_no_cliff_at_its_edge),
        cmocka_unit_test(the_eye_is_lifted_out_of_the_ground_and_clouds_clear_the_peaks),
        cmocka_unit_test(the_viewpoint_overlooks_a_lake),
        cmocka_unit_test(a_tower_casts_a_shadow_as_long_as_the_light_is_low),
        cmocka_unit_test(plants_stand_on_dry_ground_in_order_and_the_same_on_any_visit),
    };
    hills = billow_terrain_generate();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    billow_terrain_release(&hills);
    return failures;
}
