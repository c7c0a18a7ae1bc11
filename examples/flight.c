/* A flight up through a deck and on among cumulus. The arrow keys steer, and the title is the instrument panel. */
#include "window.h"

#define AIRSPEED 120.0    /* metres a second */
#define TURNING_RATE 0.5f /* radians a second */
#define CEILING 5000.0

typedef struct aircraft {
    double position[3];
    float heading, climb, bank; /* radians */
} aircraft;

static void set_up_sky(billow_sky *sky, billow_error *error) {
    billow_weather weather = billow_weather_defaults();
    billow_layer *deck = &weather.layers[weather.layer_count++];
    *deck = billow_layer_defaults(BILLOW_STRATOCUMULUS);
    deck->cover = 0.85f;
    deck->base = 700;
    deck->top = 1150;
    weather.layers[weather.layer_count++] = billow_layer_defaults(BILLOW_CONGESTUS);
    weather.layers[weather.layer_count++] = billow_layer_defaults(BILLOW_ALTOCUMULUS);
    billow_sky_jump_weather(sky, &weather, error);

    billow_look look = billow_look_defaults();
    look.reachable = true;
    billow_sky_set_look(sky, &look, error);
}

static float stick(GLFWwindow *window, int less, int more) {
    return (float)(glfwGetKey(window, more) - glfwGetKey(window, less));
}

/* Moves it, and gives the direction in which it points. */
static void fly(aircraft *plane, GLFWwindow *window, float seconds, vec3 ahead) {
    plane->bank += (0.6f * stick(window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT) - plane->bank) * glm_min(2 * seconds, 1);
    plane->heading += TURNING_RATE * plane->bank * seconds;
    plane->climb = glm_clamp(plane->climb + TURNING_RATE * stick(window, GLFW_KEY_UP, GLFW_KEY_DOWN) * seconds,
                             plane->position[1] > 100 ? -0.6f : 0, plane->position[1] < CEILING ? 0.6f : 0);
    ahead[0] = sinf(plane->heading) * cosf(plane->climb);
    ahead[1] = sinf(plane->climb);
    ahead[2] = -cosf(plane->heading) * cosf(plane->climb);
    for (int i = 0; i < 3; i++) {
        plane->position[i] += ahead[i] * AIRSPEED * seconds;
    }
}

static void show_instruments(sky_window *window, const aircraft *plane, const vec3 ahead) {
    const double *here = plane->position;
    const double there[3] = {here[0] + 1000 * ahead[0], here[1] + 1000 * ahead[1], here[2] + 1000 * ahead[2]};
    float density = 0;
    float visibility = 1;
    billow_sky_density(window->sky, here, &density, &window->error);
    billow_sky_visibility(window->sky, here, there, &visibility, &window->error);
    char title[80];
    snprintf(title, sizeof title, "%.0f m, %s", here[1],
             density > 0          ? "in cloud"
             : visibility < 0.05f ? "cloud within 1 km"
                                  : "clear ahead");
    glfwSetWindowTitle(window->glfw, title);
}

int main(void) {
    sky_window window;
    if (open_window(&window, "Billow: flight")) {
        set_up_sky(window.sky, &window.error);
    }
    aircraft plane = {.position = {0, 450, 0}, .climb = 0.2f};
    double before = 0;
    while (begin_frame(&window)) {
        const double now = glfwGetTime();
        vec3 ahead;
        fly(&plane, window.glfw, (float)(now - before), ahead);
        before = now;
        /* This view has no translation, so the camera stands at the eye of the update. */
        glm_rotate_make(window.view, plane.bank, GLM_ZUP);
        glm_rotate_x(window.view, -plane.climb, window.view);
        glm_rotate_y(window.view, plane.heading, window.view);
        billow_sky_update(window.sky, now, plane.position, &window.error);
        show_instruments(&window, &plane, ahead);
        end_frame(&window);
    }
    return close_window(&window);
}
