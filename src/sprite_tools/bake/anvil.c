#include "sprite_tools/bake/anvil.h"

/* A storm is so tall that its top is seen more steeply than its base, and one view cannot hold both. So the near side
 * of the anvil is raised by this much for each unit toward the eye. */
#define TILT 0.25f
/* In radii, how far fibres and lobes may pass the rim. */
#define FRINGE 0.3f

typedef struct outflow_place {
    float out;  /* 0 on the axis, and 1 at the rim */
    float down; /* below the ceiling, in heights of the summit */
    float3 way; /* of the flow that came here, level and of unit length */
} outflow_place;

static outflow_place outflow_at(const anvil *self, float3 place) {
    const float x = (place.x - self->summit.x) / self->spread;
    const float z = (place.z - self->summit.z) / self->spread;
    /* The ice of each age is a ring, whose middle has drifted. */
    const float still = 1 - square(self->drift);
    const float out = (sqrtf(x * x + still * z * z) - self->drift * x) / still + 1e-4f;
    const float ceiling = self->summit.y * (1 - 0.07f * out) + TILT * (place.z - self->summit.z);
    return (outflow_place){out, (ceiling - place.y) / self->summit.y, {x / out - self->drift, 0, z / out}};
}

/* The underside flares like a trumpet. */
static float depth_at(float out) {
    return 0.03f + 0.56f * expf(-2.6f * out) * smoothstep(1.5f, 0.2f, out) * (1 + 2 * out);
}

/* Ice runs outward with the flow and sinks as it goes, so what the storm's top was like is drawn out into fibres. */
static float fibres_at(const anvil *self, float3 place, outflow_place here) {
    float3 source = scale3(here.way, self->spread * (0.45f + 0.14f * here.out));
    source.y = 0.3f * here.down / depth_at(here.out);
    float fibres = 0;
    float weight = 1;
    float size = 0.26f;
    while (size > self->finest) {
        source = add_scaled3(source, eddy_of_size(self->eddies, place, 2.5f * size).flow, 0.22f * size);
        fibres += weight * eddy_of_size(self->eddies, source, size).value;
        weight *= 0.66f;
        size /= 2;
    }
    return fibres;
}

float billow_anvil_ice(const anvil *self, float3 place) {
    if (!billow_anvil_near(self, place, 0)) {
        return 0;
    }
    const eddy swell = eddy_of_size(self->eddies, place, 0.7f);
    const eddy pouch = eddy_of_size(self->eddies, place, 0.11f);
    const outflow_place here = outflow_at(self, add_scaled3(place, swell.flow, 0.022f));
    const float fibres = fibres_at(self, place, here);
    const float under = depth_at(here.out) - here.down + 0.017f * fibres +
                        0.014f * smoothstep(-0.3f, 1, swell.value) * (fabsf(pouch.value) - 0.8f);
    const float over = here.down + 0.004f * (fibres + pouch.value);
    const float left = saturate((1.1f + 0.09f * fibres + 0.05f * swell.value - here.out) / 0.55f);
    return smoothstep(-0.015f, 0.05f, under) * smoothstep(0, 0.025f, over) * smoothstep(0.62f, 0.5f, here.down) *
           smoothstep(1 + FRINGE, 1.1f, here.out) * left * left * expf(0.5f * fibres - 0.8f * here.out);
}

bool billow_anvil_near(const anvil *self, float3 place, float radius) {
    const outflow_place here = outflow_at(self, place);
    const float slack = 0.09f + 1.3f * radius / self->summit.y;
    const float out = maxf(here.out - (0.05f + radius) / (self->spread * (1 - self->drift)), 0);
    return out < 1 + FRINGE && here.down > -slack && here.down < depth_at(out) + slack;
}

void billow_anvil_bounds(const anvil *self, float3 *low, float3 *high) {
    const float reach = (1 + FRINGE) * self->spread;
    *low = add3(self->summit, (float3){(self->drift - 1) * reach, -0.65f * self->summit.y - TILT * reach, -reach});
    *high = add3(self->summit, (float3){(self->drift + 1) * reach, TILT * reach + 0.1f, reach});
}
