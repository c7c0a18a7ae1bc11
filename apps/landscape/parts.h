/* What the files that draw the landscape share. */
#ifndef BILLOW_LANDSCAPE_PARTS_H
#define BILLOW_LANDSCAPE_PARTS_H

#include "common/opengl.h"
#include "landscape/landscape.h"
#include "landscape/planting.h"

#include <cglm/cglm.h>

/* Each texture keeps the unit of its number. */
typedef enum land_texture {
    TEXTURE_HEIGHTS,
    TEXTURE_RELIEF,
    TEXTURE_REGIONS,
    TEXTURE_PARCELS,
    TEXTURE_GRAIN,
    TEXTURE_PLANTS,
    TEXTURE_HILL_SHADE,
    TEXTURE_TREE_SHADE,
    TEXTURE_MIRRORED_LAND,
    TEXTURE_MIRRORED_SKY,
    TEXTURE_CLOUD_SHADE, /* the sky's own */
    TEXTURE_COUNT
} land_texture;

typedef enum land_program { PROGRAM_GROUND, PROGRAM_PLANTS, PROGRAM_TREE_SHADE, PROGRAM_COUNT } land_program;

/* The uniform block of common.glsl, which describes it. */
typedef struct land_uniforms {
    mat4 to_clip, cloud_mapping;
    vec3 eye;
    float clearance;
    vec3 light_direction;
    float dither;
    vec3 direct;
    float time;
    vec3 ambient_up;
    float water;
    vec3 ambient_level;
    float altitude;
    vec3 ambient_east;
    float cell;
    vec3 ambient_south;
    float split_distance;
    vec4 viewport;
    vec2 tree_shade_middle, terrain_cells;
    int32_t output, mirrored;
    float least_plant_opacity, unused;
    billow_haze_uniforms haze;
} land_uniforms;

typedef struct land_detail {
    float split_distance; /* a patch of ground splits in four within this many of its widths */
    float lushness;
    int tree_shade_pixels, cloud_shade_pixels, sky_pixels;
    int mirror_shrink;
} land_detail;

struct billow_landscape {
    land_uniforms uniforms;
    const billow_terrain *terrain;
    land_detail detail;
    bool realtime;
    bool sky_comes_near; /* as reachable clouds, or as rain */
    land_cover cover;
    land_planting *planting;
    const GArray *plants; /* all round the eye */
    GArray *patches, *chosen_plants;
    GLuint textures[TEXTURE_COUNT], programs[PROGRAM_COUNT];
    GLuint uniform_buffer, instance_buffer, patch_indices, ground_array, plant_array;
    GLuint tree_shade_framebuffer, mirror_framebuffer, mirror_depth;
    int mirror_size[2];
    GLuint depth_copy; /* for a sky that comes near */
    int depth_size[2];
    vec3 shade_light; /* what the hills' and the trees' shade were made for */
    float shade_clearance;
    unsigned updates;
};

/* programs.c */
billow_status billow_land_make_programs(billow_landscape *self, billow_error *error);
void billow_land_use(const billow_landscape *self, land_program program);

/* textures.c */
void billow_land_make_textures(billow_landscape *self);
void billow_land_bind_textures(const billow_landscape *self);
/* Binds it, and leaves its unit active. */
void billow_land_select(const billow_landscape *self, land_texture texture);

/* ground.c and plants.c draw what lies within the uniforms' view. */
void billow_land_make_ground(billow_landscape *self);
void billow_land_draw_ground(billow_landscape *self);
void billow_land_make_plants(billow_landscape *self);
void billow_land_draw_plants(billow_landscape *self);
void billow_land_draw_tree_shade(billow_landscape *self);

/* light.c */
billow_status billow_land_take_light(billow_landscape *self, const billow_sky *sky, billow_gl *gl,
                                     const billow_gl_pass *pass, billow_error *error);

typedef struct land_target {
    GLint framebuffer, viewport[4];
} land_target;

/* landscape.c. Returns the target that was bound before. */
land_target billow_land_redirect(land_target target);

static inline bool has_lakes(const billow_landscape *self) {
    return self->terrain->water > self->terrain->lowest;
}

/* Where something at this height appears, in the uniforms' view. */
static inline float seen_height(const land_uniforms *uniforms, float height) {
    return (uniforms->mirrored ? 2 * uniforms->water - height : height) - uniforms->eye[1];
}

#endif
