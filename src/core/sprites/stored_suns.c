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
    for (int i = 0; i < 2; i++) {
        const float place = turn * (float)below[i].count;
        const float onward = place - floorf(place);
        const float share = i ? upward : 1 - upward;
        add_mix(&sum, &view->suns[below[i].first + (int)place % below[i].count], share * (1 - onward));
        add_mix(&sum, &view->suns[below[i].first + ((int)place + 1) % below[i].count], share * onward);
    }
    return sum;
}
