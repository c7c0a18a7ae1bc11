/* A back end with no device. It fails a list that breaks a promise of draw_list.h, or that reads from a texture what
 * has not been put there. */
#ifndef BILLOW_TESTS_MODEL_DEVICE_H
#define BILLOW_TESTS_MODEL_DEVICE_H

#include "billow/draw_list.h"
#include "core/support.h"
#include "support/skies.h"

enum { MODEL_LARGEST_TEXTURE = 8192 };

typedef struct model_texture {
    billow_texture layout;
    size_t uploaded_texels;
    uint32_t *marks; /* of a target: for each texel, 0 or a mark of what was drawn there */
} model_texture;

typedef struct model_device {
    const billow_sky *sky;
    billow_planner_options options;
    billow_planner *planner;
    model_texture textures[BILLOW_MAX_TEXTURES];
    bool pipelines[BILLOW_MAX_PIPELINES];
    int pipeline_count;
    /* Of the latest list. */
    int patches_drawn, tiles_shaded, patches_shown, patches_backed, tiles_placed, clouds_drawn_directly;
} model_device;

billow_planner_options model_options(billow_quality quality);
model_device *model_create(const billow_sky *sky, billow_planner_options options);
void model_destroy(model_device *self);

/* Carries out a list and submits it. */
void carry_out(model_device *self, const billow_draw_list *list);

/* Drops a list, and leaves rubbish wherever it would have drawn, as one that was given up halfway may. */
void spoil(model_device *self, const billow_draw_list *list);

/* A camera in the default world, and its pass. */
typedef struct shot {
    float view[16], projection[16];
    int width, height;
    billow_pass pass;
} shot;

/* `fov` is vertical. */
shot aimed(double azimuth, double elevation, double fov, int width, int height);

const billow_draw_list *plan_preparing(model_device *self, shot taken);
const billow_draw_list *plan_drawing(model_device *self, shot taken);
bool is_prepared(const model_device *self, shot taken);

static inline void prepare(model_device *self, shot taken) {
    carry_out(self, plan_preparing(self, taken));
}

static inline void draw(model_device *self, shot taken) {
    carry_out(self, plan_drawing(self, taken));
}

/* Prepares and draws. */
billow_stats show(model_device *self, shot taken);

/* Of all that a list's draws are given. */
uint32_t hash_of_list(const billow_draw_list *list);

#endif
