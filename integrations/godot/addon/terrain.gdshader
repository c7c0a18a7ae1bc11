// A matte surface with the clouds' shadows on it.
shader_type spatial;
render_mode specular_disabled;

#include "cloud_shadows.gdshaderinc"

uniform vec3 albedo : source_color = vec3(1.0);
uniform sampler2D albedo_texture : source_color, filter_linear_mipmap_anisotropic, hint_default_white;

varying float sunlit;

void fragment() {
	ALBEDO = albedo * texture(albedo_texture, UV).rgb;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	sunlit = billow_sunlit((INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz);
}

void light() {
	float share = LIGHT_IS_DIRECTIONAL ? sunlit : 1.0;
	DIFFUSE_LIGHT += max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION * share * LIGHT_COLOR / PI;
}
