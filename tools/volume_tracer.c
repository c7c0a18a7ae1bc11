#include "volume_tracer.h"

#include "core/formulas/droplets.h"
#include "sprite_tools/bake/scattering.h"

#define LONGEST_FLIGHT 2e4f /* metres */
#define DARKEST_DEPTH 6.0f
/* What comes up from the land and the air over it, for each unit that falls on them. */
#define ALBEDO_UNDER_SUN 0.09f
#define ALBEDO_UNDER_SKY 0.3f
enum { MAX_BOUNCES = 250 };

static volume_point point_of(const traced_layer *layer, float3 at) {
    const volume_swell swell = swell_at(layer->volume, layer->plan, at.x, at.z);
    return volume_at(layer->volume, layer->plan, layer->billows, swell, at.x, at.y, at.z, 3, 0);
}

typedef struct flight {
    float metres, depth;
} flight;

/* From a point that is `inside` metres within the surface, until `wanted` is crossed or the layer is left. */
static flight fly(const traced_layer *layer, float3 from, float inside, float3 way, float wanted) {
    const cloud_volume *volume = &layer->volume;
    const float to_bound = way.y > 0 ? volume->base + volume->thickness - from.y : from.y - volume->base;
    const float end = minf(to_bound / maxf(fabsf(way.y), 1e-6f), LONGEST_FLIGHT);
    flight flown = {0};
    while (flown.metres < end) {
        const float stride = 0.8f * fabsf(inside) + 0.15f * volume->relief + 0.04f * flown.metres + 4;
        const volume_point next = point_of(layer, add_scaled3(from, way, flown.metres + stride));
        const float change = fabsf(next.inside - inside) < 0.1f ? 0.1f : next.inside - inside;
        const float scale = volume->extinction * stride / change;
        const float before = amassed(inside, next.edge);
        const float depth = scale * (amassed(inside + change, next.edge) - before);
        if (flown.depth + depth > wanted) {
            const float mass = maxf(before + (wanted - flown.depth) / scale, 0);
            const float reached = mass < 0.5f * next.edge ? sqrtf(2 * mass * next.edge) : mass + 0.5f * next.edge;
            return (flight){flown.metres + stride * saturate((reached - inside) / change), wanted};
        }
        flown = (flight){flown.metres + stride, flown.depth + depth};
        inside = next.inside;
    }
    return (flight){INFINITY, flown.depth};
}

float billow_metres_to_depth(const traced_layer *layer, float3 from, float3 way, float depth) {
    return fly(layer, from, point_of(layer, from).inside, way, depth).metres;
}

traced_light billow_trace_volume_path(const traced_layer *layer, float3 place, float3 way, uint32_t *random) {
    const float diffuse = 1 - DROPLET_MEAN_COSINE;
    traced_light light = {0};
    for (int bounce = 0; bounce < MAX_BOUNCES; bounce++) {
        const float g = bounce == 0 ? DROPLET_MEAN_COSINE : bounce < 3 ? 0.5f : 0;
        const float thinning = bounce < 2 ? 2 * diffuse : diffuse;
        const float inside = point_of(layer, place).inside;
        /* Later bounces are alike, so every third speaks for its neighbours. */
        if (bounce < 3 || bounce % 3 == 1) {
            const flight to_sun = fly(layer, place, inside, layer->sun, DARKEST_DEPTH / thinning);
            const float phase = henyey_greenstein(g, dot3(way, layer->sun));
            const float weight = bounce == 0 ? minf(phase, STORED_PHASE_LIMIT) : bounce < 3 ? phase : 3;
            light.direct += isinf(to_sun.metres) ? 0.25f * weight * expf(-thinning * to_sun.depth) : 0;
        }
        way = scattered(way, g, any_direction(random));
        /* Deep inside, a path only wanders until it is nearer the surface: a walk on spheres (Muller, 1956). */
        const float free_path = 1 / (diffuse * layer->volume.extinction);
        const float wandered = 0.7f * inside - 3 * free_path;
        const float metres = bounce > 2 && wandered > free_path
                                 ? wandered
                                 : fly(layer, place, inside, way, -logf(1 - random_unit(random)) / thinning).metres;
        if (isinf(metres)) {
            const float open = 1 - 0.85f * layer->volume.cover;
            light.direct += way.y > 0 ? 0 : ALBEDO_UNDER_SUN * open * maxf(layer->sun.y, 0);
            light.sky = way.y > 0 ? 1 : ALBEDO_UNDER_SKY * open;
            break;
        }
        place = add_scaled3(place, way, metres);
    }
    return light;
}
