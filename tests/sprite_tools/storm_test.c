#include "support/check.h"

#include "core/random.h"
#include "sprite_tools/bake/storm.h"

enum { SAMPLES = 200000 };

static turbulence eddies;

static float3 any_place(uint32_t *random, float reach) {
    return (float3){random_between(random, -reach, reach), random_between(random, -reach, reach),
                    random_between(random, -reach, reach)};
}

/* Or the baker would cut it off along a straight line. */
TEST(all_of_its_water_is_where_the_baker_looks_for_it) {
    const kind_plan *plan = billow_plan_of_kind(BILLOW_SHAPE_ANVIL);
    for (int variety = 0; variety < plan->variety_count; variety++) {
        const storm cloud = billow_storm(&plan->varieties[variety], &eddies, (uint32_t)variety, 0.02f);
        const water_source source = billow_storm_water(&cloud);
        float3 low;
        float3 high;
        billow_storm_bounds(&cloud, &low, &high);
        uint32_t random = 1;
        int wet = 0;
        for (int i = 0; i < SAMPLES; i++) {
            const float3 place = any_place(&random, 3);
            if (source.water_at(source.user, place) > 0.001f) {
                wet++;
                assert_between(place.x, low.x, high.x);
                assert_between(place.y, low.y, high.y);
                assert_between(place.z, low.z, high.z);
                const float3 aside = any_place(&random, 0.05f);
                assert_true(source.may_hold(source.user, add3(place, aside), length3(aside)));
            }
        }
        assert_in_range(wet, 300, SAMPLES / 20);
    }
}

typedef struct section {
    float area, middle; /* of what a level plane cuts; and its mean x */
} section;

static section section_at(float shear, float up) {
    cloud_recipe recipe = billow_plan_of_kind(BILLOW_SHAPE_ANVIL)->varieties[0];
    recipe.shear = shear;
    const storm cloud = billow_storm(&recipe, &eddies, 3, 0.02f);
    const water_source source = billow_storm_water(&cloud);
    uint32_t random = 2;
    section cut = {0};
    for (int i = 0; i < SAMPLES / 10; i++) {
        float3 place = any_place(&random, 3);
        place.y = up * recipe.height;
        const float wet = source.water_at(source.user, place) > 0.001f ? 1 : 0;
        cut.area += wet;
        cut.middle += wet * place.x;
    }
    return (section){cut.area, cut.middle / cut.area};
}

TEST(its_anvil_is_far_wider_than_its_column) {
    assert_between(section_at(0, 0.9f).area / section_at(0, 0.5f).area, 1.6, 6);
}

TEST(the_wind_draws_its_anvil_out) {
    assert_near(section_at(-0.02f, 0.9f).middle - section_at(-0.02f, 0.1f).middle, 0, 0.15);
    assert_between(section_at(0.07f, 0.9f).middle - section_at(0.07f, 0.1f).middle, 0.4, 1);
}

int main(void) {
    billow_turbulence_make(&eddies, 5);
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_of_its_water_is_where_the_baker_looks_for_it),
                                       cmocka_unit_test(its_anvil_is_far_wider_than_its_column),
                                       cmocka_unit_test(the_wind_draws_its_anvil_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
