/* Pictures, films and other files, in and out. Part of the billow-io library, which is for tools on one thread.
 * Every file is written beside its place, and takes that place only when it is complete. No pointer may be NULL but
 * `error`. */
#ifndef BILLOW_FILES_H
#define BILLOW_FILES_H

#include "billow/base.h"

#define BILLOW_MAX_IMAGE_PIXELS (1 << 28) /* 16384 squared */
#define BILLOW_CUBE_FACES 6

typedef enum billow_sample { BILLOW_SAMPLE_8 = 0, BILLOW_SAMPLE_16 = 1, BILLOW_SAMPLE_FLOAT = 2 } billow_sample;

/* Rows from the top with no padding. Integers are sRGB with straight alpha; floats are linear and premultiplied. */
typedef struct billow_raster {
    int width, height;
    int channels; /* 1 grey, 3 RGB or 4 RGBA */
    billow_sample sample;
    void *samples;
} billow_raster;

BILLOW_API size_t billow_raster_bytes(const billow_raster *raster);

/* ---- In. free() each image's `rgba`. ---- */

/* JPEG, PNG, WebP, TIFF, HEIC, AVIF, JPEG XL, GIF, Radiance HDR or OpenEXR, upright and in sRGB. Linear radiance is
 * exposed for its upper half. */
BILLOW_API billow_status billow_read_image(const char *path, billow_image *image, billow_error *error);

/* Says ahead of long work, from its header alone, whether a picture would be refused. */
BILLOW_API billow_status billow_check_image_file(const char *path, billow_error *error);

/* A picture's first channel as floats, upright and with its voids filled. free() the samples. */
BILLOW_API billow_status billow_read_heights(const char *path, billow_raster *heights, billow_error *error);

/* One equirectangular picture for billow_gl_set_panorama, or six faces for billow_gl_set_faces. */
typedef struct billow_panorama {
    int count;
    billow_image images[BILLOW_CUBE_FACES];
} billow_panorama;

/* Degrees, of a picture whose middle faces north. All zeros leave it to the picture. */
typedef struct billow_panorama_span {
    double width;     /* 1 to 360 */
    double height;    /* up to 180; 0 for square pixels */
    double elevation; /* of its middle row */
} billow_panorama_span;

/* An equirectangular picture, whole or in part; a cube as a cross; or a folder of six faces, whose names end in posx,
 * px, east or right, and so on. A part is placed by `span`, or else by its GPano tags. What is larger than the device's
 * longest texture and cube face is refused before it is decoded. */
BILLOW_API billow_status billow_read_panorama(const char *path, billow_panorama_span span, int longest_side,
                                              int longest_face, billow_panorama *panorama, billow_error *error);
BILLOW_API void billow_panorama_release(billow_panorama *panorama);

/* Says ahead of long work, from headers alone, whether a panorama would be refused on any device. */
BILLOW_API billow_status billow_check_panorama(const char *path, billow_panorama_span span, billow_error *error);

/* "posx" to "negz"; NULL past the last. */
BILLOW_API const char *billow_face_name(int face);

typedef billow_status (*billow_image_visitor)(const char *path, const billow_image *image, void *user,
                                              billow_error *error);

/* Visits each picture in a folder that has transparency, by name. Other files are passed over. */
BILLOW_API billow_status billow_read_cutouts(const char *folder, billow_image_visitor visit, void *user,
                                             billow_error *error);

/* ---- Out. The name's extension picks the format. ---- */

typedef struct billow_format {
    const char *name;
    int longest_side;
    bool film;   /* written by billow_film_start */
    bool linear; /* takes floats; the others take integers */
    bool alpha;
    bool sixteen_bits;
    int max_film_pixels; /* of all frames together, if they are held in memory; otherwise 0 */
} billow_format;

/* NULL, with a list of the extensions, for an unknown one. */
BILLOW_API const billow_format *billow_format_of(const char *path, billow_error *error);

/* Says ahead of long work whether a file could be written there. */
BILLOW_API billow_status billow_check_writable(const char *path, billow_error *error);

BILLOW_API billow_status billow_write_file(const char *path, const void *bytes, size_t size, billow_error *error);
BILLOW_API billow_status billow_write_image(const char *path, const billow_raster *raster, billow_error *error);

/* As billow_write_image, for an equirectangular picture of the whole sphere. A JPEG gets GPano tags that say so. */
BILLOW_API billow_status billow_write_panorama(const char *path, const billow_raster *raster, billow_error *error);

/* As billow_write_image, but it replaces only a PNG that it wrote itself, and that nobody has changed. The check says
 * ahead of long work whether it would refuse. */
BILLOW_API billow_status billow_write_matte(const char *path, const billow_raster *matte, billow_error *error);
BILLOW_API billow_status billow_check_matte(const char *path, billow_error *error);

typedef struct billow_film billow_film;

/* Starts ffmpeg, for 8-bit frames laid out like `layout`. */
BILLOW_API billow_film *billow_film_start(const char *path, const billow_raster *layout, double fps,
                                          billow_error *error);
BILLOW_API billow_status billow_film_add(billow_film *film, const billow_raster *frame, billow_error *error);

/* Either one frees the film. */
BILLOW_API billow_status billow_film_finish(billow_film *film, billow_error *error);
BILLOW_API void billow_film_abandon(billow_film *film);

/* Sets the process's signals so that Ctrl-C and its like stop ffmpeg and remove unfinished files, and so that a broken
 * pipe or a file size limit is an error like any other. From then on, nothing replaces a picture that the process has
 * read, the file that it prints to, or a file of another kind: pictures, films, scenes and sprite sets each replace
 * only their own. */
BILLOW_API void billow_guard_outputs(void);

#endif
