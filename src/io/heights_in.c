/* A picture as a height map, with all of its bits. */
#include "io/images.h"

#include "core/support.h"

#include <math.h>

#define GREATEST_HEIGHT 1e10f /* past any integer sample; larger floats mark missing data */

billow_status billow_read_heights(const char *path, billow_raster *heights, billow_error *error) {
    SCOPED VipsImage *opened = billow_open_image(path, error);
    if (!opened) {
        return BILLOW_BAD_INPUT;
    }
    SCOPED VipsImage *decoded = NULL;
    SCOPED VipsImage *upright = NULL;
    SCOPED VipsImage *channel = NULL;
    SCOPED VipsImage *floats = NULL;
    if (vips_image_decode(opened, &decoded) || vips_autorot(decoded, &upright, NULL) ||
        vips_extract_band(upright, &channel, 0, NULL) || vips_cast_float(channel, &floats, NULL)) {
        return billow_vips_failure(BILLOW_BAD_INPUT, "read", path, error);
    }
    g_autofree float *samples = billow_decode_pixels(path, floats, error);
    if (!samples) {
        return BILLOW_BAD_INPUT;
    }
    for (int i = 0; i < floats->Xsize * floats->Ysize; i++) {
        if (!(fabsf(samples[i]) < GREATEST_HEIGHT)) {
            return REFUSE(error, "%s: a pixel holds %g, which is no height; fill the gaps first", path, samples[i]);
        }
    }
    *heights = (billow_raster){floats->Xsize, floats->Ysize, 1, BILLOW_SAMPLE_FLOAT, g_steal_pointer(&samples)};
    return BILLOW_OK;
}
