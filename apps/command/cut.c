#include "command/commands.h"

#include "billow/files.h"
#include "billow/sprite_files.h"
#include "common/cloud_folder.h"
#include "common/fail.h"

enum { MOST_PHOTOGRAPHS = 10000 };

static billow_status cut_one(const char *path, const char *matte, billow_harvest *harvest, billow_error *error) {
    billow_cut *cut = billow_harvest_photograph(harvest, path, error);
    if (!cut) {
        return error->status;
    }
    if (cut->cloud_count) {
        fprintf(stderr, "%s: %d cloud%s\n", path, cut->cloud_count, cut->cloud_count == 1 ? "" : "s");
    } else {
        fprintf(stderr, "%s: no cloud: %s\n", path, cut->why_none);
    }
    billow_raster grey = {cut->width, cut->height, 1, BILLOW_SAMPLE_8, cut->matte};
    billow_status status = matte ? billow_write_matte(matte, &grey, error) : BILLOW_OK;
    billow_cut_destroy(cut);
    return status;
}

/* All that can be refused before the work, so that a stray file late in a long list wastes none of it. */
static billow_status check_files(const billow_arguments *arguments, const char *folder, const char *matte,
                                 billow_error *error) {
    if (!arguments->file_count || (!folder && !matte)) {
        return REFUSE(error, "name the photographs, and the folder for their clouds: billow cut PHOTO... -o DIR");
    }
    if (matte && arguments->file_count > 1) {
        return REFUSE(error, "--matte: takes one photograph, not %d", arguments->file_count);
    }
    bool refused = (folder && billow_sprite_folder_check(folder, error)) || (matte && billow_check_matte(matte, error));
    for (int i = 0; !refused && i < arguments->file_count; i++) {
        refused = billow_check_image_file(arguments->files[i], error);
    }
    return refused ? error->status : BILLOW_OK;
}

static billow_status run(const billow_arguments *arguments, billow_error *error) {
    const char *folder = billow_argument(arguments, "output");
    const char *matte = billow_argument(arguments, "matte");
    billow_harvest harvest = {0};
    billow_status status = check_files(arguments, folder, matte, error);
    for (int i = 0; !status && i < arguments->file_count; i++) {
        status = cut_one(arguments->files[i], matte, &harvest, error);
    }
    if (!status && folder && harvest.count) {
        status = billow_save_cut_clouds(folder, &harvest, error);
    } else if (!status && !matte) {
        status = FAIL(error, BILLOW_FAILED, "no whole cloud was found, so %s was not written", folder);
    }
    billow_harvest_release(&harvest);
    return status;
}

static const billow_option options[] = {
    {"output", "DIR", "the folder to add the clouds to, each as a PNG, with a sprite set and a preview of all"},
    {"matte", "FILE", "also write one photograph's cloud opacity as grey; -o is then optional"},
    {"", NULL, ""},
};

const billow_command cut_command = {
    "cut", "PHOTO... -o DIR [--matte FILE]", "single clouds out of photographs", options, false, MOST_PHOTOGRAPHS, run};
