/* Elevation models as GIS programs export them. */
#include "io/heights.h"
#include "io/images.h"

#include "core/support.h"

#include <math.h>
#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)

static int ignore_message(G_GNUC_UNUSED TIFF *file, G_GNUC_UNUSED void *user, G_GNUC_UNUSED const char *module,
                          G_GNUC_UNUSED const char *format, G_GNUC_UNUSED va_list arguments) {
    return 1;
}

/* Left alone, libtiff prints a warning for each of GeoTIFF's tags, and an error for a PNG. */
static TIFF *open_quietly(const char *path) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, ignore_message, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, ignore_message, NULL);
    TIFF *file = TIFFOpenExt(path, "rm", options);
    TIFFOpenOptionsFree(options);
    return file;
}

/* Only some releases of libtiff know this tag, and the others hand it over with a count. */
static float tagged_void(TIFF *file) {
    const TIFFField *tag = TIFFFindField(file, TIFFTAG_GDAL_NODATA, TIFF_ANY);
    const char *text = NULL;
    uint32_t count = 0;
    if (!tag || TIFFFieldDataType(tag) != TIFF_ASCII ||
        !(TIFFFieldPassCount(tag) ? TIFFGetField(file, TIFFTAG_GDAL_NODATA, &count, &text)
                                  : TIFFGetField(file, TIFFTAG_GDAL_NODATA, &text))) {
        return NAN;
    }
    char *end = NULL;
    const double value = text ? g_ascii_strtod(text, &end) : NAN;
    return end != text ? (float)value : NAN;
}

/* A row of a file in strips is read as a tile that is one pixel high. */
static bool read_doubles(TIFF *file, uint32_t width, uint32_t height, float *heights) {
    uint32_t tile_width = width;
    uint32_t tile_height = 1;
    TIFFGetField(file, TIFFTAG_TILEWIDTH, &tile_width);
    TIFFGetField(file, TIFFTAG_TILELENGTH, &tile_height);
    const size_t bytes = (size_t)(TIFFIsTiled(file) ? TIFFTileSize(file) : TIFFScanlineSize(file));
    const size_t channels = bytes / sizeof(double) / MAX((size_t)tile_width * tile_height, 1);
    g_autofree double *tile = channels && bytes <= BILLOW_MAX_IMAGE_PIXELS ? g_try_malloc0(bytes) : NULL;
    for (uint32_t top = 0; tile && top < height; top += tile_height) {
        for (uint32_t left = 0; left < width; left += tile_width) {
            if ((TIFFIsTiled(file) ? TIFFReadTile(file, tile, left, top, 0, 0) : TIFFReadScanline(file, tile, top, 0)) <
                0) {
                return false;
            }
            for (size_t y = 0; y < MIN(tile_height, height - top); y++) {
                for (size_t x = 0; x < MIN(tile_width, width - left); x++) {
                    heights[(top + y) * width + left + x] = (float)tile[(y * tile_width + x) * channels];
                }
            }
        }
    }
    return tile;
}

billow_status billow_read_tiff_extras(const char *path, float *void_value, billow_raster *wide_heights,
                                      billow_error *error) {
    g_autoptr(TIFF) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open_quietly(path) : NULL;
    *void_value = file ? tagged_void(file) : NAN;
    uint16_t bits = 0;
    uint16_t format = 0;
    if (!file || !TIFFGetField(file, TIFFTAG_BITSPERSAMPLE, &bits) ||
        !TIFFGetField(file, TIFFTAG_SAMPLEFORMAT, &format) || bits != 64 || format != SAMPLEFORMAT_IEEEFP) {
        return BILLOW_OK;
    }
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(file, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    if (billow_check_pixel_count(path, width, height, error)) {
        return BILLOW_BAD_INPUT;
    }
    float *samples = allocate(NULL, sizeof(float) * width * height, error);
    if (!samples) {
        return BILLOW_OUT_OF_MEMORY;
    }
    if (!read_doubles(file, width, height, samples)) {
        free(samples);
        return REFUSE(error, "cannot read %s: the TIFF is damaged, or ends early", path);
    }
    *wide_heights = (billow_raster){(int)width, (int)height, 1, BILLOW_SAMPLE_FLOAT, samples};
    return BILLOW_OK;
}
