/* The window and camera of minimal.c, for the examples that go on from it. */
#ifndef BILLOW_EXAMPLES_WINDOW_H
#define BILLOW_EXAMPLES_WINDOW_H

#include <billow/gl.h>

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>

typedef struct sky_window {
    GLFWwindow *glfw;
    billow_sky *sky;
    billow_gl *gl;
    billow_error error; /* the latest failure, which ends the program */
    mat4 view, projection;
} sky_window;

/* The camera starts at the origin, looking north and a little up. */
static inline bool open_window(sky_window *window, const char *title) {
    *window = (sky_window){0};
    glm_rotate_make(window->view, glm_rad(-22), GLM_XUP);
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); /* macOS has no other core context */
        window->glfw = glfwCreateWindow(960, 540, title, NULL, NULL);
        glfwMakeContextCurrent(window->glfw);
    }
    window->sky = billow_sky_create(NULL, &window->error);
    window->gl = window->sky ? billow_gl_create(window->sky, glfwGetProcAddress, NULL, &window->error) : NULL;
    return window->gl != NULL;
}

/* Clears the window and fits the projection to it. False once the window is closed or a call has failed. */
static inline bool begin_frame(sky_window *window) {
    int size[2] = {0};
    while (!size[0] || !size[1]) { /* minimised */
        glfwPollEvents();
        if (window->error.status || glfwWindowShouldClose(window->glfw)) {
            return false;
        }
        glfwGetFramebufferSize(window->glfw, &size[0], &size[1]);
    }
    glm_perspective(glm_rad(55), (float)size[0] / (float)size[1], 10, 100e3f, window->projection);
    glViewport(0, 0, size[0], size[1]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

/* Draws the sky behind whatever is there, and shows the result. */
static inline void end_frame(sky_window *window) {
    billow_gl_draw(window->gl, (float *)window->view, (float *)window->projection, NULL, &window->error);
    glfwSwapBuffers(window->glfw);
}

/* Returns the program's exit status. */
static inline int close_window(sky_window *window) {
    billow_gl_destroy(window->gl);
    billow_sky_destroy(window->sky);
    glfwTerminate();
    if (window->error.status) {
        fprintf(stderr, "%s\n", window->error.message);
    }
    return window->error.status != BILLOW_OK;
}

#endif
