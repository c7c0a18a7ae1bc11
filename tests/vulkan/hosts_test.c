/* Every kind of host's pass gets the same sky, behind the same wall. */
#include "vulkan/support/host.h"

static const VkRect2D wall = {{20, 30}, {60, 40}};

static billow_vulkan *vulkan;
static picture taken, expected;

typedef struct game {
    host_pass pass;
    billow_output output;
    billow_depth depth;
    bool flips_projection, flips_viewport;
} game;

#define SEEN looking(30, 22, 60)

/* From 0 to 1, as Vulkan's are: ordinary, or reversed with no far plane. */
static viewpoint camera_of(const game *host) {
    viewpoint seen = SEEN;
    const bool reversed = host->pass.depth_format && host->pass.far_depth == 0 && !host->depth;
    seen.projection[10] = reversed ? 0 : -1.0001f;
    seen.projection[14] = reversed ? 0.1f : -0.10001f;
    seen.projection[5] *= host->flips_projection ? -1 : 1;
    return seen;
}

static bool is_in(VkRect2D area, int x, int y) {
    return x >= area.offset.x && x < area.offset.x + (int)area.extent.width && y >= area.offset.y &&
           y < area.offset.y + (int)area.extent.height;
}

/* Very nearly at the far plane. */
static void draw_wall(VkCommandBuffer commands, const host_pass *pass) {
    const float depth = pass->far_depth > 0 ? 0.999999f : 1e-6f;
    const VkClearAttachment parts[] = {{VK_IMAGE_ASPECT_COLOR_BIT, .clearValue.color.float32 = {1, 0, 0, 1}},
                                       {VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue.depthStencil.depth = depth}};
    vkCmdClearAttachments(commands, pass->depth_format ? 2 : 1, parts, 1, &(VkClearRect){wall, 0, 1});
}

static void draw_game(const game *host) {
    const viewpoint seen = camera_of(host);
    billow_vulkan_camera camera = whole_view(&seen);
    if (host->flips_viewport) {
        camera.viewport = (VkViewport){0, HEIGHT, WIDTH, -HEIGHT, 0, 1};
    }
    billow_pass pass = pass_for(host->output);
    pass.depth = host->depth;
    VkCommandBuffer commands = billow_context_begin(&context);
    billow_vulkan_begin_frame(vulkan);
    assert_ok(billow_vulkan_prepare(vulkan, commands, &camera, &pass, NULL));
    begin_pass(commands, &host->pass);
    draw_wall(commands, &host->pass);
    assert_ok(billow_vulkan_draw(vulkan, commands, &host->pass.target, &camera, &pass, NULL));
    end_pass(commands, &host->pass);
    billow_context_submit(&context);
    read_attachment(host->pass.resolved.image ? &host->pass.resolved : &host->pass.colour, &taken);
}

static void assert_game_is_right(game host) {
    static picture plain;
    make_pass(&host.pass);
    draw_game(&host);
    const bool is_hdr = host.output == BILLOW_OUTPUT_HDR;
    shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), SEEN, pass_for(is_hdr ? host.output : BILLOW_OUTPUT_DISPLAY), &plain);
    assert_between(plain.pixels[HEIGHT - 1][0][2], 0.1, 10);
    const bool has_wall = host.pass.depth_format && host.depth != BILLOW_DEPTH_IGNORED;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        const float *sky = plain.pixels[host.flips_projection != host.flips_viewport ? HEIGHT - 1 - y : y][x];
        memcpy(expected.pixels[y][x], has_wall && is_in(wall, x, y) ? (float[4]){1, 0, 0, 1} : sky, sizeof(float[4]));
    }
    /* Linear light is blended differently from encoded, and one cache is mirrored. */
    const bool is_exact = host.output != BILLOW_OUTPUT_LINEAR;
    assert_alike(&taken, &expected, is_exact ? 0.5 : 2, is_exact ? 12 : 25);
    if (host.pass.has_second_colour) {
        read_attachment(&host.pass.second_colour, &taken);
        assert_near(compare(&taken, &(picture){0}).worst, 0, 0);
    }
    destroy_pass(&host.pass);
}

static void assert_both_ways(game host) {
    assert_game_is_right(host);
    host.pass.is_dynamic = true;
    assert_game_is_right(host);
}

#define ORDINARY_DEPTH .depth_format = VK_FORMAT_D24_UNORM_S8_UINT, .far_depth = 1
#define REVERSED_DEPTH .depth_format = VK_FORMAT_D32_SFLOAT, .far_depth = 0

TEST(with_ordinary_reversed_stated_and_no_depth) {
    assert_both_ways((game){.pass = {ORDINARY_DEPTH}});
    assert_both_ways((game){.pass = {REVERSED_DEPTH}});
    assert_both_ways((game){.pass = {REVERSED_DEPTH}, .depth = BILLOW_DEPTH_FAR_IS_ZERO});
    assert_both_ways((game){.pass = {ORDINARY_DEPTH}, .depth = BILLOW_DEPTH_IGNORED});
    assert_both_ways((game){0});
}

TEST(with_y_flipped_by_the_projection_or_by_the_viewport) {
    assert_game_is_right((game){.pass = {ORDINARY_DEPTH}, .flips_projection = true});
    assert_game_is_right((game){.pass = {REVERSED_DEPTH}, .flips_viewport = true});
}

TEST(with_msaa) {
    assert_both_ways((game){.pass = {ORDINARY_DEPTH, .samples = VK_SAMPLE_COUNT_4_BIT}});
}

TEST(with_an_srgb_target_and_with_hdr) {
    assert_both_ways(
        (game){{ORDINARY_DEPTH, .colour_format = VK_FORMAT_R8G8B8A8_SRGB}, .output = BILLOW_OUTPUT_LINEAR});
    assert_both_ways((game){{REVERSED_DEPTH, .colour_format = VK_FORMAT_R16G16B16A16_SFLOAT, .samples = 4},
                            .output = BILLOW_OUTPUT_HDR});
}

TEST(with_a_second_attachment_and_in_a_later_subpass) {
    assert_both_ways((game){.pass = {ORDINARY_DEPTH, .has_second_colour = true}});
    assert_game_is_right((game){.pass = {ORDINARY_DEPTH, .is_second_subpass = true}});
}

TEST(two_cameras_share_a_pass_and_keep_to_their_viewports_and_scissors) {
    enum { HALF = WIDTH / 2 };
    static picture alone[2];
    host_pass target = {0};
    make_pass(&target);
    const viewpoint seen[2] = {SEEN, looking(200, 40, 30)};
    const billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    billow_vulkan_camera cameras[2] = {whole_view(&seen[0]), whole_view(&seen[1])};
    cameras[0].viewport.x = -HALF;
    cameras[1].scissor = (VkRect2D){{HALF, 0}, {HALF, HEIGHT / 2}};
    VkCommandBuffer commands = billow_context_begin(&context);
    billow_vulkan_begin_frame(vulkan);
    for (int i = 0; i < 2; i++) {
        shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), seen[i], pass, &alone[i]);
        assert_ok(billow_vulkan_prepare(vulkan, commands, &cameras[i], &pass, NULL));
    }
    begin_pass(commands, &target);
    for (int i = 0; i < 2; i++) {
        assert_ok(billow_vulkan_draw(vulkan, commands, &target.target, &cameras[i], &pass, NULL));
    }
    end_pass(commands, &target);
    billow_context_submit(&context);
    read_attachment(&target.colour, &taken);
    expected = (picture){0};
    for (int y = 0; y < HEIGHT; y++) {
        memcpy(expected.pixels[y], alone[0].pixels[y][HALF], HALF * sizeof(float[4]));
        memcpy(expected.pixels[y][HALF], alone[1].pixels[y][HALF], y < HEIGHT / 2 ? HALF * sizeof(float[4]) : 0);
    }
    assert_alike(&taken, &expected, 0.5, 12);
    destroy_pass(&target);
}

static int open_game(void **state) {
    const int status = open_host(state);
    billow_sky *sky = sky_showing(with_layer(preset("scattered"), BILLOW_CIRRUS, 0.3f, 9000));
    put_sun(sky, 140, 25);
    vulkan = create_vulkan(sky, billow_vulkan_defaults());
    return status;
}

static int close_game(void **state) {
    destroy_vulkan(vulkan);
    return close_host(state);
}

/* One renderer meets them all, which is more targets than it keeps pipelines for. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_ordinary_reversed_stated_and_no_depth),
        cmocka_unit_test(with_y_flipped_by_the_projection_or_by_the_viewport),
        cmocka_unit_test(with_msaa),
        cmocka_unit_test(with_an_srgb_target_and_with_hdr),
        cmocka_unit_test(with_a_second_attachment_and_in_a_later_subpass),
        cmocka_unit_test(two_cameras_share_a_pass_and_keep_to_their_viewports_and_scissors),
    };
    return cmocka_run_group_tests(tests, open_game, close_game);
}
