/* A cloud, as billboard.vert reads it. */
#ifndef BILLOW_RENDER_INSTANCES_H
#define BILLOW_RENDER_INSTANCES_H

#include "render/sprite_atlas.h"
#include "shaders/blocks.h"

enum { BILLBOARD_CORNERS = 8 };

/* Both write every byte, so that equal clouds make equal lists. */
void billow_place_billboard(placed_billboard *instance, const billow_frame *frame, const billow_cloud *cloud,
                            const billow_pose *pose);
void billow_shade_billboard(shaded_billboard *instance, const billow_frame *frame, const billow_cloud *cloud,
                            const billow_pose *pose, const sprite_atlas *atlas);

#endif
