/* Pictures as textures, for the panels to show. */
#ifndef BILLOW_VIEWER_THUMBNAIL_H
#define BILLOW_VIEWER_THUMBNAIL_H

#include "billow/base.h"
#include "common/opengl.h"

/* Over a blue sky, and reduced to at most `longest_side` pixels. The top row is at v = 0. */
GLuint viewer_make_thumbnail(const billow_image *image, int longest_side);

#endif
