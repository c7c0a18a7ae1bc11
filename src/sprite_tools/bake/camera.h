/* Orthographic pictures of a lit cloud. */
#ifndef BILLOW_BAKE_CAMERA_H
#define BILLOW_BAKE_CAMERA_H

#include "sprite_tools/bake/lighting.h"

/* Allocates and fills a view whose elevation and pixel size are set. */
billow_status billow_photograph_cloud(const lit_cloud *cloud, raw_view *view, billow_error *error);

#endif
