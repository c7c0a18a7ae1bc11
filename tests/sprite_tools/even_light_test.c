#include "support/check.h"

#include "sprite_tools/bake/even_light.h"
#include "sprite_tools/bake/tracer.h"

/* Two opaque pixels that face opposite ways, each with its own noise, and a thin one. */
TEST(shared_noise_goes_and_shading_stays) {
    enum { PIXELS = 3 };
    const float facing[PIXELS] = {1, -1, 1};
    const float noise[PIXELS] = {1.3f, 0.7f, 1.3f};
    float depths[PIXELS] = {20, 20, 0.5f};
    float light[PIXELS][TRACED_SUNS];
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        for (int sun = 0; sun < TRACED_SUNS; sun++) {
            light[pixel][sun] = noise[pixel] * (1 + 0.8f * facing[pixel] * billow_traced_sun(sun).x);
        }
    }
    billow_remove_shared_noise(&(raw_view){.width = PIXELS, .height = 1, .optical_depth = depths, .light = light[0]});
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        for (int sun = 0; sun < TRACED_SUNS; sun++) {
            const float clean = 1 + 0.8f * facing[pixel] * billow_traced_sun(sun).x;
            assert_near(light[pixel][sun] / clean, pixel < 2 ? 1 : noise[pixel], 0.05);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(shared_noise_goes_and_shading_stays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
