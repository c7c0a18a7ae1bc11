// The textures that the shaders read, and what passes between their stages, which is declared once for both.
BINDING(1, 0) uniform sampler2D billow_texture0;
BINDING(1, 1) uniform sampler2D billow_texture1;
#ifdef FACES
BINDING(1, 2) uniform samplerCube billow_texture2;
#else
BINDING(1, 2) uniform sampler2D billow_texture2;
#endif
BINDING(1, 3) uniform sampler2D billow_texture3;
BINDING(1, 4) uniform sampler2D billow_texture4;
BINDING(1, 5) uniform sampler2D billow_texture5;

// As render/draw_state.c numbers the slots.
#define air_tables billow_texture0
#define noise billow_texture1
#define pattern billow_texture2
#define cache billow_texture2
#define photograph billow_texture2
#define full_planes billow_texture3
#define first_half_planes billow_texture4
#define last_half_planes billow_texture5
#define plan_pattern billow_texture2
#define billows_pattern billow_texture3
#define sightings billow_texture3
#define fibres_pattern billow_texture4
#define earlier_picture billow_texture4
#define scene_depths billow_texture5

#ifdef VERTEX
#define VARYING(index) LOCATION(index) out
#else
#define VARYING(index) LOCATION(index) in
layout(location = 0) out vec4 pixel;
#endif

#if defined(VERTEX) && defined(MESH)
layout(location = 0) in vec2 grid; // its way round a dome, from 0 to 1, and its elevation in right angles
#endif

#ifdef SKY
VARYING(0) vec3 colour;
#endif

#if defined(STARS) || defined(PLANET) || defined(MILKY_WAY)
VARYING(0) vec3 sky; // which they add to
#endif

#ifdef STARS
VARYING(1) vec3 place; // in deviations of its spot, and how many of those it reaches
VARYING(2) vec3 peak;
#endif

#ifdef DISCS
VARYING(0) vec2 place; // in radii of the disc
VARYING(1) vec3 glare;
#endif

#ifdef PLANET
VARYING(1) vec2 place; // in radii of the globe
VARYING(2) vec3 sight;
VARYING(3) vec3 through;
#endif

#ifdef MILKY_WAY
VARYING(1) vec2 place;
VARYING(2) vec3 ray;
VARYING(3) vec3 brightest;
#endif

#ifdef PHOTOGRAPH
VARYING(0) vec3 ray;
VARYING(1) vec2 place;
#endif

#ifdef MOSAIC
VARYING(0) vec2 place;
VARYING(1) vec4 bounds;
#endif

#ifdef BACKED
VARYING(2) vec2 backing_place;
#endif

#ifdef VOLUME
VARYING(0) vec2 place;
#endif

#if defined(SHEET) || defined(PLACE) || defined(CURTAIN)
VARYING(0) vec4 direct_colour; // and what the air leaves of ambient light
VARYING(1) vec4 haze_colour;   // and the sky's luminance or, with haze_thins, minus the opacity that is left
VARYING(15) vec3 sky_colour;
#endif

#ifdef SHEET
VARYING(2) vec3 sight;
VARYING(3) vec3 viewpoint_and_sun; // (x, z) from the eye; and the sine of the light's elevation where the ray meets it
#endif

#ifdef CURTAIN
VARYING(2) vec3 sight;
VARYING(3) vec4 shower_column; // as in rain_curtain
VARYING(4) vec4 shower_fall;
VARYING(5) vec4 shower_texture_and_depth;
VARYING(6) float shower_gloom;
#endif

#ifdef DROPS
VARYING(0) vec2 place; // in radii of its ellipse
VARYING(1) vec4 colour;
VARYING(2) vec4 offset_and_depth;
#endif

#ifdef FLASH
VARYING(0) vec2 place; // in periods of the sheet's pattern, with which it drifts
VARYING(1) vec3 thick_glow; // what it adds where the cloud is thickest
VARYING(2) vec3 thin_glow;
#endif

#ifdef BOLT
VARYING(0) vec3 place; // across and along a piece, and its length, in radii of the core
VARYING(1) vec3 colour;
#endif

#ifdef SHAFT_TABLE
VARYING(0) vec2 place;
#endif

#ifdef SHAFTS
VARYING(0) vec3 sight;
VARYING(1) vec4 lit_air; // the most that it adds, and how fast it comes to that
VARYING(2) float shade;
#endif

#ifdef PLACE
VARYING(2) vec4 opacities_and_shadow; // the two opacities; the height of the shadow on it, and the light left there
#endif

#if PICTURES
VARYING(3) float treatment;
#endif

#ifdef SHADE
VARYING(4) vec3 sight;
VARYING(5) vec4 cloud_condition;
VARYING(6) vec4 weathered;
// For each view: cloud units from its corner, their scale in the atlas, and its light's bias; then as in sprite_view.
VARYING(7) vec4 first_place;
VARYING(8) vec4 first_bounds;
VARYING(9) vec4 first_weights;
VARYING(10) vec4 first_later_weights;
#ifndef ONE_VIEW
VARYING(11) vec4 second_place;
VARYING(12) vec4 second_bounds;
VARYING(13) vec4 second_weights;
VARYING(14) vec4 second_later_weights;
#endif
#elif defined(PLACE)
VARYING(4) vec2 cache_place;
#endif
