
// This follows a host's tone curve, if there is one. Hosts often have a macro of the name that portable.glsl defines.
#undef saturate
#define billow_display(radiance) host_display(radiance, tone_values)
