#include "render/air_texture.h"

#include "core/maths.h"

#include <assert.h>

const billow_table *billow_air_table(const billow_air *air, int index) {
    return index == 0 ? &air->sunlight : index == 1 ? &air->sky : &air->aureole;
}

billow_rectangle billow_air_table_area(const billow_air *air, int index) {
    static const int corners[AIR_TABLE_COUNT][2] = {{0, 0}, {0, 16}, {32, 16}};
    const billow_table *table = billow_air_table(air, index);
    const billow_rectangle area = {corners[index][0], corners[index][1], table->width, table->height};
    assert(area.x + area.width <= AIR_TEXTURE_WIDTH && area.y + area.height <= AIR_TEXTURE_HEIGHT);
    return area;
}

/* As the extension EXT_texture_shared_exponent defines it. */
static uint32_t shared_exponent_word(const float rgb[3]) {
    enum { MANTISSA_BITS = 9, EXPONENT_BIAS = 15 };
    const float largest = 65408;
    const float colour[3] = {clamp(rgb[0], 0, largest), clamp(rgb[1], 0, largest), clamp(rgb[2], 0, largest)};
    /* A little more than the brightest, in case that rounds up to the next power of two. */
    const float brightest = maxf(colour[0], maxf(colour[1], colour[2])) * (1 + 1.0f / 1000);
    int exponent = 0;
    frexpf(maxf(brightest, 1.0f / (2 << EXPONENT_BIAS)), &exponent);
    const float scale = ldexpf(1, MANTISSA_BITS - exponent);
    uint32_t word = (uint32_t)(exponent + EXPONENT_BIAS);
    for (int channel = 2; channel >= 0; channel--) {
        word = word << MANTISSA_BITS | (uint32_t)lrintf(colour[channel] * scale);
    }
    return word;
}

void billow_air_table_pack(const billow_table *table, uint32_t *words) {
    for (int i = 0; i < table->width * table->height; i++) {
        words[i] = shared_exponent_word(table->rgb + 3 * i);
    }
}
