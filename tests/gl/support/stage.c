#include "gl/support/stage.h"

#include "core/world.h"

static billow_headless *context;
static billow_target targets[BILLOW_TARGET_FLOATS + 1];
static billow_gl *renderers[BILLOW_QUALITY_REFERENCE + 1];
static const billow_sky *shared_sky;

bool is_gles(void) {
    const char *api = getenv("BILLOW_TEST_API");
    return api && strcmp(api, "gles") == 0;
}

static void open_context(void) {
    billow_error error;
    context = billow_headless_create(is_gles() ? BILLOW_HEADLESS_GLES : BILLOW_HEADLESS_GL, &error);
    if (!context) {
        fail_msg("%s", error.message);
    }
    for (int format = 0; format < COUNT_OF(targets); format++) {
        targets[format] = (billow_target){.width = WIDTH, .height = HEIGHT, .format = format, .has_depth = true};
        assert_ok(billow_target_create(&targets[format], &error));
    }
}

static void close_context(void) {
    billow_headless_destroy(context);
    for (int quality = 0; quality < COUNT_OF(renderers); quality++) {
        billow_gl_abandon(renderers[quality]);
        renderers[quality] = NULL;
    }
}

int open_stage(void **state) {
    (void)state;
    open_context();
    shared_sky = sky_showing(preset("clear"));
    return 0;
}

int close_stage(void **state) {
    close_context();
    return destroy_shared_sky(state);
}

void lose_context(void) {
    close_context();
    open_context();
}

billow_gl *create_renderer(const billow_sky *sky, billow_gl_options options) {
    billow_error error;
    billow_gl *gl = billow_gl_create(sky, billow_headless_loader, &options, &error);
    if (!gl) {
        fail_msg("%s", error.message);
    }
    return gl;
}

billow_gl *shared_renderer(billow_gl_quality quality) {
    if (!renderers[quality]) {
        billow_gl_options options = billow_gl_defaults();
        options.quality = quality;
        renderers[quality] = create_renderer(shared_sky, options);
    }
    return renderers[quality];
}

void begin_picture(billow_target_format format) {
    billow_target_bind(&targets[format]);
    glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    glClearBufferfv(GL_DEPTH, 0, &(float){1});
}

/* GL's names are small numbers, handed out in order. */
int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 2000; name++) {
        count += glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsFramebuffer(name) +
                 glIsSampler(name) + glIsProgram(name) + glIsShader(name);
    }
    return count;
}

static void set_view_row(viewpoint *camera, int row, float3 axis) {
    camera->view[row] = axis.x;
    camera->view[4 + row] = axis.y;
    camera->view[8 + row] = axis.z;
}

static float3 view_row(const viewpoint *camera, int row) {
    return (float3){camera->view[row], camera->view[4 + row], camera->view[8 + row]};
}

viewpoint looking(double azimuth, double elevation, double fov) {
    const float zoom = (float)(1 / tan(fov * DEGREE / 2));
    viewpoint camera = {
        .view = {[15] = 1},
        .projection = {[0] = zoom * HEIGHT / WIDTH, [5] = zoom, [10] = -1.0002f, [11] = -1, [14] = -0.20002f}};
    set_view_row(&camera, 0, direction_of(azimuth + 90, 0));
    set_view_row(&camera, 1, direction_of(azimuth, elevation + 90));
    set_view_row(&camera, 2, scale3(direction_of(azimuth, elevation), -1));
    return camera;
}

viewpoint in_world_of(const billow_sky *sky, viewpoint camera) {
    for (int row = 0; row < 3; row++) {
        set_view_row(&camera, row, direction_to_world(&billow_sky_frame(sky)->world, view_row(&camera, row)));
    }
    return camera;
}

float3 ray_at(const viewpoint *camera, int x, int y) {
    float across = ((float)(2 * x + 1) / WIDTH - 1) / camera->projection[0];
    float up = ((float)(2 * y + 1) / HEIGHT - 1) / camera->projection[5];
    float3 aside = add_scaled3(scale3(view_row(camera, 0), across), view_row(camera, 1), up);
    return normalize3(sub3(aside, view_row(camera, 2)));
}

billow_gl_pass pass_for(billow_gl_output output) {
    billow_gl_pass pass = billow_gl_pass_defaults();
    pass.output = output;
    pass.dither = false;
    return pass;
}

void draw_sky(billow_gl *gl, const viewpoint *camera, billow_gl_pass pass) {
    billow_error error;
    if (billow_gl_draw(gl, camera->view, camera->projection, &pass, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void read_picture(billow_target_format format, picture *taken) {
    static uint8_t bytes[HEIGHT * WIDTH][4];
    if (format == BILLOW_TARGET_FLOATS) {
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, taken->pixels);
    } else {
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
        for (int i = 0; i < HEIGHT * WIDTH; i++) {
            for (int channel = 0; channel < 4; channel++) {
                taken->pixels[i / WIDTH][i % WIDTH][channel] = bytes[i][channel] * LEVEL;
            }
        }
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void shoot(billow_gl *gl, viewpoint camera, billow_gl_pass pass, picture *taken) {
    billow_target_format format = pass.output == BILLOW_OUTPUT_HDR ? BILLOW_TARGET_FLOATS : BILLOW_TARGET_BYTES;
    begin_picture(format);
    draw_sky(gl, &camera, pass);
    read_picture(format, taken);
}

/* Between two squares of pixels, each averaged. */
static float levels_apart(const picture *a, const picture *b, int x, int y, int side) {
    float levels = 0;
    for (int channel = 0; channel < 4; channel++) {
        float sum = 0;
        for (int i = 0; i < side * side; i++) {
            sum += a->pixels[y + i / side][x + i % side][channel] - b->pixels[y + i / side][x + i % side][channel];
        }
        levels = isnan(sum) ? INFINITY : most(levels, fabsf(sum) / (LEVEL * (float)(side * side)));
    }
    return levels;
}

difference compare(const picture *a, const picture *b) {
    enum { PATCH = 4 };
    difference apart = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float levels = levels_apart(a, b, x, y, 1);
            apart.mean += levels / (WIDTH * HEIGHT);
            apart.worst = most(apart.worst, levels);
            if (x % PATCH == 0 && y % PATCH == 0) {
                levels = levels_apart(a, b, x, y, PATCH);
                apart.mean_patch += levels * PATCH * PATCH / (WIDTH * HEIGHT);
                apart.worst_patch = most(apart.worst_patch, levels);
            }
        }
    }
    return apart;
}

GLuint use_host_program_at(const char *precision, const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const char *parts[] = {is_gles() ? "#version 300 es" : "#version 330",
                               "\nprecision ",
                               precision,
                               " float;\n",
                               billow_gl_host_glsl(),
                               stage ? fragment : vertex};
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, COUNT_OF(parts), parts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return program;
}

GLuint use_host_program(const char *vertex, const char *fragment) {
    return use_host_program_at("highp", vertex, fragment);
}

GLuint use_screen_program(const char *fragment) {
    return use_host_program(SCREEN_VERTEX_SHADER, fragment);
}

void draw_triangle(void) {
    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDeleteVertexArrays(1, &no_vertices);
}
