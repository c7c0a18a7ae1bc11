/* Hills that the sky lights: sunlight with the clouds' shadows in it, skylight, and haze that matches the horizon. */
#include "window.h"

enum { GRID_CELLS = 160, SHADOW_PIXELS = 1024, TIME_LAPSE = 6 };
#define SHADOW_METRES 24e3f

/* A fan of cells that widens northward to the horizon, made from gl_VertexID so that it needs no buffer. */
static const char vertex_shader[] =
    "uniform mat4 view, projection;\n"
    "uniform int cells;\n"
    "out vec3 position, normal;\n"
    "float height(vec2 p) {\n"
    "    p += 500.0 * sin(p.yx / 1100.0);\n"
    "    return 220.0 * sin(p.x / 830.0) * sin(p.y / 690.0) + 35.0 * sin(p.x / 270.0 + p.y / 340.0);\n"
    "}\n"
    "void main() {\n"
    "    vec2 cell = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) / float(cells);\n"
    "    vec2 p = vec2(4.0 * cell.x - 2.0, -1.0) * 400.0 * pow(200.0, cell.y);\n"
    "    position = vec3(p.x, height(p), p.y);\n"
    "    normal = vec3(position.y - height(p + vec2(1, 0)), 1.0, position.y - height(p + vec2(0, 1)));\n"
    "    gl_Position = projection * view * vec4(position, 1.0);\n"
    "}\n";

static const char fragment_shader[] = "uniform sampler2D shadows;\n"
                                      "uniform mat4 shadow_mapping;\n"
                                      "uniform vec3 eye, light_direction, direct, ambient;\n"
                                      "uniform vec4 haze[BILLOW_HAZE_VECTORS];\n"
                                      "in vec3 position, normal;\n"
                                      "out vec4 colour;\n"
                                      "void main() {\n"
                                      "    vec3 albedo = vec3(0.10, 0.14, 0.04);\n"
                                      "    float facing = max(dot(normalize(normal), light_direction), 0.0);\n"
                                      "    float sunlit = billow_cloud_shadow(shadows, shadow_mapping, position);\n"
                                      "    vec3 radiance = albedo * (direct * facing * sunlit + ambient);\n"
                                      "    vec3 through, glow;\n"
                                      "    billow_haze(haze, position - eye, through, glow);\n"
                                      "    colour = vec4(billow_display(radiance * through + glow), 1.0);\n"
                                      "}\n";

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    const char *parts[] = {"#version 330\n", billow_gl_host_glsl(), source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* All of the scene's GL state is set once, here: Billow leaves it as it finds it. */
static GLuint set_up_hills(vec3 eye, mat4 view) {
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glm_look(eye, (vec3){0, 0.1f, -1}, GLM_YUP, view);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, (float *)view);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, eye);
    glUniform1i(glGetUniformLocation(program, "cells"), GRID_CELLS);
    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glEnable(GL_DEPTH_TEST);
    return program;
}

static void draw_hills(GLuint program, sky_window *window) {
    billow_gl_shadows shadows;
    if (billow_gl_draw_shadows(window->gl, SHADOW_METRES, SHADOW_PIXELS, &shadows, &window->error)) {
        return;
    }
    glBindTexture(GL_TEXTURE_2D, shadows.texture);
    glUniformMatrix4fv(glGetUniformLocation(program, "shadow_mapping"), 1, GL_FALSE, shadows.mapping);

    billow_light light = billow_sky_light(window->sky);
    billow_haze_uniforms haze = billow_sky_haze_uniforms(window->sky);
    glUniform3fv(glGetUniformLocation(program, "light_direction"), 1, light.direction);
    glUniform3fv(glGetUniformLocation(program, "direct"), 1, light.direct);
    glUniform3fv(glGetUniformLocation(program, "ambient"), 1, light.ambient);
    glUniform4fv(glGetUniformLocation(program, "haze"), BILLOW_HAZE_VECTORS, (float *)haze.vectors);

    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, (float *)window->projection);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (GRID_CELLS + 1), GRID_CELLS);
}

int main(void) {
    vec3 eye = {0, 550, 0};
    sky_window window;
    GLuint program = 0;
    if (open_window(&window, "A lit scene")) {
        program = set_up_hills(eye, window.view);
        billow_sky_set_sun(window.sky, (billow_bearing){.azimuth = 265, .elevation = 28}, &window.error);
    }
    while (begin_frame(&window)) {
        billow_sky_update(window.sky, TIME_LAPSE * glfwGetTime(), (double[]){eye[0], eye[1], eye[2]}, &window.error);
        draw_hills(program, &window);
        end_frame(&window);
    }
    return close_window(&window);
}
