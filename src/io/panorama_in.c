/* A dome's or a box's photograph, in any of the shapes that people have it in. */
#include "io/disk.h"
#include "io/panorama.h"

#include "core/support.h"

#include <math.h>

#define SPAN_ADVICE "say what it spans, such as --panorama-span 180"
/* Rounding, when a picture has been resized. */
#define SHAPE_TOLERANCE 0.02

typedef struct panorama_header {
    int width, height;
    bool placed; /* by its tags or by the caller; otherwise it is a cross or the whole sphere */
    sphere_part part;
} panorama_header;

/* XMP writes a property as an attribute or as an element. */
static double gpano_number(const char *xmp, const char *name, double otherwise) {
    g_autofree char *pattern = g_strdup_printf("GPano:%s\\s*(?:=\\s*[\"']|>)\\s*(-?[0-9.]+)", name);
    g_auto(GStrv) pieces = g_regex_split_simple(pattern, xmp, G_REGEX_RAW, 0);
    return pieces[0] && pieces[1] ? g_ascii_strtod(pieces[1], NULL) : otherwise;
}

/* Google's Photo Sphere tags. They count pixels of the picture as it was stitched, so only their ratios are used. */
static billow_status place_by_tags(const char *path, const char *xmp, panorama_header *header, billow_error *error) {
    const double full_width = gpano_number(xmp, "FullPanoWidthPixels", 0);
    if (full_width <= 0 || g_regex_match_simple("GPano:ProjectionType\\W+cylindrical", xmp, G_REGEX_RAW, 0)) {
        return BILLOW_OK;
    }
    const double full_height = gpano_number(xmp, "FullPanoHeightPixels", full_width / 2);
    const double width = gpano_number(xmp, "CroppedAreaImageWidthPixels", header->width);
    const double height = gpano_number(xmp, "CroppedAreaImageHeightPixels", header->height);
    const double left = gpano_number(xmp, "CroppedAreaLeftPixels", (full_width - width) / 2);
    const double top = gpano_number(xmp, "CroppedAreaTopPixels", (full_height - height) / 2);
    const double heading = width < full_width || height < full_height ? gpano_number(xmp, "PoseHeadingDegrees", 0) : 0;
    if (!within(width, 1, full_width) || !within(height, 1, full_height) || !within(top, 0, full_height - height + 1) ||
        !isfinite(left + heading + full_width + full_height) ||
        !within(width / height * header->height / header->width, 1 - SHAPE_TOLERANCE, 1 + SHAPE_TOLERANCE)) {
        return REFUSE(error, "%s: its GPano tags do not fit its %d by %d pixels, as after cropping; " SPAN_ADVICE, path,
                      header->width, header->height);
    }
    header->placed = true;
    header->part =
        (sphere_part){left / full_width + heading / 360, top / full_height, width / full_width, height / full_height};
    return BILLOW_OK;
}

static billow_status place_by_span(const char *path, billow_panorama_span span, panorama_header *header,
                                   billow_error *error) {
    const double height = span.height > 0 ? span.height : span.width * header->height / header->width;
    if (!within(span.width, 1, 360) || !within(fabs(span.elevation) + height / 2, 0, 90 * (1 + SHAPE_TOLERANCE / 2))) {
        return REFUSE(error,
                      "--panorama-span: %s needs a width of 1 to 360, and must end at the poles; this is %g wide, and "
                      "runs from %g to %g degrees up",
                      path, span.width, span.elevation - height / 2, span.elevation + height / 2);
    }
    header->placed = true;
    header->part = (sphere_part){0.5 - span.width / 720, fmax(0.5 - (span.elevation + height / 2) / 180, 0),
                                 span.width / 360, fmin(height / 180, 1)};
    return BILLOW_OK;
}

static billow_status read_header(const char *path, billow_panorama_span span, panorama_header *header,
                                 billow_error *error) {
    billow_note_input(path);
    SCOPED VipsImage *image = billow_open_image(path, error);
    if (!image) {
        return BILLOW_BAD_INPUT;
    }
    const bool on_its_side = vips_image_get_orientation_swap(image);
    *header = (panorama_header){.width = on_its_side ? image->Ysize : image->Xsize,
                                .height = on_its_side ? image->Xsize : image->Ysize};
    if (span.width != 0 || span.height != 0 || span.elevation != 0) {
        return place_by_span(path, span, header, error);
    }
    const void *blob = "";
    size_t size = 0;
    if (vips_image_get_typeof(image, VIPS_META_XMP_NAME)) {
        vips_image_get_blob(image, VIPS_META_XMP_NAME, &blob, &size);
    }
    g_autofree char *xmp = g_strndup(blob, size);
    if (place_by_tags(path, xmp, header, error)) {
        return BILLOW_BAD_INPUT;
    }
    if (!header->placed && header->width > 2 * header->height * (1 + SHAPE_TOLERANCE)) {
        return REFUSE(error, "%s: %d by %d is too wide for the whole sphere, and no GPano tags place it; " SPAN_ADVICE,
                      path, header->width, header->height);
    }
    return BILLOW_OK;
}

billow_status billow_check_panorama(const char *path, billow_panorama_span span, billow_error *error) {
    panorama_header header;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return read_header(path, span, &header, error);
    }
    return span.width != 0 ? REFUSE(error, "--panorama-span: %s is a folder of faces, which span the whole sky", path)
                           : billow_read_faces(path, 0, NULL, error);
}

billow_status billow_refuse_size(const char *path, int width, int height, int longest, billow_error *error) {
    return REFUSE(error, "%s: %d by %d is larger than this device can show, which is %d pixels a side; scale it down",
                  path, width, height, longest);
}

billow_status billow_read_panorama(const char *path, billow_panorama_span span, int longest_side, int longest_face,
                                   billow_panorama *panorama, billow_error *error) {
    *panorama = (billow_panorama){0};
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        billow_status status = billow_read_faces(path, longest_face, panorama->images, error);
        panorama->count = status ? 0 : BILLOW_CUBE_FACES;
        return status;
    }
    panorama_header header;
    if (read_header(path, span, &header, error)) {
        return BILLOW_BAD_INPUT;
    }
    const bool fits = MAX(header.width, header.height) <= longest_side;
    const bool may_be_cross = !header.placed && within(billow_cross_face(header.width, header.height), 1, longest_face);
    if (!fits && !may_be_cross) {
        return billow_refuse_size(path, header.width, header.height, longest_side, error);
    }
    billow_image picture;
    billow_status status = billow_read_image(path, &picture, error);
    if (status) {
        return status;
    }
    if (may_be_cross && billow_split_cross(&picture, panorama->images)) {
        panorama->count = BILLOW_CUBE_FACES;
    } else if (!fits) {
        status = billow_refuse_size(path, header.width, header.height, longest_side, error);
    } else if (header.placed && (header.part.width < 1 || header.part.height < 1)) {
        status = billow_place_on_sphere(&picture, header.part, longest_side, panorama->images, error);
        panorama->count = status ? 0 : 1;
    } else {
        *panorama = (billow_panorama){1, {picture}};
        return BILLOW_OK;
    }
    free(picture.rgba);
    return status;
}

void billow_panorama_release(billow_panorama *panorama) {
    while (panorama->count) {
        free(panorama->images[--panorama->count].rgba);
    }
}
