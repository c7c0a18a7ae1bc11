// One billboard an instance, as a strip of eight vertices. With SHADE it feeds cloud_shading.glsl, and with PLACE it
// stands in the sky; with only the first it fills a tile of the cache, and with only the second it reads one.
layout(location = 0) in vec4 origin;  // and the metres to one unit of it
layout(location = 1) in vec4 across;  // and the opacity
layout(location = 2) in vec4 up;      // and the opacity of its nearer copy
layout(location = 3) in vec4 outline_ahead;
layout(location = 4) in vec4 outline_behind;
layout(location = 5) in vec4 tile;    // scale and offset from the plane to the cache
layout(location = 6) in vec4 surface; // height of its base, brightness and density

#ifdef SHADE
layout(location = 7) in vec4 condition; // strength, shade, morph, distortion
layout(location = 8) in vec4 detail;    // the views' scales in the atlas (negative overhead), churn, noise origin
layout(location = 9) in vec4 first_map;
layout(location = 10) in vec4 first_offset_and_light;
layout(location = 11) in vec4 first_bounds;
layout(location = 12) in vec4 second_map;
layout(location = 13) in vec4 second_offset_and_light;
layout(location = 14) in vec4 second_bounds;
uniform float shadow_sine; // when drawing shadows, of the light's elevation; otherwise 0
out vec4 view_places;
out vec4 ray_and_rise;
out vec4 margins_ahead, margins_behind; // to each side of the polygon
out vec4 cloud_condition, cloud_detail, view_lights, first_rectangle, second_rectangle;
out float elevation_sine, cloud_density;
#elif defined(PLACE)
out vec2 cache_place;
#endif
#ifdef PLACE
out vec2 opacities;
#endif

vec2 corner() {
    vec4 a = outline_ahead;
    vec4 b = outline_behind;
    int i = gl_VertexID;
#ifdef OUTLINES
    i = i < 4 ? 2 * i : 15 - 2 * i; // round the rim, not zigzag across
#endif
    return i == 0 ? vec2(a.x, a.y - a.x)
         : i == 1 ? vec2(a.x, a.x - b.w)
         : i == 2 ? vec2(a.y - a.z, a.z)
         : i == 3 ? vec2(b.w - b.z, -b.z)
         : i == 4 ? vec2(a.z - a.w, a.z)
         : i == 5 ? vec2(b.z - b.y, -b.z)
         : i == 6 ? vec2(-b.x, a.w - b.x)
                  : vec2(-b.x, b.x - b.y);
}

void main() {
    vec2 point = corner();
    vec3 ray = origin.xyz + point.x * across.xyz + point.y * up.xyz;
#ifdef SHADE
    view_places = vec4(mat2(first_map) * point + first_offset_and_light.xy,
                       mat2(second_map) * point + second_offset_and_light.xy);
    elevation_sine = shadow_sine > 0.0 ? shadow_sine : origin.y;
    ray_and_rise = vec4(ray, point.y * sqrt(max(1.0 - elevation_sine * elevation_sine, 0.0)));
    vec4 reach = vec4(point.x, point.x + point.y, point.y, point.y - point.x);
    margins_ahead = outline_ahead - reach;
    margins_behind = outline_behind + reach;
    cloud_density = surface.z;
    cloud_condition = condition;
    cloud_detail = detail;
    view_lights = vec4(first_offset_and_light.zw, second_offset_and_light.zw);
    first_rectangle = first_bounds;
    second_rectangle = second_bounds;
#elif defined(PLACE)
    cache_place = point * tile.xy + tile.zw;
#endif
#ifdef PLACE
    opacities = vec2(across.w, up.w);
#if OUTPUT != OUTPUT_OPACITY
    // What is seen of a cloud is its near side, about a third of a unit before its middle.
    float unit = length(across.xyz);
    float height = surface.x + max(point.y, 0.0) * unit * origin.w * length(origin.xz);
    // Haze is trapped below the level of the clouds' bases, so far ones lose their bases and keep their tops.
    float haziness = mix(2.3, 1.25, clamp(point.y * 2.0 + 0.15, 0.0, 1.0));
    colour_vertex(normalize(ray) * origin.w * max(1.0 - 0.3 * unit, 0.7), height, surface.y, haziness);
#endif
    gl_Position = to_clip * vec4(ray, 1.0);
#else
    gl_Position = vec4((point * tile.xy + tile.zw) * 2.0 - 1.0, 0.5, 1.0);
#endif
}
