/* Whatever GL state the host leaves, the sky is drawn rightly and the state is put back. */
#include "gl/support/scene.h"
#include "gl/support/textures.h"

enum { UNITS = 8, BLOCK_BINDINGS = 24, MAX_VALUES = 300 };

/* Each list has GLES's first, then 0, then desktop GL's. */
static const GLenum switches[] = {GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST,
                                  /* Desktop GL */
                                  0, GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_POLYGON_SMOOTH, GL_SAMPLE_MASK,
                                  GL_SAMPLE_ALPHA_TO_ONE, GL_DEPTH_CLAMP, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE5};
static const GLenum settings[] = {
    GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_UNIFORM_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING,
    GL_ACTIVE_TEXTURE, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_VIEWPORT, GL_SCISSOR_BOX, GL_COLOR_WRITEMASK, GL_DEPTH_WRITEMASK, GL_DEPTH_FUNC, GL_DEPTH_RANGE,
    GL_STENCIL_WRITEMASK, GL_STENCIL_BACK_WRITEMASK, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
    GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_COLOR_CLEAR_VALUE, GL_DRAW_BUFFER0,
    GL_DRAW_BUFFER1,
    /* Desktop GL */
    0, GL_POLYGON_MODE, GL_UNPACK_SWAP_BYTES, GL_TEXTURE_CUBE_MAP_SEAMLESS};

typedef struct snapshot {
    int count;
    GLenum names[MAX_VALUES];
    GLint values[MAX_VALUES][4];
} snapshot;

static void note(snapshot *self, const GLenum *names, int count) {
    for (int i = 0; i < count && (names[i] || !is_gles()); i++) {
        if (names[i]) {
            self->names[self->count] = names[i];
            glGetIntegerv(names[i], self->values[self->count++]);
        }
    }
}

static snapshot take_snapshot(void) {
    snapshot taken = {0};
    GLint active = 0;
    note(&taken, switches, COUNT_OF(switches));
    note(&taken, settings, COUNT_OF(settings));
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        note(&taken, (const GLenum[]){GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_CUBE_MAP, GL_SAMPLER_BINDING}, 3);
    }
    glActiveTexture((GLenum)active);
    const GLenum of_one_block[] = {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE};
    for (GLuint i = 0; i < BLOCK_BINDINGS * COUNT_OF(of_one_block); i++) {
        taken.names[taken.count] = of_one_block[i % 3];
        glGetIntegeri_v(of_one_block[i % 3], i / 3, taken.values[taken.count++]);
    }
    /* Mesa has the extensions that give each draw buffer its own blending, under both APIs. */
    const GLenum of_one_buffer[] = {GL_COLOR_WRITEMASK,     GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,
                                    GL_BLEND_SRC_ALPHA,     GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
                                    GL_BLEND_EQUATION_ALPHA};
    for (GLuint buffer = 1; buffer < 4; buffer++) {
        taken.values[taken.count++][0] = glIsEnabledi(GL_BLEND, buffer);
        for (int i = 0; i < COUNT_OF(of_one_buffer); i++) {
            taken.names[taken.count] = of_one_buffer[i];
            glGetIntegeri_v(of_one_buffer[i], buffer, taken.values[taken.count++]);
        }
    }
    return taken;
}

static void assert_state_is(const snapshot *before) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    const snapshot now = take_snapshot();
    for (int i = 0; i < now.count; i++) {
        if (memcmp(now.values[i], before->values[i], sizeof now.values[i]) != 0) {
            fail_msg("state 0x%x was %d and is %d", now.names[i], before->values[i][0], now.values[i][0]);
        }
    }
}

static void bind_hostile_objects(void) {
    GLuint names[3];
    glGenVertexArrays(1, names);
    glBindVertexArray(names[0]);
    glGenBuffers(3, names);
    glBindBuffer(GL_ARRAY_BUFFER, names[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[1]);
    for (GLuint i = 0; i < BLOCK_BINDINGS; i += 2) {
        glBindBufferBase(GL_UNIFORM_BUFFER, i, names[0]);
        glBindBufferRange(GL_UNIFORM_BUFFER, i + 1, names[0], 256 * i, 16);
    }
    glBindBuffer(GL_UNIFORM_BUFFER, names[2]);
    for (int unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        make_cubemap(1);
        glGenTextures(1, names);
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glGenSamplers(1, names);
        glSamplerParameteri(names[0], GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindSampler((GLuint)unit, names[0]);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, names[2]);
}

/* The stencil test lets everything through, once: a pixel that we marked would refuse our next draw. */
static void make_state_hostile(void) {
    bind_hostile_objects();
    for (int i = 0; i < COUNT_OF(switches) && (switches[i] || !is_gles()); i++) {
        glEnable(switches[i] ? switches[i] : GL_BLEND);
    }
    glScissor(0, 0, WIDTH, HEIGHT);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    glStencilOp(GL_INCR, GL_INCR, GL_INCR);
    glStencilMaskSeparate(GL_BACK, 0x0f);
    glCullFace(GL_FRONT_AND_BACK);
    glPolygonOffset(-1e3f, -1e6f);
    glSampleCoverage(0, GL_FALSE);
    glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_DST_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glDepthFunc(GL_NEVER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 5000);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 7);
    if (is_gles()) {
        glDepthRangef(0.2f, 0.3f);
    } else {
        glDepthRange(0.2, 0.3);
        glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
        glLogicOp(GL_INVERT);
        glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    }
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    glDisablei(GL_BLEND, 1);
    glBlendFuncSeparatei(2, GL_ZERO, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE);
    glBlendEquationSeparatei(3, GL_MAX, GL_FUNC_REVERSE_SUBTRACT);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

/* In a context of its own, with the wall drawn into a G-buffer whose second attachment is blue. */
static scene hostile_scene(void) {
    lose_context();
    scene host = plain_scene();
    begin_framebuffer(GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    draw_wall(&host);
    attach_buffer(GL_COLOR_ATTACHMENT1, GL_RGBA8, 0);
    glDrawBuffers(2, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glClearBufferfv(GL_COLOR, 1, (const float[4]){0, 0, 1, 1});
    make_state_hostile();
    return host;
}

TEST(every_call_works_under_hostile_state_and_puts_it_back) {
    static picture second_attachment;
    scene host = hostile_scene();
    const snapshot before = take_snapshot();
    GLint cubemap = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &cubemap);
    billow_gl *gl = create_renderer(sky_showing(scene_weather()), billow_gl_defaults());
    assert_state_is(&before);
    uint8_t rgba[4] = {0};
    const billow_image dot = {1, 1, rgba};
    assert_ok(billow_gl_set_faces(gl, (const billow_image[6]){dot, dot, dot, dot, dot, dot}, NULL));
    assert_state_is(&before);
    assert_ok(billow_gl_set_panorama(gl, &dot, NULL));
    assert_state_is(&before);
    billow_gl_shadows shadows;
    assert_ok(billow_gl_draw_shadows(gl, 5000, 16, &shadows, NULL));
    assert_state_is(&before);
    assert_ok(billow_gl_draw_environment(gl, (GLuint)cubemap, 1, BILLOW_ALL_FACES, NULL, NULL));
    assert_state_is(&before);
    assert_ok(billow_gl_prepare(gl, host.camera.view, host.camera.projection, WIDTH, HEIGHT, &host.pass, NULL));
    assert_state_is(&before);
    draw_sky(gl, &host.camera, host.pass);
    assert_state_is(&before);
    billow_gl_destroy(gl);
    assert_state_is(&before);
    assert_shows_plain();
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    read_picture(BILLOW_TARGET_BYTES, &second_attachment);
    assert_memory_equal(second_attachment.pixels[HEIGHT - 1][WIDTH - 1], ((const float[4]){0, 0, 1, 1}),
                        sizeof(float[4]));
}

TEST(without_restoring_it_still_draws_rightly_and_keeps_the_hosts_target) {
    scene host = hostile_scene();
    billow_gl_options options = billow_gl_defaults();
    options.restore_state = false;
    billow_gl *gl = create_renderer(sky_showing(scene_weather()), options);
    make_state_hostile();
    const GLenum target[] = {GL_DRAW_FRAMEBUFFER_BINDING, GL_VIEWPORT, GL_SCISSOR_TEST, GL_DRAW_BUFFER1,
                             GL_DEPTH_WRITEMASK};
    snapshot before = {0};
    snapshot after = {0};
    note(&before, target, COUNT_OF(target));
    draw_sky(gl, &host.camera, host.pass);
    note(&after, target, COUNT_OF(target));
    assert_memory_equal(&before, &after, sizeof before);
    assert_false(glIsEnabled(GL_CULL_FACE));
    assert_shows_plain();
    billow_gl_destroy(gl);
}

TEST(the_hosts_stencil_says_where_the_sky_goes) {
    lose_context();
    scene host = plain_scene();
    begin_framebuffer(GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    host.pass.depth = BILLOW_DEPTH_IGNORED;
    draw_wall(&host);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    draw_sky(host.gl, &host.camera, host.pass);
    assert_shows_plain();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_works_under_hostile_state_and_puts_it_back),
        cmocka_unit_test(without_restoring_it_still_draws_rightly_and_keeps_the_hosts_target),
        cmocka_unit_test(the_hosts_stencil_says_where_the_sky_goes),
    };
    return cmocka_run_group_tests(tests, open_scene, close_stage);
}
