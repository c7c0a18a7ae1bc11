/* Each point is traced back through ever smaller eddies, each of which also leaves it wetter or drier. It is cloud if
 * it came from inside the envelope. Crisp billows take little of this stirring, worn flanks more, and rags all. */
#include "sprite_tools/bake/condense.h"

#include "sprite_tools/bake/anvil.h"
#include "sprite_tools/bake/turbulence.h"

#include <stdlib.h>

enum { LARGE_OCTAVES = 2, BLOCK = 4 };

/* Lengths, here and below, are in sizes of the largest eddy. */
#define CRISP_CARRY 0.012f /* how far an eddy moves air, for its own size */
#define TORN_CARRY 0.06f
#define CRISP_MOISTURE 0.011f /* how far the largest eddy's moisture moves the surface */
#define TORN_MOISTURE 0.056f
#define SMALL_EDDY_REACH 0.2f /* the most that all the small eddies move a torn surface */
#define TORN_SOFTNESS 0.3f    /* depth at which torn cloud has half its water */
#define APRON 0.1f            /* how far a worn base spreads past the thermals */
#define BASE_RELIEF 0.021f
#define BASE_FADE 0.1f
#define RIPENING_HEIGHT 0.25f /* droplets grow with height above the base, up to here */
#define RAG_SHARE 0.3f
#define WALL_FADE 0.05f /* cloud units: nothing may be cut by the grid's faces */

typedef struct air {
    const cloud_recipe *recipe;
    const grid *envelope;
    grid turbulence;
    float finest_eddy;
} air;

typedef struct parcel {
    float3 position;
    float wear;
    float lowness;    /* 1 at the base, 0 in the crown */
    float raggedness; /* how far rags reach out here */
    float wavelength; /* of the next eddy */
    float3 shift;     /* to where its air came from, if it were wholly torn */
    float moisture;   /* deviation about 1.5 */
    float richness;   /* the same with less fine detail */
    float base_relief;
} parcel;

static void stir(const air *sky, parcel *stirred) {
    float strength = sqrtf(stirred->wavelength / sky->recipe->eddy_size);
    /* Small eddies ride on large ones, which draws them into fibres. */
    float3 where = add_scaled3(stirred->position, stirred->shift, 0.55f);
    eddy turn = eddy_at(&sky->turbulence, where, stirred->wavelength);
    stirred->shift = add_scaled3(stirred->shift, turn.flow, TORN_CARRY * stirred->wavelength);
    stirred->moisture += turn.moisture * mix(strength, 1, 0.26f);
    stirred->richness += turn.moisture * strength;
    stirred->base_relief += turn.flow.y * strength;
    stirred->wavelength *= OCTAVE_RATIO;
}

static parcel stirred_by_large_eddies(const air *sky, float3 position) {
    const cloud_recipe *recipe = sky->recipe;
    float3 patch = eddy_at(&sky->turbulence, position, 1.7f * recipe->eddy_size).flow;
    parcel found = {.position = position, .wavelength = recipe->eddy_size};
    found.lowness = smoothstep(0.8f * least(recipe->height, recipe->eddy_size), 0, position.y);
    float usual = 1.15f * recipe->wear - 0.38f + found.lowness * mix(0.9f, 0.35f, least(recipe->wear, 1));
    found.wear = clamp(usual + patch.z * (0.1f + 0.25f * least(recipe->wear, 0.6f)), 0, 1.3f);
    found.raggedness = clamp(0.07f * patch.x + 0.33f * least(found.wear, 0.6f) - 0.21f, -0.3f, 0.12f);
    for (int octave = 0; octave < LARGE_OCTAVES; octave++) {
        stir(sky, &found);
    }
    return found;
}

static float depth_in_body(const air *sky, const parcel *found) {
    float3 origin = add_scaled3(found->position, found->shift, mix(CRISP_CARRY / TORN_CARRY, 1, found->wear));
    return grid_value(sky->envelope, origin) / sky->recipe->eddy_size + APRON * found->wear * found->lowness +
           found->moisture * mix(CRISP_MOISTURE, TORN_MOISTURE, found->wear);
}

static float depth_in_rags(const air *sky, const parcel *found) {
    float3 origin = add_scaled3(found->position, found->shift, 1.8f);
    float inside = grid_value(sky->envelope, origin) / sky->recipe->eddy_size;
    return 0.55f * least(inside, 0) + found->raggedness + found->moisture * TORN_MOISTURE;
}

/* Whether the small eddies could still bring cloud to within `margin` cloud units. */
static bool may_be_wet(const air *sky, const parcel *found, float margin) {
    float reach = margin / sky->recipe->eddy_size;
    return depth_in_body(sky, found) > -reach - SMALL_EDDY_REACH * mix(0.25f, 1, found->wear) ||
           depth_in_rags(sky, found) > -reach - 0.6f * SMALL_EDDY_REACH;
}

/* 0 outside, a half at `softness` deep, and 1 far inside. */
static float ramp(float depth, float softness) {
    return depth > 0 ? depth / (depth + softness) : 0;
}

static float water_at(const air *sky, float3 position) {
    const cloud_recipe *recipe = sky->recipe;
    parcel found = stirred_by_large_eddies(sky, position);
    if (!may_be_wet(sky, &found, 0)) {
        return 0;
    }
    while (found.wavelength > sky->finest_eddy) {
        stir(sky, &found);
    }
    float relief = (found.base_relief + found.moisture) * BASE_RELIEF * (0.5f + square(recipe->wear));
    float height = position.y / recipe->eddy_size + relief + BASE_FADE / 2;
    float body = ramp(depth_in_body(sky, &found), most(TORN_SOFTNESS * square(found.wear), 0.01f));
    body *= recipe->extinction * expf(0.45f * found.wear * found.richness) * sqrtf(saturate(height / RIPENING_HEIGHT));
    float rags = RAG_SHARE * recipe->extinction * ramp(depth_in_rags(sky, &found), 0.2f);
    return most(body, rags) * smoothstep(0, BASE_FADE, height);
}

static void condense_block(const air *sky, grid *extinction, const int first[3]) {
    float3 middle = grid_position(extinction, first[0] + BLOCK / 2, first[1] + BLOCK / 2, first[2] + BLOCK / 2);
    parcel found = stirred_by_large_eddies(sky, middle);
    bool wet = may_be_wet(sky, &found, BLOCK * extinction->spacing);
    bool icy = sky->recipe->anvil_spread > 0;
    for (int i = 0; (wet || icy) && i < BLOCK * BLOCK * BLOCK; i++) {
        const int at[3] = {first[0] + i % BLOCK, first[1] + i / BLOCK % BLOCK, first[2] + i / BLOCK / BLOCK};
        float3 position = grid_position(extinction, at[0], at[1], at[2]);
        float cloud = wet ? water_at(sky, position) : 0;
        cloud += icy ? billow_anvil_extinction(sky->recipe, &sky->turbulence, position, sky->finest_eddy) : 0;
        for (int axis = 0; axis < 3 && cloud > 0; axis++) {
            float cells_to_wall = least((float)at[axis], (float)(extinction->size[axis] - 1 - at[axis]));
            cloud *= smoothstep(0, WALL_FADE, cells_to_wall * extinction->spacing);
        }
        if (cloud > 0) { /* pages that stay untouched take no memory */
            *grid_at(extinction, at[0], at[1], at[2]) = cloud;
        }
    }
}

billow_status billow_condense(const cloud_recipe *recipe, uint32_t seed, const grid *envelope, grid *extinction,
                              billow_error *error) {
    *extinction = grid_like(envelope, 0.5f, 1);
    air sky = {.recipe = recipe, .envelope = envelope, .finest_eddy = 2.2f * extinction->spacing};
    if (billow_grid_allocate(extinction, error) || billow_make_turbulence(&sky.turbulence, seed, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
#pragma omp parallel for schedule(dynamic)
    for (int z = 0; z < extinction->size[2]; z += BLOCK) {
        for (int y = 0; y < extinction->size[1]; y += BLOCK) {
            for (int x = 0; x < extinction->size[0]; x += BLOCK) {
                condense_block(&sky, extinction, (const int[]){x, y, z});
            }
        }
    }
    free(sky.turbulence.values);
    return BILLOW_OK;
}
