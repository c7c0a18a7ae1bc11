/* A region that missed a part of its patch or its disc would leave that part stale. */
#include "core/random.h"
#include "render/patches.h"
#include "support/check.h"

static bool holds(sky_region region, float3 direction) {
    const sky_region own = region_beside(region_between(direction.y, direction.y), direction, 0, 0);
    const int past_first = (own.first_sector + 4 * SECTOR_COUNT - region.first_sector) % SECTOR_COUNT;
    return own.first_band >= region.first_band && own.first_band <= region.last_band &&
           past_first <= region.last_sector - region.first_sector;
}

TEST(a_patch_lies_within_its_region) {
    uint32_t rng = 1;
    for (int i = 0; i < 20000; i++) {
        face_box point = {.face = i % 6};
        for (int axis = 0; axis < 2; axis++) {
            point.low[axis] = point.high[axis] = random_between(&rng, -1, 1);
        }
        float3 corners[4];
        billow_box_corners(point, corners);
        const patch under = billow_patch_under((patch_grid){1 + i / 6 % 9, 200}, point);
        assert_true(holds(billow_patch_region(under), normalize3(corners[0])));
    }
}

TEST(a_disc_lies_within_its_bands_which_narrow_toward_its_top) {
    uint32_t rng = 2;
    for (int i = 0; i < 20000; i++) {
        const float azimuth = random_between(&rng, 0, 360);
        const float3 middle = direction_of(azimuth, random_between(&rng, -20, 90));
        const float3 other = direction_of(random_between(&rng, 0, 360), fmodf(0.37f * (float)i, 90));
        const float3 inside = normalize3(add_scaled3(middle, other, 0.44f));
        assert_true(holds(band_of_cone(middle, 0.5f, band_at(inside.y)), inside));
    }
    const float3 middle = direction_of(10, 28);
    const sky_region whole = region_around(middle, 0.3f);
    const sky_region top = band_of_cone(middle, 0.3f, whole.last_band);
    assert_between(top.last_sector - top.first_sector, 0, 0.7 * (whole.last_sector - whole.first_sector));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patch_lies_within_its_region),
        cmocka_unit_test(a_disc_lies_within_its_bands_which_narrow_toward_its_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
