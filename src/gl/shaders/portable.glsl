// What the headers of core/formulas need in order to be GLSL. core/formulas/portable.h is the same for C.
#define FORMULA
#define STRUCT(name) struct name
#define least min
#define most max
#define sqrtf sqrt
#define expf exp
#define sinf sin
#define billow_pattern sampler2D
#define pattern_texel vec4

struct billow_sheet {
    vec3 to_shape[2], to_grain[2], to_swell[2];
    float shape_weight, grain_weight, swell_weight;
    float threshold, thickness, optical_depth, veil, slices, relief, bend, rolls;
    float opacity, opacity_nearer, closure;
};

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float square(float x) {
    return x * x;
}

vec4 billow_pattern_at(sampler2D pattern, float x, float y, float level) {
    return textureLod(pattern, vec2(x, y), level) * 6.0 - 3.0;
}
