#include "command/commands.h"

#include "billow/bake.h"
#include "billow/sprite_files.h"
#include "common/cloud_folder.h"
#include "common/fail.h"
#include "common/progress.h"

#include <string.h>

static void show_progress(int done, int total, void *progress) {
    billow_progress_show(progress, (double)done / total);
}

/* Naming the count of any kind leaves out the kinds that are not named. */
static billow_status read_counts(const billow_arguments *arguments, billow_bake_options *bake, billow_error *error) {
    bool any_named = false;
    for (int kind = 0; billow_shape_kind_name(kind); kind++) {
        char flag[sizeof arguments->options[0].name];
        snprintf(flag, sizeof flag, "%ss", billow_shape_kind_name(kind));
        int64_t count = -1;
        if (billow_whole_argument(arguments, flag, 0, BILLOW_MAX_SHAPES, &count, error)) {
            return error->status;
        }
        if (count >= 0) {
            if (!any_named) {
                memset(bake->shape_counts, 0, sizeof bake->shape_counts);
            }
            bake->shape_counts[kind] = (int)count;
            any_named = true;
        }
    }
    return BILLOW_OK;
}

static billow_status run(const billow_arguments *arguments, billow_error *error) {
    const char *folder = billow_argument(arguments, "output");
    if (!folder) {
        return REFUSE(error, "say which folder the clouds go in: -o DIR");
    }
    billow_bake_options bake = billow_bake_defaults();
    int64_t seed = bake.seed;
    double resolution = bake.resolution;
    if (billow_whole_argument(arguments, "seed", 0, UINT32_MAX, &seed, error) ||
        billow_number_argument(arguments, "resolution", BILLOW_BAKE_MIN_RESOLUTION, BILLOW_BAKE_MAX_RESOLUTION,
                               &resolution, error) ||
        read_counts(arguments, &bake, error) || billow_sprite_folder_check(folder, error)) {
        return error->status;
    }
    billow_progress progress = billow_progress_start("baking");
    bake.seed = (uint32_t)seed;
    bake.resolution = (float)resolution;
    bake.progress = show_progress;
    bake.user = &progress;
    billow_sprites *sprites = billow_bake(&bake, error);
    billow_progress_end(&progress);
    billow_status status = sprites ? billow_save_baked_clouds(folder, sprites, error) : error->status;
    billow_sprites_destroy(sprites);
    return status;
}

static const billow_option options[] = {
    {"output", "DIR", "the folder for the sprite set"},
    {"seed", "N", "each grows other clouds; the default grows the built-in ones"},
    {"resolution", "FACTOR", "scales each picture's sides (1); the time goes with its cube"},
    {"heaps", "N", "fair-weather cumulus; once any kind is named, only named kinds are baked"},
    {"shreds", "N", "thin torn fragments"},
    {"banks", "N", "wide flat masses"},
    {"towers", "N", "congestus"},
    {"anvils", "N", "cumulonimbus"},
    {"", NULL, ""},
};

const billow_command bake_command = {
    "bake", "[options] -o DIR", "new clouds from a seed, into a sprite set", options, false, 0, run};
