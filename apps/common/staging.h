/* From a scene to a sky and its renderer. */
#ifndef BILLOW_APPS_STAGING_H
#define BILLOW_APPS_STAGING_H

#include "billow/scene.h"

/* A sprite set's folder, its file, or a folder of RGBA pictures; or NULL. */
billow_sprites *billow_load_clouds(const char *path, billow_error *error);

/* A sky with the scene's clouds, weather, sun and look, updated to its time and eye; or NULL. Needs no GL. */
billow_sky *billow_stage_sky(const billow_scene *scene, billow_error *error);

/* The same, with cloud bases that count from this height. */
billow_sky *billow_stage_sky_above(const billow_scene *scene, double ground_height, billow_error *error);

/* What a dome or box shows: nothing, a panorama or six faces. It is read before GL starts, so that a bad file is
 * refused at once. */
typedef struct billow_photographs {
    int count;
    billow_image images[6];
} billow_photographs;

billow_status billow_read_photographs(const char *path, billow_photographs *photographs, billow_error *error);
billow_status billow_show_photographs(billow_gl *gl, const billow_photographs *photographs, billow_error *error);
void billow_release_photographs(billow_photographs *photographs);

#endif
