#include "io/images.h"

#include "core/support.h"

/* High, because a sky's smooth gradients are the first thing to band. */
enum { LOSSY_QUALITY = 95 };

static VipsImage *wrap(const billow_raster *raster) {
    static const struct {
        VipsBandFormat format;
        VipsInterpretation grey, colour;
    } kinds[] = {[BILLOW_SAMPLE_8] = {VIPS_FORMAT_UCHAR, VIPS_INTERPRETATION_B_W, VIPS_INTERPRETATION_sRGB},
                 [BILLOW_SAMPLE_16] = {VIPS_FORMAT_USHORT, VIPS_INTERPRETATION_GREY16, VIPS_INTERPRETATION_RGB16},
                 [BILLOW_SAMPLE_FLOAT] = {VIPS_FORMAT_FLOAT, VIPS_INTERPRETATION_B_W, VIPS_INTERPRETATION_scRGB}};
    VipsImage *image = vips_image_new_from_memory(raster->samples, billow_raster_bytes(raster), raster->width,
                                                  raster->height, raster->channels, kinds[raster->sample].format);
    if (image) {
        image->Type = raster->channels == 1 ? kinds[raster->sample].grey : kinds[raster->sample].colour;
    }
    return image;
}

static int save_radiance(VipsImage *image, void **bytes, size_t *size) {
    /* Where sRGB's primaries differ from Radiance's own. */
    vips_image_set_double(image, "rad-prims-gx", 0.3);
    vips_image_set_double(image, "rad-prims-wx", 0.3127);
    vips_image_set_double(image, "rad-prims-wy", 0.329);
    VipsImage *thrice[] = {image, image, image};
    SCOPED VipsImage *colour = NULL;
    SCOPED VipsImage *packed = NULL;
    return vips_bandjoin(thrice, &colour, 3 / image->Bands, NULL) || vips_float2rad(colour, &packed, NULL) ||
           vips_radsave_buffer(packed, bytes, size, NULL);
}

/* Google's Photo Sphere tags, by which viewers show it from inside. */
static void tag_as_sphere(VipsImage *image) {
    g_autofree char *xmp = g_strdup_printf(
        "<x:xmpmeta xmlns:x=\"adobe:ns:meta/\"><rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">"
        "<rdf:Description rdf:about=\"\" xmlns:GPano=\"http://ns.google.com/photos/1.0/panorama/\""
        " GPano:ProjectionType=\"equirectangular\" GPano:UsePanoramaViewer=\"True\" GPano:PoseHeadingDegrees=\"0\""
        " GPano:FullPanoWidthPixels=\"%d\" GPano:FullPanoHeightPixels=\"%d\""
        " GPano:CroppedAreaImageWidthPixels=\"%d\" GPano:CroppedAreaImageHeightPixels=\"%d\""
        " GPano:CroppedAreaLeftPixels=\"0\" GPano:CroppedAreaTopPixels=\"0\"/></rdf:RDF></x:xmpmeta>",
        image->Xsize, image->Ysize, image->Xsize, image->Ysize);
    vips_image_set_blob_copy(image, VIPS_META_XMP_NAME, xmp, strlen(xmp));
}

static int save(VipsImage *image, format_id format, void **bytes, size_t *size) {
    switch (format) {
    case FORMAT_JPEG:
        return vips_jpegsave_buffer(image, bytes, size, "Q", LOSSY_QUALITY, "optimize_coding", TRUE, "strip",
                                    !vips_image_get_typeof(image, VIPS_META_XMP_NAME), NULL);
    case FORMAT_WEBP:
        return vips_webpsave_buffer(image, bytes, size, "Q", LOSSY_QUALITY, "smart_subsample", TRUE, "strip", TRUE,
                                    NULL);
    case FORMAT_HDR:
        return save_radiance(image, bytes, size);
    default:
        return vips_pngsave_buffer(image, bytes, size, "filter", VIPS_FOREIGN_PNG_FILTER_UP, NULL);
    }
}

GBytes *billow_encode_image(const char *path, const billow_raster *raster, const image_notes *notes,
                            billow_error *error) {
    format_id format = billow_format_id(billow_format_of(path, error));
    if (format == FORMAT_EXR) {
        GBytes *encoded = billow_encode_exr(raster);
        if (!encoded) {
            describe_failure(error, BILLOW_FAILED, "cannot write %s: out of memory", path);
        }
        return encoded;
    }
    SCOPED VipsImage *image = billow_start_vips() ? wrap(raster) : NULL;
    if (image && notes && notes->comment) {
        vips_image_set_string(image, PNG_COMMENT_FIELD, notes->comment);
    }
    if (image && notes && notes->whole_sphere && format == FORMAT_JPEG) {
        tag_as_sphere(image);
    }
    void *bytes = NULL;
    size_t size = 0;
    if (!image || save(image, format, &bytes, &size)) {
        billow_vips_failure(BILLOW_FAILED, "write", path, error);
        return NULL;
    }
    return g_bytes_new_take(bytes, size);
}

billow_status billow_write_noted_image(const char *path, const billow_raster *raster, const image_notes *notes,
                                       billow_error *error) {
    if (billow_check_raster(path, raster, false, error)) {
        return BILLOW_BAD_INPUT;
    }
    g_autoptr(GBytes) bytes = billow_encode_image(path, raster, notes, error);
    return bytes ? billow_write_file(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)
                 : BILLOW_FAILED;
}

billow_status billow_write_image(const char *path, const billow_raster *raster, billow_error *error) {
    return billow_write_noted_image(path, raster, NULL, error);
}

billow_status billow_write_panorama(const char *path, const billow_raster *raster, billow_error *error) {
    return billow_write_noted_image(path, raster, &(image_notes){.whole_sphere = true}, error);
}
