/* A voxel is smaller than a cell of the simulation, so synthetic eddies stand for those between the two. Where cloud
 * and dry air meet in a sharp front, they are small billows. Where the two have mixed, they are rags. */
#include "sprite_tools/bake/condense.h"

#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/bake/convection.h"
#include "sprite_tools/bake/ice.h"
#include "sprite_tools/bake/sounding.h"

/* Metres above the base at which the water is full. Below that it grows with height, as rising air cools, and
 * extinction goes with its 2/3 power. */
#define FULL_WATER_HEIGHT 300.0f
/* How much of its strength each octave of turbulence passes to the next. Kolmogorov's law gives 0.79. */
#define ROUGHNESS 0.8f
/* Rain leaves a storm about this much water, at most. */
#define STORM_WATER 0.2f
/* A storm is so tall that its top is seen more steeply than its base, and one view cannot hold both. So the near side
 * of the anvil is raised by this much for each unit toward the eye. */
#define TILT 0.2f

typedef struct condensing {
    const cloud_recipe *recipe;
    const turbulence *eddies;
    grid water;
    ice_veil ice;     /* of a storm */
    float3 low, high; /* of all but its outermost wisps */
    float3 middle;    /* of the cloud's base, in the grid */
    float scale;      /* the grid's units to one of the finished cloud's, which is 2 wide */
    float voxel_size;
} condensing;

static float3 in_grid(const condensing *self, float3 place) {
    if (is_storm(self->recipe)) {
        place.y -= TILT * place.z * smoothstep(0.35f, 0.85f, place.y / self->recipe->height);
    }
    return add_scaled3(self->middle, place, self->scale);
}

static float3 jump_at(const grid *water, float3 place) {
    const float span = 1.5f * water->spacing;
    const float3 axes[3] = {{span, 0, 0}, {0, span, 0}, {0, 0, span}};
    float jump[3];
    for (int i = 0; i < 3; i++) {
        jump[i] = grid_value(water, add3(place, axes[i])) - grid_value(water, sub3(place, axes[i])) + 1e-9f;
    }
    return load3(jump);
}

/* 0 in the body of the cloud, and 1 where the little that has strayed so far would only enlarge its sprite. */
static float straying_at(const condensing *self, float3 place) {
    const grid *water = &self->water;
    const float3 from = sub3(place, mix3(self->low, self->high, 0.5f));
    const float across = square(from.x / ((self->high.x - self->low.x) / 2 + 0.06f));
    const float along = square(from.z / ((self->high.z - self->low.z) / 2 + 0.06f));
    const float to_faces = grid_clearance(water, place);
    const float beyond = square(across) + square(along);
    if (to_faces > 0.35f && beyond < 0.3f) {
        return 0;
    }
    /* Both limits are ragged, or a cloud that reached one would have a straight edge. */
    const float ragged = fabsf(eddy_of_size(self->eddies, place, 0.25f).value) +
                         0.4f * fabsf(eddy_of_size(self->eddies, place, 0.09f).value);
    return square(maxf(smoothstep(0.6f, 2, beyond * (0.7f + 0.45f * minf(ragged, 2.8f))),
                       smoothstep(0.11f, 0, to_faces - minf(2 * water->spacing, 0.025f) - 0.06f * minf(ragged, 3))));
}

/* Dry air reaches all through a scrap that has broken away: 0 for that, and 1 on the body of the cloud. */
static float attachment_at(const grid *water, float3 place) {
    const float reach = 0.055f;
    float cloudy = 0;
    for (int corner = 0; corner < 8; corner++) {
        const float3 way = {corner & 1 ? 0.7f : -0.7f, corner & 2 ? 0.7f : -0.7f, corner & 4 ? 0.7f : -0.7f};
        cloudy += smoothstep(-0.02f, 0.05f, grid_value(water, add_scaled3(place, way, reach)));
    }
    return smoothstep(0, 1.6f, cloudy);
}

static float droplets_at(const condensing *self, float3 place) {
    const cloud_recipe *recipe = self->recipe;
    const float full_height = clamp(FULL_WATER_HEIGHT / recipe->metres, 0.115f, 0.7f * recipe->height);
    const float undiluted = clamp(place.y, 0.17f * full_height, is_storm(recipe) ? STORM_WATER : INFINITY);
    const float dryness = dryness_at(recipe, place.y);
    const float smooth = grid_value(&self->water, place);
    if (smooth < -0.9f * dryness || (smooth > 0.85f * undiluted && smooth > full_height)) {
        return smooth > 0 && straying_at(self, place) < 0.3f;
    }
    const float3 jump = jump_at(&self->water, place);
    const float steepness = length3(jump);
    const float behind = grid_value(&self->water, add_scaled3(place, jump, 2 * self->water.spacing / steepness));
    const float firm = smoothstep(0.3f, 0.7f, minf(steepness / (undiluted + dryness), 2 * behind / undiluted));
    float3 carried = place;
    float billows = 0;
    float rags = 0;
    float size = 5 * self->water.spacing;
    float weight = 1;
    while (size > 1.7f * self->voxel_size) {
        const eddy here = eddy_of_size(self->eddies, carried, size);
        carried = add_scaled3(carried, here.flow, 0.14f * size * (1 - 0.7f * firm));
        billows += size * (fabsf(here.value) - 0.8f) / sqrtf(weight);
        rags += weight * here.value;
        weight *= ROUGHNESS;
        size /= 2;
    }
    carried = add_scaled3(carried, jump, mix(0.18f, 0.4f, recipe->crispness) * billows * firm / steepness);
    const float water = grid_value(&self->water, carried) + 0.08f * (1 - firm) * rags * steepness -
                        (undiluted + dryness) * straying_at(self, place);
    /* Droplets take a while to evaporate, so a thin fringe lingers in air that is a little too dry. */
    const float lingering =
        mix(0.68f, 0.5f * (1 - 0.7f * firm), recipe->crispness) * dryness * smoothstep(0, 0.5f * full_height, place.y);
    if (water <= -lingering) {
        return 0;
    }
    const float patch = expf(0.4f * eddy_of_size(self->eddies, place, 0.45f).value);
    const float purity =
        saturate((water + lingering) /
                 (mix(recipe->softness, mix(0.62f, 0.2f, recipe->crispness), firm) * patch * undiluted + lingering));
    return cbrtf(square(saturate(maxf(place.y, water) / full_height))) * powf(purity, 3) *
           mix(1 - 0.93f * recipe->crispness, 1, attachment_at(&self->water, place));
}

static float water_at(const void *user, float3 in_cloud) {
    const condensing *self = user;
    const float3 place = in_grid(self, in_cloud);
    if (!is_storm(self->recipe)) {
        return droplets_at(self, place);
    }
    const float liquid = billow_liquid_share(&self->ice, place, grid_value(&self->water, place));
    return billow_ice_at(&self->ice, place) + (liquid > 0 ? liquid * droplets_at(self, place) : 0);
}

static bool may_hold(const void *user, float3 in_cloud, float radius) {
    const condensing *self = user;
    const float3 middle = in_grid(self, in_cloud);
    if (is_storm(self->recipe) && billow_may_be_icy(&self->ice, middle)) {
        return true;
    }
    const float reach = 0.6f * radius * self->scale + 1.5f * self->water.spacing;
    for (int i = 0; i < 125; i++) {
        const int steps[3] = {i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2};
        const float3 place =
            add_scaled3(middle, (float3){(float)steps[0], (float)steps[1], (float)steps[2]}, reach / 2);
        if (grid_value(&self->water, place) >
            -mix(0.42f, 0.3f, self->recipe->crispness) * dryness_at(self->recipe, place.y)) {
            return true;
        }
    }
    return false;
}

static volume box_between(const cloud_recipe *recipe, float3 low, float3 high, float voxel_size) {
    float bricks[3];
    store3(bricks, scale3(sub3(high, low), 1 / (voxel_size * BRICK_SIDE)));
    /* Half of the extinction is diffraction, which the tracer leaves out. */
    volume box = {
        .corner = low, .voxel_size = voxel_size, .extinction = recipe->extinction / 2 * recipe->metres * voxel_size};
    for (int axis = 0; axis < 3; axis++) {
        box.size[axis] = (int)ceilf(bricks[axis]);
    }
    return box;
}

/* The middle of the cloud that is just above the base. */
static float3 foot_of(const grid *water) {
    const int level = (int)((0.12f - water->corner.y) / water->spacing);
    float3 sum = {0};
    float count = 1e-3f;
    for (int i = 0; i < water->size[0] * water->size[2]; i++) {
        if (*grid_at(water, i % water->size[0], level, i / water->size[0]) > 0) {
            sum = add3(sum, grid_position(water, i % water->size[0], level, i / water->size[0]));
            count++;
        }
    }
    return (float3){sum.x / count, 0, sum.z / count};
}

/* Centres the cloud and makes it 2 wide. A storm is centred on its foot, where it rains, and keeps its size. */
static volume fit_box(condensing *self) {
    const grid *water = &self->water;
    billow_cloud_bounds(water, 0.003f, &self->low, &self->high);
    const float3 last = grid_position(water, water->size[0], water->size[1], water->size[2]);
    if (is_storm(self->recipe)) {
        self->middle = self->ice.foot;
        self->scale = 1;
        const float3 high = add3(sub3(last, self->middle), (float3){ICE_REACH, 0, ICE_REACH});
        return box_between(self->recipe, sub3(sub3(water->corner, self->middle), (float3){ICE_REACH, 0, ICE_REACH}),
                           add3(high, (float3){0, TILT * high.z, 0}), self->voxel_size);
    }
    self->middle = (float3){(self->low.x + self->high.x) / 2, 0, (self->low.z + self->high.z) / 2};
    self->scale = maxf((self->high.x - self->low.x) / 1.9f, 0.7f);
    return box_between(self->recipe, scale3(sub3(water->corner, self->middle), 1 / self->scale),
                       scale3(sub3(last, self->middle), 1 / self->scale), self->voxel_size);
}

static billow_status simulate(condensing self, uint32_t seed, volume *cloud, billow_error *error) {
    /* In coarser cells its plumes would mix away. A storm's are fed, and it runs for far longer. */
    const float coarsest = is_storm(self.recipe) ? 1.0f / 14 : 1.0f / 24;
    const float spacing = minf(self.recipe->voxels_per_cell * self.voxel_size, coarsest);
    billow_status status = billow_convect(self.recipe, self.eddies, seed, spacing, &self.water, error);
    if (!status && is_storm(self.recipe)) {
        self.ice = (ice_veil){self.recipe, self.eddies, foot_of(&self.water), .finest = 1.7f * self.voxel_size};
        status = billow_settle_ice(&self.ice, &self.water, error);
    }
    if (!status) {
        *cloud = fit_box(&self);
        status = billow_volume_fill(cloud, &(water_source){water_at, may_hold, &self}, error);
    }
    free(self.water.values);
    free(self.ice.amounts.values);
    return status;
}

billow_status billow_condense(const cloud_recipe *recipe, uint32_t seed, float voxel_size, volume *cloud,
                              billow_error *error) {
    turbulence *eddies = allocate(NULL, sizeof *eddies, error);
    *cloud = (volume){0};
    if (!eddies) {
        return BILLOW_OUT_OF_MEMORY;
    }
    billow_turbulence_make(eddies, hash_with(seed, 0));
    const condensing growing = {.recipe = recipe, .eddies = eddies, .voxel_size = voxel_size};
    const billow_status status = simulate(growing, hash_with(seed, 2), cloud, error);
    free(eddies);
    return status;
}
