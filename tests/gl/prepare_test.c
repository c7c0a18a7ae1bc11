/* Preparing outside the host's pass, and the host's tone curve. */
#include "gl/support/stage.h"

static picture prepared, plain;
static int framebuffer_binds, program_uses, questions_on_unpacking;

static void bind_and_count(GLenum target, GLuint framebuffer) {
    framebuffer_binds++;
    glBindFramebuffer(target, framebuffer);
}

static void use_and_count(GLuint program) {
    program_uses++;
    glUseProgram(program);
}

static void ask_and_count(GLenum name, GLint *values) {
    questions_on_unpacking += name == GL_UNPACK_ROW_LENGTH;
    glGetIntegerv(name, values);
}

static billow_gl_function counting_loader(const char *name) {
    return strcmp(name, "glBindFramebuffer") == 0 ? (billow_gl_function)bind_and_count
           : strcmp(name, "glUseProgram") == 0    ? (billow_gl_function)use_and_count
           : strcmp(name, "glGetIntegerv") == 0   ? (billow_gl_function)ask_and_count
                                                  : billow_headless_loader(name);
}

/* The other renderer prepares within its draws. Time leaps now and then, so that every cache has work to do. */
TEST(a_prepared_draw_switches_no_framebuffer_and_shows_the_same) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_gl *gl = billow_gl_create(sky, counting_loader, NULL, NULL);
    billow_gl *other = create_renderer(sky, billow_gl_defaults());
    const billow_pass passes[] = {billow_pass_defaults(), pass_for(BILLOW_OUTPUT_OPACITY)};
    int busy_frames = 0;
    for (int frame = 0; frame < 24; frame++) {
        const viewpoint cameras[] = {looking(3 * frame, 25, 50), looking(180, 30, 15)};
        go_to(sky, 0.5 * frame + (frame >> 3) * 50);
        framebuffer_binds = 0;
        for (int i = 0; i < COUNT_OF(cameras); i++) {
            assert_ok(billow_gl_prepare(gl, cameras[i].view, cameras[i].projection, WIDTH, HEIGHT, &passes[i], NULL));
        }
        busy_frames += framebuffer_binds > 0;
        framebuffer_binds = 0;
        for (int i = 0; i < COUNT_OF(cameras); i++) {
            shoot(gl, cameras[i], passes[i], &prepared);
            shoot(other, cameras[i], passes[i], &plain);
            assert_near(compare(&prepared, &plain).worst, 0, 0);
        }
        assert_int_equal(framebuffer_binds, 0);
    }
    assert_in_range(busy_frames, 12, 24);
    billow_gl_destroy(gl);
    billow_gl_destroy(other);
}

/* In a browser, that question waits for the GPU. */
TEST(a_steady_sky_uploads_nothing_and_an_idle_preparation_changes_no_state) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_gl *gl = billow_gl_create(sky, counting_loader, NULL, NULL);
    const viewpoint ahead = looking(0, 25, 50);
    int idle_frames = 0;
    for (int frame = 0; frame < 20; frame++) {
        go_to(sky, frame / 60.0);
        program_uses = questions_on_unpacking = 0;
        assert_ok(billow_gl_prepare(gl, ahead.view, ahead.projection, WIDTH, HEIGHT, NULL, NULL));
        idle_frames += program_uses == 0;
        shoot(gl, ahead, billow_pass_defaults(), &prepared);
        /* The first makes the textures, and the second deletes those of the start. */
        assert_int_equal(questions_on_unpacking > 0, frame < 2);
    }
    assert_in_range(idle_frames, 10, 19);
    billow_gl_destroy(gl);
}

TEST(a_host_that_forgets_to_prepare_a_camera_still_gets_it_cached) {
    billow_sky *sky = sky_showing(preset("broken"));
    billow_gl *gl = create_renderer(sky, billow_gl_defaults());
    const viewpoint ahead = looking(0, 25, 50);
    for (int frame = 0; frame < 2; frame++) {
        go_to(sky, 0);
        assert_ok(billow_gl_prepare(gl, ahead.view, ahead.projection, WIDTH, HEIGHT, NULL, NULL));
        shoot(gl, looking(180, 25, 50), billow_pass_defaults(), &prepared);
    }
    assert_int_equal(billow_gl_statistics(gl).draw_calls, 1);
    billow_gl_destroy(gl);
}

static billow_gl *renderer_with_curve(const billow_sky *sky, const char *curve) {
    char passing[200];
    snprintf(passing, sizeof passing, "%s", curve);
    billow_gl_options options = billow_gl_defaults();
    options.tone_curve = passing;
    billow_gl *gl = create_renderer(sky, options);
    memset(passing, '?', sizeof passing - 1);
    return gl;
}

/* Under a closed deck nothing is blended, so a curve that only exposes gives what the look's exposure does. */
TEST(the_hosts_tone_curve_follows_the_values_of_each_pass) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_STRATUS, 1, 800));
    billow_gl *gl = renderer_with_curve(
        sky, "vec3 host_display(vec3 radiance, vec4 values) { return billow_display(values.w * radiance); }");
    billow_look look = billow_look_defaults();
    billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    for (int stops = -2; stops <= 1; stops++) {
        pass.tone_values[3] = ldexpf(1, stops);
        shoot(gl, looking(0, 45, 50), pass, &prepared);
        look.exposure = (float)stops;
        assert_ok(billow_sky_set_look(sky, &look, NULL));
        go_to(sky, 0);
        shoot(shared_renderer(BILLOW_QUALITY_MEDIUM), looking(0, 45, 50), pass, &plain);
        assert_alike(&prepared, &plain, 0.3, 1);
        assert_ok(billow_sky_set_look(sky, (const billow_look[]){billow_look_defaults()}, NULL));
        go_to(sky, 0);
    }
    billow_gl_destroy(gl);
}

TEST(a_tone_curve_that_does_not_compile_is_named) {
    billow_gl *gl = renderer_with_curve(sky_showing(preset("clear")), "vec3 misnamed();");
    const viewpoint camera = looking(0, 25, 50);
    billow_error error = {0};
    begin_picture(BILLOW_TARGET_BYTES);
    assert_int_equal(billow_gl_draw(gl, camera.view, camera.projection, NULL, &error), BILLOW_FAILED);
    assert_mentions(error.message, "tone_curve");
    assert_mentions(error.message, "host_display");
    assert_int_equal(glGetError(), GL_NO_ERROR);
    billow_gl_destroy(gl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prepared_draw_switches_no_framebuffer_and_shows_the_same),
        cmocka_unit_test(a_steady_sky_uploads_nothing_and_an_idle_preparation_changes_no_state),
        cmocka_unit_test(a_host_that_forgets_to_prepare_a_camera_still_gets_it_cached),
        cmocka_unit_test(the_hosts_tone_curve_follows_the_values_of_each_pass),
        cmocka_unit_test(a_tone_curve_that_does_not_compile_is_named),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
