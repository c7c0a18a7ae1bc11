// What cloud_air.glsl hands to cloud_colour.glsl. For a volume both run in one stage, as each texel has its distance.
vec4 direct_colour, haze_colour;
vec3 sky_colour;
