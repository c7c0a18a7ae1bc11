// For a spatial shader whose material is among a BillowSky's shadow_materials, which sets these uniforms.
#include "host.gdshaderinc"

group_uniforms set_by_billow;
uniform sampler2D billow_shadows : filter_linear, repeat_disable;
uniform mat4 billow_shadow_mapping;
uniform float billow_dimming = 0.0;
group_uniforms;

// What to multiply the directional light by at a point of the world. The node has dimmed that light by the clouds over
// the camera, which this undoes.
float billow_sunlit(vec3 world_position) {
	return billow_dimming > 0.0 ? billow_cloud_shadow(billow_shadows, billow_shadow_mapping, world_position) / billow_dimming : 1.0;
}
