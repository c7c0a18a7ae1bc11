/* Moist air is warmed by what condenses in it, and cooled where dry air mixes in and that evaporates again. With two
 * conserved scalars, its buoyancy is linear on either side of saturation (Bretherton, 1987; Pauluis and Schumacher,
 * 2010). Time is counted so that the buoyancy of undiluted cloud is its height; a unit is about 85 seconds. */
#include "sprite_tools/bake/forcing.h"

#include "core/support.h"
#include "sprite_tools/bake/sounding.h"

/* The ground's heat arrives in a zone just under the base. Its map is kept for a spell of time. */
#define HEATED_DEPTH 0.1f
#define SPELL 1.5f
/* Of the water that a storm has past a threshold, this share rains out in a unit of time (Kessler, 1969). */
#define RAIN_THRESHOLD 0.06f
#define RAIN_RATE 0.15f

static void force_row(const cloud_recipe *recipe, flow *air, const grid *heating, int y, int z, float time) {
    const grid *cells = air->fields;
    const int row = cells->size[0];
    const float upper = grid_position(cells, 0, y, z).y;
    const float lower = upper - cells->spacing;
    const float around = heat_around(recipe, upper) + heat_around(recipe, lower);
    const float heated = time * (float)within(upper, -HEATED_DEPTH - 0.02f, -0.02f);
    const float raining = is_storm(recipe) ? time * RAIN_RATE : 0;
    const float *warmth = grid_at(heating, 0, 0, z);
    float *rise = grid_at(&air->fields[FLOW_Y], 0, y, z);
    float *moisture = grid_at(&air->fields[FLOW_MOISTURE], 0, y, z);
    float *heat = grid_at(&air->fields[FLOW_HEAT], 0, y, z);
#pragma omp simd
    for (int x = FLOW_RIM; x < row - FLOW_RIM; x++) {
        /* Rain leaves its heat behind. */
        const float fallen = raining * maxf(moisture[x] + upper - RAIN_THRESHOLD, 0);
        moisture[x] -= fallen + minf(4 * heated * warmth[x], 1) * moisture[x];
        heat[x] += fallen + heated * warmth[x] * recipe->heating;
        const float water = maxf(moisture[x] + upper, 0) + maxf(moisture[x - row] + lower, 0);
        rise[x] += 0.5f * time * (heat[x] + heat[x - row] + water - around);
    }
}

static void run_spell(const cloud_recipe *recipe, flow *air, const grid *heating, float time) {
    while (time > 0) {
        const float step = billow_flow_step(air, 1);
#pragma omp parallel for schedule(dynamic, 8)
        for (int z = FLOW_RIM; z < air->fields->size[2] - FLOW_RIM; z++) {
            for (int y = FLOW_RIM; y < air->fields->size[1] - FLOW_RIM; y++) {
                force_row(recipe, air, heating, y, z, step);
            }
        }
        time -= step;
    }
}

/* The heat under the plumes comes and goes in patches, so that new turrets rise beside old ones. */
static void lay_out_heating(const forcing *self, grid *heating) {
    for (int i = 0; i < (int)grid_count(heating); i++) {
        float3 place = grid_position(heating, i % heating->size[0], 0, i / heating->size[0]);
        place.y = -HEATED_DEPTH;
        float stature;
        const float distance = billow_distance_to_thermals(self->recipe, &self->rising, place, &stature);
        place.y = 0.05f * self->clock;
        const float patchy =
            eddy_of_size(self->eddies, place, 0.4f).value + 0.7f * eddy_of_size(self->eddies, place, 0.13f).value;
        /* A storm has one main updraught. */
        const float strength = is_storm(self->recipe) ? 0.08f + stature * square(stature) : 0.3f + stature;
        heating->values[i] = smoothstep(0.04f, -0.05f, distance) * strength * maxf(0.7f + 0.7f * patchy, 0);
    }
}

billow_status billow_drive_flow(forcing *self, flow *air, float time, billow_error *error) {
    grid heating = air->fields[0];
    heating.size[1] = 1;
    if (billow_grid_allocate(&heating, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    const bool heated = self->recipe->heating > 0;
    const int spells = heated ? (int)ceilf(time / SPELL) : 1;
    for (int spell = 0; spell < spells; spell++) {
        if (heated) {
            lay_out_heating(self, &heating);
        }
        run_spell(self->recipe, air, &heating, time / (float)spells);
        self->clock += time / (float)spells;
    }
    free(heating.values);
    return BILLOW_OK;
}
