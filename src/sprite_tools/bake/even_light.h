/* Cloud absorbs nothing, so under even light every opaque pixel is equally bright. Whatever else a pixel has is noise
 * that all its suns share, since they share its paths. */
#ifndef BILLOW_BAKE_EVEN_LIGHT_H
#define BILLOW_BAKE_EVEN_LIGHT_H

#include "sprite_tools/view_encoder.h"

/* For a view under the suns of billow_traced_sun. */
void billow_remove_shared_noise(raw_view *view);

#endif
