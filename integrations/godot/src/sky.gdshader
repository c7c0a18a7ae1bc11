// Shows the pictures that Billow has drawn for up to four cameras. Any other view, and Godot's reflections and ambient
// light, get the cubemap.
shader_type sky;

uniform highp sampler2D rays : filter_nearest, hint_default_black;
uniform samplerCube environment : filter_linear;
uniform sampler2D view0 : filter_linear, repeat_disable;
uniform sampler2D view1 : filter_linear, repeat_disable;
uniform sampler2D view2 : filter_linear, repeat_disable;
uniform sampler2D view3 : filter_linear, repeat_disable;

// Jittered antialiasing looks a little past the edge of a picture.
const float EDGE = 1.02;

void sky() {
	int view = -1;
	vec2 place = vec2(0.0);
	// Several cameras may see a direction. This pixel's own has it at this distance from the middle, either way up.
	float least_mismatch = 1e9;
	for (int i = 0; i < 4 && !AT_CUBEMAP_PASS; i++) {
		float w = dot(texelFetch(rays, ivec2(2, i), 0).xyz, EYEDIR);
		if (w > 0.0) {
			vec4 across = texelFetch(rays, ivec2(0, i), 0);
			vec4 up = texelFetch(rays, ivec2(1, i), 0);
			vec2 clip = vec2(dot(across.xyz, EYEDIR), dot(up.xyz, EYEDIR)) / w;
			float mismatch = distance(abs(clip), abs(2.0 * FRAGCOORD.xy / vec2(across.w, up.w) - 1.0));
			if (max(abs(clip.x), abs(clip.y)) < EDGE && mismatch < least_mismatch) {
				least_mismatch = mismatch;
				view = i;
				place = 0.5 * clip + 0.5;
			}
		}
	}
	vec3 radiance;
	if (view == 0) {
		radiance = textureLod(view0, place, 0.0).rgb;
	} else if (view == 1) {
		radiance = textureLod(view1, place, 0.0).rgb;
	} else if (view == 2) {
		radiance = textureLod(view2, place, 0.0).rgb;
	} else if (view == 3) {
		radiance = textureLod(view3, place, 0.0).rgb;
	} else {
		radiance = textureLod(environment, EYEDIR, 0.0).rgb;
	}
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer takes the colour as sRGB, and decodes it with a cubic that holds only up to 1. Newton undoes that.
	vec3 encoded = pow(max(radiance, 0.0), vec3(1.0 / 2.3));
	for (int i = 0; i < 2; i++) {
		vec3 excess = encoded * (encoded * (encoded * 0.305306 + 0.682171) + 0.012523) - radiance;
		encoded -= excess / (encoded * (encoded * 0.915918 + 1.364342) + 0.012523);
	}
	COLOR = encoded;
#else
	COLOR = radiance;
#endif
}
