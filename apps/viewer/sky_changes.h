/* Changes to the weather and the sun, made to the sky and to the scene alike. */
#ifndef BILLOW_VIEWER_SKY_CHANGES_H
#define BILLOW_VIEWER_SKY_CHANGES_H

#include "viewer/state.h"

G_BEGIN_DECLS

void viewer_set_weather(viewer *self, const billow_weather *weather);
/* Art direction, at once. It drops the scene's timeline of the look. */
void viewer_set_look(viewer *self, const billow_look *look);
billow_look viewer_look(const viewer *self);
/* An empty path brings back the body's own face. */
void viewer_set_body_picture(viewer *self, billow_body body, const char *path);

void viewer_set_preset(viewer *self, const char *name);
void viewer_set_metar(viewer *self, const char *report);
/* By the sun, 0 to 24; negative while the sun is fixed. */
float viewer_hour(const viewer *self);
void viewer_set_hour(viewer *self, float hour);
void viewer_set_sun(viewer *self, billow_bearing sun);

G_END_DECLS

#endif
