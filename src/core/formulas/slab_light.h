/* The sunlight that comes down through an even slab of cloud, for each unit of its opacity. C and GLSL both read this:
 * see portable.h. */
#ifndef BILLOW_FORMULAS_SLAB_LIGHT_H
#define BILLOW_FORMULAS_SLAB_LIGHT_H

#include "core/formulas/droplets.h"

/* Deep cloud is bluer, as water absorbs red. For each channel, a power of the share of the light that gets through. */
#define WATER_TINT 0.03f, 0.0f, -0.03f

/* The usual optical depth of a closed sheet, from that of its recipe. */
FORMULA float closed_optical_depth(float optical_depth) {
    return 1.1f * optical_depth + 9.0f;
}

/* tools/fit_slab.c fits these to the path tracer, and writes slab_fit.h. */
STRUCT(slab_constants) {
    float transport;                  /* of the optical depth, what hinders diffusion */
    float entering, entering_steeply; /* the share of the light that gets in; and more of it from overhead */
    float leaving_steeply;            /* the zenith is brighter than the horizon */
    float onset, grazing;             /* how soon light has turned diffuse; and the least sine that this reckons with */
    float lobe, lobe_fading;          /* the forward light that has not yet */
};

/* The sines are of the elevations of the sun and of the line of sight, and `cosine` is of the angle between those. */
FORMULA float slab_radiance(slab_constants fit, float optical_depth, float sine, float sight_sine, float cosine) {
    float diffuse = sine * (fit.entering + fit.entering_steeply * sine) * (1.0f + fit.leaving_steeply * sight_sine) /
                    (1.0f + fit.transport * optical_depth);
    float slanted = optical_depth / (sine + fit.grazing);
    float scattered = fit.onset * optical_depth / (sight_sine + fit.grazing);
    float fading = fit.lobe_fading * slanted;
    float phase = minf(henyey_greenstein(DROPLET_MEAN_COSINE, cosine), STORED_PHASE_LIMIT);
    return diffuse * scattered / (1.0f + scattered) + fit.lobe * phase / (1.0f + fading * (1.0f + fading)) +
           forward_glow(cosine, slanted);
}

#endif
