/* Preloaded into an unchanged GLFW or SDL2 program. It steps the program's clock, looks at each frame in place of
 * showing it, and closes the window after a few. It prints what it saw, for common.sh to judge, and saves the last
 * frame as WITNESS_PICTURE. */
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <SDL.h>
#include <X11/Xutil.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 6, SECONDS_A_FRAME = 8, MAX_PIXELS = 1280 * 720, VISIBLE_CHANGE = 12 };

static int frame;
static unsigned char pixels[MAX_PIXELS][4], previous[MAX_PIXELS][4];

/* Clear sky pales toward the horizon too, so only the top third of a picture counts. */
static void report(int width, int height) {
    const int first = width * (height - height / 3);
    int clouds = 0;
    int blue = 0;
    int changed = 0;
    for (int i = first; i < width * height; i++) {
        const int red = pixels[i][0];
        clouds += red > 100 && red > 0.85 * pixels[i][2];
        blue += red < 0.75 * pixels[i][2];
        changed += abs(red - previous[i][0]) > VISIBLE_CHANGE;
    }
    const int percent = (width * height - first) / 100;
    printf("witness: clouds %d blue %d changed %d errors %u\n", clouds / percent, blue / percent, changed / percent,
           glGetError());
}

static void save(const char *path, int width, int height) {
    FILE *file = path ? fopen(path, "wb") : NULL;
    if (file) {
        fprintf(file, "P6 %d %d 255\n", width, height);
        for (int i = 0; i < width * height; i++) {
            fwrite(pixels[(height - 1 - i / width) * width + i % width], 3, 1, file);
        }
        fclose(file);
    }
}

/* With Vulkan there is no framebuffer to read, so it takes what the window shows. */
static void read_window(GLFWwindow *window, int width, int height) {
    XImage *image = XGetImage(glfwGetX11Display(), glfwGetX11Window(window), 0, 0, width, height, AllPlanes, ZPixmap);
    for (int i = 0; i < width * height; i++) {
        const unsigned long rgb = XGetPixel(image, i % width, height - 1 - i / width);
        memcpy(pixels[i], (unsigned char[4]){rgb >> 16, rgb >> 8, rgb}, sizeof *pixels);
    }
    XDestroyImage(image);
}

/* True after the last frame. The window is NULL with OpenGL. */
static bool look(GLFWwindow *window, int width, int height) {
    if (width * height > MAX_PIXELS) {
        abort();
    }
    memcpy(previous, pixels, sizeof pixels);
    if (window) {
        read_window(window, width, height);
    } else {
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    if (++frame == FRAMES) {
        report(width, height);
        save(getenv("WITNESS_PICTURE"), width, height);
    }
    return frame >= FRAMES;
}

double glfwGetTime(void) {
    return frame * SECONDS_A_FRAME;
}

void glfwSwapBuffers(GLFWwindow *window) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glfwSetWindowShouldClose(window, look(NULL, width, height));
}

int glfwWindowShouldClose(GLFWwindow *window) {
    if (glfwGetWindowAttrib(window, GLFW_CLIENT_API) == GLFW_NO_API) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        return look(window, width, height);
    }
    int (*original)(GLFWwindow *) = NULL;
    *(void **)&original = dlsym(RTLD_NEXT, __func__);
    return original(window);
}

Uint64 SDL_GetTicks64(void) {
    return (Uint64)frame * SECONDS_A_FRAME * 1000;
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    if (look(NULL, width, height)) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    }
}
