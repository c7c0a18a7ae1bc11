/* A moving sky in a GLFW window. */
#include <billow/gl.h>

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); /* macOS has no other core context */
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    GLFWwindow *window = glfwCreateWindow(960, 540, "Billow", NULL, NULL);
    glfwMakeContextCurrent(window);

    /* A call writes to `error` only when it fails: here, for one, if the window did not open. */
    billow_error error = {0};
    billow_sky *sky = billow_sky_create(NULL, &error);
    billow_gl *gl = sky ? billow_gl_create(sky, glfwGetProcAddress, NULL, &error) : NULL;

    while (!error.status && !glfwWindowShouldClose(window)) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0) { /* a minimised window has no pixels */
            mat4 view;
            mat4 projection;
            glm_rotate_make(view, glm_rad(-22), GLM_XUP); /* north, and a little up */
            glm_perspective(glm_rad(55), (float)width / (float)height, 0.1f, 100, projection);
            glViewport(0, 0, width, height);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

            billow_sky_update(sky, glfwGetTime(), NULL, &error);
            billow_gl_draw(gl, (float *)view, (float *)projection, NULL, &error);
            glfwSwapBuffers(window);
        }
        glfwPollEvents();
    }

    if (error.status) {
        fprintf(stderr, "%s\n", error.message);
    }
    billow_gl_destroy(gl);
    billow_sky_destroy(sky);
    glfwTerminate();
    return error.status != BILLOW_OK;
}
