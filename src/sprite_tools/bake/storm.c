#include "sprite_tools/bake/storm.h"

#include "core/random.h"

/* A storm is so tall that its top is seen more steeply than its base, and one view cannot hold both. So the near side
 * of the anvil is raised by this much for each unit toward the eye. */
#define TILT 0.21f
/* How far billows and fibres may pass the plain form. */
#define FRINGE 0.34f
/* Ice is far thinner than the droplets that it was. */
#define ICE_SHARE 0.05f

typedef struct storm_place {
    float inside; /* about the distance from the plain form's surface */
    float turret; /* the same, of its turrets alone */
    float up;     /* 0 at the base, and 1 at the ceiling */
    float out;    /* 0 on the axis, and 1 at the anvil's rim */
    float3 way;   /* of the flow that came here, level and of unit length */
} storm_place;

static float smooth_max(float a, float b, float rounding) {
    return 0.5f * (a + b + sqrtf(square(a - b) + square(rounding)));
}

/* Of the anvil's rim downwind, in radii. */
static float drift_of(const cloud_recipe *recipe) {
    return 5 * recipe->shear + 0.1f;
}

/* The taller a turret, the nearer it has come to the updraught. */
storm billow_storm(const cloud_recipe *recipe, const turbulence *eddies, uint32_t seed, float finest) {
    storm made = {.recipe = recipe, .eddies = eddies, .finest = finest};
    for (int i = 0; i < STORM_TURRETS; i++) {
        const float angle = 2 * PI_F * ((float)i + random_unit(&seed)) / STORM_TURRETS;
        const float stature = square(random_unit(&seed));
        const float apart = recipe->girth * mix(1.5f, 0.85f, sqrtf(stature)) * random_between(&seed, 0.9f, 1.15f);
        made.turrets[i] = (plume){apart * cosf(angle), apart * sinf(angle), mix(0.14f, 0.24f, stature),
                                  recipe->height * mix(0.12f, 0.5f, stature)};
    }
    return made;
}

static float inside_turrets(const storm *self, float3 place) {
    float inside = -INFINITY;
    for (const plume *each = self->turrets; each < self->turrets + STORM_TURRETS; each++) {
        const float above = maxf(place.y - each->top + each->radius, 0);
        inside = maxf(inside, each->radius - length3((float3){place.x - each->x, above, place.z - each->z}));
    }
    return inside;
}

static storm_place plain_form_at(const storm *self, float3 place) {
    const cloud_recipe *recipe = self->recipe;
    const float rise = saturate(place.y / recipe->height);
    const float x = place.x + drift_of(recipe) * (0.75f - 0.6f * square(rise));
    /* The ice of each age is a ring, whose middle has drifted. */
    const float drift = drift_of(recipe);
    const float still = 1 - square(drift);
    const float ring = (sqrtf(x * x + still * square(place.z)) - drift * x) / still + 1e-4f;
    const float out = ring / recipe->spread;
    const float ceiling = recipe->height * (1 - 0.06f * out) + TILT * place.z * saturate(2 * out);
    const float down = ceiling - place.y;
    /* The underside flares like a trumpet, and the updraught overshoots in a dome. */
    const float deep = recipe->height * (0.035f + 0.015f * recipe->crispness + 0.66f * expf(-3.1f * out));
    const float dome = 0.2f * recipe->crispness * expf(-square(ring / recipe->girth));
    const float anvil = minf(minf(0.8f * (deep - down), down + dome), 0.4f * (1.15f * recipe->spread - ring));
    const float radius = recipe->girth * (0.92f + 0.4f * expf(-3 * rise) - 0.25f * expf(-18 * rise));
    const float column = minf(radius - hypotf(x, place.z), down - 0.1f);
    const float turret = inside_turrets(self, (float3){x, place.y, place.z});
    return (storm_place){maxf(smooth_max(anvil, column, 0.06f), turret),
                         turret,
                         place.y / ceiling,
                         out,
                         {x / ring - drift, 0, place.z / ring}};
}

/* Ice runs outward with the flow and sinks as it goes, so what the storm's top was like is drawn out into fibres. */
static float fibres_at(const storm *self, float3 place, storm_place here) {
    float3 source = scale3(here.way, self->recipe->spread * (0.45f + 0.14f * here.out));
    source.y = (0.1f + 1.2f * square(here.out)) * (1 - here.up);
    float fibres = 0;
    float weight = 1;
    float size = 0.26f;
    while (size > self->finest) {
        source = add_scaled3(source, eddy_of_size(self->eddies, place, 2.5f * size).flow, 0.22f * size);
        fibres += weight * eddy_of_size(self->eddies, source, size).value;
        weight *= 0.75f;
        size /= 2;
    }
    return fibres;
}

/* How far they stand out. The small ones are the first to go as a part freezes. */
static float billows_at(const storm *self, float3 place, float liquid) {
    float billows = 0;
    float weight = 0.34f;
    float size = 0.3f;
    while (size > self->finest) {
        const eddy here = eddy_of_size(self->eddies, place, size);
        place = add_scaled3(place, here.flow, 0.08f * size);
        billows += weight * size * (sqrtf(square(here.value) / (1 + 0.3f * square(here.value))) - 0.65f);
        weight *= mix(0.8f, 1.1f, liquid);
        size /= 2;
    }
    return billows;
}

static bool may_hold(const void *user, float3 place, float radius) {
    const storm *self = user;
    return place.y > -0.04f - radius && plain_form_at(self, place).inside > -FRINGE - 1.3f * radius;
}

static float water_at(const void *user, float3 place) {
    const storm *self = user;
    const cloud_recipe *recipe = self->recipe;
    const eddy swell = eddy_of_size(self->eddies, place, 0.75f);
    const float wander = mix(0.1f, 0.045f, saturate(place.y / recipe->height));
    const float3 bent = {place.x + wander * swell.flow.x, place.y + 0.01f * swell.flow.y,
                         place.z + wander * swell.flow.z};
    const storm_place here = plain_form_at(self, bent);
    if (here.inside < -0.7f * FRINGE) {
        return 0;
    }
    /* It is still liquid low down, and where new cloud rises on its upwind side and spills over the top. */
    const float upwind = -here.way.x;
    const float young = maxf(1.1f - 2.1f * here.up, recipe->crispness * smoothstep(0.75f, 0.97f, here.up));
    const float liquid = maxf(smoothstep(0.15f, 0.85f, young + 0.35f * upwind + 0.2f * swell.value - 0.3f * here.out),
                              smoothstep(-0.12f, -0.03f, here.turret));
    const float fibres = fibres_at(self, place, here);
    const float thinning = mix(1, 0.35f, smoothstep(0.3f, 0.9f, here.out) * smoothstep(0.5f, 0.7f, here.up));
    const float inside = here.inside + thinning * mix(0.7f, 1, liquid) * billows_at(self, place, liquid) +
                         (1 - liquid) * 0.008f * fibres - 3 * square(minf(here.inside, 0));
    const float trailing = (1 - 0.6f * liquid) * smoothstep(0.25f, 1, here.out) * smoothstep(0.5f, 0.7f, here.up);
    const float edge = mix(0.03f, 0.01f, liquid) + 0.025f * trailing;
    const float base = smoothstep(0, 0.045f, bent.y + 0.01f * eddy_of_size(self->eddies, place, 0.12f).value);
    const float frozen = 1 - liquid * mix(1, 0.5f, smoothstep(0.7f, 0.85f, here.up));
    const float left = saturate((1.12f + 0.07f * fibres - here.out) / 0.5f);
    return base * square(left * smoothstep(-0.5f * edge, edge, inside)) *
           saturate(powf(ICE_SHARE, frozen) * expf(trailing * (0.55f * fibres - 0.6f)));
}

void billow_storm_bounds(const storm *self, float3 *low, float3 *high) {
    const cloud_recipe *recipe = self->recipe;
    const float reach = 1.45f * recipe->spread + 0.2f;
    const float drift = drift_of(recipe);
    *low = (float3){-0.75f * drift - maxf((1 - drift) * reach, 1.75f * recipe->girth + 0.24f + FRINGE), -0.1f, -reach};
    *high = (float3){(1 + drift) * reach, recipe->height + TILT * reach + 0.2f + FRINGE, reach};
}

water_source billow_storm_water(const storm *self) {
    return (water_source){water_at, may_hold, self};
}
