/* How much of the sky a disc takes up. */
#ifndef BILLOW_RENDER_DISC_EXTENT_H
#define BILLOW_RENDER_DISC_EXTENT_H

#include "core/frame.h"
#include "core/maths.h"

/* In its radii: to the end of its glare, its rings, and a picture's corners. `shining` is for the sun with no picture.
 */
static inline float disc_reach(const billow_disc *disc, bool shining) {
    return maxf(1 + (shining ? 43.0f : 11.0f) * disc->glare_width, disc->rings > 0 ? 2.4f : 1.5f);
}

/* It hides the directions that are nearer than this to its own. */
static inline float hiding_chord(const billow_disc *disc) {
    const float secant = sqrtf(1 + square(disc->radius * disc->solid));
    return disc->radius * disc->solid * sqrtf(2 / (secant * (secant + 1)));
}

#endif
