// What blocks.h and the headers of core/formulas need in order to be GLSL. core/formulas/portable.h is the same for C.
#define FORMULA
#define STRUCT(name) struct name
#define BLOCK(type, name, index) BINDING(0, index) layout(std140) uniform name
#define minf min
#define maxf max
#define sqrtf sqrt
#define expf exp
#define sinf sin
#define floorf floor
#define billow_pattern sampler2D
#define billow_sheet sheet_values
#define pattern_texel vec4
#define float3 vec3

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float square(float x) {
    return x * x;
}

vec4 billow_pattern_at(sampler2D pattern, float x, float y, float level) {
    return textureLod(pattern, vec2(x, y), level) * 6.0 - 3.0;
}
