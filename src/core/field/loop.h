/* A field that repeats in time. Nothing runs backwards and no picture is faded: each cloud forms, drifts with the wind
 * and dissolves within one period, and is born again where it began. */
#ifndef BILLOW_CORE_FIELD_LOOP_H
#define BILLOW_CORE_FIELD_LOOP_H

#include "core/field/field.h"
#include "core/field/population.h"

/* Makes a settled population's grid repeat. Its cells are then billow_looped_cell's. */
void billow_loop_population(living_population *clouds);
cell billow_looped_cell(const cell_grid *grid, int32_t column, int32_t row, double time);

/* Where a counted cloud is in its own life. `phase` is its lot, from 0 to 1. */
typedef struct looped_life {
    double time, drift[2];
    float formed; /* 0 at both ends */
} looped_life;

looped_life billow_looped_life(const field_inputs *field, const layer_inputs *layer, float phase);

/* Lists each sheet twice: one that is dissolving, and its successor. It comes after the lighting, which sees one. */
void billow_loop_sheets(cloud_field *self, const field_inputs *field, billow_frame *frame);

/* For what can only sway: seconds that rise for half of the loop, and fall again. */
static inline double swaying_time(const field_inputs *field) {
    return field->loop > 0 ? field->loop * fabs(fraction(field->time / field->loop) - 0.5) : field->time;
}

#endif
