/* Any picture as upright sRGB. */
#include "io/disk.h"
#include "io/images.h"

#include "core/support.h"

#include <libheif/heif.h>

enum { STEPS = 7, OPAQUE = 255 };

/* HEIC and AVIF may name their colour space by numbers in place of a profile, and libvips passes over those. */
static bool is_numbered_display_p3(const char *path, VipsImage *image) {
    if (!vips_image_get_typeof(image, "heif-primary")) {
        return false;
    }
    struct heif_context *file = heif_context_alloc();
    struct heif_image_handle *primary = NULL;
    struct heif_color_profile_nclx *space = NULL;
    bool p3 = !heif_context_read_from_file(file, path, NULL).code &&
              !heif_context_get_primary_image_handle(file, &primary).code &&
              !heif_image_handle_get_nclx_color_profile(primary, &space).code &&
              space->color_primaries == heif_color_primaries_SMPTE_EG_432_1;
    g_clear_pointer(&space, heif_nclx_color_profile_free);
    g_clear_pointer(&primary, heif_image_handle_release);
    heif_context_free(file);
    return p3;
}

/* Editors leave a colour photograph's profile in its grey copy, where it means nothing. */
static bool has_usable_profile(VipsImage *image) {
    const void *profile = NULL;
    size_t size = 0;
    return vips_image_get_typeof(image, VIPS_META_ICC_NAME) &&
           !vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &size) &&
           vips_icc_is_compatible_profile(image, profile, size);
}

static int apply_profile(const char *path, VipsImage *image, VipsImage **result) {
    if (has_usable_profile(image)) {
        return vips_icc_transform(image, result, "srgb", "embedded", TRUE, "depth", 8, NULL);
    }
    return is_numbered_display_p3(path, image)
               ? vips_icc_transform(image, result, "srgb", "input_profile", "p3", "depth", 8, NULL)
               : vips_copy(image, result, NULL);
}

/* Upright RGBA, as floats for radiance and otherwise as sRGB bytes; or NULL. It lives as long as `owner`. */
static VipsImage *to_rgba(const char *path, VipsImage *image, VipsImage *owner) {
    VipsImage **steps = (VipsImage **)vips_object_local_array(VIPS_OBJECT(owner), STEPS);
    bool radiance = image->Coding == VIPS_CODING_RAD || image->Type == VIPS_INTERPRETATION_scRGB;
    VipsInterpretation space = radiance ? VIPS_INTERPRETATION_scRGB : VIPS_INTERPRETATION_sRGB;
    if (vips_image_decode(image, &steps[0]) || vips_autorot(steps[0], &steps[1], NULL) ||
        (!radiance && apply_profile(path, steps[1], &steps[2])) ||
        vips_colourspace(steps[radiance ? 1 : 2], &steps[3], space, NULL) ||
        vips_bandjoin_const1(steps[3], &steps[4], radiance ? 1 : OPAQUE, NULL) ||
        vips_extract_band(steps[4], &steps[5], 0, "n", 4, NULL) ||
        vips_cast(steps[5], &steps[6], radiance ? VIPS_FORMAT_FLOAT : VIPS_FORMAT_UCHAR, NULL)) {
        return NULL;
    }
    return steps[6];
}

/* OpenEXR's colours are premultiplied, and libvips before 8.15 scales its alpha. */
static void straighten_exr(float *rgba, size_t pixels) {
    const float opaque = vips_version(0) == 8 && vips_version(1) < 15 ? OPAQUE : 1;
    for (float *pixel = rgba; pixel < rgba + 4 * pixels; pixel += 4) {
        pixel[3] /= opaque;
        for (int c = 0; pixel[3] > 0 && c < 3; c++) {
            pixel[c] /= pixel[3];
        }
    }
}

billow_status billow_decode_image(const char *path, billow_image *image, billow_error *error) {
    SCOPED VipsImage *opened = billow_open_image(path, error);
    if (!opened) {
        return BILLOW_BAD_INPUT;
    }
    SCOPED VipsImage *owner = vips_image_new();
    VipsImage *rgba = to_rgba(path, opened, owner);
    void *pixels = billow_decode_pixels(path, rgba, error);
    if (!rgba || !pixels) {
        return BILLOW_BAD_INPUT;
    }
    billow_image result = {rgba->Xsize, rgba->Ysize, pixels};
    if (rgba->BandFmt == VIPS_FORMAT_FLOAT) {
        if (vips_foreign_is_a("openexrload", path)) {
            straighten_exr(pixels, (size_t)result.width * result.height);
        }
        result.rgba = allocate(NULL, (size_t)result.width * result.height * 4, error);
        if (result.rgba) {
            billow_tone_radiance(pixels, &result);
        }
        g_free(pixels);
    }
    if (!result.rgba) {
        return BILLOW_OUT_OF_MEMORY;
    }
    *image = result;
    return BILLOW_OK;
}

billow_status billow_read_image(const char *path, billow_image *image, billow_error *error) {
    billow_note_input(path);
    return billow_decode_image(path, image, error);
}
