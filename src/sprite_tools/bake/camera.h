/* Orthographic pictures of a volume, lit by each of a tracer's suns. */
#ifndef BILLOW_BAKE_CAMERA_H
#define BILLOW_BAKE_CAMERA_H

#include "sprite_tools/bake/tracer.h"
#include "sprite_tools/view_encoder.h"

/* Frames the cloud, allocates and fills a view whose elevation and pixel size are set. `paths` is for each pixel. */
billow_status billow_trace_view(const tracer *light, int paths, raw_view *view, billow_error *error);

#endif
