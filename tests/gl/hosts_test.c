/* Whatever its conventions, a host gets the plain picture. */
#include "gl/support/scene.h"
#include "gl/support/textures.h"

static picture taken, other;

static void assert_draws_plain(const scene *host) {
    draw_scene(host);
    assert_shows_plain();
}

static billow_gl *renderer_like(const scene *host, const billow_sky *sky) {
    billow_gl_options options = billow_gl_defaults();
    options.quality = host->quality;
    return create_renderer(sky, options);
}

/* Clip depth is `scale` times the view's z, plus `offset`. */
static scene scene_with_depth(float scale, float offset) {
    scene host = plain_scene();
    host.camera.projection[10] = scale;
    host.camera.projection[14] = offset;
    return host;
}

/* False where the context has no clip control. */
static bool control_clipping(GLenum origin, GLenum depth) {
    PFNGLCLIPCONTROLPROC control =
        (PFNGLCLIPCONTROLPROC)billow_headless_loader(is_gles() ? "glClipControlEXT" : "glClipControl");
    if (control) {
        control(origin, depth);
    }
    return glGetError() == GL_NO_ERROR && control;
}

static void flip(picture *self, bool sideways) {
    other = *self;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            memcpy(self->pixels[y][x], sideways ? other.pixels[y][WIDTH - 1 - x] : other.pixels[HEIGHT - 1 - y][x],
                   sizeof self->pixels[y][x]);
        }
    }
}

static void assert_draws_flipped(const scene *host, bool sideways) {
    draw_scene(host);
    read_picture(BILLOW_TARGET_BYTES, &taken);
    flip(&taken, sideways);
    assert_is_plain(&taken);
}

TEST(the_sky_drawn_before_or_after_the_scene) {
    for (int first = 0; first < 2; first++) {
        scene host = plain_scene();
        host.sky_first = first;
        assert_draws_plain(&host);
        assert_between(billow_gl_statistics(host.gl).shaded, 0.1, 10);
        /* Only a cache saves shading the same sky again. */
        draw_sky(host.gl, &host.camera, host.pass);
        assert_int_equal(billow_gl_statistics(host.gl).shaded == 0, host.quality != BILLOW_QUALITY_REFERENCE);
    }
}

TEST(a_far_plane_at_50_metres_and_at_infinity) {
    scene host = scene_with_depth(-50.1f / 49.9f, -10 / 49.9f);
    assert_draws_plain(&host);
    host = scene_with_depth(-1, -0.2f);
    host.wall_distance = 1e5f;
    assert_draws_plain(&host);
}

TEST(reversed_and_zero_to_one_depth) {
    for (int i = 0; i < 3; i++) {
        const bool reversed = i > 0;
        /* Zero to one; reversed and infinite within it; reversed within GL's own range. */
        scene host = i == 0 ? scene_with_depth(-1.0001f, -0.10001f) : scene_with_depth(i == 1 ? 0 : 1, 0.1f * (float)i);
        if (i == 2 || control_clipping(GL_LOWER_LEFT, GL_ZERO_TO_ONE)) {
            glClearBufferfv(GL_DEPTH, 0, &(float){!reversed});
            glDepthFunc(reversed ? GL_GREATER : GL_LESS);
            draw_scene(&host);
            glDepthFunc(GL_LESS);
            control_clipping(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
            assert_shows_plain();
        }
    }
}

TEST(logarithmic_depth) {
    scene host = plain_scene();
    host.logarithmic_depth = true;
    assert_draws_plain(&host);
}

TEST(a_depth_direction_that_the_host_states) {
    scene host = plain_scene();
    draw_wall(&host);
    host.camera.projection[14] *= -1;
    host.pass.depth = BILLOW_DEPTH_FAR_IS_ONE;
    draw_sky(host.gl, &host.camera, host.pass);
    assert_shows_plain();
}

TEST(no_depth_buffer) {
    scene host = plain_scene();
    host.sky_first = true;
    begin_framebuffer(GL_RGBA8, GL_NONE, 0);
    assert_draws_plain(&host);
}

TEST(a_z_up_left_handed_world_in_feet_and_a_left_handed_view) {
    billow_sky *sky = create_sky_in_feet();
    const billow_weather weather = scene_weather();
    assert_ok(billow_sky_jump_weather(sky, &weather, NULL));
    go_to(sky, 0);
    scene host = plain_scene();
    host.gl = renderer_like(&host, sky);
    host.camera = in_world_of(sky, host.camera);
    for (int column = 0; column < 3; column++) {
        host.camera.view[4 * column + 2] *= -1;
    }
    host.camera.projection[10] *= -1;
    host.camera.projection[11] = 1;
    assert_draws_plain(&host);
    billow_gl_destroy(host.gl);
    billow_sky_destroy(sky);
}

TEST(a_view_that_is_moved_and_scaled_as_for_one_eye_of_a_headset) {
    scene host = plain_scene();
    for (int i = 0; i < 15; i++) {
        host.camera.view[i] = i < 12 ? 0.01f * host.camera.view[i] : 1e5f;
    }
    assert_draws_plain(&host);
}

TEST(off_centre_frusta_in_several_viewports_make_up_the_whole) {
    const scene whole = plain_scene();
    for (int quarter = 0; quarter < 4; quarter++) {
        scene part = whole;
        part.camera.projection[0] *= 2;
        part.camera.projection[5] *= 2;
        part.camera.projection[8] = quarter % 2 ? 1 : -1;
        part.camera.projection[9] = quarter / 2 ? 1 : -1;
        glViewport(quarter % 2 * WIDTH / 2, quarter / 2 * HEIGHT / 2, WIDTH / 2, HEIGHT / 2);
        draw_scene(&part);
    }
    assert_shows_plain();
}

TEST(several_skies_at_once_each_within_its_scissor) {
    billow_sky *night = billow_sky_create(NULL, NULL);
    put_sun(night, 0, -30);
    scene hosts[2] = {plain_scene(), plain_scene()};
    hosts[1].gl = renderer_like(hosts, night);
    glEnable(GL_SCISSOR_TEST);
    for (int turn = 0; turn < 3; turn++) {
        glScissor(turn == 0 ? 0 : WIDTH / 2, 0, WIDTH / 2, HEIGHT);
        draw_scene(&hosts[turn % 2]);
        read_picture(BILLOW_TARGET_BYTES, &taken);
        assert_between(taken.pixels[HEIGHT - 1][WIDTH - 1][2], 0, turn == 2 ? 1 : 0.4 * turn);
    }
    glDisable(GL_SCISSOR_TEST);
    assert_is_plain(&taken);
    billow_gl_destroy(hosts[1].gl);
    billow_sky_destroy(night);
}

TEST(a_camera_mirrored_in_water_with_an_oblique_near_plane) {
    scene host = plain_scene();
    /* It looks as far down as the plain one looks up, at a world that is upside down. */
    host.camera = looking(30, -22, 60);
    for (int row = 0; row < 3; row++) {
        host.camera.view[4 + row] *= -1;
    }
    host.camera.projection[6] = 0.2f;
    host.camera.projection[10] = -0.7f;
    scene upright = host;
    upright.camera.projection[5] *= -1;
    draw_wall(&upright);
    draw_sky(host.gl, &host.camera, host.pass);
    read_picture(BILLOW_TARGET_BYTES, &taken);
    flip(&taken, false);
    assert_is_plain(&taken);
}

TEST(a_target_flipped_by_the_projection_or_by_clip_control) {
    for (int sideways = 0; sideways < 2; sideways++) {
        scene host = plain_scene();
        host.camera.projection[sideways ? 0 : 5] *= -1;
        assert_draws_flipped(&host, sideways);
    }
    scene host = plain_scene();
    if (control_clipping(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE)) {
        assert_draws_flipped(&host, false);
        control_clipping(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    }
}

TEST(a_multisampled_target) {
    scene host = plain_scene();
    const GLuint samples = begin_framebuffer(GL_RGBA8, GL_DEPTH_COMPONENT24, 4);
    draw_scene(&host);
    const GLuint resolved = begin_framebuffer(GL_RGBA8, GL_NONE, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, samples);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    read_picture(BILLOW_TARGET_BYTES, &taken);
    /* The wall's edge is smoother. */
    assert_alike(&taken, plain_picture(), 1, 40);
}

TEST(a_float_target) {
    scene host = plain_scene();
    begin_framebuffer(GL_RGBA16F, GL_DEPTH_COMPONENT32F, 0);
    draw_scene(&host);
    read_picture(BILLOW_TARGET_FLOATS, &taken);
    assert_alike(&taken, plain_picture(), 1, 4);
}

TEST(an_srgb_target) {
    scene host = plain_scene();
    host.pass.output = BILLOW_OUTPUT_LINEAR;
    begin_framebuffer(GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24, 0);
    if (!is_gles()) {
        glEnable(GL_FRAMEBUFFER_SRGB);
    }
    draw_scene(&host);
    if (!is_gles()) {
        glDisable(GL_FRAMEBUFFER_SRGB);
    }
    read_picture(BILLOW_TARGET_BYTES, &taken);
    /* It blends in linear light, so thin cloud differs a little. */
    assert_alike(&taken, plain_picture(), 3, 20);
}

TEST(clouds_only_over_the_hosts_own_sky) {
    scene host = plain_scene();
    host.pass.backdrop = BILLOW_BACKDROP_NONE;
    draw_sky(host.gl, &host.camera, host.pass);
    read_picture(BILLOW_TARGET_BYTES, &other);
    begin_picture(BILLOW_TARGET_BYTES);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0, 1, 0, 1});
    draw_scene(&host);
    read_picture(BILLOW_TARGET_BYTES, &taken);
    float cover = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const float *cloud = other.pixels[i / WIDTH][i % WIDTH];
        const bool wall = plain_picture()->pixels[i / WIDTH][i % WIDTH][1] == 0;
        assert_near(taken.pixels[i / WIDTH][i % WIDTH][1], wall ? 0 : cloud[1] + 1 - cloud[3], 10 * LEVEL);
        cover += cloud[3] / (WIDTH * HEIGHT);
    }
    assert_between(cover, 0.1, 0.8);
}

static void assert_camera_refused(const scene *host, const float *view, const float *projection, const char *word) {
    assert_refused(billow_gl_draw(host->gl, view, projection, NULL, &error), word);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

TEST(a_broken_matrix_gets_a_message) {
    const scene host = plain_scene();
    const float *view = host.camera.view;
    const float *projection = host.camera.projection;
    assert_camera_refused(&host, view, (const float[16]){[0] = 1, [10] = -1, [15] = 1}, "singular");
    assert_camera_refused(&host, view, (const float[16]){0}, "empty");
    assert_camera_refused(&host, (const float[16]){0}, projection, "singular");
    assert_camera_refused(&host, view, (const float[16]){[0] = 1, [11] = -1}, "singular");
    assert_camera_refused(&host, view, (const float[16]){[0] = 3e38f, [5] = 3e38f, [11] = -1}, "singular");
    assert_camera_refused(&host, (const float[16]){[7] = NAN}, projection, "element 7 of the view");
    assert_camera_refused(&host, view, (const float[16]){INFINITY}, "element 0 of the projection");
    assert_camera_refused(&host, projection, view, "swapped");
    assert_camera_refused(&host, (const float[16]){1, [3] = 5, [5] = 1, [10] = 1, [15] = 1}, projection, "row-major");
    assert_camera_refused(&host, view, (const float[16]){1, [5] = 1, [10] = -1, -0.2f, [14] = -1}, "row-major");
    assert_camera_refused(&host, NULL, projection, "NULL");
    glViewport(0, 0, 0, 0);
    assert_ok(billow_gl_draw(host.gl, view, projection, NULL, NULL)); /* a minimised window */
    glViewport(0, 0, WIDTH, HEIGHT);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_camera_refused(&host, view, projection, "framebuffer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_drawn_before_or_after_the_scene),
        cmocka_unit_test(a_far_plane_at_50_metres_and_at_infinity),
        cmocka_unit_test(reversed_and_zero_to_one_depth),
        cmocka_unit_test(logarithmic_depth),
        cmocka_unit_test(a_depth_direction_that_the_host_states),
        cmocka_unit_test(no_depth_buffer),
        cmocka_unit_test(a_z_up_left_handed_world_in_feet_and_a_left_handed_view),
        cmocka_unit_test(a_view_that_is_moved_and_scaled_as_for_one_eye_of_a_headset),
        cmocka_unit_test(off_centre_frusta_in_several_viewports_make_up_the_whole),
        cmocka_unit_test(several_skies_at_once_each_within_its_scissor),
        cmocka_unit_test(a_camera_mirrored_in_water_with_an_oblique_near_plane),
        cmocka_unit_test(a_target_flipped_by_the_projection_or_by_clip_control),
        cmocka_unit_test(a_multisampled_target),
        cmocka_unit_test(a_float_target),
        cmocka_unit_test(an_srgb_target),
        cmocka_unit_test(clouds_only_over_the_hosts_own_sky),
        cmocka_unit_test(a_broken_matrix_gets_a_message),
    };
    /* With the caches, patches go into the host's target; without them, each layer does. */
    return cmocka_run_group_tests(tests, open_scene, close_stage) +
           cmocka_run_group_tests(tests, open_uncached_scene, close_stage);
}
