#include "common/scene_sky.h"

#include "common/cloud_folder.h"
#include "common/fail.h"

#include <stdlib.h>

static billow_status place_clouds(billow_sky *sky, const billow_scene *scene, billow_error *error) {
    const int shapes = billow_sprites_count(billow_sky_sprites(sky));
    billow_status status = BILLOW_OK;
    for (const billow_placed_cloud *cloud = scene->placed; !status && cloud < scene->placed + scene->placed_count;
         cloud++) {
        status = cloud->shape < shapes
                     ? billow_sky_place_cloud(sky, cloud, 0, NULL, error)
                     : REFUSE(error, "--place: there is no shape %d; this sky has 1 to %d", cloud->shape + 1, shapes);
    }
    return status;
}

billow_status billow_show_body_picture(billow_sky *sky, billow_body body, const char *path, billow_error *error) {
    billow_image image = {0};
    if (*path && billow_read_image(path, &image, error)) {
        return error->status;
    }
    billow_error refusal;
    const billow_status status = billow_sky_set_body_picture(sky, body, *path ? &image : NULL, &refusal);
    free(image.rgba);
    return status ? FAIL(error, status, "%.300s: %.200s", path, refusal.message) : BILLOW_OK;
}

static billow_status apply_scene(billow_sky *sky, const billow_scene *scene, billow_error *error) {
    for (int body = 0; body <= BILLOW_MOON; body++) {
        const char *path = scene->body_pictures[body];
        if (*path && billow_show_body_picture(sky, (billow_body)body, path, error)) {
            return error->status;
        }
    }
    bool failed =
        billow_sky_set_timeline(sky, &scene->weather, scene->changes, scene->change_count, error) ||
        billow_sky_set_look_timeline(sky, &scene->art, scene->art_changes, scene->art_change_count, error) ||
        place_clouds(sky, scene, error) ||
        (scene->sun_source == BILLOW_SUN_FIXED && billow_sky_set_sun(sky, scene->sun, error)) ||
        (scene->sun_source == BILLOW_SUN_BY_CALENDAR && billow_sky_set_calendar(sky, &scene->calendar, error)) ||
        billow_sky_set_pace(sky, scene->speed, error) || billow_sky_update(sky, scene->time, scene->eye, error);
    return failed ? error->status : BILLOW_OK;
}

billow_sky *billow_scene_sky(const billow_scene *scene, billow_error *error) {
    return billow_scene_sky_above(scene, 0, error);
}

billow_sky *billow_scene_sky_above(const billow_scene *scene, double ground_height, billow_error *error) {
    billow_sprites *sprites = *scene->clouds ? billow_load_clouds(scene->clouds, error) : NULL;
    if (*scene->clouds && !sprites) {
        return NULL;
    }
    billow_sky_options options = billow_sky_defaults();
    options.seed = scene->seed;
    options.world.ground_height = ground_height;
    options.sprites = sprites;
    options.as_photographed = scene->art.as_photographed;
    billow_sky *sky = billow_sky_create(&options, error);
    billow_sprites_destroy(sprites);
    if (sky && apply_scene(sky, scene, error)) {
        billow_sky_destroy(sky);
        return NULL;
    }
    return sky;
}
