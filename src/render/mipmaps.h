/* A picture's smaller levels. A driver's own mipmapping may first have to build a shader, takes several times as long
 * in software, and is not in every API. */
#ifndef BILLOW_RENDER_MIPMAPS_H
#define BILLOW_RENDER_MIPMAPS_H

#include <stddef.h>
#include <stdint.h>

/* Its levels lie one after another. */
typedef struct mip_chain {
    int width, height;
    int texel_bytes; /* 1 or 4 */
    int levels;
} mip_chain;

static inline int level_side(int side, int level) {
    return side >> level ? side >> level : 1;
}

/* Down to a side of 1. */
static inline int levels_of(int side) {
    int levels = 1;
    while (side >> levels) {
        levels++;
    }
    return levels;
}

/* With the chain's `levels`, this is its size. */
size_t billow_mip_offset(mip_chain chain, int level);

/* From the first level, which is there already. */
void billow_mip_fill(mip_chain chain, uint8_t *pixels);

#endif
