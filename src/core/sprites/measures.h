/* What placing and posing need to know of a shape's pictures. */
#ifndef BILLOW_CORE_MEASURES_H
#define BILLOW_CORE_MEASURES_H

#include "billow/sprites.h"

/* A view has outlines for thicknesses, the cube root of its optical depth from 0 to 1, that rise by a step from the
 * faintest that can show. A cloud that has worn away needs a smaller polygon. */
#define FAINTEST_THICKNESS 0.125f
#define OUTLINE_STEP 0.13f
enum { OUTLINE_LEVELS = 4 };

/* In cloud units. */
typedef struct view_measures {
    float outlines[OUTLINE_LEVELS][8]; /* as in billow_pose */
    float area;                        /* weighted by opacity, as are the next two */
    float centre, spread;              /* mean and deviation of y */
} view_measures;

typedef struct shape_measures {
    view_measures views[BILLOW_MAX_VIEWS];
    float radius;
    float covering_area; /* of ground that it hides, averaged over the sky as cover is */
} shape_measures;

shape_measures billow_measure_shape(const billow_shape *shape);

#endif
