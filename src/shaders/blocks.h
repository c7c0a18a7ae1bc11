/* All that the planner tells the shaders. C and GLSL both read this, so the two layouts cannot drift apart: in C each
 * type has the alignment that std140 gives it. Keep to these types, and to arrays of vec4. In a struct, follow each
 * vec3 with a float: SPIRV-Cross cannot put an array of structs with gaps into HLSL. */
#ifndef BILLOW_SHADERS_BLOCKS_H
#define BILLOW_SHADERS_BLOCKS_H

#include "core/formulas/portable.h"

#ifdef BILLOW_FORMULAS_PORTABLE_H
typedef float std140_vec2[2];
typedef float std140_vec4[4];
typedef float std140_mat3[3][4];
typedef float std140_mat4[16];
#define vec2 _Alignas(8) std140_vec2
#define vec3 _Alignas(16) float3
#define vec4 _Alignas(16) std140_vec4
#define mat3 _Alignas(16) std140_mat3
#define mat4 _Alignas(16) std140_mat4
#define BLOCK(type, name, index) STRUCT(type)
#endif

/* The same for a whole picture. core/frame.h describes the air. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it is written once a list, and reads better by topic */
BLOCK(sky_block, billow_block0, 0) {
    vec3 light_direction, light_colour, afterglow;
    vec3 sun_direction;
    vec3 ground_colour, picture_tint;
    vec3 gas_extinction, haze_extinction, fog_extinction, fog_colour, fog_aureole;
    vec3 air_heights; /* of gas, haze and fog */
    float eye_height, horizon_sine, closure, air_shade;
    float pixels_per_radian, mipmap_bias;
    float dither;       /* one step of the target, or 0 */
    float haze_thins;   /* 1 over a backdrop that is not ours: haze then lets it through, in place of adding our sky */
    float disc_limit;   /* 0 if the pass leaves the discs out */
    float atlas_aspect; /* width over height */
    vec4 tone_values;
    vec3 style_lit; /* these are a billow_cloud_style */
    float style_saturation;
    vec3 style_shade;
    float style_contrast, style_hardness, style_softness, style_rim, style_steps, style_stepped, style_vivid;
};

BLOCK(camera_block, billow_block1, 1) {
    mat4 to_clip;
    vec3 shadow_light;  /* 0 unless this is a shadow map */
    vec3 shadow_square; /* its middle as (x, z) from the eye, and half its side */
    mat4 to_host_clip;  /* as a viewpoint has it */
    vec4 scene_area;    /* of the host's depth texture, or zeros for all */
    float scene_rows;   /* 1 if they rise with a clip y, -1 if they fall, and 0 if there is no such texture */
    float far_depth;
};

/* What follows is copied by value, so a gap in it would carry stray bytes of the stack into a draw list. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
#endif

/* A billow_sheet. */
STRUCT(sheet_values) {
    vec4 to_shape[2], to_grain[2], to_swell[2];
    float shape_weight, grain_weight, swell_weight;
    float threshold, thickness, optical_depth, veil, slices, relief, bend, rolls, halo;
    float opacity, opacity_nearer, closure, calm;
};

/* For reachable layers, whose last block is an array of cloud_volume. */
#define VOLUMES_IN_BLOCK 25
#define LAND_PERIOD 1638400.0f /* metres */
#define HIGHEST_RISE 0.13f     /* of a ray that is followed from above all cloud: the far haze ends there */
STRUCT(volume_rays) {
    vec3 camera;    /* east and south of the eye, with its height above the ground as y */
    float thinning; /* what is left of the density there */
    vec3 origin;
    float texel_metres; /* a texel's width at the camera */
    vec3 origin_right;
    float texel_angle; /* and how that grows */
    vec3 origin_up;
    float steps;
    vec3 ahead;
    float least_step;
    vec3 right;
    float clouds_lit;
    vec3 up;
    float cut;      /* 0, unless no ray that rises can meet a cloud. Times a ray's y, it is then less than a half */
    vec3 earlier_x; /* these three are the last frame's lens, or zeros */
    float water_count;
    vec3 earlier_y;
    float volume_count;
    vec3 earlier_w;
    float sunlit_land; /* the share of it, on average */
    vec3 moved;        /* the camera since the last frame, among the clouds */
    float sea;
    vec2 texel_size;  /* for the corners of the pixels that read it */
    vec2 jitter;      /* of this frame's rays, on the scale of their places */
    vec2 land_origin; /* where the eye is on the land, which repeats */
    vec2 unused;
};

/* For a layer's sheet, or for its billboards. */
BLOCK(layer_block, billow_block2, 2) {
    vec3 from_sky;
    float sunlit;
    vec3 from_ground;
    float above_eye, layer_height, swell_over_eye;
    vec2 layer_unused;
    sheet_values sheet;
#ifdef VOLUME
    volume_rays rays; /* lavapipe 22 crashes if a branch reads a fixed place of the last block */
#endif
};

/* The last block is an array of one of the kinds below, which its vertex shader declares. Sizes are in vec4. */
#define INSTANCE_VECTORS 1024
#define PLACED_BILLBOARD_VECTORS 7
#define SHADED_BILLBOARD_VECTORS 19
#define MOSAIC_PATCH_VECTORS 6
#define RAIN_CURTAIN_VECTORS 5
#define DROP_CUBE_VECTORS 5
#define BOLT_SEGMENT_VECTORS 2
#define STAR_VECTORS 2

/* All that the second stage needs. */
STRUCT(placed_billboard) {
    vec3 origin;
    float metres; /* to one unit of these three vectors */
    vec3 across;
    float opacity;
    vec3 up;
    float opacity_nearer;
    vec4 outline_ahead, outline_behind;
    vec4 tile; /* scale and offset from the plane to the cache */
    float height, shadow_height;
    float treatment; /* as instances.c numbers them */
    float towering;  /* 1 for a tower, a storm or a flank */
};

STRUCT(sprite_view) {
    vec4 map;    /* from the plane to cloud units, by columns */
    vec2 offset; /* which then count from the view's corner */
    float atlas_scale, bias;
    vec4 bounds;                 /* in the atlas */
    vec4 weights, later_weights; /* of its light's components */
};

STRUCT(shaded_billboard) {
    placed_billboard placed;
    vec4 condition;  /* strength, morph, density, development */
    vec4 weathering; /* as in cloud_weathering */
    sprite_view first, second;
};

STRUCT(star_spot) {
    vec3 direction;
    float deviation; /* radians */
    vec3 peak;
    float reach; /* deviations */
};

STRUCT(occluder_values) {
    vec3 direction;
    float chord, flattening, opacity;
    vec2 unused;
};

#define MOON_FACE 0.0f
#define PLANET_FACE 1.0f
#define PAINTED_FACE 2.0f

/* In radii of a giant planet: the edges of its air and of its rings. */
#define PLANET_AIR 1.09f
#define LAST_RING 2.25f
#define PLANET_GRID 8

/* A billow_disc, alone in its block. The Milky Way has only the axes, the radiance and the occluders. */
STRUCT(disc_block) {
    vec3 middle;
    float radius;
    vec3 across;
    float flattening;
    vec3 up;
    float reach;
    vec3 radiance;
    float night_side;
    vec3 glare;
    float glare_width;
    vec3 to_sun;
    float umbra;
    vec3 earth_shadow;
    float penumbra;
    vec2 facing;
    float bands, rings, face, face_texels;
    vec2 unused;
    occluder_values near_occluder, far_occluder;
};

STRUCT(mosaic_patch) {
    vec4 corners[4]; /* directions, in the order of a triangle strip; and each one's x in the texture */
    vec4 rows;       /* each one's y */
    vec4 drawn;      /* the middles of its first and last texels that are up to date */
};

#define CURTAIN_COLUMNS 8
#define CURTAIN_ROWS 4
#define CURTAIN_VERTICES (6 * CURTAIN_COLUMNS * CURTAIN_ROWS)

/* A billow_shower. */
STRUCT(rain_curtain) {
    vec4 column;            /* x, z, radius and top */
    vec4 fall;              /* its lean, its reach, and the drop to the ground */
    vec4 texture_and_depth; /* where it reads the noise, the optical depth of a radius, and the share that is liquid */
    vec4 bounds;            /* an upright cylinder round it: x, z, radius and bottom */
    vec3 unused;
    float gloom; /* 1 if it is no shower, but the shaded air under a tall cloud */
};

#define DROP_REACH 3 /* cubes from the camera */

STRUCT(drop_cube) {
    vec3 middle; /* metres from the camera */
    float side;
    vec3 streak; /* how far a drop moves past the camera while it is seen */
    float name;  /* a whole number, which scatters its drops */
    vec3 ambient;
    float count; /* of its drops; the last may be faint */
    vec3 direct;
    float radius, opacity, flutter, phase;
    float unused;
};

/* A billow_flash. */
STRUCT(flash_values) {
    vec3 base;
    float radius;
    vec3 radiance;
    float to_ground;
    vec3 ambient;
    float deck; /* how far a sheet closes the sky, and spreads the light */
};

#define BOLT_GLOW 11.0f /* radii of the core */

STRUCT(bolt_segment) {
    vec3 start;
    float brightness;
    vec3 end;
    float girth; /* against the main channel's */
};

#define SHAFT_REACH 1.2f /* the tangent of the angle from the light at which shafts have faded */
#define SHAFT_SECTORS 24
#define SHAFT_RINGS 8

STRUCT(shaft_values) {
    vec3 right;    /* this and `up` are square to the light */
    float ceiling; /* of the shaded air, above the eye */
    vec3 up;
    float strength;
};

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#undef vec2
#undef vec3
#undef vec4
#undef mat3
#undef mat4

#endif
