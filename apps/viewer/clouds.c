#include "viewer/clouds.h"

#include "common/cloud_folder.h"
#include "common/fail.h"
#include "viewer/file_names.h"
#include "viewer/sky_changes.h"

static billow_sprites *cut_clouds(const char *path, billow_harvest *harvest, billow_error *error) {
    billow_cut_options options = billow_cut_defaults();
    options.matte = false;
    billow_cut *cut = billow_harvest_photograph(harvest, path, &options, error);
    if (cut && !cut->cloud_count) {
        FAIL(error, BILLOW_FAILED, "%.200s: no cloud: %s", path, cut->why_none);
    }
    billow_cut_destroy(cut);
    return harvest->count ? billow_harvest_sprites(harvest, error) : NULL;
}

static bool shows_cumulus(const billow_weather *weather) {
    for (int i = 0; i < weather->layer_count; i++) {
        if (weather->layers[i].type == BILLOW_CUMULUS) {
            return true;
        }
    }
    return false;
}

static void name_in_scene(viewer *self, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_strlcpy(self->scene.clouds, absolute, sizeof self->scene.clouds);
}

void viewer_load_clouds(viewer *self, const char *path, billow_error *message) {
    const bool is_set = g_file_test(path, G_FILE_TEST_IS_DIR) || viewer_has_extension(path, ".billow");
    billow_harvest harvest = {0};
    billow_sprites *sprites = is_set ? billow_load_clouds(path, message) : cut_clouds(path, &harvest, message);
    if (sprites && !billow_sky_set_sprites(self->sky, sprites, message)) {
        billow_harvest_release(&self->unsaved_clouds);
        self->unsaved_clouds = harvest;
        harvest = (billow_harvest){0};
        if (is_set) {
            name_in_scene(self, path);
        }
        self->method = METHOD_BILLBOARDS;
        if (!shows_cumulus(&self->scene.weather)) {
            viewer_set_preset(self, "scattered");
        }
        ANNOUNCE(message, "clouds from %.400s: %d", path, billow_sprites_count(sprites));
    }
    billow_harvest_release(&harvest);
    billow_sprites_destroy(sprites);
}

billow_status viewer_save_clouds(viewer *self, billow_error *error) {
    if (!self->unsaved_clouds.count) {
        return BILLOW_OK;
    }
    g_autofree char *folder = viewer_free_name("-clouds");
    if (billow_save_cut_clouds(folder, &self->unsaved_clouds, error)) {
        return error->status;
    }
    name_in_scene(self, folder);
    billow_harvest_release(&self->unsaved_clouds);
    return BILLOW_OK;
}
