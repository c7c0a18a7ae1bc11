/* Each satellite buds from the rim of an earlier plume, and is smaller and lower, so the footprint is a fractal. */
#include "sprite_tools/bake/plumes.h"

#include "core/maths.h"
#include "core/random.h"

/* Buds and rags take up the rest of a cloud's width of 2. */
#define HALF_WIDTH 0.92f
/* A storm's foot swells as it rains, so its plumes start closer together. */
#define STORM_FOOTPRINT 0.7f

static plume core_plume(const cloud_recipe *recipe, int slot, bool tallest, uint32_t *random) {
    const float along = ((float)slot + random_between(random, 0.2f, 0.8f)) / (float)recipe->cores;
    plume made = {.x = (2 * along - 1) * (HALF_WIDTH - recipe->girth)};
    made.z = random_between(random, -0.36f, 0.36f) * recipe->depth;
    const float stature =
        tallest ? 1
                : random_between(random, 0.42f, 0.98f) * (1 - recipe->shoulders * minf(2 * fabsf(along - 0.45f), 1));
    made.top = stature * recipe->height;
    made.radius = recipe->girth * mix(0.55f, 1, stature) * random_between(random, 0.88f, 1.12f);
    return made;
}

static plume satellite_of(const plume *parent, uint32_t *random) {
    const float angle = random_between(random, 0, 2 * PI_F);
    const float share = random_between(random, 0.35f, 0.75f);
    const float apart = parent->radius * (0.85f + share * random_between(random, 0.1f, 1.3f));
    const float stature = share * random_between(random, 0.4f, 1.15f);
    return (plume){parent->x + apart * cosf(angle), parent->z + 0.85f * apart * sinf(angle), share * parent->radius,
                   maxf(stature * parent->top, minf(0.6f * share * parent->radius, parent->top))};
}

static void fit_footprint(const cloud_recipe *recipe, plume *plumes, int count) {
    float3 low = splat3(INFINITY);
    float3 high = splat3(-INFINITY);
    for (const plume *each = plumes; each < plumes + count; each++) {
        low = (float3){minf(low.x, each->x - each->radius), 0, minf(low.z, each->z - each->radius)};
        high = (float3){maxf(high.x, each->x + each->radius), 0, maxf(high.z, each->z + each->radius)};
    }
    const float across = 2 * HALF_WIDTH * (is_storm(recipe) ? STORM_FOOTPRINT : 1) / (high.x - low.x);
    const float deep = minf(recipe->depth / (high.z - low.z), across);
    for (plume *each = plumes; each < plumes + count; each++) {
        each->x = (each->x - (low.x + high.x) / 2) * across;
        each->z = (each->z - (low.z + high.z) / 2) * deep;
        each->radius *= sqrtf(across * deep);
    }
}

int billow_lay_out_plumes(const cloud_recipe *recipe, uint32_t seed, plume plumes[MAX_PLUMES]) {
    const int tallest = (int)(random_between(&seed, 0.25f, 0.65f) * (float)recipe->cores);
    int count = 0;
    for (; count < recipe->cores; count++) {
        plumes[count] = core_plume(recipe, (tallest + count) % recipe->cores, count == 0, &seed);
    }
    for (; count < recipe->cores + recipe->satellites && count < MAX_PLUMES; count++) {
        const int parent = (int)(powf(random_unit(&seed), 2.2f) * (float)count);
        plumes[count] = satellite_of(&plumes[parent], &seed);
    }
    fit_footprint(recipe, plumes, count);
    return count;
}

float billow_distance_to_thermals(const cloud_recipe *recipe, const thermals *rising, float3 place, float *stature) {
    float nearest = INFINITY;
    *stature = 0;
    for (const plume *each = rising->plumes; each < rising->plumes + rising->count; each++) {
        const float top = each->top * recipe->start;
        const float dome = minf(each->radius, top + 0.1f);
        const float above = maxf(place.y - top + dome, 0) * each->radius / dome;
        const float distance = length3((float3){place.x - each->x, above, place.z - each->z}) - each->radius;
        nearest = minf(nearest, distance);
        *stature = maxf(*stature, smoothstep(0.03f, -0.05f, distance) * each->top / recipe->height);
    }
    return maxf(nearest - recipe->flare * clamp(-place.y, 0, 0.2f), -place.y - rising->root);
}
