/* The suns that a view stores its light for stand in rings of equal elevation. */
#include "billow/sprites.h"

#include "core/maths.h"
#include "core/support.h"

typedef struct sun_ring {
    float elevation;
    int first, count;
} sun_ring;

/* The lowest is below the level, since a setting sun lights a cloud from beneath. */
static const sun_ring rings[] = {{-3, 0, 12}, {16, 12, 11}, {40, 23, 9}, {65, 32, 5}, {90, 37, 1}};

/* Each ring starts straight behind the cloud, where light changes fastest. */
bool billow_stored_sun(int index, float direction[3]) {
    for (const sun_ring *ring = rings; direction && ring < rings + COUNT_OF(rings); ring++) {
        if (index >= ring->first && index < ring->first + ring->count) {
            store3(direction, direction_of(360.0 * (index - ring->first) / ring->count, ring->elevation));
            return true;
        }
    }
    return false;
}

static void add_mix(billow_light_mix *sum, const billow_light_mix *mix_of_one, float share) {
    for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
        sum->weights[i] += share * mix_of_one->weights[i];
    }
    sum->bias += share * mix_of_one->bias;
}

/* Catmull and Rom's weight for the sample `index`, from -1 to 2, at a place from 0 to 1 between samples 0 and 1. */
static float spline_weight(int index, float place) {
    const float away = fabsf((float)index - place);
    return away < 1 ? 1 + away * away * (1.5f * away - 2.5f) : -0.5f * (away - 1) * square(away - 2);
}

billow_light_mix billow_view_light(const billow_view *view, const float direction[3]) {
    billow_light_mix sum = {0};
    if (!view || !view->suns || !direction || !within(length3(load3(direction)), 0.5, 2)) {
        return sum;
    }
    const float elevation = asinf(clamp(direction[1], -1, 1)) / DEGREE_F;
    const float turn = 1 + atan2f(direction[0], -direction[2]) / (2 * PI_F);
    const sun_ring *below = rings;
    while (below + 2 < rings + COUNT_OF(rings) && below[1].elevation < elevation) {
        below++;
    }
    const float upward = saturate((elevation - below[0].elevation) / (below[1].elevation - below[0].elevation));
    for (int i = -1; i <= 2; i++) {
        const sun_ring *ring = &rings[clamp_int((int)(below - rings) + i, 0, COUNT_OF(rings) - 1)];
        const float place = turn * (float)ring->count;
        for (int j = -1; j <= 2; j++) {
            add_mix(&sum, &view->suns[ring->first + ((int)place + ring->count + j) % ring->count],
                    spline_weight(i, upward) * spline_weight(j, place - floorf(place)));
        }
    }
    return sum;
}
