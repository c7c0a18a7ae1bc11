#include "sprite_tools/bake/ice.h"

/* Cloud units: of the veil's cells, and how far its ice strays from where it formed. */
#define ICE_SPACING 0.02f
#define SPREADING 0.045f
#define RISING 0.012f
#define FALLING 0.18f
/* With so much water, air leaves a full veil. */
#define FULL_WATER 0.02f
#define FAINTEST_ICE 0.04f
/* Ice is far thinner than the droplets that it was. */
#define ICE_SHARE 0.12f

/* New cloud rises on the upwind side, which is liquid to a greater height. */
static float frozen_at(const ice_veil *veil, float3 place) {
    return smoothstep(0.2f, 0.56f, place.y / veil->recipe->height + 0.12f * (place.x - veil->foot.x - 0.3f));
}

billow_status billow_settle_ice(ice_veil *veil, const grid *water, billow_error *error) {
    grid *ice = &veil->amounts;
    *ice = (grid){sub3(water->corner, splat3(ICE_REACH)), ICE_SPACING, {0}, NULL};
    for (int axis = 0; axis < 3; axis++) {
        ice->size[axis] = (int)((water->spacing * (float)water->size[axis] + 2 * ICE_REACH) / ICE_SPACING);
    }
    if (billow_grid_allocate(ice, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    const int *size = ice->size;
    for (int i = 0; i < (int)grid_count(ice); i++) {
        const float3 place = grid_position(ice, i % size[0], i / size[0] % size[1], i / size[0] / size[1]);
        ice->values[i] = saturate(grid_value(water, place) / FULL_WATER + 0.3f) * frozen_at(veil, place) *
                         smoothstep(0, 0.15f, grid_clearance(water, place));
    }
    const float sideways = expf(-ICE_SPACING / SPREADING);
    const float upward = expf(-ICE_SPACING / RISING);
    const float downward = expf(-ICE_SPACING / FALLING);
    for (int i = 0; i < size[1] * size[2]; i++) {
        blur_line(grid_at(ice, 0, i % size[1], i / size[1]), size[0], 1, 1, sideways, sideways);
    }
    for (int z = 0; z < size[2]; z++) {
        blur_line(grid_at(ice, 0, 0, z), size[1], size[0], size[0], upward, downward);
    }
    const int slice = size[0] * size[1];
    blur_line(ice->values, size[2], slice, slice, sideways, sideways);
    return BILLOW_OK;
}

bool billow_may_be_icy(const ice_veil *veil, float3 place) {
    return grid_value(&veil->amounts, place) > FAINTEST_ICE;
}

/* In deviations. They run outward through the anvil, and downward under it. `out` is from the storm's axis. */
static float fibres_at(const ice_veil *veil, float3 place, float3 out) {
    const float ceiling = veil->recipe->height;
    /* Rounded, or they would all meet in a line along the axis. */
    const float radius = sqrtf(dot3(out, out) + square(0.45f));
    float3 source = scale3(out, 0.2f + 0.5f / radius);
    source.y = mix(0.15f, 0.8f, smoothstep(0.5f, 0.9f, place.y / ceiling)) * (place.y - ceiling) + 0.1f * radius;
    float fibres = 0;
    float weight = 1;
    float size = 0.2f;
    while (size > veil->finest) {
        source = add_scaled3(source, eddy_of_size(veil->eddies, place, 2.5f * size).flow, 0.2f * size);
        fibres += weight * eddy_of_size(veil->eddies, source, size).value;
        weight *= 0.78f;
        size /= 2;
    }
    return fibres;
}

float billow_ice_at(const ice_veil *veil, float3 place) {
    const float smooth = grid_value(&veil->amounts, place);
    if (smooth < FAINTEST_ICE) {
        return 0;
    }
    const float3 out = {place.x - veil->foot.x, 0, place.z - veil->foot.z};
    const float ice = (smooth - FAINTEST_ICE) * expf(0.4f * fibres_at(veil, place, out) * (1 - smooth));
    return ICE_SHARE * expf(-0.27f * dot3(out, out)) * ice * square(ice);
}

/* The core of the updraught brings droplets to the top before they freeze. */
float billow_liquid_share(const ice_veil *veil, float3 place, float water) {
    const float thawed = 1 - frozen_at(veil, place);
    return maxf(thawed * square(thawed), smoothstep(0.3f, 0.6f, water));
}
