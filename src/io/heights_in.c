/* A picture as a height map, with all of its bits. */
#include "io/disk.h"
#include "io/heights.h"
#include "io/images.h"

#include "core/support.h"

#include <math.h>

static billow_status read_first_channel(const char *path, billow_raster *heights, billow_error *error) {
    SCOPED VipsImage *opened = billow_open_image(path, error);
    if (!opened) {
        return BILLOW_BAD_INPUT;
    }
    SCOPED VipsImage *decoded = NULL;
    SCOPED VipsImage *upright = NULL;
    SCOPED VipsImage *first = NULL;
    SCOPED VipsImage *last = NULL;
    SCOPED VipsImage *both = NULL;
    SCOPED VipsImage *floats = NULL;
    if (vips_image_decode(opened, &decoded) || vips_autorot(decoded, &upright, NULL) ||
        vips_extract_band(upright, &first, 0, NULL) || vips_extract_band(upright, &last, upright->Bands - 1, NULL) ||
        vips_bandjoin2(first, last, &both, NULL)) {
        return billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
    }
    /* A PNG tags its voids as transparent. */
    const bool has_alpha = vips_image_hasalpha(upright);
    if (vips_cast_float(has_alpha ? both : first, &floats, NULL)) {
        return billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
    }
    float *samples = billow_decode_pixels(path, floats, error);
    if (!samples) {
        return BILLOW_BAD_INPUT;
    }
    for (size_t i = 0; has_alpha && i < (size_t)floats->Xsize * floats->Ysize; i++) {
        samples[i] = samples[2 * i + 1] == 0 ? NAN : samples[2 * i];
    }
    *heights = (billow_raster){floats->Xsize, floats->Ysize, 1, BILLOW_SAMPLE_FLOAT, samples};
    return BILLOW_OK;
}

billow_status billow_read_heights(const char *path, billow_raster *heights, billow_error *error) {
    billow_note_input(path);
    float void_value = NAN;
    billow_raster map = {0};
    billow_status status = billow_read_tiff_extras(path, &void_value, &map, error);
    status = status || map.samples ? status : read_first_channel(path, &map, error);
    if (status) {
        return status;
    }
    if (!billow_fill_voids(&map, void_value)) {
        free(map.samples);
        return REFUSE(error, "%s: every pixel is a void, so it holds no height", path);
    }
    *heights = map;
    return BILLOW_OK;
}
