/* What it takes to give each cover. tools/fit_cover.c measures skies, and writes cover_fit.c. */
#ifndef BILLOW_CORE_COVER_FIT_H
#define BILLOW_CORE_COVER_FIT_H

#include "billow/weather.h"
#include "core/maths.h"

enum { CLOUD_TYPE_COUNT = BILLOW_CIRRUS + 1, FITTED_COVERS = 11 };

/* Entry i is for a cover of i / (FITTED_COVERS - 1). */
typedef struct cover_fit {
    /* By the layer's cover: the billboards' area, over what clouds that fell at random would need. */
    float area_gain[FITTED_COVERS];
    /* By the sheet's own cover: how far it has closed, from 0 to 1. The second is for a base so low that the grain has
     * taken over from the shape. */
    float closing[2][FITTED_COVERS];
} cover_fit;

const cover_fit *billow_cover_fit(billow_cloud_type type);

static inline float fitted_at(const float table[FITTED_COVERS], float cover) {
    const float place = minf(saturate(cover) * (FITTED_COVERS - 1), FITTED_COVERS - 1.0001f);
    return mix(table[(int)place], table[(int)place + 1], place - floorf(place));
}

#endif
