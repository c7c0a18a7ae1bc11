/* OpenEXR, which libvips reads but does not write. */
#include "io/images.h"

#include <stdlib.h>
#include <tinyexr.h>

enum { MAX_CHANNELS = 4 };
#define GREATEST_HALF_FLOAT 65504.0f

/* Half floats make a far smaller file, but cannot hold the sun. */
static int type_that_holds(const billow_raster *raster) {
    const float *samples = raster->samples;
    for (size_t i = 0; i < billow_raster_bytes(raster) / sizeof *samples; i++) {
        if (samples[i] > GREATEST_HALF_FLOAT) {
            return TINYEXR_PIXELTYPE_FLOAT;
        }
    }
    return TINYEXR_PIXELTYPE_HALF;
}

GBytes *billow_encode_exr(const billow_raster *raster) {
    size_t pixels = (size_t)raster->width * raster->height;
    float *planar = g_try_malloc(billow_raster_bytes(raster));
    if (!planar) {
        return NULL;
    }
    const int type = type_that_holds(raster);
    EXRChannelInfo channels[MAX_CHANNELS] = {0};
    unsigned char *planes[MAX_CHANNELS];
    int given[MAX_CHANNELS];
    int stored[MAX_CHANNELS];
    for (int plane = 0; plane < raster->channels; plane++) {
        int channel = raster->channels - 1 - plane; /* the format wants them by name: A, B, G, R */
        for (size_t i = 0; i < pixels; i++) {
            planar[plane * pixels + i] = ((const float *)raster->samples)[i * raster->channels + channel];
        }
        channels[plane].name[0] = (raster->channels == 1 ? "Y" : "RGBA")[channel];
        planes[plane] = (unsigned char *)&planar[plane * pixels];
        given[plane] = TINYEXR_PIXELTYPE_FLOAT;
        stored[plane] = type;
    }
    EXRHeader header = {.num_channels = raster->channels,
                        .channels = channels,
                        .pixel_types = given,
                        .requested_pixel_types = stored,
                        .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    EXRImage image = {
        .images = planes, .width = raster->width, .height = raster->height, .num_channels = raster->channels};
    unsigned char *bytes = NULL;
    size_t size = SaveEXRImageToMemory(&image, &header, &bytes, NULL);
    g_free(planar);
    return size ? g_bytes_new_with_free_func(bytes, size, free, bytes) : NULL;
}
