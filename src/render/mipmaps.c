#include "render/mipmaps.h"

#include <assert.h>

size_t billow_mip_offset(mip_chain chain, int level) {
    size_t texels = 0;
    for (int i = 0; i < level; i++) {
        texels += (size_t)level_side(chain.width, i) * (size_t)level_side(chain.height, i);
    }
    return texels * (size_t)chain.texel_bytes;
}

/* Inline, so that the compiler sees constant `channels` and can vectorise. */
static inline void halve_row(const uint8_t *restrict low, const uint8_t *restrict high, uint8_t *restrict half,
                             int width, int channels) {
    for (int x = 0; x < width / 2; x++) {
        for (int channel = 0; channel < channels; channel++) {
            int i = 2 * x * channels + channel;
            half[x * channels + channel] =
                (uint8_t)((low[i] + low[i + channels] + high[i] + high[i + channels] + 2) / 4);
        }
    }
}

/* How much each of three texels gives to one of the next level. Along an odd side, that is a little over two wide. */
static float share_of_tap(int tap, int place, int side) {
    if (side == 1 || side % 2 == 0) {
        return side == 1 ? (float)(tap == 0) : 0.5f * (float)(tap < 2);
    }
    const int half = side / 2;
    return (float)(tap == 0 ? half - place : tap == 1 ? half : place + 1) / (float)side;
}

static void halve_odd_row(const uint8_t *pixels, uint8_t *half, int row, mip_chain level) {
    for (int x = 0; x < level_side(level.width, 1); x++) {
        float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
        for (int tap = 0; tap < 9; tap++) {
            const float share = share_of_tap(tap % 3, x, level.width) * share_of_tap(tap / 3, row, level.height);
            const size_t texel = (size_t)(2 * row + tap / 3) * (size_t)level.width + (size_t)(2 * x + tap % 3);
            for (int channel = 0; share > 0 && channel < level.texel_bytes; channel++) {
                sums[channel] += share * (float)pixels[texel * (size_t)level.texel_bytes + (size_t)channel];
            }
        }
        for (int channel = 0; channel < level.texel_bytes; channel++) {
            half[x * level.texel_bytes + channel] = (uint8_t)sums[channel];
        }
    }
}

void billow_mip_fill(mip_chain chain, uint8_t *pixels) {
    assert(chain.texel_bytes == 1 || chain.texel_bytes == 4);
    for (; chain.levels > 1; chain.levels--) {
        const size_t stride = (size_t)chain.width * (size_t)chain.texel_bytes;
        uint8_t *next_level = pixels + stride * (size_t)chain.height;
        uint8_t *half = next_level;
        for (int row = 0; row < level_side(chain.height, 1); row++) {
            const uint8_t *low = pixels + 2 * stride * (size_t)row;
            if (chain.width % 2 || chain.height % 2) {
                halve_odd_row(pixels, half, row, chain);
            } else if (chain.texel_bytes == 1) {
                halve_row(low, low + stride, half, chain.width, 1);
            } else {
                halve_row(low, low + stride, half, chain.width, 4);
            }
            half += level_side(chain.width, 1) * chain.texel_bytes;
        }
        pixels = next_level;
        chain.width = level_side(chain.width, 1);
        chain.height = level_side(chain.height, 1);
    }
}
