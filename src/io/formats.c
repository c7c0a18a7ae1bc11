#include "io/images.h"

#include "core/support.h"

enum { ANY_SIDE = 65500 /* JPEG's limit, and the least of those not stated */, WEBP_SIDE = 16383, FILM_SIDE = 8192 };
/* ffmpeg keeps every frame, at four bytes a pixel, until it has chosen the palette. */
enum { GIF_PIXELS = 1 << 30 };

static const billow_format formats[] = {
    [FORMAT_PNG] = {"PNG", ANY_SIDE, .alpha = true, .sixteen_bits = true},
    [FORMAT_JPEG] = {"JPEG", ANY_SIDE, .alpha = false},
    [FORMAT_WEBP] = {"WebP", WEBP_SIDE, .alpha = true},
    [FORMAT_HDR] = {"Radiance HDR", ANY_SIDE, .linear = true},
    [FORMAT_EXR] = {"OpenEXR", ANY_SIDE, .linear = true, .alpha = true},
    [FORMAT_MP4] = {"MP4", FILM_SIDE, .film = true},
    [FORMAT_WEBM] = {"WebM", FILM_SIDE, .film = true, .alpha = true},
    [FORMAT_GIF] = {"GIF", FILM_SIDE, .film = true, .max_film_pixels = GIF_PIXELS},
};

static const struct {
    const char *text;
    format_id format;
} extensions[] = {{".png", FORMAT_PNG},   {".jpg", FORMAT_JPEG},  {".jpeg", FORMAT_JPEG},
                  {".webp", FORMAT_WEBP}, {".hdr", FORMAT_HDR},   {".exr", FORMAT_EXR},
                  {".mp4", FORMAT_MP4},   {".webm", FORMAT_WEBM}, {".gif", FORMAT_GIF}};

const billow_format *billow_format_of(const char *path, billow_error *error) {
    const char *extension = strrchr(path, '.');
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; i < COUNT_OF(extensions); i++) {
        if (extension && !g_ascii_strcasecmp(extension, extensions[i].text)) {
            return &formats[extensions[i].format];
        }
        g_string_append_printf(known, " %s", extensions[i].text);
    }
    describe_failure(error, BILLOW_BAD_INPUT, "%s: the name must end in one of%s", path, known->str);
    return NULL;
}

format_id billow_format_id(const billow_format *format) {
    return (format_id)(format - formats);
}

size_t billow_raster_bytes(const billow_raster *raster) {
    return ((size_t)raster->width * raster->height * raster->channels) << raster->sample;
}

billow_status billow_check_raster(const char *path, const billow_raster *raster, bool film, billow_error *error) {
    const billow_format *format = billow_format_of(path, error);
    if (!format) {
        return BILLOW_BAD_INPUT;
    }
    if (format->film != film) {
        return REFUSE(error, "%s: %s is not a format for %s", path, format->name, film ? "films" : "pictures");
    }
    if (!within(raster->width, 1, format->longest_side) || !within(raster->height, 1, format->longest_side)) {
        return REFUSE(error, "%s: the size of %s is 1 to %d pixels a side", path, format->name, format->longest_side);
    }
    bool channels_fit = raster->channels == 1 || raster->channels == 3 || (raster->channels == 4 && format->alpha);
    bool samples_fit = raster->sample == (format->linear ? BILLOW_SAMPLE_FLOAT : BILLOW_SAMPLE_8) ||
                       (raster->sample == BILLOW_SAMPLE_16 && format->sixteen_bits);
    if (!channels_fit || !samples_fit) {
        return REFUSE(error, "%s: %s cannot hold %d channels of that depth", path, format->name, raster->channels);
    }
    return BILLOW_OK;
}
