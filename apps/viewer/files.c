#include "viewer/files.h"

#include "common/fail.h"
#include "viewer/clouds.h"
#include "viewer/cutting.h"
#include "viewer/file_names.h"
#include "viewer/stage.h"

#include <glib/gstdio.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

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
    const bool same_clouds = again && !strcmp(scene.clouds, self->scene.clouds);
    if (viewer_stage(self, &scene, error)) {
        return error->status;
    }
    self->file = file;
    viewer_carry_own_clouds(self, same_clouds);
    return ANNOUNCE(error, "loaded %.400s", file.path);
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
    g_autofree char *name = viewer_free_name(".json");
    billow_error message;
    if (!viewer_put_clouds_in_scene(self, &message) && !billow_scene_save(name, &self->scene, &message)) {
        viewer_watch(self, name, false, &self->scene);
        ANNOUNCE(&message, "saved %s; edit it, and the sky follows", name);
    }
    viewer_tell(self, &message);
}

void viewer_open(viewer *self, const char *path) {
    billow_error message;
    if (viewer_has_extension(path, ".json")) {
        load_scene(self, path, false, &message);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR) || viewer_has_extension(path, ".billow")) {
        viewer_load_clouds(self, path, &message);
    } else {
        viewer_cut_photograph(self, path);
        return;
    }
    viewer_tell(self, &message);
}
