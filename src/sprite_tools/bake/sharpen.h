/* A few components cannot hold every small shadow, and what they keep of fine shading is weaker than the trace's.
 * Filtering weakens it again. So it is strengthened beforehand. */
#ifndef BILLOW_BAKE_SHARPEN_H
#define BILLOW_BAKE_SHARPEN_H

#include "sprite_tools/view_encoder.h"

billow_status billow_sharpen_light(raw_view *view, float strength, billow_error *error);

#endif
