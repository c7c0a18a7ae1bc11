#include "sprite_tools/bake/anvil.h"

#include "sprite_tools/bake/turbulence.h"

/* In heights of the cloud. */
#define ROOT_HEIGHT 0.25f
#define RIM_HEIGHT 0.81f
#define CEILING 0.97f
#define DROOP 0.05f /* at the rim */
#define TILT 0.03f  /* upward, one unit downwind */

/* Cloud units. */
#define HALF_DEPTH 0.72f
#define LARGEST_EDDY 0.5f
#define ROUGHNESS 0.12f /* the most that eddies move the surface */
#define SOFTNESS 0.09f

#define ICE_SHARE 0.55f /* of the water's extinction */

float billow_anvil_extinction(const cloud_recipe *recipe, const grid *turbulence, float3 position, float finest_eddy) {
    /* The trunk stands upwind, so the sheet is short on one side and long on the other. */
    float downwind = copysignf(1, recipe->lean);
    float trunk = -downwind * ANVIL_TRUNK_OFFSET;
    float along = position.x - trunk;
    float3 from = {along / (recipe->anvil_spread - (along > 0 ? trunk : -trunk)), 0, position.z / HALF_DEPTH};
    float out = length3(from);
    float top = recipe->height * (CEILING - DROOP * square(out) + TILT * downwind * position.x);
    float underside = recipe->height * mix(ROOT_HEIGHT, RIM_HEIGHT, out * (2 - least(out, 1)));
    float inside = least(top - position.y, 0.6f * (position.y - underside));
    if (inside < -ROUGHNESS) {
        return 0;
    }
    /* Fibres run outward and follow the underside. */
    float3 fibre = {position.x * 0.3f, position.y - 0.7f * underside, position.z * 0.55f};
    float wavelength = LARGEST_EDDY;
    while (wavelength > finest_eddy) {
        float fibres = eddy_at(turbulence, fibre, wavelength).flow.x * out * 0.8f / sqrtf(sqrtf(wavelength));
        float lumps = eddy_at(turbulence, position, wavelength).moisture * sqrtf(wavelength) * 1.4f;
        inside += (fibres + lumps) * ROUGHNESS / 5 * sqrtf(wavelength);
        wavelength *= OCTAVE_RATIO;
    }
    return ICE_SHARE * recipe->extinction * square(saturate(inside / SOFTNESS)) *
           square(smoothstep(ANVIL_FRINGE, 0.45f, out));
}
