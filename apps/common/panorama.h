/* What a dome or box shows: nothing, one picture or six faces. It is read before GL starts, so that a bad file is
 * refused at once. */
#ifndef BILLOW_APPS_PANORAMA_H
#define BILLOW_APPS_PANORAMA_H

#include "billow/files.h"
#include "billow/gl.h"

typedef struct billow_photographs {
    int count;
    billow_image images[BILLOW_CUBE_FACES];
} billow_photographs;

billow_status billow_read_photographs(const char *path, billow_photographs *photographs, billow_error *error);
billow_status billow_show_photographs(billow_gl *gl, const billow_photographs *photographs, billow_error *error);
void billow_release_photographs(billow_photographs *photographs);

#endif
