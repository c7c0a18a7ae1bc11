// What blocks.h and the headers of core/formulas need in order to be GLSL. core/formulas/portable.h is the same for C.
#define FORMULA
#define STRUCT(name) struct name
#define BLOCK(type, name, index) BINDING(0, index) layout(std140) uniform name
#define minf min
#define maxf max
#define sqrtf sqrt
#define expf exp
#define fabsf abs
#define sinf sin
#define floorf floor
#define exp2f exp2
#define log2f log2
#define billow_pattern sampler2D
#define pattern_side(pattern) float(textureSize(pattern, 0).x)
#define billow_sheet sheet_values
#define pattern_texel vec4
#define float3 vec3
#define colour3(red, green, blue) vec3(red, green, blue)
#define splat3(value) vec3(value)
#define mix3 mix
#define add3(a, b) ((a) + (b))
#define mul3(a, b) ((a) * (b))
#define scale3(a, factor) ((a) * (factor))
#define add_scaled3(a, b, factor) ((a) + (b) * (factor))
#define luminance(colour) dot(colour, LUMINANCE)

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float square(float x) {
    return x * x;
}

vec4 billow_pattern_at(sampler2D pattern, float x, float y, float level) {
    return textureLod(pattern, vec2(x, y), level) * 6.0 - 3.0;
}
