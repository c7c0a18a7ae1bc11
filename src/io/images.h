/* What the readers and writers of pictures share. */
#ifndef BILLOW_IO_IMAGES_H
#define BILLOW_IO_IMAGES_H

#include "billow/files.h"

#include <vips/vips.h>

/* A libvips object that is let go at the end of its scope. */
#define SCOPED __attribute__((cleanup(drop_object)))

static inline void drop_object(void *variable) {
    g_clear_object((GObject **)variable);
}

/* A PNG's first text chunk, as libvips names it. */
#define PNG_COMMENT_FIELD "png-comment-0-Comment"

typedef enum format_id {
    FORMAT_PNG,
    FORMAT_JPEG,
    FORMAT_WEBP,
    FORMAT_HDR,
    FORMAT_EXR,
    FORMAT_MP4,
    FORMAT_WEBM,
    FORMAT_GIF
} format_id;

format_id billow_format_id(const billow_format *format);

/* Whether the raster can be written in the format that `path` names, as a film's frame or as a picture. */
billow_status billow_check_raster(const char *path, const billow_raster *raster, bool film, billow_error *error);

typedef struct image_notes {
    const char *comment; /* or NULL; only PNG keeps it */
    bool whole_sphere;   /* only JPEG says so */
} image_notes;

/* The file's bytes, or NULL. `notes` may be NULL. */
GBytes *billow_encode_image(const char *path, const billow_raster *raster, const image_notes *notes,
                            billow_error *error);
GBytes *billow_encode_exr(const billow_raster *raster);

billow_status billow_write_noted_image(const char *path, const billow_raster *raster, const image_notes *notes,
                                       billow_error *error);

/* False if libvips cannot start. Call it as often as you like. */
bool billow_start_vips(void);

/* By its first bytes. A file that cannot be opened may be one too. */
bool billow_may_be_image(const char *path);

/* A picture within the limit on pixels, of which only the header has been read; or NULL. */
VipsImage *billow_open_image(const char *path, billow_error *error);

/* All the pixels of an image made from that file, to g_free(); or NULL, also if making it failed and gave NULL. */
void *billow_decode_pixels(const char *path, VipsImage *image, billow_error *error);

/* As billow_read_image, for a file that may prove to be no input of the command's. */
billow_status billow_decode_image(const char *path, billow_image *image, billow_error *error);

billow_status billow_check_pixel_count(const char *path, double width, double height, billow_error *error);

/* From linear RGBA of any brightness, with straight alpha from 0 to 1. */
void billow_tone_radiance(const float *radiance, const billow_image *image);

/* Fails with the first line of libvips's complaint, and clears that. */
billow_status billow_vips_failure(billow_status status, const char *verb, const char *path, billow_error *error);

#endif
