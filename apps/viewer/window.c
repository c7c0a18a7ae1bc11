#include "viewer/window.h"

#include "common/fail.h"
#include "common/idle_flags.h"
#include "viewer/controls.h"
#include "viewer/cutting.h"
#include "viewer/files.h"
#include "viewer/panel.h"
#include "viewer/picture.h"
#include "viewer/stage.h"

#include <cglm/util.h>

#define LONGEST_STEP 0.5 /* seconds: a stall must not throw the eye across the land */
enum { SMOOTH_SAMPLES = 4 };

static billow_status refuse_window(const char *problem, billow_error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return FAIL(error, BILLOW_FAILED, "%s (%s). This needs no display: billow render --landscape -o sky.png", problem,
                cause ? cause : "no reason given");
}

/* The context is one that macOS can give. */
static GLFWwindow *make_window(const int size[2], int samples) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, true);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, true);
    glfwWindowHint(GLFW_VISIBLE, false);
    glfwWindowHint(GLFW_SAMPLES, samples);
    GLFWwindow *window = glfwCreateWindow(size[0], size[1], "Billow", NULL, NULL);
    glfwMakeContextCurrent(window);
    return window;
}

static bool draws_in_software(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "Software");
}

static billow_status open_window(viewer *self, const billow_scene *scene, billow_error *error) {
    if (!glfwInit()) {
        return refuse_window("there is no display to open a window on", error);
    }
    self->window = make_window(scene->size, 0);
    const bool weak = self->window && !billow_argument(self->arguments, "quality") && draws_in_software();
    self->quality = weak ? BILLOW_QUALITY_LOW : scene->quality;
    if (self->window && self->quality != BILLOW_QUALITY_LOW) {
        glfwDestroyWindow(self->window);
        self->window = make_window(scene->size, SMOOTH_SAMPLES);
    }
    return self->window ? BILLOW_OK : refuse_window("cannot open a window with OpenGL 3.3", error);
}

static void show_title(const viewer *self, char **shown) {
    char *title = g_strdup_printf("Billow: %s, %s%s%s%s", viewer_method_name(self->method),
                                  self->typing   ? "typing"
                                  : self->flying ? "flying"
                                                 : "walking",
                                  self->outlines ? ", outlines" : "", self->paused ? ", paused" : "",
                                  self->cutting.job ? ", cutting" : "");
    if (g_strcmp0(title, *shown)) {
        glfwSetWindowTitle(self->window, title);
    }
    g_free(*shown);
    *shown = title;
}

static billow_status show_frame(viewer *self, billow_error *error) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(self->window, &width, &height);
    if (!width || !height || glfwGetWindowAttrib(self->window, GLFW_ICONIFIED)) {
        glfwWaitEventsTimeout(LONGEST_STEP);
        return BILLOW_OK;
    }
    if (viewer_draw(self, width, height, error)) {
        return error->status;
    }
    if (self->wants_screenshot) {
        viewer_save_screenshot(self, width, height);
    }
    if (self->wants_scene_saved) {
        glfwGetWindowSize(self->window, &self->scene.size[0], &self->scene.size[1]);
        viewer_save_scene(self);
    }
    self->wants_screenshot = self->wants_scene_saved = false;
    viewer_panel_draw(self);
    glfwSwapBuffers(self->window);
    return BILLOW_OK;
}

/* With clouds that are not saved, the user has to ask twice. */
static bool should_close(viewer *self) {
    const bool would_lose = self->own.list.count && !*self->own.saved_in;
    if (glfwWindowShouldClose(self->window) && would_lose && !self->own.warned) {
        billow_error warning;
        REFUSE(&warning, "your clouds are not saved: F4 saves them, and Esc quits without them");
        viewer_tell(self, &warning);
        self->own.warned = true;
        glfwSetWindowShouldClose(self->window, false);
    }
    return glfwWindowShouldClose(self->window);
}

static billow_status run_frames(viewer *self, billow_error *error) {
    g_autofree char *title = NULL;
    billow_status status = BILLOW_OK;
    viewer_listen(self);
    viewer_panel_open(self);
    glfwSwapInterval(1);
    glfwShowWindow(self->window);
    for (double before = glfwGetTime(); !status && !should_close(self);) {
        const double now = glfwGetTime();
        const double seconds = fmin(now - before, LONGEST_STEP);
        self->frame_ms = glm_lerp(self->frame_ms, (float)(1000 * (now - before)), 0.1f);
        before = now;
        glfwPollEvents();
        viewer_reload_if_changed(self);
        viewer_advance_cutting(self);
        viewer_move(self, seconds);
        self->scene.time += self->paused ? 0 : seconds * self->time_speed;
        status = show_frame(self, error);
        show_title(self, &title);
    }
    viewer_panel_close();
    glfwHideWindow(self->window);
    viewer_release_cutting(self);
    return status;
}

billow_status viewer_run(const billow_arguments *arguments, billow_error *error) {
    viewer *self = &(viewer){0};
    billow_scene scene;
    if (billow_scene_for(BILLOW_TO_VIEW, arguments, &scene, error)) {
        return error->status;
    }
    self->arguments = arguments;
    self->time_speed = (float)scene.speed;
    viewer_watch(self, arguments->file_count ? arguments->files[0] : "", true, &scene);
    billow_status status = open_window(self, &scene, error);
    if (status) {
        billow_scene_release(&scene);
    } else {
        status = viewer_stage(self, &scene, error);
    }
    status = status ? status : run_frames(self, error);
    viewer_release_stage(self);
    /* No glfwTerminate: the process ends here, and an unloaded driver would look to a leak checker like a leak. */
    glfwDestroyWindow(self->window);
    return status;
}
