#include "command/commands.h"

#include "billow/cut.h"
#include "billow/files.h"
#include "billow/sprite_files.h"
#include "common/fail.h"

#include <glib.h>
#include <glib/gstdio.h>

enum { MOST_PHOTOGRAPHS = 10000 };

/* The best so far, best first, with pixels of their own. */
typedef struct harvest {
    billow_image pictures[BILLOW_MAX_PICTURES + 1];
    float qualities[BILLOW_MAX_PICTURES + 1];
    int count;
} harvest;

static void keep_if_among_best(harvest *best, const billow_cut_cloud *cloud) {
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

static billow_status cut_one(const char *path, const char *matte, harvest *best, billow_error *error) {
    billow_image photograph;
    if (billow_read_image(path, &photograph, error)) {
        return error->status;
    }
    billow_error cause;
    billow_cut *cut = billow_cut_photograph(&photograph, &cause);
    g_free(photograph.rgba);
    if (!cut) {
        return FAIL(error, cause.status, "%.250s: %.250s", path, cause.message);
    }
    if (cut->cloud_count) {
        fprintf(stderr, "%s: %d cloud%s\n", path, cut->cloud_count, cut->cloud_count == 1 ? "" : "s");
    } else {
        fprintf(stderr, "%s: no cloud: %s\n", path, cut->why_none);
    }
    for (int i = 0; i < cut->cloud_count; i++) {
        keep_if_among_best(best, &cut->clouds[i]);
    }
    billow_raster grey = {cut->width, cut->height, 1, BILLOW_SAMPLE_8, cut->matte};
    billow_status status = matte ? billow_write_image(matte, &grey, error) : BILLOW_OK;
    billow_cut_destroy(cut);
    return status;
}

static billow_status write_set(const char *folder, const harvest *best, billow_error *error) {
    billow_sprites *sprites = billow_sprites_create(NULL, error);
    billow_status status = sprites ? BILLOW_OK : error->status;
    for (int i = 0; !status && i < best->count; i++) {
        status = billow_sprites_add_picture(sprites, &best->pictures[i], error);
    }
    status = status ? status : write_sprite_folder(folder, sprites, best->pictures, best->count, error);
    billow_sprites_destroy(sprites);
    return status;
}

/* `--matte *.png` must not cost anyone their first photograph. */
static billow_status check_matte(const char *matte, int photographs, billow_error *error) {
    GStatBuf earlier;
    if (!g_stat(matte, &earlier) && earlier.st_size && !billow_wrote_png(matte)) {
        return REFUSE(error, "--matte: %s exists and is not a PNG that billow wrote; move it or choose another name",
                      matte);
    }
    if (photographs != 1) {
        return REFUSE(error, "--matte: takes one photograph, not %d", photographs);
    }
    return !billow_format_of(matte, error) ? error->status : billow_check_writable(matte, error);
}

static billow_status run(const billow_arguments *arguments, billow_error *error) {
    const char *folder = billow_argument(arguments, "output");
    const char *matte = billow_argument(arguments, "matte");
    if (!arguments->file_count || (!folder && !matte)) {
        return REFUSE(error, "name the photographs, and the folder for their clouds: billow cut PHOTO... -o DIR");
    }
    if ((folder && billow_sprite_folder_check(folder, error)) ||
        (matte && check_matte(matte, arguments->file_count, error))) {
        return error->status;
    }
    harvest best = {0};
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < arguments->file_count; i++) {
        status = cut_one(arguments->files[i], matte, &best, error);
    }
    if (!status && folder && best.count) {
        status = write_set(folder, &best, error);
    } else if (!status && !matte) {
        status = FAIL(error, BILLOW_FAILED, "no whole cloud was found, so %s was not written", folder);
    }
    while (best.count) {
        g_free(best.pictures[--best.count].rgba);
    }
    return status;
}

static const billow_option options[] = {
    {"output", "DIR", "the folder for the sprite set, its preview, and each cloud as a PNG"},
    {"matte", "FILE", "also write one photograph's cloud opacity as grey; -o is then optional"},
    {"", NULL, ""},
};

const billow_command cut_command = {
    "cut", "PHOTO... -o DIR [--matte FILE]", "single clouds out of photographs", options, false, MOST_PHOTOGRAPHS, run};
