/* Sets a partial panorama into the whole sphere. */
#include "io/panorama.h"

#include "core/maths.h"
#include "core/support.h"

/* A narrow photograph at its own fineness would need a sphere of gigabytes. */
enum { WIDEST_SPHERE = 8192 };
/* Degrees over which the picture's edge fades into the plain surround, and over which that is smoothed. */
#define FADE 4.0f

/* The mean colour around each row; g_free() them. */
static float3 *row_colours(const billow_image *picture, int reach) {
    float3 *means = g_new0(float3, picture->height);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        const uint8_t *pixel = picture->rgba + 4 * i;
        float3 *mean = &means[i / picture->width];
        *mean = add_scaled3(*mean, (float3){pixel[0], pixel[1], pixel[2]}, 1.0f / (float)picture->width);
    }
    float3 *smooth = g_new0(float3, picture->height);
    for (int y = 0; y < picture->height; y++) {
        for (int near = y - reach; near <= y + reach; near++) {
            smooth[y] =
                add_scaled3(smooth[y], means[CLAMP(near, 0, picture->height - 1)], 1.0f / (float)(2 * reach + 1));
        }
    }
    g_free(means);
    return smooth;
}

static void paint(const billow_image *picture, int left, int top, const billow_image *sphere) {
    const float fade_across = FADE / 360 * (float)sphere->width;
    const float fade_down = FADE / 180 * (float)sphere->height;
    const int gap = sphere->width - picture->width;
    float3 *surround = row_colours(picture, (int)(fade_down / 2));
    for (int y = 0; y < sphere->height; y++) {
        const int row = CLAMP(y - top, 0, picture->height - 1);
        for (int x = -gap / 2; x < sphere->width - gap / 2; x++) {
            const int column = CLAMP(x, 0, picture->width - 1);
            const uint8_t *edge = picture->rgba + 4 * ((size_t)row * picture->width + column);
            const float away = maxf((float)abs(x - column) / fade_across, (float)abs(y - top - row) / fade_down);
            const float3 colour = mix3(surround[row], (float3){edge[0], edge[1], edge[2]}, square(1 - saturate(away)));
            const uint8_t pixel[4] = {(uint8_t)lroundf(colour.x), (uint8_t)lroundf(colour.y),
                                      (uint8_t)lroundf(colour.z), UINT8_MAX};
            memcpy(sphere->rgba + 4 * ((size_t)y * sphere->width + (x + left + sphere->width) % sphere->width), pixel,
                   4);
        }
    }
    g_free(surround);
}

billow_status billow_place_on_sphere(const billow_image *picture, sphere_part part, int longest_side,
                                     billow_image *sphere, billow_error *error) {
    const int widest = MIN(MAX(WIDEST_SPHERE, picture->width), longest_side);
    const double width = fmin(picture->width / part.width, widest);
    const double height = fmin(picture->height / part.height, (widest + 1) / 2.0);
    SCOPED VipsImage *whole = vips_image_new_from_memory(picture->rgba, (size_t)picture->width * picture->height * 4,
                                                         picture->width, picture->height, 4, VIPS_FORMAT_UCHAR);
    SCOPED VipsImage *resized = NULL;
    vips_resize(whole, &resized, width * part.width / picture->width, "vscale", height * part.height / picture->height,
                NULL);
    g_autofree uint8_t *pixels = billow_decode_pixels("the panorama", resized, error);
    if (!resized || !pixels) {
        return BILLOW_BAD_INPUT;
    }
    *sphere = (billow_image){MAX((int)lround(width), resized->Xsize), MAX((int)lround(height), resized->Ysize), NULL};
    sphere->rgba = allocate(NULL, (size_t)sphere->width * sphere->height * 4, error);
    if (!sphere->rgba) {
        return BILLOW_OUT_OF_MEMORY;
    }
    paint(&(billow_image){resized->Xsize, resized->Ysize, pixels}, (int)lround((part.left - floor(part.left)) * width),
          (int)lround(part.top * height), sphere);
    return BILLOW_OK;
}
