/* The shadow map and the cubemap that the renderer lends to the host. */
#include "vulkan/support/host.h"

enum { SIDE = 128, MAP_SIDE = 512, FACES = 6 };

static billow_vulkan *vulkan;

static void read_texture(const billow_vulkan_texture *texture, int face, int side, size_t pixel_bytes, void *pixels) {
    billow_context_read(&context, texture->image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, face,
                        (VkExtent2D){side, side}, pixel_bytes, pixels);
}

static int texel_of(float coordinate, int side) {
    assert_between(coordinate, 0, 0.999);
    return (int)(coordinate * (float)side);
}

TEST(the_shadow_map_agrees_with_the_query) {
    enum { SAMPLES = 400 };
    static uint8_t map[MAP_SIDE][MAP_SIDE];
    for (int i = 0; i < 2; i++) {
        billow_sky *sky = sky_showing(one_layer(i ? BILLOW_STRATUS : BILLOW_CUMULUS, 0.4f, 1400));
        put_sun(sky, 140, 50);
        billow_vulkan_shadows shadows;
        VkCommandBuffer commands = billow_context_begin(&context);
        billow_vulkan_begin_frame(vulkan);
        assert_ok(billow_vulkan_draw_shadows(vulkan, commands, 6000, MAP_SIDE, &shadows, NULL));
        billow_context_submit(&context);
        assert_int_equal(shadows.texture.format, VK_FORMAT_R8_UNORM);
        read_texture(&shadows.texture, 0, MAP_SIDE, 1, map);
        float error = 0;
        float lit = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            const int row = sample / 20;
            const float x = (float)(sample % 20 - 10) * 250;
            const float z = (float)(row - 10) * 250;
            const float *to_map = shadows.mapping;
            const int column = texel_of(to_map[0] * x + to_map[8] * z + to_map[12], MAP_SIDE);
            const uint8_t drawn = map[texel_of(to_map[1] * x + to_map[9] * z + to_map[13], MAP_SIDE)][column];
            float through = NAN;
            assert_ok(billow_sky_transmittance(sky, (double[3]){x, 0, z}, &through, NULL));
            error += fabsf(through - drawn * LEVEL) / SAMPLES;
            lit += through / SAMPLES;
        }
        assert_between(lit, 0.15, 0.85);
        /* A texel is 12 m. Unrelated patterns would be about 0.45 apart. */
        assert_between(error, 0, 0.06);
    }
}

static uint8_t faces[FACES][SIDE][SIDE][4];

static billow_vulkan_texture draw_environment(int face, billow_output output) {
    const billow_pass pass = pass_for(output);
    billow_vulkan_texture cubemap;
    VkCommandBuffer commands = billow_context_begin(&context);
    billow_vulkan_begin_frame(vulkan);
    assert_ok(billow_vulkan_draw_environment(vulkan, commands, SIDE, face, &pass, &cubemap, NULL));
    billow_context_submit(&context);
    for (int i = 0; cubemap.format == VK_FORMAT_R8G8B8A8_UNORM && i < FACES; i++) {
        read_texture(&cubemap, i, SIDE, 4, faces[i]);
    }
    return cubemap;
}

/* By the table of cube map face selection in Vulkan's specification. */
static const uint8_t *look_up(float3 ray) {
    const struct {
        float major, across, down;
    } choices[FACES] = {{ray.x, -ray.z, -ray.y}, {-ray.x, ray.z, -ray.y}, {ray.y, ray.x, ray.z},
                        {-ray.y, ray.x, -ray.z}, {ray.z, ray.x, -ray.y},  {-ray.z, -ray.x, -ray.y}};
    int face = 0;
    for (int i = 1; i < FACES; i++) {
        face = choices[i].major > choices[face].major ? i : face;
    }
    return faces[face][texel_of(0.499f * (1 + choices[face].down / choices[face].major), SIDE)]
                [texel_of(0.499f * (1 + choices[face].across / choices[face].major), SIDE)];
}

static void assert_cubemap_matches_views(void) {
    static const billow_bearing views[] = {{45, 25}, {225, 25}, {130, 90}, {310, -45}};
    static picture reflected;
    static picture direct;
    for (int i = 0; i < COUNT_OF(views); i++) {
        const viewpoint camera = looking(views[i].azimuth, views[i].elevation, 80);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            const uint8_t *rgba = look_up(ray_at(&camera, pixel % WIDTH, pixel / WIDTH));
            for (int channel = 0; channel < 4; channel++) {
                reflected.pixels[pixel / WIDTH][pixel % WIDTH][channel] = rgba[channel] * LEVEL;
            }
        }
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_DISPLAY), &direct);
        assert_alike(&reflected, &direct, 4, 60);
    }
}

TEST(a_new_cubemap_is_whole_and_matches_views) {
    sky_showing(with_layer(preset("scattered"), BILLOW_CIRRUS, 0.3f, 9000));
    assert_int_equal(draw_environment(0, BILLOW_OUTPUT_HDR).format, VK_FORMAT_R16G16B16A16_SFLOAT);
    draw_environment(0, BILLOW_OUTPUT_DISPLAY);
    assert_cubemap_matches_views();
}

TEST(it_matches_views_from_the_air) {
    flying_at(preset("scattered"), (float3){0, 3200, 0});
    draw_environment(BILLOW_ALL_FACES, BILLOW_OUTPUT_DISPLAY);
    assert_cubemap_matches_views();
}

TEST(one_face_is_refreshed_at_a_time) {
    static uint8_t before[FACES][SIDE][SIDE][4];
    billow_sky *sky = sky_showing(preset("paper"));
    const billow_vulkan_texture first = draw_environment(BILLOW_ALL_FACES, BILLOW_OUTPUT_DISPLAY);
    put_sun(sky, 0, -4);
    for (int refreshed = 0; refreshed < FACES; refreshed++) {
        memcpy(before, faces, sizeof faces);
        assert_true(draw_environment(refreshed, BILLOW_OUTPUT_DISPLAY).view == first.view);
        for (int face = 0; face < FACES; face++) {
            assert_int_equal(memcmp(before[face], faces[face], sizeof *faces) != 0, face == refreshed);
        }
    }
}

static int open_renderer(void **state) {
    const int status = open_host(state);
    vulkan = create_vulkan(sky_showing(preset("clear")), billow_vulkan_defaults());
    return status;
}

static int close_renderer(void **state) {
    destroy_vulkan(vulkan);
    return close_host(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shadow_map_agrees_with_the_query),
        cmocka_unit_test(a_new_cubemap_is_whole_and_matches_views),
        cmocka_unit_test(it_matches_views_from_the_air),
        cmocka_unit_test(one_face_is_refreshed_at_a_time),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
