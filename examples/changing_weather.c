/* A clear sky with one cloud of our own, which crosses it while the weather turns. Then round and round the presets. */
#include "window.h"

#define SECONDS_EACH 20.0

static void send_a_cloud_across(billow_sky *sky, billow_error *error) {
    billow_placed_cloud cloud = billow_placed_cloud_defaults();
    cloud.bearing = (billow_bearing){.azimuth = -25, .elevation = 25};
    cloud.width = 20;
    billow_cloud_id id = 0;
    if (!billow_sky_place_cloud(sky, &cloud, 3, &id, error)) {
        billow_sky_move_cloud(sky, id, (billow_bearing){.azimuth = 25, .elevation = 30}, 30, 2 * SECONDS_EACH, error);
    }
}

/* A change starts from whatever the sky shows, so it is safe to call at any moment. */
static void turn_to(const char *preset, billow_sky *sky, billow_error *error) {
    billow_weather weather;
    if (!billow_weather_from_preset(preset, &weather, error)) {
        weather.wind = (billow_wind){.from = 270, .speed = 25};
        billow_sky_change_weather(sky, &weather, SECONDS_EACH / 2, error);
    }
}

int main(void) {
    static const char *const presets[] = {"fair", "mackerel", "broken", "storm", "cirrus"};
    sky_window window;
    if (open_window(&window, "Changing weather")) {
        billow_weather cloudless = billow_weather_defaults();
        billow_sky_jump_weather(window.sky, &cloudless, &window.error);
        send_a_cloud_across(window.sky, &window.error);
    }
    size_t changes = 0;
    while (begin_frame(&window)) {
        double time = glfwGetTime();
        billow_sky_update(window.sky, time, NULL, &window.error);
        if (time >= SECONDS_EACH * (double)(changes + 1)) {
            turn_to(presets[changes++ % (sizeof presets / sizeof *presets)], window.sky, &window.error);
        }
        end_frame(&window);
    }
    return close_window(&window);
}
