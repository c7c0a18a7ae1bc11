/* A host's scene: one slanting wall in front of a fixed sky, and the plain picture of it that every host must match. */
#ifndef BILLOW_TESTS_SCENE_H
#define BILLOW_TESTS_SCENE_H

#include "gl/support/stage.h"

typedef struct scene {
    billow_gl *gl;
    billow_gl_quality quality;
    viewpoint camera;
    billow_gl_pass pass;
    float wall_distance; /* the wall grows with it, so the picture stays the same */
    bool sky_first, logarithmic_depth;
} scene;

/* Also sets the shared sky, and spoils the renderer's caches, so that the next draw has to fill them again. */
scene plain_scene(void);

/* The weather of the plain scene. */
billow_weather scene_weather(void);

/* With the depth test on, and whatever comparison the host has set. */
void draw_wall(const scene *self);

/* Into the bound framebuffer. */
void draw_scene(const scene *self);

/* open_stage, and then the plain picture is drawn. */
int open_scene(void **state);
int open_uncached_scene(void **state);

const picture *plain_picture(void);

/* Allows only for rounding. */
void assert_is_plain(const picture *taken);

/* Reads the bound framebuffer for assert_is_plain. */
void assert_shows_plain(void);

#endif
