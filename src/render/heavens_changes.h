/* How far the discs and the stars have changed, for the change meter. */
#ifndef BILLOW_RENDER_HEAVENS_CHANGES_H
#define BILLOW_RENDER_HEAVENS_CHANGES_H

#include "render/change_meter.h"

change_amount billow_disc_change(const billow_disc *old, const billow_disc *now);
change_amount billow_stars_change(const billow_heavens *old, const billow_heavens *now);
bool billow_stars_show(const billow_heavens *heavens);

#endif
