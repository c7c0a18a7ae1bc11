#include "viewer/clouds.h"

#include "common/cloud_folder.h"
#include "common/fail.h"
#include "viewer/file_names.h"
#include "viewer/sky_changes.h"

/* Counted cumulus draws pictures of any kind. Cumulus by cover is mostly heaps. */
static bool shows_kind(const billow_weather *weather, billow_shape_kind kind) {
    for (const billow_layer *layer = weather->layers; layer < weather->layers + weather->layer_count; layer++) {
        if (layer->type == BILLOW_CUMULUS && (layer->placement == BILLOW_BY_COUNT || kind == BILLOW_SHAPE_HEAP)) {
            return true;
        }
    }
    return false;
}

/* Destroys the set, which is NULL if making it failed. */
static billow_status use_sprites(viewer *self, billow_sprites *sprites, billow_error *error) {
    const billow_status status = sprites ? billow_sky_set_sprites(self->sky, sprites, error) : error->status;
    billow_sprites_destroy(sprites);
    self->method = status ? self->method : METHOD_BILLBOARDS;
    return status;
}

static void name_in_scene(viewer *self, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_strlcpy(self->scene.clouds, absolute, sizeof self->scene.clouds);
}

void viewer_load_clouds(viewer *self, const char *path, billow_error *message) {
    billow_sprites *sprites = billow_load_clouds(path, message);
    const int count = billow_sprites_count(sprites);
    if (!use_sprites(self, sprites, message)) {
        self->own.shown = false;
        name_in_scene(self, path);
        if (!shows_kind(&self->scene.weather, BILLOW_SHAPE_HEAP)) {
            viewer_set_preset(self, "scattered");
        }
        ANNOUNCE(message, "clouds from %.400s: %d", path, count);
    }
}

static billow_status show(viewer *self, bool own, billow_error *error) {
    const char *scenes = self->scene.clouds;
    own = own && self->own.list.count;
    const billow_status status = own       ? use_sprites(self, cloud_list_sprites(&self->own.list, error), error)
                                 : *scenes ? use_sprites(self, billow_load_clouds(scenes, error), error)
                                           : billow_sky_set_sprites(self->sky, NULL, error);
    self->own.shown = (status ? self->own.shown : own) && self->own.list.count;
    return status;
}

static void note_change(own_clouds *own) {
    *own->saved_in = '\0';
    own->warned = false;
}

billow_status viewer_show_new_clouds(viewer *self, billow_shape_kind kind, billow_error *error) {
    note_change(&self->own);
    if (show(self, true, error)) {
        return error->status;
    }
    if (!shows_kind(&self->scene.weather, kind)) {
        viewer_set_preset(self, "paper");
    }
    return BILLOW_OK;
}

void viewer_show_own_clouds(viewer *self, bool shown) {
    billow_error error;
    if (show(self, shown, &error)) {
        viewer_tell(self, &error);
    }
}

void viewer_remove_cloud(viewer *self, int index) {
    cloud_list_remove(&self->own.list, index);
    note_change(&self->own);
    if (self->own.shown) {
        viewer_show_own_clouds(self, true);
    }
}

static bool scene_names_own_clouds(const viewer *self) {
    g_autofree char *saved_in = g_canonicalize_filename(self->own.saved_in, NULL);
    return *self->own.saved_in && !strcmp(saved_in, self->scene.clouds);
}

void viewer_carry_own_clouds(viewer *self, bool same_clouds) {
    self->own.shown = self->own.shown && same_clouds;
    /* A folder that the scene names has just been read, with any retouching. */
    if (self->own.shown && !scene_names_own_clouds(self)) {
        viewer_show_own_clouds(self, true);
    }
}

void viewer_set_as_photographed(viewer *self, bool as_photographed) {
    billow_look look = viewer_look(self);
    look.as_photographed = as_photographed;
    viewer_set_look(self, &look);
}

static billow_status save(own_clouds *own, billow_error *error) {
    if (!g_file_test(own->saved_in, G_FILE_TEST_IS_DIR)) {
        g_autofree char *folder = viewer_free_name("-clouds");
        if (cloud_list_save(&own->list, folder, error)) {
            return error->status;
        }
        g_strlcpy(own->saved_in, folder, sizeof own->saved_in);
    }
    return BILLOW_OK;
}

void viewer_save_own_clouds(viewer *self) {
    billow_error message;
    if (!self->own.list.count) {
        REFUSE(&message, "there are no clouds of your own to save: drop a photograph on the window");
    } else if (!save(&self->own, &message)) {
        ANNOUNCE(&message, "saved %s; a game loads its " BILLOW_SPRITE_FILE, self->own.saved_in);
    }
    viewer_tell(self, &message);
}

billow_status viewer_put_clouds_in_scene(viewer *self, billow_error *error) {
    if (!self->own.shown) {
        return BILLOW_OK;
    }
    if (save(&self->own, error)) {
        return error->status;
    }
    name_in_scene(self, self->own.saved_in);
    return BILLOW_OK;
}
