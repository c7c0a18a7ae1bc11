/* Reachable cloud against a host's scene: three walls that face an eye over a deck, in each convention of depth. */
#include "gl/support/stage.h"
#include "support/check.h"

#define NEAR 1.0f
#define FAR 1e4f

/* Metres down from the eye: over the deck, within its top, and under it. */
static const float walls[3] = {500, 1160, 1800};

typedef struct convention {
    billow_clip_range range;
    bool reversed;
} convention;

static viewpoint looking_down(convention depth) {
    viewpoint camera = looking(0, -90, 30);
    const float low = depth.range == BILLOW_CLIP_ZERO_TO_ONE ? 0 : -1;
    const float at_near = depth.reversed ? 1 : low;
    const float at_far = depth.reversed ? low : 1;
    camera.projection[14] = (at_near - at_far) * NEAR * FAR / (FAR - NEAR);
    camera.projection[10] = camera.projection[14] / NEAR - at_near;
    return camera;
}

/* In bands from the bottom up, so that a texture that is read upside down is noticed. */
static GLuint texture_of_walls(const viewpoint *camera, convention depth) {
    static float depths[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const float clip = camera->projection[14] / walls[i * 3 / (WIDTH * HEIGHT)] - camera->projection[10];
        depths[i / WIDTH][i % WIDTH] = depth.range == BILLOW_CLIP_ZERO_TO_ONE ? clip : (clip + 1) / 2;
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, WIDTH, HEIGHT, 0, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    return texture;
}

static float opacity_of_band(const picture *taken, int band) {
    float sum = 0;
    for (int x = 0; x < WIDTH; x++) {
        sum += taken->pixels[(2 * band + 1) * HEIGHT / 6][x][3] / WIDTH;
    }
    return sum;
}

/* The three bands' opacities. The target's own depth holds the same walls. */
static void draw_over_walls(billow_quality quality, convention depth, bool with_texture, float bands[3]) {
    static picture taken;
    const viewpoint camera = looking_down(depth);
    GLuint textures[3] = {texture_of_walls(&camera, depth), texture_of_walls(&camera, depth), 0};
    GLuint framebuffer = 0;
    glGenTextures(1, &textures[2]);
    glBindTexture(GL_TEXTURE_2D, textures[2]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[2], 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, textures[1], 0);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    billow_pass pass = pass_for(BILLOW_OUTPUT_OPACITY);
    pass.clip_range = depth.range;
    pass.scene_depth.texture = with_texture ? textures[0] : 0;
    assert_ok(billow_gl_draw(shared_renderer(quality), camera.view, camera.projection, &pass, NULL));
    read_picture(BILLOW_TARGET_BYTES, &taken);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    for (int band = 0; band < 3; band++) {
        bands[band] = opacity_of_band(&taken, band);
    }
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(3, textures);
}

TEST(cloud_hides_what_is_behind_it_and_not_what_is_before) {
    billow_weather weather = preset("overcast");
    weather.layers[0] = billow_layer_defaults(BILLOW_STRATUS);
    weather.layers[0].top = 900;
    billow_sky *sky = sky_showing(weather);
    billow_look look = billow_sky_look(sky);
    look.reachable = true;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    stand_at(sky, 0, (float3){0, 1950, 0});
    for (int i = 0; i < 16; i++) {
        const convention depth = {i & 1 ? BILLOW_CLIP_ZERO_TO_ONE : BILLOW_CLIP_MINUS_ONE_TO_ONE, i & 2};
        float bands[3];
        draw_over_walls(i & 8 ? BILLOW_QUALITY_REFERENCE : BILLOW_QUALITY_MEDIUM, depth, i & 4, bands);
        assert_near(bands[0], 0, 0);
        assert_between(bands[2], 0.99, 1.001);
        if (i & 4) {
            assert_between(bands[1], 0.05, 0.95);
        }
    }
}

TEST(a_depth_that_is_no_texture_is_refused) {
    const viewpoint camera = looking(0, 0, 50);
    billow_pass pass = billow_pass_defaults();
    pass.scene_depth.texture = 987654;
    begin_picture(BILLOW_TARGET_BYTES);
    assert_refused(
        billow_gl_draw(shared_renderer(BILLOW_QUALITY_MEDIUM), camera.view, camera.projection, &pass, &error),
        "scene_depth");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cloud_hides_what_is_behind_it_and_not_what_is_before),
        cmocka_unit_test(a_depth_that_is_no_texture_is_refused),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
