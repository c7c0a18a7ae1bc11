#include "sky_node.h"

#include "cameras.h"

#include <stdlib.h>
#include <string.h>

/* Godot's own numbers for them. */
enum { ENTER_TREE = 10, EXIT_TREE = 11, POST_ENTER_TREE = 27, INTERNAL_PROCESS = 25, EDITOR_PRE_SAVE = 9001 };

static bool set_sun(billow_sky *sky, const settings *chosen, billow_error *error) {
    billow_calendar calendar = chosen->calendar;
    if (!*chosen->date) {
        return !billow_sky_set_sun(sky, chosen->sun, error);
    }
    return !billow_parse_date(chosen->date, &calendar.unix_time, error) &&
           !billow_sky_set_calendar(sky, &calendar, error);
}

static billow_sprites *read_clouds(const char *path, billow_error *error) {
    size_t size = 0;
    const void *bytes = godot_as_bytes(CALL(godot_singleton("ClassDB"), "class_call_static", godot_string("FileAccess"),
                                            godot_string("get_file_as_bytes"), godot_string(path)),
                                       &size);
    if (!bytes) {
        (void)FAIL(error, "%.400s is empty or cannot be read", path);
    }
    return bytes ? billow_sprites_unpack(bytes, size, NULL, error) : NULL;
}

static bool make_sky(sky_node *self, const settings *chosen, billow_error *error) {
    billow_sprites *clouds = *chosen->clouds_file ? read_clouds(chosen->clouds_file, error) : NULL;
    billow_sky_options options = billow_sky_defaults();
    options.seed = (uint32_t)chosen->seed;
    options.world = chosen->world;
    options.sprites = clouds;
    options.as_photographed = chosen->look.as_photographed;
    billow_sky *sky = clouds || !*chosen->clouds_file ? billow_sky_create(&options, error) : NULL;
    billow_sprites_destroy(clouds);
    if (!sky || billow_sky_jump_weather(sky, &chosen->weather, error) ||
        billow_sky_set_look(sky, &chosen->look, error) || !set_sun(sky, chosen, error)) {
        billow_sky_destroy(sky);
        return false;
    }
    backdrop_stop(&self->backdrop);
    billow_sky_destroy(self->sky);
    self->sky = sky;
    return true;
}

static void give_back_scene(sky_node *self) {
    borrow(&self->light, NULL);
    borrow(&self->environment, NULL);
}

static bool apply(sky_node *self, const settings *chosen, setting_group group, billow_error *error) {
    const double seconds = self->has_run && !godot_is_editor() ? chosen->change_seconds : 0;
    const bool is_weather = group == GROUP_PRESET || group == GROUP_METAR || group == GROUP_WEATHER;
    self->is_cut |= is_weather || group == GROUP_LOOK ? seconds == 0 : group == GROUP_SEED || !self->has_run;
    self->now.revision++;
    if (is_weather) {
        return !(seconds > 0 ? billow_sky_change_weather(self->sky, &chosen->weather, seconds, error)
                             : billow_sky_jump_weather(self->sky, &chosen->weather, error));
    }
    switch (group) {
    case GROUP_LOOK:
        return !(seconds > 0 ? billow_sky_change_look(self->sky, &chosen->look, seconds, error)
                             : billow_sky_set_look(self->sky, &chosen->look, error));
    case GROUP_SUN:
        return set_sun(self->sky, chosen, error);
    case GROUP_SEED:
        billow_sky_set_seed(self->sky, (uint32_t)chosen->seed);
        return true;
    case GROUP_TIME:
        return !billow_sky_update(self->sky, chosen->time, self->now.eye, error);
    case GROUP_SKY:
        return make_sky(self, chosen, error);
    case GROUP_DEVICE:
        backdrop_stop(&self->backdrop);
        return true;
    case GROUP_SCENE:
        give_back_scene(self);
        return true;
    default:
        return true;
    }
}

/* A scene's values are loaded one by one, so the library checks them together, once there is a sky. */
void sky_node_set(sky_node *self, const property *row, value given) {
    if (godot_same(read_property(&self->settings, row), given) && row->kind != KIND_ARRAY) {
        return;
    }
    if (row->offset == offsetof(settings, shadow_materials)) {
        backdrop_cast_shadows(&(backdrop){0}, &self->settings, 0);
    }
    settings chosen = self->settings;
    billow_error error = {0};
    if (!write_property(&chosen, row, given, &error) || (self->sky && !apply(self, &chosen, row->group, &error))) {
        char message[600];
        snprintf(message, sizeof message, "%s is not changed: %s", row->name, error.message);
        godot_report(message);
        return;
    }
    const bool shows_others = chosen.weather.layer_count != self->settings.weather.layer_count;
    self->settings = chosen;
    self->has_failed = false;
    if (shows_others) {
        CALL(&self->object, "notify_property_list_changed");
    }
}

/* The one that `light_path` names, or else one of its own. */
static value find_light(sky_node *self) {
    const bool is_named = !godot_as_bool(CALL(&self->settings.light_path, "is_empty"));
    const bool needs_own = self->settings.drives_light && !is_named;
    if (needs_own && !godot_is_alive(&self->own_light)) {
        godot_keep(&self->own_light, godot_new("DirectionalLight3D"));
        godot_set(&self->own_light, "shadow_enabled", godot_bool(true));
        CALL(&self->object, "add_child", &self->own_light, godot_bool(false),
             godot_constant("Node", "INTERNAL_MODE_BACK"));
    } else if (!needs_own && godot_is_alive(&self->own_light)) {
        CALL(&self->own_light, "hide");
        CALL(&self->own_light, "queue_free");
        godot_keep(&self->own_light, NULL);
    }
    value light = is_named ? CALL(&self->object, "get_node_or_null", &self->settings.light_path) : &self->own_light;
    const bool is_found = godot_is_a(light, "DirectionalLight3D");
    if (self->settings.drives_light && !is_found && self->has_run && !self->has_failed) {
        self->has_failed = true;
        godot_report("light_path does not lead to a DirectionalLight3D, so the scene has no sun");
    }
    return self->settings.drives_light && is_found ? light : NULL;
}

static void light_scene(sky_node *self, const float ahead[3]) {
    value light = find_light(self);
    borrow(&self->light, light);
    self->dimming = light && godot_as_bool(CALL(light, "is_inside_tree")) ? drive_light(&self->light, self->sky) : 1;
    if (!godot_is_alive(godot_get(&self->object, "environment"))) {
        godot_set(&self->object, "environment", new_environment());
    }
    borrow(&self->environment, godot_get(&self->object, "environment"));
    drive_background(&self->environment, self->sky, backdrop_sky_resource(&self->backdrop));
    if (self->settings.drives_fog) {
        drive_fog(&self->environment, self->sky, ahead);
    }
}

/* This needs no device, so a server's queries work too. */
static void advance(sky_node *self, double seconds) {
    billow_error error = {0};
    const double time = self->settings.time + seconds * self->settings.speed;
    float ahead[3] = {0, 0, -1};
    locate_main_camera(&self->object, self->now.eye, ahead);
    const bool has_sky = self->sky || (!self->has_failed && make_sky(self, &self->settings, &error));
    if (has_sky && !billow_sky_set_pace(self->sky, self->settings.speed, &error) &&
        !billow_sky_update(self->sky, time, self->now.eye, &error)) {
        self->now.time = self->settings.time = time;
        light_scene(self, ahead);
    } else if (!self->has_failed) {
        self->has_failed = true;
        godot_report(error.message);
    }
}

/* After every script has moved its camera. */
static void draw(void *user) {
    sky_node *self = user;
    if (!self->sky || !godot_is_alive(&self->backdrop.sky_resource)) {
        return;
    }
    backdrop_frame frame = {.sky = self->sky, .settings = &self->settings, .now = self->now, .is_cut = self->is_cut};
    frame.camera_count = read_cameras(&self->object, &self->settings.extra_cameras, frame.cameras);
    backdrop_draw(&self->backdrop, &frame);
    backdrop_cast_shadows(&self->backdrop, &self->settings, self->dimming);
    self->is_cut = false;
    self->has_run = true;
}

void sky_node_notify(sky_node *self, int what) {
    if (what == ENTER_TREE) {
        CALL(&self->object, "set_process_internal", godot_bool(true));
        CALL(rendering_server(), "connect", godot_string("frame_pre_draw"), godot_callable(&self->on_draw));
    } else if (what == POST_ENTER_TREE) {
        advance(self, 0);
    } else if (what == INTERNAL_PROCESS) {
        advance(self, godot_as_float(CALL(&self->object, "get_process_delta_time")));
    } else if (what == EDITOR_PRE_SAVE) {
        give_back_scene(self);
    } else if (what == EXIT_TREE) {
        CALL(rendering_server(), "disconnect", godot_string("frame_pre_draw"), godot_callable(&self->on_draw));
        give_back_scene(self);
        backdrop_cast_shadows(&(backdrop){0}, &self->settings, 0);
        backdrop_stop(&self->backdrop);
        self->has_run = false;
    }
}

sky_node *sky_node_create(void) {
    sky_node *self = calloc(1, sizeof *self);
    if (self) {
        start_settings(&self->settings);
        self->on_draw = (callback){draw, self};
    }
    return self;
}

void sky_node_destroy(sky_node *self) {
    give_back_scene(self);
    backdrop_free(&self->backdrop);
    billow_sky_destroy(self->sky);
    free_settings(&self->settings);
    godot_keep(&self->own_light, NULL);
    free(self);
}

static bool can_answer(const sky_node *self) {
    if (!self->sky) {
        godot_report("there is no sky to ask until the node is in a tree");
    }
    return self->sky != NULL;
}

static value get_transmittance(sky_node *self, value position) {
    double point[3];
    godot_as_point(position, point);
    float share = 1;
    billow_error error;
    if (can_answer(self) && billow_sky_transmittance(self->sky, point, &share, &error)) {
        godot_report(error.message);
    }
    return godot_float(share);
}

static value get_precipitation(sky_node *self, value position) {
    double point[3];
    godot_as_point(position, point);
    billow_precipitation falling = {0};
    billow_error error;
    if (can_answer(self) && billow_sky_precipitation(self->sky, point, &falling, &error)) {
        godot_report(error.message);
    }
    return godot_float(falling.rate);
}

static value get_opacity(sky_node *self, value direction) {
    float toward[3];
    godot_as_numbers(direction, toward, 3);
    float opacity = 0;
    billow_error error;
    if (can_answer(self) && billow_sky_opacity(self->sky, toward, &opacity, &error)) {
        godot_report(error.message);
    }
    return godot_float(opacity);
}

static value get_light(sky_node *self, value nothing) {
    (void)nothing;
    return godot_is_alive(&self->light.object) ? &self->light.object : godot_object(NULL);
}

const sky_method sky_methods[] = {{"get_transmittance", "position", GODOT_FLOAT, "", get_transmittance},
                                  {"get_precipitation", "position", GODOT_FLOAT, "", get_precipitation},
                                  {"get_opacity", "direction", GODOT_FLOAT, "", get_opacity},
                                  {"get_light", NULL, GODOT_OBJECT, "DirectionalLight3D", get_light},
                                  {0}};
