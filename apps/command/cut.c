#include "command/commands.h"

#include "billow/files.h"
#include "billow/sprite_files.h"
#include "common/cloud_folder.h"
#include "common/fail.h"
#include "common/progress.h"

#include <glib.h>
#include <math.h>

enum { MAX_PHOTOGRAPHS = 10000, BOX_NUMBERS = 4 };

/* A photograph that takes longer than this has a bar. */
#define QUIET_SECONDS 0.5

static void show_progress(float share_done, void *progress) {
    billow_progress_show(progress, share_done);
}

static billow_status cut_one(const char *path, billow_cut_options options, const char *matte,
                             billow_cut_results *cut_results, billow_error *error) {
    billow_progress progress = billow_progress_start("cutting");
    progress.quiet_seconds = QUIET_SECONDS;
    options.progress = show_progress;
    options.user = &progress;
    billow_cut *cut = billow_cut_results_add(cut_results, path, &options, error);
    billow_progress_end(&progress);
    if (!cut) {
        return error->status;
    }
    if (cut->cloud_count) {
        fprintf(stderr, "%s: %d cloud%s\n", path, cut->cloud_count, cut->cloud_count == 1 ? "" : "s");
    } else if (options.clouds) {
        fprintf(stderr, "%s: no cloud: %s\n", path, cut->why_none);
    }
    for (int i = 0; cut->cloud_count && (options.pick_count || options.mask) && i < cut->rejected_count; i++) {
        const billow_cut_rejection *part = &cut->rejected[i];
        fprintf(stderr, "%s: about %.2f,%.2f: %s\n", path, (part->left + part->width / 2.0) / cut->width,
                (part->top + part->height / 2.0) / cut->height, part->reason);
    }
    billow_raster grey = {cut->width, cut->height, 1, BILLOW_SAMPLE_8, cut->matte};
    billow_status status = matte ? billow_write_matte(matte, &grey, error) : BILLOW_OK;
    billow_cut_destroy(cut);
    return status;
}

/* From any two opposite corners. */
static billow_status read_pick(const char *text, billow_cut_box *pick, billow_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", 0);
    float corners[BOX_NUMBERS] = {0};
    bool valid = g_strv_length(parts) == BOX_NUMBERS;
    for (int i = 0; valid && i < BOX_NUMBERS; i++) {
        char *end = NULL;
        const double number = g_ascii_strtod(g_strstrip(parts[i]), &end);
        valid = end != parts[i] && !*end && number >= 0 && number <= 1;
        corners[i] = valid ? (float)number : 0;
    }
    *pick = (billow_cut_box){fminf(corners[0], corners[2]), fminf(corners[1], corners[3]),
                             fmaxf(corners[0], corners[2]), fmaxf(corners[1], corners[3])};
    if (!valid || pick->left == pick->right || pick->top == pick->bottom) {
        return REFUSE(
            error,
            "--pick: must be a box's corners, X0,Y0,X1,Y1, as fractions of the photograph from 0 to 1, not \"%.200s\"",
            text);
    }
    return BILLOW_OK;
}

/* Fills in the picks and the mask, in the room that is given for them. */
static billow_status read_wishes(const billow_arguments *arguments, billow_cut_box picks[BILLOW_MAX_PICTURES],
                                 billow_image *mask, billow_cut_options *options, billow_error *error) {
    char *const *texts = billow_repeated_argument(arguments, "pick");
    const char *mask_path = billow_argument(arguments, "mask");
    if ((texts || mask_path) && (arguments->file_count > 1 || !options->clouds)) {
        return REFUSE(error, "--%s: takes one photograph, and -o for its clouds", texts ? "pick" : "mask");
    }
    for (; texts && *texts; texts++) {
        if (options->pick_count == BILLOW_MAX_PICTURES) {
            return REFUSE(error, "--pick: at most %d times", BILLOW_MAX_PICTURES);
        }
        if (read_pick(*texts, &picks[options->pick_count++], error)) {
            return error->status;
        }
    }
    options->picks = picks;
    options->mask = mask_path ? mask : NULL;
    return mask_path ? billow_read_image(mask_path, mask, error) : BILLOW_OK;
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
    billow_cut_results cut_results = {0};
    billow_cut_box picks[BILLOW_MAX_PICTURES];
    billow_image mask = {0};
    billow_cut_options wanted = billow_cut_defaults();
    wanted.clouds = folder != NULL;
    wanted.matte = matte != NULL;
    billow_status status = check_files(arguments, folder, matte, error);
    status = status ? status : read_wishes(arguments, picks, &mask, &wanted, error);
    for (int i = 0; !status && i < arguments->file_count; i++) {
        status = cut_one(arguments->files[i], wanted, matte, &cut_results, error);
    }
    g_free(mask.rgba);
    if (!status && folder && cut_results.count) {
        status = billow_save_cut_clouds(folder, &cut_results, error);
    } else if (!status && !matte) {
        status = FAIL(error, BILLOW_FAILED, "no whole cloud was found, so %s was not written", folder);
    }
    billow_cut_results_release(&cut_results);
    return status;
}

static const billow_option options[] = {
    {"output", "DIR", "the folder to add the clouds to, each as a PNG, with a sprite set and a preview of all"},
    {"pick", "X0,Y0,X1,Y1",
     "cut the cloud in this box: fractions of the photograph, from its top left; may be repeated"},
    {"mask", "FILE", "cut what is white in this rough mask, a cloud for each patch"},
    {"matte", "FILE", "also write one photograph's cloud opacity as grey; -o is then optional"},
    {"", NULL, ""},
};

const billow_command cut_command = {
    "cut", "PHOTO... -o DIR [--matte FILE]", "single clouds out of photographs", options, false, MAX_PHOTOGRAPHS, run};
