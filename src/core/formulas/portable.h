/* The other headers in this folder are compiled both as C and as GLSL, so that a query and a picture cannot drift
 * apart. They keep to what the two languages share: floats with an f, structs by value, and the functions of
 * core/maths.h. As GLSL they lose their #include lines, and portable.glsl stands in for this file. */
#ifndef BILLOW_FORMULAS_PORTABLE_H
#define BILLOW_FORMULAS_PORTABLE_H

#include "core/frame.h"
#include "core/maths.h"

#define FORMULA static inline
#define STRUCT(name)                                                                                                   \
    typedef struct name name;                                                                                          \
    struct name

static inline float3 colour3(float red, float green, float blue) {
    return (float3){red, green, blue};
}

/* A pattern's four channels, in deviations. */
typedef struct pattern_texel {
    float x, y, z, w;
} pattern_texel;

static inline float pattern_side(billow_pattern pattern) {
    return (float)pattern.side;
}

/* At a place in periods. A GPU reads the mipmap `level`; the CPU has only the first. */
pattern_texel billow_pattern_at(billow_pattern pattern, float x, float y, float level);

#endif
