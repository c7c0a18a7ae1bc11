#include "fuzz.h"

#include "core/frame.h"
#include "core/maths.h"

static billow_sky *sky;

/* Before libFuzzer starts its clock, which making a sky would run down. */
__attribute__((constructor)) static void make_sky(void) {
    sky = billow_sky_create(NULL, NULL);
    billow_weather weather = billow_weather_defaults();
    weather.layers[weather.layer_count++] = billow_layer_defaults(BILLOW_CUMULONIMBUS);
    EXPECT(billow_sky_jump_weather(sky, &weather, NULL) == BILLOW_OK);
}

/* A set that unpacks must also bear being measured, posed, lit and looked through. */
static void expect_sound_clouds(const billow_sprites *sprites) {
    EXPECT(billow_sky_set_sprites(sky, sprites, NULL) == BILLOW_OK);
    const billow_frame *frame = billow_sky_frame(sky);
    for (int i = 0; i < frame->cloud_count; i += 1 + frame->cloud_count / 16) {
        const billow_cloud *cloud = &frame->clouds[i];
        const billow_pose pose = billow_sky_pose(sky, cloud);
        const billow_view *view = &billow_sprites_shape(frame->sprites, cloud->shape)->views[pose.views[0].view];
        float opacity = NAN;
        EXPECT(isfinite(cloud->size + pose.outline[0] + billow_view_light(view, pose.views[0].light).bias));
        EXPECT(billow_sky_opacity(sky, cloud->direction, &opacity, NULL) == BILLOW_OK && within(opacity, 0, 1));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    billow_error error = {0};
    billow_sprites *sprites = billow_sprites_unpack(bytes, size, NULL, &error);
    EXPECT(sprites ? billow_sprites_count(sprites) > 0 : error.message[0]);
    if (sprites) {
        expect_sound_clouds(sprites);
    }
    billow_sprites_destroy(sprites);
    return 0;
}
