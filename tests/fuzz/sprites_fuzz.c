#include "fuzz.h"

#include "core/sprites/measures.h"

#include <math.h>

/* A set that unpacks must also bear being measured and lit. A whole sky would be too slow. */
static void expect_sound(const billow_shape *shape) {
    const shape_measures measures = billow_measure_shape(shape);
    EXPECT(isfinite(measures.radius + measures.height) && measures.covering_area > 0);
    for (int i = 0; i < shape->view_count; i++) {
        const billow_light_mix light = billow_view_light(&shape->views[i], (const float[3]){0.48f, 0.6f, -0.64f});
        EXPECT(isfinite(light.bias + light.weights[0] + measures.views[i].centre + measures.views[i].spread));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    billow_error error = {0};
    billow_sprites *sprites = billow_sprites_unpack(bytes, size, NULL, &error);
    EXPECT(sprites ? billow_sprites_count(sprites) > 0 : error.message[0]);
    for (int i = 0; i < billow_sprites_count(sprites); i++) {
        expect_sound(billow_sprites_shape(sprites, i));
    }
    billow_sprites_destroy(sprites);
    return 0;
}
