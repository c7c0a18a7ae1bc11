/* The outflow is a trumpet about the tallest plume, which the wind draws out on one side. Its top and its upwind rim
 * are hard. Everywhere else it frays into fibres, which run outward with the flow and sink as they go. */
#include "sprite_tools/bake/anvil.h"

/* Ice is far thinner than the droplets below. */
#define ICE_SHARE 0.13f

typedef struct outflow {
    float3 outward; /* level, of unit length */
    float spread;   /* 0 at the plume, and 1 at the rim */
    float downwind; /* 0 to 1 */
    float below_top, above_underside, inside_rim;
} outflow;

static outflow outflow_at(const cloud_body *body, float3 place) {
    const float height = body->recipe->height;
    const float3 from = {place.x - body->summit.x + 1e-6f, 0, place.z - body->summit.z};
    const float away = length3(from);
    outflow flow = {.outward = scale3(from, 1 / away)};
    flow.downwind = (1 + flow.outward.x) / 2;
    /* An ellipse with the plume at one focus. */
    const float eccentricity = 0.33f;
    float reach = body->recipe->anvil * (1 - eccentricity) / (1 - eccentricity * flow.outward.x);
    reach *= 1 + 0.12f * eddy_of_size(body->eddies, flow.outward, 0.7f).value;
    flow.spread = away / reach;
    const float spread = minf(flow.spread, 1.3f);
    flow.below_top = height * (1.07f - 0.15f * spread) + 0.03f * eddy_of_size(body->eddies, from, 0.5f).value - place.y;
    const float underside =
        height * mix(mix(0.5f, 0.22f, square(flow.downwind)), 0.79f, 1 - expf(-4.2f * spread * sqrtf(spread)));
    const float slope = 4 * height * sqrtf(spread) * expf(-4.2f * spread * sqrtf(spread)) / reach;
    flow.above_underside = (place.y - underside) / sqrtf(1 + slope * slope);
    flow.inside_rim = 0.5f * (reach - away);
    return flow;
}

float billow_anvil_depth(const cloud_body *body, float3 place) {
    const outflow flow = outflow_at(body, place);
    return minf(minf(flow.below_top, flow.above_underside), flow.inside_rim);
}

float billow_anvil_ice(const cloud_body *body, float3 place, float voxel_size) {
    const outflow flow = outflow_at(body, place);
    if (minf(minf(flow.below_top, flow.above_underside), flow.inside_rim) < -ANVIL_FRINGE) {
        return 0;
    }
    /* Along a streamline, only the last of these coordinates changes, and that slowly. */
    float3 along = scale3(flow.outward, 0.42f + 0.12f * flow.spread);
    along.y = 1.1f * flow.above_underside - 0.1f * flow.spread;
    float fibres = 0;
    float lumps = 0;
    float weight = 1;
    for (int octave = 0; ldexpf(0.2f, -octave) > 2.5f * voxel_size; octave++) {
        const float size = ldexpf(0.2f, -octave);
        const eddy round = eddy_of_size(body->eddies, place, 1.5f * size);
        along = add_scaled3(along, round.flow, 0.11f * size);
        fibres += weight * eddy_of_size(body->eddies, along, 0.7f * size).value;
        lumps += size * (fabsf(round.value) - 0.8f);
        weight *= 0.62f;
    }
    const float frayed = smoothstep(0.15f, 0.9f, flow.spread * mix(0.35f, 1.2f, flow.downwind));
    const float top =
        (flow.below_top + mix(0.2f, 0.1f, frayed) * lumps + 0.014f * frayed * fibres) / mix(0.008f, 0.08f, frayed);
    const float under = (flow.above_underside + 0.14f * lumps + mix(0.016f, 0.04f, frayed) * fibres + 0.02f) /
                        mix(0.06f, 0.13f, frayed);
    const float rim =
        (flow.inside_rim + 0.08f * lumps + mix(0.016f, 0.06f, frayed) * fibres) / mix(0.03f, 0.3f, frayed);
    const float ice = saturate(top) * square(saturate(under)) * square(saturate(rim));
    return ICE_SHARE * ice * mix(1, 0.16f, frayed) * expf(0.42f * fibres) *
           smoothstep(mix(0.45f, 0.15f, flow.downwind), 0.72f, place.y / body->recipe->height);
}
