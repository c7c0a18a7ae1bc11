#include "render/domes.h"

#include <assert.h>

/* Finest at the horizon, where the air changes fastest. A quarter of the rings are the ground's. */
static float sky_elevation(float share) {
    const float ground = 0.25f;
    float rise = (share - ground) / (share < ground ? ground : 1 - ground);
    return rise < 0 ? -square(square(rise)) : rise * mix(0.1f, 1, rise);
}

static float sheet_elevation(float share) {
    return share == 1 ? 1 : share * (0.03f + share * (0.27f + 0.7f * share));
}

static float even_elevation(float share) {
    return 2 * share - 1;
}

typedef struct dome_layout {
    int columns, rings;
    float (*elevation_at)(float share_of_rings); /* in right angles, rising */
} dome_layout;

/* The sky is shaded at its vertices, so it needs the most. */
static const dome_layout layouts[DOME_COUNT] = {
    [SKY_DOME] = {.columns = 56, .rings = 44, .elevation_at = sky_elevation},
    [SHEET_DOME] = {.columns = 40, .rings = 20, .elevation_at = sheet_elevation},
    [PHOTOGRAPH_DOME] = {.columns = 64, .rings = 32, .elevation_at = even_elevation}};

static void add_dome(dome_set *domes, dome_name name) {
    const int columns = layouts[name].columns;
    const int rings = layouts[name].rings;
    const int stride = columns + 1;
    assert(rings <= MAX_RINGS && domes->vertex_count + stride * (rings + 1) <= MAX_DOME_VERTICES);
    const int corners[6] = {0, 1, stride, 1, stride + 1, stride};
    domes->first_indices[name] = domes->index_count;
    for (int i = 0; i < columns * rings * 6; i++) {
        domes->indices[domes->index_count++] =
            (uint16_t)(domes->vertex_count + i / 6 / columns * stride + i / 6 % columns + corners[i % 6]);
    }
    for (int ring = 0; ring <= rings; ring++) {
        const float elevation = layouts[name].elevation_at((float)ring / (float)rings);
        domes->sines[name][ring] = sinf(elevation * PI_F / 2);
        for (int column = 0; column <= columns; column++) {
            float *vertex = &domes->vertices[2 * domes->vertex_count++];
            vertex[0] = (float)column / (float)columns;
            vertex[1] = elevation;
        }
    }
}

void billow_domes_make(dome_set *domes) {
    domes->vertex_count = domes->index_count = 0;
    for (int name = 0; name < DOME_COUNT; name++) {
        add_dome(domes, (dome_name)name);
    }
}

void billow_dome_draw(const dome_set *domes, dome_name name, sine_range seen, list_builder *list) {
    /* Between its vertices, a ring's edge bulges toward the pole. */
    const float bulge = 1.004f;
    const float *sines = domes->sines[name];
    int first = 0;
    int end = layouts[name].rings;
    while (first < end && maxf(sines[first + 1], bulge * sines[first + 1]) < seen.lowest) {
        first++;
    }
    while (end > first && minf(sines[end - 1], bulge * sines[end - 1]) > seen.highest) {
        end--;
    }
    const int ring_indices = layouts[name].columns * 6;
    billow_list_draw(list, domes->first_indices[name] + first * ring_indices, (end - first) * ring_indices, 1);
}
