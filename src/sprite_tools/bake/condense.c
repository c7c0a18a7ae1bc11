/* Where a body is rising, it is dense right up to its surface. Where it is evaporating, turbulence tears it into rags
 * and thins them. */
#include "sprite_tools/bake/condense.h"

#include "core/support.h"
#include "sprite_tools/bake/anvil.h"

/* Metres above the base at which the water is full. Below that it grows with height, as rising air cools, and
 * extinction goes with its 2/3 power. */
#define FULL_WATER_HEIGHT 170.0f
/* How much of its strength each octave of turbulence passes to the next. Kolmogorov's law gives 0.79. */
#define ROUGHNESS 0.8f

typedef struct condensing {
    cloud_body body;
    float voxel_size;
} condensing;

/* Octaves of turbulence, summed from the largest down. */
typedef struct stirring {
    float3 carried;     /* each octave is carried by those before it, which draws the rags out a little */
    float3 moved;       /* in cloud units */
    float rags;         /* with a deviation of about 1.6 once all are in */
    float size, weight; /* of the next */
} stirring;

static stirring start_stirring(const cloud_recipe *recipe, float3 place) {
    const float3 sheared = {(place.x - recipe->drawn_out * place.y) / (1 + recipe->drawn_out), 1.2f * place.y, place.z};
    return (stirring){.carried = sheared, .size = recipe->rag_size, .weight = 1};
}

static void stir_down_to(const condensing *self, stirring *sum, float smallest) {
    while (sum->size > maxf(smallest, 1.7f * self->voxel_size)) {
        const eddy here = eddy_of_size(self->body.eddies, sum->carried, sum->size);
        sum->rags += sum->weight * here.value;
        sum->moved = add_scaled3(sum->moved, here.flow, minf(sum->size, 0.05f));
        sum->carried = add_scaled3(sum->carried, here.flow, 0.06f * sum->size);
        sum->weight *= ROUGHNESS;
        sum->size *= 0.46f;
    }
}

static float farthest_rag(const cloud_recipe *recipe, float rising) {
    return minf(0.05f + 1.1f * recipe->rag_size * (1 - 0.8f * rising), 0.95f * HULL_REACH);
}

/* How far a place is inside the torn surface. Drier air reaches far into what is dying, and leaves holes there. */
static float torn_depth(const cloud_recipe *recipe, float distance, float rags, float dying) {
    const float rag = recipe->rag_size;
    const float inside =
        distance < 0 ? -distance / (1 - distance * 1.5f * dying / rag) : -distance * mix(1, 0.62f, dying);
    return inside + dying * rag * (0.23f * rags + 0.14f * dying - 0.2f * recipe->decay);
}

static float droplets_at(const condensing *self, float3 place) {
    const cloud_body *body = &self->body;
    const cloud_recipe *recipe = body->recipe;
    const float rag = recipe->rag_size;
    const float hull = grid_value(&body->hull, place);
    const float rising = rising_at(body, place);
    if (hull > farthest_rag(recipe, rising)) {
        return 0;
    }
    /* The base is always torn: there the cloud is only just forming. */
    const float dying =
        1 - mix(1, 0.72f, saturate(2.5f * recipe->decay - 0.3f)) * rising * smoothstep(0, 0.7f * rag, place.y);
    const float full_height = minf(FULL_WATER_HEIGHT / recipe->metres, 0.7f * recipe->height);
    stirring stirred = start_stirring(recipe, place);
    stir_down_to(self, &stirred, 0.3f * rag);
    const float lumps = stirred.rags;
    /* Most voxels are settled by the largest eddies. */
    const float likely_depth = torn_depth(recipe, hull, lumps, dying);
    if (likely_depth < -0.045f - 0.42f * dying * rag || place.y < -rag * (0.085f * lumps + 0.1f)) {
        return 0;
    }
    if (likely_depth > 0.02f + 1.0f * dying * rag && place.y > full_height + 0.2f * rag) {
        return 1;
    }
    stir_down_to(self, &stirred, 0);
    const float3 source = add_scaled3(place, stirred.moved, mix(0.06f, 0.1f, dying));
    const float distance =
        mix(grid_value(&body->budded, source), grid_value(&body->hull, source), 0.2f * square(dying));
    const float depth = torn_depth(recipe, distance, stirred.rags, dying);
    /* Entrained air has thinned what lies near a torn surface, and all that has been flung out. */
    const float ramp = saturate(depth / (self->voxel_size + 0.33f * rag * square(dying)));
    float water = ramp * mix(1, square(ramp), dying * (2 - dying));
    water *= expf((1 - ramp) * dying * 1.1f * (stirred.rags - lumps));
    water *= 1 - 0.86f * dying * smoothstep(-0.2f * rag, 0.3f * rag, hull);
    const float above_base =
        place.y + rag * minf(0.15f + 1.1f * recipe->decay, 1) * (0.035f * lumps + 0.045f * stirred.rags);
    const float wet = cbrtf(square(saturate(above_base / full_height))) * smoothstep(0, 0.1f * rag, above_base);
    return water * wet * smoothstep(1, 0.7f, hull / farthest_rag(recipe, rising));
}

static float water_at(const void *user, float3 place) {
    const condensing *self = user;
    const float droplets = droplets_at(self, place);
    return self->body.recipe->anvil > 0 && droplets < 1
               ? maxf(droplets, billow_anvil_ice(&self->body, place, self->voxel_size))
               : droplets;
}

static bool may_hold(const void *user, float3 place, float radius) {
    const cloud_body *body = &((const condensing *)user)->body;
    const float nearest = grid_value(&body->hull, place) - radius;
    return (nearest < farthest_rag(body->recipe, rising_at(body, place)) &&
            place.y + radius > -0.3f * body->recipe->rag_size) ||
           (body->recipe->anvil > 0 && billow_anvil_depth(body, place) > -ANVIL_FRINGE - radius);
}

static volume box_for(const cloud_body *body, float voxel_size) {
    const cloud_recipe *recipe = body->recipe;
    const grid *hull = &body->hull;
    float3 low = hull->corner;
    float3 high = grid_position(hull, hull->size[0], hull->size[1], hull->size[2]);
    if (recipe->anvil > 0) {
        const float reach = 1.3f * recipe->anvil + 2 * ANVIL_FRINGE;
        low = (float3){minf(low.x, body->summit.x - 0.6f * reach), low.y, minf(low.z, body->summit.z - 0.75f * reach)};
        high = (float3){maxf(high.x, body->summit.x + reach), high.y, maxf(high.z, body->summit.z + 0.75f * reach)};
    }
    const float3 bricks = scale3(sub3(high, low), 1 / (voxel_size * BRICK_SIDE));
    /* Half of the extinction is diffraction, which the tracer leaves out. */
    return (volume){.corner = low,
                    .voxel_size = voxel_size,
                    .extinction = recipe->extinction / 2 * recipe->metres * voxel_size,
                    .size = {(int)bricks.x + 1, (int)bricks.y + 1, (int)bricks.z + 1}};
}

billow_status billow_condense(const cloud_recipe *recipe, uint32_t seed, float voxel_size, volume *cloud,
                              billow_error *error) {
    condensing self = {.voxel_size = voxel_size};
    *cloud = (volume){0};
    billow_status status = billow_body_grow(&self.body, recipe, seed, voxel_size, error);
    if (!status) {
        *cloud = box_for(&self.body, voxel_size);
        status = billow_volume_fill(cloud, &(water_source){water_at, may_hold, &self}, error);
    }
    billow_body_release(&self.body);
    return status;
}
