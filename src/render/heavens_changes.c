#include "render/heavens_changes.h"

#include "render/differences.h"

/* Steps that can just be seen, from a disc's dark side to its bright one. */
#define DISC_CONTRAST 40.0f
/* The starlight under which the brightest star just shows in a picture of the usual sharpness. */
#define FAINT_STARLIGHT 2e-8f

static float colours_apart(const float old[3], const float now[3], float dark) {
    return apart(old, now) / (length3(load3(now)) + dark);
}

static float earth_shadow_apart(const billow_disc *old, const billow_disc *now) {
    const bool near = minf(length3(load3(old->earth_shadow)), length3(load3(now->earth_shadow))) < now->penumbra + 1;
    return near ? apart(old->earth_shadow, now->earth_shadow) + fabsf(old->umbra - now->umbra) +
                      fabsf(old->penumbra - now->penumbra)
                : 0;
}

change_amount billow_disc_change(const billow_disc *old, const billow_disc *now) {
    const float turned = apart(old->across, now->across) + apart(old->up, now->up) + apart(old->to_sun, now->to_sun) +
                         fabsf(old->facing[0] - now->facing[0]) + fabsf(old->facing[1] - now->facing[1]);
    const float reshaped =
        fabsf(old->flattening - now->flattening) + fabsf(old->solid - now->solid) + earth_shadow_apart(old, now);
    const float relit =
        maxf(colours_apart(old->radiance, now->radiance, 0.05f), colours_apart(old->glare, now->glare, 0.05f));
    const float altered = fabsf(old->opacity - now->opacity) + fabsf(old->bands - now->bands) +
                          fabsf(old->rings - now->rings) + fabsf(old->glare_width - now->glare_width) +
                          fabsf(old->night_side - now->night_side) / (now->night_side + 1e-3f);
    return (change_amount){.moved = apart(old->direction, now->direction) + fabsf(old->radius - now->radius) +
                                    now->radius * (turned + reshaped),
                           .toned = DISC_CONTRAST * (relit + altered)};
}

change_amount billow_stars_change(const billow_heavens *old, const billow_heavens *now) {
    float turned = 0;
    for (int i = 0; i < 3; i++) {
        turned = maxf(turned, apart(old->star_axes[i], now->star_axes[i]));
    }
    turned += DEGREE_F * fabsf(old->refraction - now->refraction);
    return (change_amount){.moved = turned * minf(luminance(load3(now->starlight)) / FAINT_STARLIGHT, 1),
                           .toned = DISC_CONTRAST * colours_apart(old->starlight, now->starlight, FAINT_STARLIGHT)};
}

bool billow_stars_show(const billow_heavens *heavens) {
    return luminance(load3(heavens->starlight)) >= FAINT_STARLIGHT;
}
