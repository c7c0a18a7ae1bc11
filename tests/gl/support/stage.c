#include "gl/support/stage.h"

bool is_gles(void) {
    return stage_api() == BILLOW_HEADLESS_GLES;
}

static void abandon(billow_renderer *renderer) {
    billow_gl_abandon(renderer);
}

void lose_context(void) {
    reopen_canvas(abandon);
}

billow_gl *create_renderer(const billow_sky *sky, billow_gl_options options) {
    billow_error error;
    billow_gl *gl = billow_gl_create(sky, billow_headless_loader, &options, &error);
    if (!gl) {
        fail_msg("%s", error.message);
    }
    return gl;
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
