#include "io/images.h"

#include "core/support.h"

#include <errno.h>
#include <math.h>

enum { MOST_STEPS = 8, OPAQUE = 255 };
#define GREATEST_HEIGHT 1e10f /* past any integer sample; larger floats mark missing data */

billow_status billow_vips_failure(billow_status status, const char *verb, const char *path, billow_error *error) {
    g_autofree char *cause = vips_error_buffer_copy();
    return FAIL(error, status, "cannot %s %s: %.*s", verb, path, (int)strcspn(cause, "\n"), cause);
}

/* From a source, as libvips would take the end of a name such as "sky[2]" for options. */
static VipsSource *open_source(const char *path) {
    return VIPS_INIT("billow") ? NULL : vips_source_new_from_file(path);
}

/* libvips also opens documents, drawings and tables of numbers, which are no photographs. */
static bool is_picture(VipsSource *source) {
    static const char *const kinds[] = {"Jpeg", "Png", "Webp", "Tiff", "Heif", "Jxl", "gif", "Rad"};
    const char *loader = vips_foreign_find_load_source(source);
    vips_error_clear();
    for (int i = 0; loader && i < COUNT_OF(kinds); i++) {
        if (strstr(loader, kinds[i])) {
            return true;
        }
    }
    return false;
}

bool billow_is_image(const char *path) {
    SCOPED VipsSource *source = open_source(path);
    return source && (is_picture(source) || vips_foreign_is_a("openexrload", path));
}

bool billow_wrote_png(const char *path) {
    SCOPED VipsSource *source = open_source(path);
    SCOPED VipsImage *image = NULL;
    const char *signature = NULL;
    bool ours = source && !vips_pngload_source(source, &image, NULL) &&
                !vips_image_get_string(image, PNG_SIGNATURE_FIELD, &signature) && !strcmp(signature, PNG_SIGNATURE);
    vips_error_clear();
    return ours;
}

static billow_status open_image(const char *path, VipsImage **image, billow_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return REFUSE(error, "%s: %s", path, g_strerror(errno));
    }
    fclose(file);
    SCOPED VipsSource *source = open_source(path);
    if (source && is_picture(source)) {
        *image = vips_image_new_from_source(source, "", "fail_on", VIPS_FAIL_ON_TRUNCATED, NULL);
    } else if (source && vips_foreign_is_a("openexrload", path)) {
        vips_openexrload(path, image, NULL);
    } else {
        return REFUSE(error, "%s: not a JPEG, PNG, WebP, TIFF, HEIC, AVIF, JPEG XL, GIF, HDR or EXR picture", path);
    }
    if (!*image) {
        return billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
    }
    if ((double)(*image)->Xsize * (*image)->Ysize > BILLOW_MAX_IMAGE_PIXELS) {
        return REFUSE(error, "%s: %d by %d is more than the limit of %d pixels", path, (*image)->Xsize, (*image)->Ysize,
                      BILLOW_MAX_IMAGE_PIXELS);
    }
    return BILLOW_OK;
}

/* Upright RGBA, as floats for radiance and otherwise as sRGB bytes; or NULL. `steps` owns each stage. */
static VipsImage *to_rgba(VipsImage *image, VipsImage **steps) {
    bool radiance = image->Coding == VIPS_CODING_RAD || image->Type == VIPS_INTERPRETATION_scRGB;
    bool profiled = !radiance && vips_image_get_typeof(image, VIPS_META_ICC_NAME);
    VipsInterpretation space = radiance ? VIPS_INTERPRETATION_scRGB : VIPS_INTERPRETATION_sRGB;
    if (vips_image_decode(image, &steps[0]) || vips_autorot(steps[0], &steps[1], NULL) ||
        (profiled && vips_icc_transform(steps[1], &steps[2], "srgb", "embedded", TRUE, "depth", 8, NULL)) ||
        vips_colourspace(steps[profiled ? 2 : 1], &steps[3], space, NULL) ||
        vips_bandjoin_const1(steps[3], &steps[4], radiance ? 1 : OPAQUE, NULL) ||
        vips_extract_band(steps[4], &steps[5], 0, "n", 4, NULL) ||
        vips_cast(steps[5], &steps[6], radiance ? VIPS_FORMAT_FLOAT : VIPS_FORMAT_UCHAR, NULL)) {
        return NULL;
    }
    return steps[6];
}

static billow_status take_pixels(const char *path, VipsImage *rgba, billow_image *image, billow_error *error) {
    size_t size = 0;
    void *pixels = rgba ? vips_image_write_to_memory(rgba, &size) : NULL;
    if (!pixels) {
        return billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
    }
    billow_image result = {rgba->Xsize, rgba->Ysize, pixels};
    if (rgba->BandFmt == VIPS_FORMAT_FLOAT) {
        result.rgba = allocate(NULL, size / sizeof(float), error);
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
    SCOPED VipsImage *opened = NULL;
    VipsImage *steps[MOST_STEPS] = {0};
    billow_status status = open_image(path, &opened, error);
    if (!status) {
        vips_cache_set_max(0); /* or a file that has changed would be read as it was */
        status = take_pixels(path, to_rgba(opened, steps), image, error);
    }
    for (int i = 0; i < MOST_STEPS; i++) {
        g_clear_object(&steps[i]);
    }
    return status;
}

static billow_status take_heights(const char *path, VipsImage *image, VipsImage **steps, billow_raster *heights,
                                  billow_error *error) {
    size_t size = 0;
    bool failed = vips_image_decode(image, &steps[0]) || vips_autorot(steps[0], &steps[1], NULL) ||
                  vips_extract_band(steps[1], &steps[2], 0, NULL) || vips_cast_float(steps[2], &steps[3], NULL);
    g_autofree float *samples = failed ? NULL : vips_image_write_to_memory(steps[3], &size);
    if (!samples) {
        return billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
    }
    for (size_t i = 0; i < size / sizeof *samples; i++) {
        if (!(fabsf(samples[i]) < GREATEST_HEIGHT)) {
            return REFUSE(error, "%s: a pixel holds %g, which is no height; fill the gaps first", path, samples[i]);
        }
    }
    *heights = (billow_raster){steps[3]->Xsize, steps[3]->Ysize, 1, BILLOW_SAMPLE_FLOAT, g_steal_pointer(&samples)};
    return BILLOW_OK;
}

billow_status billow_read_heights(const char *path, billow_raster *heights, billow_error *error) {
    VipsImage *steps[MOST_STEPS] = {0};
    billow_status status = open_image(path, &steps[0], error);
    if (!status) {
        vips_cache_set_max(0);
        status = take_heights(path, steps[0], &steps[1], heights, error);
    }
    for (int i = 0; i < MOST_STEPS; i++) {
        g_clear_object(&steps[i]);
    }
    return status;
}
