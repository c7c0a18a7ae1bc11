#include "sprite_tools/bake/condense.h"

#include "sprite_tools/bake/turbulence.h"

#include <stdlib.h>

enum { COARSE_OCTAVES = 2, BLOCK = 4 };
#define OCTAVE_RATIO 0.47f

typedef struct air {
    const cloud_recipe *recipe;
    const grid *envelope;
    grid turbulence;
    float finest_eddy;
} air;

typedef struct parcel {
    float3 origin;
    float moisture;
    float wear;
    float base;
    float veil;
} parcel;

static void stir(const air *sky, parcel *stirred, float wavelength) {
    float size = sky->recipe->eddy_size;
    float scale = wavelength / size;
    eddy turn = eddy_at(&sky->turbulence, stirred->origin, wavelength);
    float carry = mix(0.025f, 0.075f, stirred->wear) * wavelength;
    stirred->origin = add_scaled3(stirred->origin, turn.flow, carry);
    stirred->moisture += turn.moisture * size * sqrtf(scale) * mix(0.004f, 0.05f, stirred->wear);
}

static parcel large_eddies(const air *sky, float3 position) {
    const cloud_recipe *recipe = sky->recipe;
    float size = recipe->eddy_size;
    eddy patch = eddy_at(&sky->turbulence, position, 1.7f * size);
    float low = smoothstep(0.8f * least(recipe->height, size), 0, position.y);
    parcel found = {.origin = position};
    found.wear = clamp(recipe->wear - 0.15f + 0.45f * low + (0.1f + 0.25f * least(recipe->wear, 0.6f)) * patch.moisture,
                       0, 1.3f);
    found.veil = saturate(patch.flow.x * 0.6f + 0.2f);
    found.base = 0.014f * size * patch.flow.y;
    for (int octave = 0; octave < COARSE_OCTAVES; octave++, size *= OCTAVE_RATIO) {
        stir(sky, &found, size);
    }
    return found;
}

static float water_at(const air *sky, float3 position) {
    const cloud_recipe *recipe = sky->recipe;
    float size = recipe->eddy_size;
    parcel found = large_eddies(sky, position);
    if (grid_value(sky->envelope, found.origin) + found.moisture < -size * (0.05f + 0.16f * found.wear)) {
        return 0;
    }
    for (float wavelength = size * OCTAVE_RATIO * OCTAVE_RATIO; wavelength > sky->finest_eddy;
         wavelength *= OCTAVE_RATIO) {
        stir(sky, &found, wavelength);
    }
    float inside = grid_value(sky->envelope, found.origin) + found.moisture;
    float height =
        mix(position.y, found.origin.y, 0.35f * most(1, recipe->wear * 2)) + found.base + 0.3f * found.moisture;
    float softness = most(size * 0.2f * square(found.wear), 0.006f);
    float body = saturate(inside / softness);
    float veil = 0.035f * found.veil * found.wear * smoothstep(-0.07f * size * found.wear - 1e-4f, 0.01f, inside);
    return most(body, veil) * sqrtf(saturate(height / (0.5f * size))) * smoothstep(0, 0.04f * size, height);
}

static float ice_at(const air *sky, float3 position) {
    const cloud_recipe *recipe = sky->recipe;
    if (recipe->anvil_spread <= 0 || position.y < 0.5f * recipe->height) {
        return 0;
    }
    float3 from = {position.x - 0.1f * (recipe->lean > 0 ? 1 : -1), position.y, position.z * 1.3f};
    float out = sqrtf(square(from.x) + square(from.z)) / recipe->anvil_spread;
    float top = recipe->height * (0.97f - 0.05f * square(out));
    float underside = recipe->height * (0.45f + 0.45f * sqrtf(out));
    float inside = least(top - position.y, 0.6f * (position.y - underside));
    if (inside < -0.08f) {
        return 0;
    }
    float3 along = {position.x * 0.22f, position.y - 0.6f * underside, position.z * 0.5f};
    for (float wavelength = 0.3f; wavelength > sky->finest_eddy; wavelength *= OCTAVE_RATIO) {
        inside += eddy_at(&sky->turbulence, along, wavelength).moisture * 0.025f * sqrtf(wavelength) * (0.4f + out);
    }
    return 0.4f * square(saturate(inside / 0.07f)) * smoothstep(1.12f, 0.8f, out);
}

static void condense_block(const air *sky, grid *extinction, const int first[3]) {
    float3 middle = grid_position(extinction, first[0] + BLOCK / 2, first[1] + BLOCK / 2, first[2] + BLOCK / 2);
    parcel found = large_eddies(sky, middle);
    float size = sky->recipe->eddy_size;
    bool wet = grid_value(sky->envelope, found.origin) + found.moisture >
               -size * (0.05f + 0.16f * found.wear) - 1.5f * BLOCK * extinction->spacing;
    if (!wet && sky->recipe->anvil_spread <= 0) {
        return;
    }
    for (int i = 0; i < BLOCK * BLOCK * BLOCK; i++) {
        const int at[3] = {first[0] + i % BLOCK, first[1] + i / BLOCK % BLOCK, first[2] + i / BLOCK / BLOCK};
        float3 position = grid_position(extinction, at[0], at[1], at[2]);
        float cloud = most(wet ? water_at(sky, position) : 0, ice_at(sky, position));
        for (int axis = 0; axis < 3 && cloud > 0; axis++) {
            float cells_to_wall = least((float)at[axis], (float)(extinction->size[axis] - 1 - at[axis]));
            cloud *= smoothstep(0, 0.05f, cells_to_wall * extinction->spacing);
        }
        if (cloud > 0) {
            *grid_at(extinction, at[0], at[1], at[2]) = cloud * sky->recipe->extinction;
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
