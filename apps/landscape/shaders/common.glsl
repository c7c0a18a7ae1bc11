// What all the landscape's shaders share. It follows billow_gl_host_glsl.
layout(std140) uniform land {
    mat4 to_clip; // from offsets from the eye
    mat4 cloud_mapping;
    vec3 eye;
    float clearance; // of the eye above the ground
    vec3 light_direction;
    float dither;
    vec3 direct;
    float time;
    vec3 ambient_up;
    float water;
    vec3 ambient_level;
    float altitude; // of the origin
    vec3 ambient_east;
    float cell;
    vec3 ambient_south;
    float split_distance;
    vec4 viewport;
    vec2 tree_shade_middle, terrain_cells;
    int output_kind; // a billow_gl_output
    bool mirrored;
    float least_plant_opacity; // above 0, plants write their depth
    vec4 haze[BILLOW_HAZE_VECTORS];
};
uniform sampler2D heights, relief, regions, parcels, grain, hill_shade, tree_shade, mirrored_land, cloud_shade;
uniform sampler2DArray plants;
uniform samplerCube mirrored_sky;

const int OUTPUT_DISPLAY = 0, OUTPUT_OPACITY = 3;
const float EARTH_RADIUS = 6360e3, HORIZON = 160e3, PARCELS_METRES = 4096.0;
const float FIRST_SPRUCE = 4.0, FIRST_GRASS = 6.0;
// Three scales of the one grain, turned against each other so that their repeats never line up.
const mat2 BROAD = mat2(0.8, 0.6, -0.6, 0.8) / 2300.0, MIDDLING = mat2(0.39, -0.92, 0.92, 0.39) / 190.0;
const mat2 FINE = mat2(1.0) / 13.0;

vec2 terrain_place(vec2 ground) {
    return (ground / cell + 0.5) / terrain_cells;
}

vec4 project(vec3 position) {
    vec3 offset = vec3(position.x, mirrored ? 2.0 * water - position.y : position.y, position.z) - eye;
    offset.y -= dot(offset.xz, offset.xz) / (2.0 * EARTH_RADIUS);
    return to_clip * vec4(offset, 1.0);
}

// ---- Air ----

// A surface at this offset from the eye shows as its radiance times `through`, plus `glow`.
void air_before(vec3 offset, out vec3 through, out vec3 glow) {
    const vec3 FAR_LAND = vec3(0.055, 0.062, 0.04); // the sky's own ground, which takes over at the rim of the world
    float rim = smoothstep(0.4 * HORIZON, 0.9 * HORIZON, length(offset.xz));
    billow_haze(haze, offset, through, glow);
    // Air glows less against near, dark ground than the horizon does, so thin haze is made thinner.
    vec3 thinner = pow(through + 1e-9, vec3(mix(0.55, 1.0, max(smoothstep(0.0, 3.0, -log(through.g + 1e-9)), rim))));
    glow *= max(1.0 - thinner, 0.0) / max(1.0 - through, 1e-5);
    glow += rim * thinner * FAR_LAND * (direct * max(light_direction.y, 0.0) * cloud_mapping[3].z + ambient_up);
    through = thinner * (1.0 - rim);
}

vec3 to_output(vec3 radiance) {
    return output_kind == OUTPUT_DISPLAY ? billow_display(radiance)
         : output_kind == OUTPUT_OPACITY ? vec3(0.0) : radiance;
}

// ---- Light ----

vec3 ambient_on(vec3 normal) {
    const float BOUNCE = 1.35; // for light that has been between leaves, blades and hillsides
    vec3 sky = mix(ambient_level, ambient_up, normal.y) + ambient_east * normal.x + ambient_south * normal.z;
    return BOUNCE * max(sky, 0.0);
}

// The share of the direct light that clouds and hills leave, `lift` metres above the ground at `position`.
float sunlit(vec3 position, float lift) {
    const float PENUMBRA = 14.0;
    float depth = textureLod(hill_shade, (position.xz / cell + 1.0) / terrain_cells, 0.0).r;
    return billow_cloud_shadow(cloud_shade, cloud_mapping, position) * (1.0 - smoothstep(0.0, PENUMBRA, depth - lift));
}

// From -1 to 1. The trees' shade map spends most of its texels near the eye.
vec2 tree_shade_place(vec2 ground) {
    vec2 offset = ground - tree_shade_middle;
    return offset / (abs(offset) + 600.0);
}

// What the trees leave of the direct light, and of the sky's.
vec2 under_trees(vec2 ground) {
    return textureLod(tree_shade, 0.5 + 0.5 * tree_shade_place(ground), 0.0).rg;
}

// ---- Colours ----

const vec3 BROADLEAF = vec3(0.047, 0.07, 0.018), SPRUCE = vec3(0.02, 0.038, 0.015), STRAW = vec3(0.25, 0.2, 0.085);

float woodland(vec4 region, vec4 parcel) {
    return region.r * (0.4 + 1.2 * parcel.b);
}

// `broad` and `middling` are the grain's mottling, about 0.
vec3 grassland(vec4 region, vec4 parcel, float broad, float middling) {
    const vec3 LUSH = vec3(0.034, 0.066, 0.014), DRY = vec3(0.092, 0.098, 0.03), HAY = vec3(0.19, 0.16, 0.06);
    vec3 meadow = mix(LUSH, DRY, clamp(0.7 * region.a + 1.3 * broad + 2.2 * middling, 0.0, 1.2));
    vec3 crop = mix(mix(LUSH, DRY, parcel.r * 0.9 + 0.6 * broad), HAY, smoothstep(0.8, 0.92, parcel.r));
    crop *= (0.82 + 0.42 * parcel.g) * (1.0 + 0.4 * middling);
    return mix(meadow, crop, 0.85 * smoothstep(0.2, 0.7, region.g));
}
