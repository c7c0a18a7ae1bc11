// OUTPUT is a billow_output.
#define OUTPUT_DISPLAY 0
#define OUTPUT_LINEAR 1
#define OUTPUT_HDR 2
#define OUTPUT_OPACITY 3

// The index into the last block for a draw of one instance. It is 0, but were that plain to see, lavapipe would try to
// compile the block's values into the shader, and crash.
#if !defined(VULKAN)
#define ONLY_INSTANCE 0
#elif defined(VERTEX)
#define ONLY_INSTANCE gl_InstanceID
#else
#define ONLY_INSTANCE int(gl_FragCoord.x < 0.0)
#endif

const float PI = 3.14159265;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const float HDR_LIMIT = 60000.0; // fits a half float

// A smoothstep whose edges run downward, which GLSL leaves undefined: 0 above `high`, and 1 below `low`.
float falloff(float high, float low, float x) {
    return 1.0 - smoothstep(low, high, x);
}

vec3 srgb_to_linear(vec3 encoded) {
    return mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
}

vec3 to_output(vec3 radiance) {
#if OUTPUT == OUTPUT_DISPLAY
    return billow_display(radiance);
#elif OUTPUT == OUTPUT_LINEAR
    return srgb_to_linear(billow_display(radiance));
#else
    return min(radiance, HDR_LIMIT);
#endif
}
