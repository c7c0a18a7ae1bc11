/* Each point is traced back through ever smaller eddies, each of which also leaves it wetter or drier. It is cloud if
 * it came from inside the envelope. Crisp billows take little of this stirring, worn flanks more, and rags all. */
#include "sprite_tools/bake/condense.h"

#include "sprite_tools/bake/anvil.h"
#include "sprite_tools/bake/turbulence.h"

#include <stdlib.h>

enum { LARGE_OCTAVES = 2, BLOCK = 4 };

/* Lengths are in sizes of the largest eddy. Where there are two values, wear runs from one to the other. */
#define CRISP_CARRY 0.012f /* how far an eddy moves air, for its own size */
#define TORN_CARRY 0.06f
#define CRISP_MOISTURE 0.034f /* how far a large eddy's moisture moves the surface */
#define TORN_MOISTURE 0.062f
#define CRISP_SOFTNESS 0.008f /* depth at which cloud has half its water */
#define TORN_SOFTNESS 0.26f
#define BULGE 0.02f            /* large eddies reshape even crisp cloud */
#define RIDING 0.55f           /* small eddies ride on large ones, which draws them into fibres */
#define FLECK_STRENGTH 0.25f   /* what the smallest eddies keep, so that outlines stay crinkled */
#define SMALL_EDDY_REACH 0.25f /* the most that all the small eddies move a torn surface */
#define MOTTLING 0.25f         /* of the water inside a worn cloud */
#define MOST_HOLLOWING 0.75f
#define MOST_WEAR 1.3f

#define APRON 0.09f         /* how far a worn base spreads past the thermals */
#define FOOT_SOFTNESS 0.08f /* even a young cloud's foot is soft */
#define LEVEL_BASE_RELIEF 0.007f
#define RAGGED_BASE_RELIEF 0.027f
#define BASE_FADE 0.1f

#define FLOOR_HEIGHT 0.11f
#define FLOOR_REACH 0.11f
#define FLOOR_SOFTNESS 0.12f

#define RAG_CARRY 1.8f  /* times that of torn cloud */
#define RAG_SHARE 0.45f /* of the body's water */
#define RAG_SOFTNESS 0.2f
#define MOST_RAGGEDNESS 0.13f

#define FINEST_EDDY 2.2f /* cells */
#define WALL_FADE 0.05f  /* cloud units: nothing may be cut by the grid's faces */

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
    float moisture;   /* deviation about 2 */
    float richness;   /* the same with less fine detail */
    float bulge;      /* from the large eddies alone */
    float base_relief;
} parcel;

static void stir(const air *sky, parcel *stirred) {
    float strength = sqrtf(stirred->wavelength / sky->recipe->eddy_size);
    float3 where = add_scaled3(stirred->position, stirred->shift, RIDING);
    where.x = (where.x - sky->recipe->lean * where.y) / (1 + 0.5f * fabsf(sky->recipe->lean)); /* wind shear */
    eddy turn = eddy_at(&sky->turbulence, where, stirred->wavelength);
    stirred->shift = add_scaled3(stirred->shift, turn.flow, TORN_CARRY * stirred->wavelength);
    stirred->moisture += turn.moisture * least(FLECK_STRENGTH + 1.3f * strength, 1);
    stirred->richness += turn.moisture * strength;
    stirred->base_relief += turn.flow.y * strength;
    stirred->wavelength *= OCTAVE_RATIO;
}

/* Wear is greatest low down and comes in patches, so that crisp and torn cloud stand side by side. Rags hang where it
 * is high. */
static parcel stirred_by_large_eddies(const air *sky, float3 position) {
    const cloud_recipe *recipe = sky->recipe;
    float3 patch = eddy_at(&sky->turbulence, position, 1.7f * recipe->eddy_size).flow;
    parcel found = {.position = position, .wavelength = recipe->eddy_size};
    found.lowness = smoothstep(0.8f * least(recipe->height, recipe->eddy_size), 0, position.y);
    float usual = 1.15f * recipe->wear - 0.38f + found.lowness * mix(0.9f, 0.35f, least(recipe->wear, 1));
    float luck = 0.8f * patch.z + 0.7f * eddy_at(&sky->turbulence, position, 0.7f * recipe->eddy_size).flow.z;
    found.wear = clamp(usual + luck * (0.12f + 0.3f * least(recipe->wear, 0.6f)), found.lowness / 2, MOST_WEAR);
    found.raggedness =
        clamp(0.085f * patch.x + 0.36f * least(found.wear, 0.6f) - 0.2f, -2 * MOST_RAGGEDNESS, MOST_RAGGEDNESS);
    for (int octave = 0; octave < LARGE_OCTAVES; octave++) {
        stir(sky, &found);
    }
    found.bulge = found.moisture * BULGE * saturate(1 - found.wear);
    return found;
}

static float depth_in_body(const air *sky, const parcel *found) {
    float3 origin = add_scaled3(found->position, found->shift, mix(CRISP_CARRY / TORN_CARRY, 1, found->wear));
    float inside = grid_value(sky->envelope, origin) / sky->recipe->eddy_size + APRON * found->wear * found->lowness;
    /* Dry air reaches the heart of an old cloud, and its thermals no longer show. */
    inside -= most(inside, 0) * MOST_HOLLOWING * smoothstep(0.6f, 1.2f, sky->recipe->wear);
    return inside + found->bulge +
           found->moisture * mix(CRISP_MOISTURE * saturate(2.2f * sky->recipe->wear), TORN_MOISTURE, found->wear);
}

static float depth_in_rags(const air *sky, const parcel *found) {
    float3 origin = add_scaled3(found->position, found->shift, RAG_CARRY);
    float inside = grid_value(sky->envelope, origin) / sky->recipe->eddy_size;
    return 0.55f * least(inside, 0) + found->raggedness + (found->moisture - 1) * TORN_MOISTURE;
}

/* The calm air that feeds the thermals condenses as a smooth sheet, which joins their feet and thins to a veil. */
static float depth_in_floor(const air *sky, const parcel *found) {
    const cloud_recipe *recipe = sky->recipe;
    float3 above = add3(found->position, found->shift);
    above.y = FLOOR_HEIGHT * recipe->eddy_size;
    float inside = least(grid_value(sky->envelope, above) / recipe->eddy_size, FLOOR_REACH);
    float rise = most(found->position.y / recipe->eddy_size - FLOOR_HEIGHT, 0);
    return inside + FLOOR_REACH * (2 * recipe->flatness - 1) + found->raggedness + found->moisture * TORN_MOISTURE / 2 -
           rise;
}

/* Whether the small eddies could still bring cloud to within `margin` cloud units. */
static bool may_be_wet(const air *sky, const parcel *found, float margin) {
    float reach = margin / sky->recipe->eddy_size;
    return depth_in_body(sky, found) > -reach - SMALL_EDDY_REACH * mix(0.5f, 1.1f, found->wear) ||
           depth_in_rags(sky, found) > -reach - 0.6f * SMALL_EDDY_REACH ||
           depth_in_floor(sky, found) > -reach - 0.2f * SMALL_EDDY_REACH;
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
    float relief = (found.base_relief + found.moisture) * mix(RAGGED_BASE_RELIEF, LEVEL_BASE_RELIEF, recipe->flatness);
    float height = position.y / recipe->eddy_size + relief + BASE_FADE / 2;
    /* Water grows in step with height above the base, and extinction with the droplets' area. */
    float ripeness = powf(saturate(height), 2.0f / 3);
    float depth = depth_in_body(sky, &found);
    float body = ramp(depth, most(TORN_SOFTNESS * square(found.wear), CRISP_SOFTNESS));
    body *= mix(1, ramp(depth, FOOT_SOFTNESS), found.lowness * saturate(1.6f - recipe->wear));
    body *= recipe->extinction * expf(MOTTLING * found.wear * found.richness) * ripeness;
    float rags = RAG_SHARE * recipe->extinction * ripeness * ramp(depth_in_rags(sky, &found), RAG_SOFTNESS);
    float sheet =
        recipe->extinction * ripeness * recipe->flatness * square(ramp(depth_in_floor(sky, &found), FLOOR_SOFTNESS));
    return most(most(body, rags), sheet) * smoothstep(0, BASE_FADE, height);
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
    air sky = {.recipe = recipe, .envelope = envelope, .finest_eddy = FINEST_EDDY * extinction->spacing};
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
