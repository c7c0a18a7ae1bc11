/* What placing and posing need to know of a shape's pictures. */
#ifndef BILLOW_CORE_MEASURES_H
#define BILLOW_CORE_MEASURES_H

#include "billow/sprites.h"

/* In cloud units. */
typedef struct view_measures {
    float outline[8];     /* as in billow_pose */
    float area;           /* weighted by opacity, as are the next two */
    float centre, spread; /* mean and deviation of y */
} view_measures;

typedef struct shape_measures {
    view_measures views[BILLOW_MAX_VIEWS];
    float radius, height;
    float covering_area; /* of ground that it hides, averaged over the sky as cover is */
} shape_measures;

shape_measures billow_measure_shape(const billow_shape *shape);

#endif
