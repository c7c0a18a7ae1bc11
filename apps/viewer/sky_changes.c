#include "viewer/sky_changes.h"

#include "common/fail.h"
#include "common/scene_sky.h"

#include <math.h>

#define CHANGE_SECONDS 4.0 /* as the user sees them, at any speed of time */
#define SECONDS_PER_HOUR 3600.0
#define DEGREES_PER_HOUR 15.0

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
        ANNOUNCE(&message, "the weather is now %s", text);
    }
    viewer_tell(self, &message);
}

void viewer_set_preset(viewer *self, const char *name) {
    set_weather_from(self, billow_weather_from_preset, name);
}

void viewer_set_metar(viewer *self, const char *report) {
    set_weather_from(self, billow_weather_from_metar, report);
}

void viewer_set_look(viewer *self, const billow_look *look) {
    if (!billow_sky_set_look(self->sky, look, &self->message)) {
        self->scene.art = *look;
        self->scene.art_change_count = 0;
    }
}

billow_look viewer_look(const viewer *self) {
    return self->scene.art_change_count ? billow_sky_look(self->sky) : self->scene.art;
}

void viewer_set_body_picture(viewer *self, billow_body body, const char *path) {
    g_autofree char *whole = *path ? g_canonicalize_filename(path, NULL) : g_strdup("");
    billow_error message;
    if (!billow_show_body_picture(self->sky, body, whole, &message)) {
        g_strlcpy(self->scene.body_pictures[body], whole, sizeof self->scene.body_pictures[body]);
        ANNOUNCE(&message, "it now shows %.400s", *whole ? whole : "its own face");
    }
    viewer_tell(self, &message);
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
