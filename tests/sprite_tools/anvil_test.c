#include "support/check.h"

#include "core/random.h"
#include "sprite_tools/bake/anvil.h"

enum { SAMPLES = 200000 };

static turbulence eddies;

static anvil blown_by(float drift) {
    billow_turbulence_make(&eddies, 5);
    return (anvil){&eddies, {0.2f, 1.1f, -0.3f}, 1.2f, drift, 0.02f};
}

static float3 any_place(uint32_t *random, float reach) {
    return (float3){random_between(random, -reach, reach), random_between(random, -reach, reach),
                    random_between(random, -reach, reach)};
}

/* Or the baker would cut it off along a straight line. */
TEST(all_of_its_ice_is_where_the_baker_looks_for_it) {
    const anvil top = blown_by(0.45f);
    float3 low;
    float3 high;
    billow_anvil_bounds(&top, &low, &high);
    uint32_t random = 1;
    int icy = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float3 place = any_place(&random, 3);
        if (billow_anvil_ice(&top, place) > 0.01f) {
            icy++;
            assert_between(place.x, low.x, high.x);
            assert_between(place.y, low.y, high.y);
            assert_between(place.z, low.z, high.z);
            const float3 aside = any_place(&random, 0.05f);
            assert_true(billow_anvil_near(&top, add3(place, aside), length3(aside)));
        }
    }
    assert_in_range(icy, 300, SAMPLES / 20);
}

static float mean_ice_downwind(float drift) {
    const anvil top = blown_by(drift);
    uint32_t random = 2;
    float moment = 0;
    float ice = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float3 place = any_place(&random, 3);
        const float here = billow_anvil_ice(&top, place);
        moment += here * (place.x - top.summit.x);
        ice += here;
    }
    return moment / ice;
}

TEST(the_wind_draws_it_out) {
    assert_near(mean_ice_downwind(0), 0, 0.12);
    assert_between(mean_ice_downwind(0.45f), 0.25, 0.7);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_of_its_ice_is_where_the_baker_looks_for_it),
                                       cmocka_unit_test(the_wind_draws_it_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
