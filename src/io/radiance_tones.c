/* Gives a panorama of real radiance the tones of a photograph. */
#include "io/images.h"

#include "core/maths.h"

/* What the sky's typical luminance is exposed to: a mid blue, which leaves sunlit cloud room to be white. */
#define SKY_KEY 0.45
#define DARKEST 1e-9f
#define BRIGHTEST 1e9f

/* The geometric mean, on which the sun has next to no pull. */
static double typical_luminance(const float *radiance, size_t pixels) {
    double sum = 0;
    size_t lit = 0;
    for (size_t i = 0; i < pixels; i++) {
        float value = luminance(load3(&radiance[4 * i]));
        if (value > DARKEST && value < BRIGHTEST) {
            sum += logf(value);
            lit++;
        }
    }
    return lit ? exp(sum / (double)lit) : 1;
}

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(255 * saturate(value));
}

static float encode_srgb(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

void billow_tone_radiance(const float *radiance, const billow_image *image) {
    size_t upper_half = (size_t)image->width * ((image->height + 1) / 2);
    float exposure = (float)(SKY_KEY / typical_luminance(radiance, upper_half));
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i++) {
        bool alpha = i % 4 == 3;
        image->rgba[i] = to_byte(alpha ? radiance[i] : encode_srgb(1 - expf(-exposure * radiance[i])));
    }
}
