/* The air around a cloud, by height. Water is measured by the height that undiluted air must rise above the base to
 * condense as much, and heat by the warming that comes with that. */
#ifndef BILLOW_BAKE_SOUNDING_H
#define BILLOW_BAKE_SOUNDING_H

#include "core/maths.h"
#include "sprite_tools/bake/recipes.h"

/* What it lacks of saturation. */
static inline float dryness_at(const cloud_recipe *recipe, float height) {
    const float up = height / recipe->height;
    const float dryness = recipe->dryness * recipe->height * mix(0.45f, 1, smoothstep(-0.15f, 0.6f, up));
    /* Any moister, and all the air that a lasting updraught draws in would turn into a skirt of cloud. */
    const float spare = recipe->heating > 0 ? 0.025f : 0;
    /* Ice hardly evaporates in air that would be too dry for droplets. */
    const float frozen = is_storm(recipe) ? smoothstep(0.6f, 0.9f, up) : 0;
    return (dryness + spare + 0.1f * maxf(height, 0)) * (1 - 0.88f * frozen) +
           0.7f * maxf(height - (0.9f + 0.1f * frozen) * recipe->height, 0);
}

static inline float moisture_around(const cloud_recipe *recipe, float height) {
    return -maxf(height, 0) - dryness_at(recipe, height);
}

static inline float heat_around(const cloud_recipe *recipe, float height) {
    /* An inversion stops the cloud. A storm's is the tropopause, which is abrupt, and so flattens its anvil. */
    const float inversion = is_storm(recipe) ? 3 * maxf(height - 0.85f * recipe->height, 0)
                                             : 1.4f * maxf(height - 0.75f * recipe->height, 0);
    return recipe->stability * maxf(height, 0) + inversion;
}

#endif
