#include "support/check.h"

#include "core/random.h"
#include "sprite_tools/bake/condense.h"
#include "sprite_tools/bake/ice.h"

#include <stdlib.h>

static turbulence eddies;

typedef struct section {
    float area, middle, water; /* of what a level plane cuts; and its mean x and water */
} section;

static section section_of(const volume *cloud, float height) {
    const float level = (height - cloud->corner.y) / cloud->voxel_size;
    section cut = {0};
    float total = 0;
    for (int z = 0; z < cloud->size[2] * BRICK_SIDE; z++) {
        for (int x = 0; x < cloud->size[0] * BRICK_SIDE; x++) {
            const float water = billow_volume_water(cloud, (float3){(float)x, level, (float)z});
            const float wet = water > 0.001f ? 1 : 0;
            cut.area += wet;
            cut.middle += wet * (cloud->corner.x + (float)x * cloud->voxel_size);
            total += water;
        }
    }
    return (section){cut.area, cut.middle / cut.area, total / cut.area};
}

typedef struct storm_sections {
    section foot, column, anvil;
} storm_sections;

static storm_sections grow_storm(float shear) {
    cloud_recipe recipe = billow_plan_of_kind(BILLOW_SHAPE_ANVIL)->varieties[0];
    recipe.shear = shear;
    volume cloud;
    assert_ok(billow_condense(&recipe, 3, 0.04f, &cloud, NULL));
    const storm_sections cuts = {section_of(&cloud, 0.15f * recipe.height), section_of(&cloud, 0.45f * recipe.height),
                                 section_of(&cloud, 0.85f * recipe.height)};
    billow_volume_release(&cloud);
    return cuts;
}

TEST(in_still_air_a_thin_anvil_spreads_all_round_a_dense_column) {
    const storm_sections storm = grow_storm(0);
    assert_between(storm.anvil.area / storm.column.area, 1.6, 6);
    assert_between(storm.foot.water / storm.anvil.water, 3, INFINITY);
}

TEST(the_wind_draws_its_anvil_out) {
    const storm_sections east = grow_storm(0.07f);
    const storm_sections west = grow_storm(-0.07f);
    /* Its rain and its lightning fall there. */
    assert_near(east.foot.middle, 0, 0.1);
    assert_near(west.foot.middle, 0, 0.1);
    assert_between(east.anvil.middle - east.foot.middle, 0.4, 1);
    assert_between(west.foot.middle - west.anvil.middle, 0.1, 1);
}

/* A ball of water, high in a storm. */
static ice_veil veil_about(float3 middle) {
    enum { SIDE = 40 };
    static float values[SIDE * SIDE * SIDE];
    const grid water = {sub3(middle, splat3(0.5f)), 1.0f / SIDE, {SIDE, SIDE, SIDE}, values};
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        values[i] = 0.25f - length3(sub3(grid_position(&water, i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE), middle));
    }
    ice_veil veil = {billow_plan_of_kind(BILLOW_SHAPE_ANVIL)->varieties, &eddies, .finest = 0.02f};
    assert_ok(billow_settle_ice(&veil, &water, NULL));
    return veil;
}

TEST(ice_falls_farther_than_it_spreads_and_hardly_rises) {
    const ice_veil veil = veil_about((float3){0, 1, 0});
    const float below = grid_value(&veil.amounts, (float3){0, 0.65f, 0});
    const float beside = grid_value(&veil.amounts, (float3){0.35f, 1, 0});
    assert_between(below / beside, 3, INFINITY);
    assert_between(beside / grid_value(&veil.amounts, (float3){0, 1.35f, 0}), 3, INFINITY);
    free(veil.amounts.values);
}

/* Or the baker would cut it off along a straight line. */
TEST(all_of_the_ice_is_where_the_baker_looks_for_it) {
    enum { SAMPLES = 50000 };
    const ice_veil veil = veil_about((float3){0, 1, 0});
    uint32_t random = 1;
    int icy = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float3 place = {random_between(&random, -1, 1), 0, 0};
        place.y = random_between(&random, 0, 2);
        place.z = random_between(&random, -1, 1);
        if (billow_ice_at(&veil, place) > 0.001f) {
            icy++;
            /* As far as the middle of a brick can be. */
            assert_true(billow_may_be_icy(&veil, add3(place, splat3(i % 2 ? 0.013f : -0.013f))));
        }
    }
    assert_in_range(icy, 300, SAMPLES / 20);
    free(veil.amounts.values);
}

int main(void) {
    billow_turbulence_make(&eddies, 5);
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_still_air_a_thin_anvil_spreads_all_round_a_dense_column),
                                       cmocka_unit_test(the_wind_draws_its_anvil_out),
                                       cmocka_unit_test(ice_falls_farther_than_it_spreads_and_hardly_rises),
                                       cmocka_unit_test(all_of_the_ice_is_where_the_baker_looks_for_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
