/* A box of moving air, for a large-eddy simulation. It knows nothing of clouds: it carries two scalars, and its user
 * adds their buoyancy. */
#ifndef BILLOW_BAKE_FLOW_H
#define BILLOW_BAKE_FLOW_H

#include "sprite_tools/bake/grid.h"

/* The first three are velocities, each on the low face of its cell. */
typedef enum flow_field { FLOW_X, FLOW_Y, FLOW_Z, FLOW_MOISTURE, FLOW_HEAT, FLOW_PRESSURE, FLOW_FIELDS } flow_field;

enum { CARRIED_FIELDS = FLOW_PRESSURE };

/* So many cells at each face keep their first values, and stand for the air outside. */
enum { FLOW_RIM = 3 };

/* A layer repeats, and so many cells at each side are copies of those across the box: more than a step can spoil. */
enum { FLOW_OVERLAP = FLOW_RIM + 8 };

typedef struct flow {
    grid fields[FLOW_FIELDS];
    grid spares[CARRIED_FIELDS], scratch;
    bool is_layer; /* between a floor and a lid. Otherwise all its faces are open */
    float fastest; /* along any axis */
} flow;

/* Still air in a box like `box`. Release it even if this fails. */
billow_status billow_flow_start(flow *air, grid box, billow_error *error);
void billow_flow_release(flow *air);

/* Goes on in another box, with other cells. */
billow_status billow_flow_resample(flow *air, grid box, billow_error *error);

/* Moves the air on by as much of `time` as is stable, and returns that. */
float billow_flow_step(flow *air, float time);

/* Where in its cell a field's value belongs, from the middle. */
static inline float3 flow_stagger(flow_field field, float spacing) {
    return scale3((float3){field == FLOW_X, field == FLOW_Y, field == FLOW_Z}, -0.5f * spacing);
}

#endif
