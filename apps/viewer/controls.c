#include "viewer/controls.h"

#include "viewer/clouds.h"
#include "viewer/files.h"
#include "viewer/picture.h"
#include "viewer/sky_changes.h"
#include "viewer/stage.h"

#include <cglm/util.h>

/* Metres a second, degrees a second, and metres. */
#define WALKING_SPEED 5.0
#define SLOWEST_FLIGHT 25.0
#define HURRY 6.0
#define TURNING_SPEED 70.0
#define CEILING 6000.0
#define REACHABLE_CEILING 30000.0
#define FASTEST_AMONG_CLOUDS 250.0

static void toggle_full_screen(viewer *self) {
    int *place = self->windowed;
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (glfwGetWindowMonitor(self->window)) {
        glfwSetWindowMonitor(self->window, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
    } else if (monitor) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitor);
        glfwGetWindowPos(self->window, &place[0], &place[1]);
        glfwGetWindowSize(self->window, &place[2], &place[3]);
        glfwSetWindowMonitor(self->window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

static void obey(viewer *self, int key) {
    bool *toggled = key == GLFW_KEY_O   ? &self->outlines
                    : key == GLFW_KEY_P ? &self->paused
                    : key == GLFW_KEY_F ? &self->flying
                    : key == GLFW_KEY_H ? &self->panel_hidden
                                        : NULL;
    if (toggled) {
        *toggled = !*toggled;
    } else if (key == GLFW_KEY_R) {
        billow_look look = viewer_look(self);
        look.reachable = !look.reachable;
        viewer_stage_look(self, &look);
    } else if (key == GLFW_KEY_B) {
        viewer_set_method(self, (self->method + 1) % METHOD_COUNT);
    } else if (key >= GLFW_KEY_1 && key <= GLFW_KEY_9 && billow_preset_name(key - GLFW_KEY_1)) {
        viewer_set_preset(self, billow_preset_name(key - GLFW_KEY_1));
    } else if (key == GLFW_KEY_M || key == GLFW_KEY_L) {
        self->wanted_field = key == GLFW_KEY_M ? METAR_FIELD : PATH_FIELD;
        self->panel_hidden = false;
    } else if (key == GLFW_KEY_C) {
        self->cutting.panel_open = !self->cutting.panel_open || self->panel_hidden;
        self->panel_hidden = false;
    } else if (key == GLFW_KEY_F2) {
        self->wants_screenshot = true;
    } else if (key == GLFW_KEY_F3) {
        self->wants_scene_saved = true;
    } else if (key == GLFW_KEY_F4) {
        viewer_save_own_clouds(self);
    } else if (key == GLFW_KEY_F11) {
        toggle_full_screen(self);
    } else if (key == GLFW_KEY_ESCAPE) {
        glfwSetWindowShouldClose(self->window, true);
    }
}

static void on_key(GLFWwindow *window, int key, G_GNUC_UNUSED int scancode, int action, G_GNUC_UNUSED int modifiers) {
    viewer *self = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && self->typing) {
        self->entered |= key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER;
    } else if (action == GLFW_PRESS) {
        obey(self, key);
    }
}

static void on_button(GLFWwindow *window, G_GNUC_UNUSED int button, int action, G_GNUC_UNUSED int modifiers) {
    viewer *self = glfwGetWindowUserPointer(window);
    self->pressing = action == GLFW_PRESS;
    self->turning = self->pressing && !self->pointer_on_panel;
    if (self->pressing) {
        memcpy(self->pressed_at, self->cursor, sizeof self->cursor);
        memcpy(self->dragged_to, self->cursor, sizeof self->cursor);
    }
}

static void turn(billow_scene *scene, double right, double up) {
    scene->look[0] = fmod(scene->look[0] + right, 360);
    scene->look[1] = CLAMP(scene->look[1] + up, -90, 90);
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    viewer *self = glfwGetWindowUserPointer(window);
    int height = 0;
    glfwGetWindowSize(window, NULL, &height);
    if (self->turning && height) {
        const double degrees = 1.5 * self->scene.fov / height;
        turn(&self->scene, (x - self->cursor[0]) * degrees, (self->cursor[1] - y) * degrees);
    }
    self->cursor[0] = x;
    self->cursor[1] = y;
    if (self->pressing) {
        memcpy(self->dragged_to, self->cursor, sizeof self->cursor);
    }
}

static void on_scroll(GLFWwindow *window, G_GNUC_UNUSED double across, double up) {
    viewer *self = glfwGetWindowUserPointer(window);
    if (!self->pointer_on_panel) {
        const double fov = self->scene.fov * pow(0.9, up);
        self->scene.fov = CLAMP(fov, 5, 120);
    }
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
    for (int i = 0; i < count; i++) {
        viewer_open(glfwGetWindowUserPointer(window), paths[i]);
    }
}

void viewer_listen(viewer *self) {
    glfwSetWindowUserPointer(self->window, self);
    glfwSetInputMode(self->window, GLFW_STICKY_KEYS, true); /* a tap within one slow frame still counts */
    glfwSetKeyCallback(self->window, on_key);
    glfwSetMouseButtonCallback(self->window, on_button);
    glfwSetCursorPosCallback(self->window, on_cursor);
    glfwSetScrollCallback(self->window, on_scroll);
    glfwSetDropCallback(self->window, on_drop);
}

/* -1, 0 or 1. The keys are read even while the user types, or they would stick until afterwards. */
static int axis(const viewer *self, int less, int more) {
    const int pushed = glfwGetKey(self->window, more) - glfwGetKey(self->window, less);
    return self->typing ? 0 : pushed;
}

void viewer_move(viewer *self, double seconds) {
    billow_scene *scene = &self->scene;
    double *eye = scene->eye;
    const int ahead = axis(self, GLFW_KEY_S, GLFW_KEY_W);
    const int aside = axis(self, GLFW_KEY_A, GLFW_KEY_D);
    const int upward = axis(self, GLFW_KEY_Q, GLFW_KEY_E);
    const bool hurry = glfwGetKey(self->window, GLFW_KEY_LEFT_SHIFT) || glfwGetKey(self->window, GLFW_KEY_RIGHT_SHIFT);
    turn(scene, axis(self, GLFW_KEY_LEFT, GLFW_KEY_RIGHT) * TURNING_SPEED * seconds,
         axis(self, GLFW_KEY_DOWN, GLFW_KEY_UP) * TURNING_SPEED * seconds);
    self->flying |= upward > 0 || scene->velocity[1] > 0;

    /* Flight is faster higher up, so that the ground seems to pass at one pace. */
    const double clearance = eye[1] - billow_terrain_height(self->terrain, eye[0], eye[2]);
    const bool reachable = scene->art.reachable;
    const double flight = fmin(SLOWEST_FLIGHT + clearance / 2, reachable ? FASTEST_AMONG_CLOUDS : INFINITY);
    const double step = (self->flying ? flight : WALKING_SPEED) * (hurry ? HURRY : 1) * seconds;
    const double yaw = scene->look[0] * GLM_PI / 180;
    const double pitch = self->flying ? scene->look[1] * GLM_PI / 180 : 0;
    for (int i = 0; i < 3 && !self->paused; i++) {
        eye[i] += scene->velocity[i] * seconds;
    }
    eye[0] += step * (ahead * cos(pitch) * sin(yaw) + aside * cos(yaw));
    eye[2] += step * (aside * sin(yaw) - ahead * cos(pitch) * cos(yaw));
    eye[1] = self->flying ? fmin(eye[1] + step * (ahead * sin(pitch) + upward),
                                 fmax(eye[1], reachable ? REACHABLE_CEILING : CEILING))
                          : -INFINITY;
    for (int i = 0; i < 3; i += 2) {
        eye[i] = CLAMP(eye[i], -BILLOW_LANDSCAPE_REACH, BILLOW_LANDSCAPE_REACH);
    }
    billow_terrain_keep_above(self->terrain, eye);
}
