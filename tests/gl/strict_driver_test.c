/* What Mesa forgives and other drivers do not: its new textures are black, and few hosts here ask for mediump. */
#include "gl/support/textures.h"

static picture smooth, plain;

/* Every bit is set, which is NaN in a half float. */
static void tex_image_with_rubbish(GLenum target, GLint level, GLint format, GLsizei width, GLsizei height,
                                   GLint border, GLenum layout, GLenum type, const void *pixels) {
    const size_t bytes = (size_t)width * height * (type == GL_UNSIGNED_BYTE ? 4 : 16);
    void *rubbish = pixels ? NULL : memset(test_malloc(bytes), 0xff, bytes);
    glTexImage2D(target, level, format, width, height, border, layout, type, pixels ? pixels : rubbish);
    test_free(rubbish);
}

static billow_gl_function load_with_rubbish(const char *name) {
    return strcmp(name, "glTexImage2D") == 0 ? (billow_gl_function)tex_image_with_rubbish
                                             : billow_headless_loader(name);
}

TEST(with_msaa_the_patches_have_no_seams_whatever_new_textures_hold) {
    const char *const names[] = {"overcast", "broken"};
    const GLuint samples = begin_framebuffer(GL_RGBA16F, GL_NONE, 4);
    const GLuint resolved = begin_framebuffer(GL_RGBA16F, GL_NONE, 0);
    for (int i = 0; i < COUNT_OF(names); i++) {
        billow_gl *gl = billow_gl_create(sky_showing(preset(names[i])), load_with_rubbish, NULL, NULL);
        for (int turn = 0; turn < 8; turn++) {
            const viewpoint camera = looking(turn * 47.0, 10 + turn * 9.0, 90);
            shoot(gl, camera, pass_for(BILLOW_OUTPUT_HDR), &plain);
            glBindFramebuffer(GL_FRAMEBUFFER, samples);
            draw_sky(gl, &camera, pass_for(BILLOW_OUTPUT_HDR));
            assert_in_range(billow_gl_statistics(gl).draw_calls, 1, 2); /* the patches, and perhaps the discs */
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
            glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_FRAMEBUFFER, resolved);
            read_picture(BILLOW_TARGET_FLOATS, &smooth);
            for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
                assert_near(smooth.pixels[pixel / WIDTH][pixel % WIDTH][3], 1, 2e-3);
            }
            assert_between(compare(&smooth, &plain).mean, 0, 0.5);
        }
        billow_gl_destroy(gl);
    }
}

/* Returns the first pixel. Desktop GL ignores the precisions, and Mesa's GLES computes mediump in half floats. */
static const float *shade_as_mediump_host(const char *fragment, const billow_gl_shadows *shadows, float distance) {
    const GLuint program = use_host_program_at("mediump", SCREEN_VERTEX_SHADER, fragment);
    glUniformMatrix4fv(glGetUniformLocation(program, "mapping"), 1, GL_FALSE, shadows->mapping);
    glUniform3f(glGetUniformLocation(program, "position"), distance, 0, -distance);
    glBindTexture(GL_TEXTURE_2D, shadows->texture);
    begin_picture(BILLOW_TARGET_FLOATS);
    draw_triangle();
    read_picture(BILLOW_TARGET_FLOATS, &plain);
    return plain.pixels[0][0];
}

#define SHADOW_HOST(precision)                                                                                         \
    "uniform sampler2D shadows; uniform " precision " mat4 mapping; uniform " precision " vec3 position;"              \
    "out vec4 pixel;"                                                                                                  \
    "void main() { pixel = vec4(billow_display(abs(position)).x, billow_cloud_shadow(shadows, mapping, position), 0, " \
    "1); }"

TEST(a_mediump_host_gets_its_shadows_and_tones_far_out) {
    const float far_out = 70e3f;
    billow_sky *sky = sky_showing(one_layer(BILLOW_STRATUS, 0.5f, 600));
    billow_gl *gl = shared_renderer(BILLOW_QUALITY_MEDIUM);
    billow_gl_shadows shadows;
    assert_ok(billow_gl_draw_shadows(gl, 12000, 64, &shadows, NULL));
    const char *const hosts[] = {SHADOW_HOST("highp"), SHADOW_HOST("mediump")};
    for (int i = 0; i < COUNT_OF(hosts); i++) {
        const float *pixel = shade_as_mediump_host(hosts[i], &shadows, far_out);
        assert_near(pixel[0], 1, 2e-3);
        assert_near(pixel[1], billow_sky_frame(sky)->mean_transmittance, 2e-3);
    }
    for (int step = 0; step < 6; step++) {
        const float distance = far_out + 900.0f * (float)step;
        stand_at(sky, 0, (float3){distance, 2, -distance});
        assert_ok(billow_gl_draw_shadows(gl, 500, 256, &shadows, NULL));
        float through = NAN;
        assert_ok(billow_sky_transmittance(sky, (const double[3]){distance, 0, -distance}, &through, NULL));
        assert_near(shade_as_mediump_host(hosts[0], &shadows, distance)[1], through, 0.1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_msaa_the_patches_have_no_seams_whatever_new_textures_hold),
        cmocka_unit_test(a_mediump_host_gets_its_shadows_and_tones_far_out),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
