/* The light of a strike. The exposure is metered without it, so that it does not pump. */
#ifndef BILLOW_CORE_FLASH_H
#define BILLOW_CORE_FLASH_H

#include "core/lightning/strikes.h"

/* `exposure` and `look` are the frame's. `pace` is as for billow_sky_set_pace. */
billow_flash billow_flash_now(const strike_inputs *inputs, const billow_look *look, float exposure, double pace);

#endif
