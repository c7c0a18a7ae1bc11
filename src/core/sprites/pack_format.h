/* The layout of `clouds.billow`; docs/baking.md describes it. */
#ifndef BILLOW_CORE_PACK_FORMAT_H
#define BILLOW_CORE_PACK_FORMAT_H

#include "billow/sprites.h"

#define PACK_MAGIC "BLWSPRT\n"
#define PACK_FIXED_ONE 65536.0f
/* A weight of light is 16 bits: 2047ths, counted from 32,768. */
#define PACK_WEIGHT_ONE 2047.0f
enum { PACK_WEIGHT_ZERO = 32768, PACK_SUN_BYTES = BILLOW_STORED_SUNS * (BILLOW_LIGHT_COMPONENTS + 1) * 2 };
enum { PACK_MAGIC_BYTES = 8, PACK_TAG_BYTES = 4, PACK_VERSION = 2, PACK_MAX_BYTES = 256 << 20 };

/* A view's chunks. The first three are each one JPEG of a run of planes, one after another down the picture. The last
 * is empty, and only the views of a picture have it. */
typedef enum pack_chunk_name {
    CHUNK_DEPTH,
    CHUNK_FINE,
    CHUNK_SOFT,
    CHUNK_SUNS,
    CHUNK_PICTURE,
    CHUNK_COUNT
} pack_chunk_name;

typedef struct pack_chunk {
    const char *tag;
    int first_plane, plane_count;
} pack_chunk;

static inline pack_chunk pack_chunk_named(int name) {
    const pack_chunk chunks[CHUNK_COUNT] = {{"DPTH", BILLOW_OPTICAL_DEPTH, 1},
                                            {"FINE", BILLOW_FIRST_COMPONENT, BILLOW_FULL_PLANES - 1},
                                            {"SOFT", BILLOW_FULL_PLANES, BILLOW_PLANE_COUNT - BILLOW_FULL_PLANES},
                                            {"SUNS", 0, 0},
                                            {"PICT", 0, 0}};
    return chunks[name];
}

#endif
