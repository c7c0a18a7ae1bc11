/* Between the host's world and the sky's frame. */
#ifndef BILLOW_CORE_WORLD_H
#define BILLOW_CORE_WORLD_H

#include "core/frame.h"
#include "core/maths.h"

static inline float3 direction_to_sky(const billow_world *world, float3 direction) {
    return (float3){dot3(direction, load3(world->east)), dot3(direction, load3(world->up)),
                    -dot3(direction, load3(world->north))};
}

static inline float3 direction_to_world(const billow_world *world, float3 direction) {
    float3 level = add_scaled3(scale3(load3(world->east), direction.x), load3(world->north), -direction.z);
    return add_scaled3(level, load3(world->up), direction.y);
}

static inline void position_to_sky(const billow_world *world, const double position[3], double metres[3]) {
    metres[0] = metres[2] = 0;
    metres[1] = -world->ground_height * world->metres_per_unit;
    for (int axis = 0; axis < 3; axis++) {
        metres[0] += position[axis] * world->east[axis] * world->metres_per_unit;
        metres[1] += position[axis] * world->up[axis] * world->metres_per_unit;
        metres[2] -= position[axis] * world->north[axis] * world->metres_per_unit;
    }
}

/* The direction that shadows are cast from, in the sky's frame. */
static inline float3 shadow_light(const billow_air *air) {
    const float *light = air->light_direction;
    return normalize3((float3){light[0], maxf(light[1], BILLOW_LOWEST_SHADOW_SINE), light[2]});
}

#endif
