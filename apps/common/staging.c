#include "common/staging.h"

#include "billow/cut.h"
#include "billow/files.h"
#include "billow/sprite_files.h"
#include "common/fail.h"

#include <glib.h>

static billow_status add_picture(const char *path, const billow_image *image, void *sprites, billow_error *error) {
    if (billow_sprites_count(sprites) == BILLOW_MAX_PICTURES) {
        return REFUSE(error, "%s: a folder of clouds holds at most %d pictures", path, BILLOW_MAX_PICTURES);
    }
    billow_error cause;
    if (billow_sprites_add_picture(sprites, image, &cause)) {
        return FAIL(error, cause.status, "%.250s: %.250s", path, cause.message);
    }
    return BILLOW_OK;
}

billow_sprites *billow_load_clouds(const char *path, billow_error *error) {
    g_autofree char *packed = g_build_filename(path, BILLOW_SPRITE_FILE, NULL);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    if (!is_folder || g_file_test(packed, G_FILE_TEST_EXISTS)) {
        return billow_sprites_read(is_folder ? packed : path, error);
    }
    billow_sprites *sprites = billow_sprites_create(NULL, error);
    billow_status status = sprites ? billow_read_cutouts(path, add_picture, sprites, error) : error->status;
    if (!status && !billow_sprites_count(sprites)) {
        status = REFUSE(error, "%s: no clouds here: neither %s nor a picture with transparency (billow cut makes both)",
                        path, BILLOW_SPRITE_FILE);
    }
    if (status) {
        billow_sprites_destroy(sprites);
        return NULL;
    }
    return sprites;
}

static billow_status direct(billow_sky *sky, const billow_scene *scene, billow_error *error) {
    bool failed =
        billow_sky_set_timeline(sky, &scene->weather, scene->changes, scene->change_count, error) ||
        billow_sky_set_look(sky, &scene->art, error) ||
        (scene->sun_source == BILLOW_SUN_FIXED && billow_sky_set_sun(sky, scene->sun, error)) ||
        (scene->sun_source == BILLOW_SUN_BY_CALENDAR && billow_sky_set_calendar(sky, &scene->calendar, error)) ||
        billow_sky_update(sky, scene->time, scene->eye, error);
    return failed ? error->status : BILLOW_OK;
}

billow_sky *billow_stage_sky(const billow_scene *scene, billow_error *error) {
    return billow_stage_sky_above(scene, 0, error);
}

billow_sky *billow_stage_sky_above(const billow_scene *scene, double ground_height, billow_error *error) {
    billow_sprites *sprites = *scene->clouds ? billow_load_clouds(scene->clouds, error) : NULL;
    if (*scene->clouds && !sprites) {
        return NULL;
    }
    billow_sky_options options = billow_sky_defaults();
    options.seed = scene->seed;
    options.world.ground_height = ground_height;
    options.sprites = sprites;
    billow_sky *sky = billow_sky_create(&options, error);
    billow_sprites_destroy(sprites);
    if (sky && direct(sky, scene, error)) {
        billow_sky_destroy(sky);
        return NULL;
    }
    return sky;
}

billow_status billow_read_photographs(const char *path, billow_photographs *photographs, billow_error *error) {
    *photographs = (billow_photographs){0};
    if (!*path) {
        return BILLOW_OK;
    }
    bool faces = g_file_test(path, G_FILE_TEST_IS_DIR);
    billow_status status = faces ? billow_read_faces(path, photographs->images, error)
                                 : billow_read_image(path, photographs->images, error);
    photographs->count = status ? 0 : faces ? 6 : 1;
    return status;
}

billow_status billow_show_photographs(billow_gl *gl, const billow_photographs *photographs, billow_error *error) {
    return photographs->count > 1 ? billow_gl_set_faces(gl, photographs->images, error)
           : photographs->count   ? billow_gl_set_panorama(gl, photographs->images, error)
                                  : BILLOW_OK;
}

void billow_release_photographs(billow_photographs *photographs) {
    while (photographs->count) {
        g_free(photographs->images[--photographs->count].rgba);
    }
}
