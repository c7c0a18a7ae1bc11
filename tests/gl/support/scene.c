#include "gl/support/scene.h"

static billow_gl_quality scene_quality;
static picture plain;

billow_weather scene_weather(void) {
    return with_layer(preset("scattered"), BILLOW_CIRRUS, 0.3f, 9000);
}

scene plain_scene(void) {
    scene host = {.gl = shared_renderer(scene_quality),
                  .quality = scene_quality,
                  .camera = looking(30, 22, 60),
                  .pass = pass_for(BILLOW_OUTPUT_DISPLAY),
                  .wall_distance = 45};
    put_sun(sky_showing(scene_weather()), 40, 5);
    begin_picture(BILLOW_TARGET_BYTES);
    /* Several times, or the jumps would look like a racing sky, which is drawn without the mosaic. */
    for (int i = 0; scene_quality != BILLOW_QUALITY_REFERENCE && i < 20; i++) {
        draw_sky(host.gl, &host.camera, host.pass);
    }
    sky_showing(scene_weather());
    begin_picture(BILLOW_TARGET_BYTES);
    return host;
}

/* Making a program for each wall would be slow, and a lost context takes the old one with it. */
static GLuint wall_program(void) {
    static GLuint program;
    if (!glIsProgram(program) || glGetUniformLocation(program, "wall_distance") < 0) {
        program = use_host_program(
            "uniform mat4 projection; uniform float wall_distance; out float metres;"
            "void main() {"
            "    vec2 corner = gl_VertexID == 0 ? vec2(-0.93, -0.51) : gl_VertexID == 1 ? vec2(0.12, -0.47)"
            "                                                                        : vec2(-0.61, 0.33);"
            "    gl_Position = projection * vec4(vec3(corner, projection[2][3]) * wall_distance, 1);"
            "    metres = gl_Position.w;"
            "}",
            "uniform bool logarithmic; in float metres; out vec4 pixel;"
            "void main() {"
            "    pixel = vec4(1, 0, 0, 1);"
            "    gl_FragDepth = logarithmic ? log2(1.0 + metres) / log2(1e9) : gl_FragCoord.z;"
            "}");
    }
    glUseProgram(program);
    return program;
}

void draw_wall(const scene *self) {
    const GLuint program = wall_program();
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, self->camera.projection);
    glUniform1f(glGetUniformLocation(program, "wall_distance"), self->wall_distance);
    glUniform1i(glGetUniformLocation(program, "logarithmic"), self->logarithmic_depth);
    glEnable(GL_DEPTH_TEST);
    draw_triangle();
    glDisable(GL_DEPTH_TEST);
}

void draw_scene(const scene *self) {
    if (!self->sky_first) {
        draw_wall(self);
    }
    draw_sky(self->gl, &self->camera, self->pass);
    if (self->sky_first) {
        draw_wall(self);
    }
}

const picture *plain_picture(void) {
    return &plain;
}

void assert_is_plain(const picture *taken) {
    assert_alike(taken, plain_picture(), 0.3, 12);
}

void assert_shows_plain(void) {
    static picture taken;
    read_picture(BILLOW_TARGET_BYTES, &taken);
    assert_is_plain(&taken);
}

static int open_scene_at(billow_gl_quality quality, void **state) {
    open_stage(state);
    scene_quality = quality;
    /* By the painter's method, which asks nothing of depth. */
    scene painted = plain_scene();
    painted.sky_first = true;
    painted.pass.depth = BILLOW_DEPTH_IGNORED;
    draw_scene(&painted);
    read_picture(BILLOW_TARGET_BYTES, &plain);
    const float *wall = plain.pixels[HEIGHT / 3][WIDTH / 4];
    assert_near(wall[0] - wall[2], 1, 1e-6);
    assert_between(plain.pixels[HEIGHT - 1][WIDTH - 1][2], 0.3, 1);
    return 0;
}

int open_scene(void **state) {
    return open_scene_at(BILLOW_QUALITY_MEDIUM, state);
}

int open_uncached_scene(void **state) {
    return open_scene_at(BILLOW_QUALITY_REFERENCE, state);
}
