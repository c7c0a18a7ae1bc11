/* billow/cut.h for web/src/cut/jobs.ts. Each job has an instance of cut.wasm to itself, so nothing is kept for long. */
#include "exchange.h"

#include "billow/cut.h"
#include "billow/sprite_files.h"

/* JPEG's, as `billow pack` has it. */
enum { PACK_QUALITY = 90 };

#ifdef __wasm__
__attribute__((import_module("job"), import_name("progress")))
#endif
void web_progress(float share_done, void *user);

static billow_cut *cut;
static billow_sprites *gathered;

static billow_image take_image(const double *numbers) {
    return (billow_image){(int)numbers[1], (int)numbers[2], as_pointer(numbers[0])};
}

static void give_box(double *numbers, int left, int top, int width, int height) {
    numbers[0] = (double)left / cut->width;
    numbers[1] = (double)top / cut->height;
    numbers[2] = (double)(left + width) / cut->width;
    numbers[3] = (double)(top + height) / cut->height;
}

/* The photograph; the mask, or zeros; whether to make the matte; and the number of picks, then those. */
QUERY(cut) {
    const billow_image photograph = take_image(numbers);
    const billow_image mask = take_image(numbers + 3);
    billow_cut_box picks[BILLOW_MAX_PICTURES];
    billow_cut_options options = billow_cut_defaults();
    options.mask = mask.rgba ? &mask : NULL;
    options.matte = numbers[6] != 0;
    options.pick_count = (int)numbers[7];
    options.picks = picks;
    options.progress = web_progress;
    for (int i = 0; i < options.pick_count && i < BILLOW_MAX_PICTURES; i++) {
        const double *box = numbers + 8 + 4 * i;
        picks[i] = (billow_cut_box){(float)box[0], (float)box[1], (float)box[2], (float)box[3]};
    }
    cut = billow_cut_photograph_with(&photograph, &options, &web_error);
    if (!cut) {
        return web_error.status;
    }
    numbers[0] = cut->cloud_count;
    numbers[1] = cut->rejected_count;
    numbers[2] = as_number(cut->why_none);
    numbers[3] = as_number(cut->matte);
    return BILLOW_OK;
}

QUERY(cloud) {
    const billow_cut_cloud *cloud = &cut->clouds[(int)numbers[0]];
    give_box(numbers, cloud->left, cloud->top, cloud->width, cloud->height);
    numbers[4] = as_number(cloud->picture.rgba);
    numbers[5] = cloud->picture.width;
    numbers[6] = cloud->picture.height;
    numbers[7] = cloud->kind;
    numbers[8] = cloud->quality;
    return BILLOW_OK;
}

QUERY(rejection) {
    const billow_cut_rejection *part = &cut->rejected[(int)numbers[0]];
    give_box(numbers, part->left, part->top, part->width, part->height);
    numbers[4] = as_number(part->reason);
    return BILLOW_OK;
}

static bool has_set(void) {
    gathered = gathered ? gathered : billow_sprites_create(NULL, &web_error);
    return gathered;
}

/* The picture, then its kind. */
COMMAND(addPicture) {
    const billow_image picture = take_image(numbers);
    return has_set() ? billow_sprites_add_picture_as(gathered, &picture, (billow_shape_kind)numbers[3], &web_error)
                     : web_error.status;
}

COMMAND(addSet) {
    billow_sprites *set =
        has_set() ? billow_sprites_unpack(as_pointer(numbers[0]), (size_t)numbers[1], NULL, &web_error) : NULL;
    billow_status status = set ? BILLOW_OK : web_error.status;
    for (int i = 0; !status && i < billow_sprites_count(set); i++) {
        status = billow_sprites_add(gathered, billow_sprites_shape(set, i), &web_error);
    }
    billow_sprites_destroy(set);
    return status;
}

QUERY(pack) {
    void *bytes = NULL;
    size_t size = 0;
    const billow_status status = billow_sprites_pack(gathered, PACK_QUALITY, &bytes, &size, &web_error);
    numbers[0] = as_number(bytes);
    numbers[1] = (double)size;
    return status;
}
