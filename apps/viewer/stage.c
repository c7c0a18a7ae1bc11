/* The sky and the land that a scene describes, and changes to them. */
#include "viewer/viewer.h"

#include "common/fail.h"
#include "common/land_staging.h"
#include "common/staging.h"

#include <glib.h>
#include <math.h>

#define CHANGE_SECONDS 4.0 /* as the user sees them, at any speed of time */
#define SECONDS_PER_HOUR 3600.0
#define DEGREES_PER_HOUR 15.0

typedef struct stage {
    billow_terrain *terrain;
    billow_landscape *landscape;
    billow_sky *sky;
    billow_gl *gl;
} stage;

static void release(stage parts, bool land_too) {
    billow_gl_destroy(parts.gl);
    billow_sky_destroy(parts.sky);
    if (land_too && parts.terrain) {
        billow_landscape_destroy(parts.landscape);
        billow_terrain_release(parts.terrain);
        g_free(parts.terrain);
    }
}

static bool same_land(const billow_scene *a, const billow_scene *b) {
    return !strcmp(a->heightmap, b->heightmap) && a->heightmap_width == b->heightmap_width &&
           a->heightmap_range[0] == b->heightmap_range[0] && a->heightmap_range[1] == b->heightmap_range[1];
}

static billow_status build(const viewer *self, billow_scene *scene, stage *parts, billow_error *error) {
    if (!parts->terrain) {
        parts->terrain = g_new0(billow_terrain, 1);
        if (billow_stage_terrain(scene, parts->terrain, error)) {
            return error->status;
        }
        parts->landscape = billow_landscape_create(parts->terrain, self->quality, error);
    }
    billow_gl_options options = billow_gl_defaults();
    options.quality = self->quality;
    parts->sky = parts->landscape ? billow_stage_sky_over(scene, parts->terrain, error) : NULL;
    parts->gl = parts->sky ? billow_gl_create(parts->sky, glfwGetProcAddress, &options, error) : NULL;
    billow_photographs photographs;
    if (!parts->gl || billow_read_photographs(scene->panorama, &photographs, error)) {
        return error->status;
    }
    billow_status status = billow_show_photographs(parts->gl, &photographs, error);
    billow_release_photographs(&photographs);
    return status;
}

/* Takes over the scene, whether or not it can be shown. */
billow_status viewer_stage(viewer *self, billow_scene *scene, billow_error *error) {
    const bool new_land = !self->terrain || !same_land(scene, &self->scene);
    stage parts = new_land ? (stage){0} : (stage){.terrain = self->terrain, .landscape = self->landscape};
    if (build(self, scene, &parts, error)) {
        release(parts, new_land);
        billow_scene_release(scene);
        return error->status;
    }
    release((stage){self->terrain, self->landscape, self->sky, self->gl}, new_land);
    billow_scene_release(&self->scene);
    self->scene = *scene;
    self->scene.landscape = true;
    self->terrain = parts.terrain;
    self->landscape = parts.landscape;
    self->sky = parts.sky;
    self->gl = parts.gl;
    self->method = METHOD_BILLBOARDS;
    self->unsaved_clouds = false;
    self->flying =
        scene->eye[1] > billow_terrain_height(parts.terrain, scene->eye[0], scene->eye[2]) + 2 * BILLOW_EYE_HEIGHT;
    return BILLOW_OK;
}

void viewer_strike(viewer *self) {
    release((stage){self->terrain, self->landscape, self->sky, self->gl}, true);
    billow_scene_release(&self->scene);
}

void viewer_tell(viewer *self, const billow_error *message) {
    self->message = *message;
    fprintf(stderr, "billow: %s\n", message->message);
}

void viewer_set_weather(viewer *self, const billow_weather *weather) {
    billow_error error;
    /* A change takes time, so while none passes it would never show. */
    if (self->paused ? billow_sky_jump_weather(self->sky, weather, &error)
                     : billow_sky_change_weather(self->sky, weather, CHANGE_SECONDS * self->time_speed, &error)) {
        viewer_tell(self, &error);
        return;
    }
    self->scene.weather = *weather;
    self->scene.change_count = 0;
    self->method = METHOD_BILLBOARDS;
}

static void set_weather_from(viewer *self, billow_status (*read)(const char *, billow_weather *, billow_error *),
                             const char *text) {
    billow_weather weather;
    billow_error message;
    if (!read(text, &weather, &message)) {
        viewer_set_weather(self, &weather);
        FAIL(&message, BILLOW_OK, "the weather is now %s", text);
    }
    viewer_tell(self, &message);
}

void viewer_set_preset(viewer *self, const char *name) {
    set_weather_from(self, billow_weather_from_preset, name);
}

void viewer_set_metar(viewer *self, const char *report) {
    set_weather_from(self, billow_weather_from_metar, report);
}

static double calendar_hour(const billow_calendar *calendar, double time) {
    double hours =
        (calendar->unix_time + time * calendar->rate) / SECONDS_PER_HOUR + calendar->longitude / DEGREES_PER_HOUR;
    return hours - 24 * floor(hours / 24);
}

float viewer_hour(const viewer *self) {
    return self->scene.sun_source == BILLOW_SUN_BY_CALENDAR
               ? (float)calendar_hour(&self->scene.calendar, self->scene.time)
               : -1;
}

void viewer_set_hour(viewer *self, float hour) {
    billow_calendar calendar = self->scene.calendar;
    if (isnan(calendar.latitude + calendar.longitude)) {
        calendar = billow_calendar_defaults(); /* the scene named no place */
    }
    calendar.unix_time += (hour - calendar_hour(&calendar, self->scene.time)) * SECONDS_PER_HOUR;
    if (!billow_sky_set_calendar(self->sky, &calendar, &self->message)) {
        self->scene.calendar = calendar;
        self->scene.sun_source = BILLOW_SUN_BY_CALENDAR;
    }
}

void viewer_set_sun(viewer *self, billow_bearing sun) {
    if (!billow_sky_set_sun(self->sky, sun, &self->message)) {
        self->scene.sun = sun;
        self->scene.sun_source = BILLOW_SUN_FIXED;
    }
}
