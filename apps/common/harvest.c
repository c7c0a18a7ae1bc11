#include "common/harvest.h"

#include "billow/files.h"
#include "common/cloud_folder.h"
#include "common/fail.h"

#include <glib.h>

static void keep_if_among_best(billow_harvest *best, const billow_cut_cloud *cloud) {
    int place = best->count++;
    for (; place > 0 && best->qualities[place - 1] < cloud->quality; place--) {
        best->pictures[place] = best->pictures[place - 1];
        best->qualities[place] = best->qualities[place - 1];
    }
    billow_image copy = cloud->picture;
    copy.rgba = g_memdup2(copy.rgba, (size_t)copy.width * copy.height * 4);
    best->pictures[place] = copy;
    best->qualities[place] = cloud->quality;
    if (best->count > BILLOW_MAX_PICTURES) {
        g_free(best->pictures[--best->count].rgba);
    }
}

billow_cut *billow_harvest_photograph(billow_harvest *harvest, const char *path, billow_error *error) {
    billow_image photograph;
    if (billow_read_image(path, &photograph, error)) {
        return NULL;
    }
    billow_error cause;
    billow_cut *cut = billow_cut_photograph(&photograph, &cause);
    g_free(photograph.rgba);
    if (!cut) {
        FAIL(error, cause.status, "%.250s: %.250s", path, cause.message);
    }
    for (int i = 0; cut && i < cut->cloud_count; i++) {
        keep_if_among_best(harvest, &cut->clouds[i]);
    }
    return cut;
}

billow_sprites *billow_harvest_sprites(const billow_harvest *harvest, billow_error *error) {
    billow_sprites *sprites = billow_sprites_create(NULL, error);
    for (int i = 0; sprites && i < harvest->count; i++) {
        if (billow_sprites_add_picture(sprites, &harvest->pictures[i], error)) {
            g_clear_pointer(&sprites, billow_sprites_destroy);
        }
    }
    return sprites;
}

billow_status billow_harvest_save(const billow_harvest *harvest, const char *folder, billow_error *error) {
    billow_sprites *sprites = billow_harvest_sprites(harvest, error);
    billow_status status =
        sprites ? billow_save_clouds(folder, sprites, harvest->pictures, harvest->count, error) : error->status;
    billow_sprites_destroy(sprites);
    return status;
}

void billow_harvest_release(billow_harvest *harvest) {
    while (harvest->count) {
        g_free(harvest->pictures[--harvest->count].rgba);
    }
}
