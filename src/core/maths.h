/* Small scalar and vector helpers, named as in GLSL so that shared formulas read the same in both languages. */
#ifndef BILLOW_CORE_MATHS_H
#define BILLOW_CORE_MATHS_H

#include <math.h>
#include <stdint.h>

#define PI 3.14159265358979323846
#define PI_F 3.14159265f
#define DEGREE (PI / 180)
#define DEGREE_F (PI_F / 180)

/* fminf and fmaxf are library calls unless NaN is ruled out for the whole build. */
static inline float minf(float a, float b) {
    return a < b ? a : b;
}

static inline float maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp(float x, float low, float high) {
    return minf(maxf(x, low), high);
}

static inline int clamp_int(int x, int low, int high) {
    const int raised = x < low ? low : x;
    return raised > high ? high : raised;
}

static inline float saturate(float x) {
    return clamp(x, 0, 1);
}

static inline float square(float x) {
    return x * x;
}

static inline float mix(float a, float b, float t) {
    return a + (b - a) * t;
}

/* Unlike GLSL's, it may run downward. */
static inline float smoothstep(float from, float to, float x) {
    float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

typedef struct float3 {
    float x, y, z;
} float3;

static inline float3 splat3(float value) {
    return (float3){value, value, value};
}

static inline float3 load3(const float from[3]) {
    return (float3){from[0], from[1], from[2]};
}

static inline void store3(float to[3], float3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

static inline float3 add3(float3 a, float3 b) {
    return (float3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline float3 sub3(float3 a, float3 b) {
    return (float3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline float3 mul3(float3 a, float3 b) {
    return (float3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline float3 div3(float3 a, float3 b) {
    return (float3){a.x / b.x, a.y / b.y, a.z / b.z};
}

static inline float3 scale3(float3 a, float factor) {
    return (float3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline float3 add_scaled3(float3 a, float3 b, float factor) {
    return add3(a, scale3(b, factor));
}

static inline float3 mix3(float3 a, float3 b, float t) {
    return add_scaled3(a, sub3(b, a), t);
}

static inline float dot3(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float3 cross3(float3 a, float3 b) {
    return (float3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float length3(float3 a) {
    return sqrtf(dot3(a, a));
}

static inline float3 normalize3(float3 a) {
    return scale3(a, 1 / length3(a));
}

/* Rec. 709 weights. */
static inline float luminance(float3 colour) {
    return dot3(colour, (float3){0.2126f, 0.7152f, 0.0722f});
}

/* In the sky's frame: +X east, +Y up, -Z north. Degrees. */
static inline float3 direction_of(double azimuth, double elevation) {
    double level = cos(elevation * DEGREE);
    return (float3){(float)(sin(azimuth * DEGREE) * level), (float)sin(elevation * DEGREE),
                    (float)(-cos(azimuth * DEGREE) * level)};
}

#endif
