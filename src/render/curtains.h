/* What hangs under clouds, as it is seen from outside: curtains of rain, virga, the rainbow in them, and the gloom of
 * the shaded air under a tower or a storm. */
#ifndef BILLOW_RENDER_CURTAINS_H
#define BILLOW_RENDER_CURTAINS_H

#include "billow/draw_list.h"
#include "render/camera.h"

bool billow_has_gloom(const billow_frame *frame);

/* After the layers, with `lens` already looked through. */
void billow_draw_curtains(billow_planner *self, const camera *lens);

/* Sums that move when the curtains do, for the change meter. None is negative. */
enum { CURTAIN_MOMENTS = 4 };
void billow_curtain_moments(const billow_frame *frame, float moments[CURTAIN_MOMENTS]);

#endif
