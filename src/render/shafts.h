/* Light shafts, and the shadows of clouds in the air.
 *
 * The light that reaches any point of a ray has passed the clouds somewhere on the great circle from that ray to the
 * sun. So a small picture of the clouds' opacity about the sun holds every shadow, and a table by turn and angle about
 * the sun holds their sum along each ray. Engelhardt and Dachsbacher's epipolar sampling (2010) rests on the same fact.
 */
#ifndef BILLOW_RENDER_SHAFTS_H
#define BILLOW_RENDER_SHAFTS_H

#include "billow/draw_list.h"
#include "render/camera.h"

/* Numbers that move when the shafts do, by about 1 for a radian. None is negative. */
enum { SHAFT_MOMENTS = 10 };
void billow_shaft_moments(const billow_frame *frame, float moments[SHAFT_MOMENTS]);

typedef struct shaft_table {
    bool is_drawn;
    uint32_t list, drawn_at, checked_at; /* the list that drew it, and counts of the sky's updates */
    float moments[SHAFT_MOMENTS];
    float ceiling, strength; /* as in shaft_values, when it was checked */
} shaft_table;

void billow_expect_shaft_table(billow_planner *self);
/* It sees as far as the shafts reach, in a square of so many pixels. */
camera billow_camera_toward_light(const billow_frame *frame, int side);

void billow_expect_shafts(billow_planner *self, billow_texture_format target);

/* Brings the table up to date, if `lens` will need it. First in a list, as it begins the picture anew. */
void billow_prepare_shafts(billow_planner *self, const camera *lens);
bool billow_shafts_are_prepared(const billow_planner *self, const billow_pass *pass, const camera *lens);

/* After the layers, with `lens` already looked through. */
void billow_draw_shafts(billow_planner *self, const camera *lens);

#endif
