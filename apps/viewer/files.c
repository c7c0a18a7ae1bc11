/* What is dropped on the window, saved from it, or edited beside it. */
#include "viewer/viewer.h"

#include "billow/cut.h"
#include "common/fail.h"
#include "common/staging.h"

#include <glib.h>
#include <glib/gstdio.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

char *viewer_free_name(const char *extension) {
    for (int number = 1;; number++) {
        char *name = g_strdup_printf("billow-%d.%s", number, extension);
        GStatBuf found;
        if (g_lstat(name, &found)) {
            return name;
        }
        g_free(name);
    }
}

/* 0 while the file is missing, as it is for a moment when some editors save. */
static int64_t stamp_of(const char *path) {
    GStatBuf file;
    return g_stat(path, &file)
               ? 0
               : (int64_t)file.st_mtim.tv_sec * G_USEC_PER_SEC + file.st_mtim.tv_nsec / 1000 + file.st_size;
}

static scene_file describe_file(const char *path, bool under_flags, const billow_scene *scene) {
    scene_file file = {.under_flags = under_flags, .stamp = stamp_of(path), .time = scene->time};
    g_strlcpy(file.path, path, sizeof file.path);
    memcpy(file.eye, scene->eye, sizeof file.eye);
    memcpy(file.look, scene->look, sizeof file.look);
    return file;
}

void viewer_watch(viewer *self, const char *path, bool under_flags, const billow_scene *scene) {
    self->file = describe_file(path, under_flags, scene);
}

static void keep_unless_edited(double *loaded, const double *before, const double *now, size_t bytes) {
    if (!memcmp(loaded, before, bytes)) {
        memcpy(loaded, now, bytes);
    }
}

static billow_status load_scene(viewer *self, const char *path, bool again, billow_error *error) {
    const bool under_flags = again && self->file.under_flags;
    billow_scene scene;
    if (under_flags ? billow_scene_argument(self->arguments, &scene, error)
                    : billow_scene_load(path, NULL, 0, &scene, error)) {
        return error->status;
    }
    scene_file file = describe_file(path, under_flags, &scene);
    if (again) {
        file.stamp = self->file.stamp; /* from before the reading, so that no later edit is missed */
        keep_unless_edited(scene.eye, self->file.eye, self->scene.eye, sizeof scene.eye);
        keep_unless_edited(scene.look, self->file.look, self->scene.look, sizeof scene.look);
        keep_unless_edited(&scene.time, &self->file.time, &self->scene.time, sizeof scene.time);
    }
    if (viewer_stage(self, &scene, error)) {
        return error->status;
    }
    self->file = file;
    return FAIL(error, BILLOW_OK, "loaded %.400s", file.path);
}

void viewer_reload_if_changed(viewer *self) {
    const int64_t stamp = *self->file.path ? stamp_of(self->file.path) : 0;
    if (stamp && stamp != self->file.stamp) {
        billow_error message;
        self->file.stamp = stamp;
        load_scene(self, self->file.path, true, &message);
        viewer_tell(self, &message);
    }
}

void viewer_save_scene(viewer *self) {
    g_autofree char *name = viewer_free_name("json");
    billow_error message;
    if (!billow_scene_save(name, &self->scene, &message)) {
        viewer_watch(self, name, false, &self->scene);
        FAIL(&message, BILLOW_OK, "saved %s; edit it, and the sky follows%s", name,
             self->unsaved_clouds ? ". It lacks the photograph's clouds: billow cut keeps those" : "");
    }
    viewer_tell(self, &message);
}

static billow_sprites *cut_clouds(const char *path, billow_error *error) {
    billow_image photograph;
    if (billow_read_image(path, &photograph, error)) {
        return NULL;
    }
    billow_cut *cut = billow_cut_photograph(&photograph, error);
    g_free(photograph.rgba);
    if (cut && !cut->cloud_count) {
        FAIL(error, BILLOW_FAILED, "%.200s: no cloud: %s", path, cut->why_none);
    }
    billow_sprites *sprites = cut && cut->cloud_count ? billow_sprites_create(NULL, error) : NULL;
    for (int i = 0; sprites && i < MIN(cut->cloud_count, BILLOW_MAX_PICTURES); i++) {
        if (billow_sprites_add_picture(sprites, &cut->clouds[i].picture, error)) {
            g_clear_pointer(&sprites, billow_sprites_destroy);
        }
    }
    billow_cut_destroy(cut);
    return sprites;
}

static bool shows_cumulus(const billow_weather *weather) {
    for (int i = 0; i < weather->layer_count; i++) {
        if (weather->layers[i].type == BILLOW_CUMULUS) {
            return true;
        }
    }
    return false;
}

static void load_clouds(viewer *self, const char *path, billow_error *message) {
    const bool is_set = g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, ".billow");
    billow_sprites *sprites = is_set ? billow_load_clouds(path, message) : cut_clouds(path, message);
    if (sprites && !billow_sky_set_sprites(self->sky, sprites, message)) {
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        g_strlcpy(self->scene.clouds, is_set ? absolute : "", sizeof self->scene.clouds);
        self->unsaved_clouds = !is_set;
        self->method = METHOD_BILLBOARDS;
        if (!shows_cumulus(&self->scene.weather)) {
            viewer_set_preset(self, "scattered");
        }
        FAIL(message, BILLOW_OK, "clouds from %.400s: %d", path, billow_sprites_count(sprites));
    }
    billow_sprites_destroy(sprites);
}

void viewer_open(viewer *self, const char *path) {
    g_autofree char *lower_case = g_ascii_strdown(path, -1);
    billow_error message;
    if (g_str_has_suffix(lower_case, ".json")) {
        load_scene(self, path, false, &message);
    } else {
        load_clouds(self, path, &message);
    }
    viewer_tell(self, &message);
}
