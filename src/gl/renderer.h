/* The inside of a renderer, and the parts that one draw is made of. */
#ifndef BILLOW_GL_RENDERER_H
#define BILLOW_GL_RENDERER_H

#include "core/checks.h"
#include "gl/air_texture.h"
#include "gl/camera.h"
#include "gl/grid_mesh.h"
#include "gl/hints.h"
#include "gl/instances.h"
#include "gl/programs.h"
#include "gl/tile_cache.h"

typedef struct photograph {
    texture picture;
    bool is_faces;
    float texels_per_radian;
    int levels;
} photograph;

struct billow_gl {
    gl_table gl;
    const billow_sky *sky;
    const billow_frame *frame;
    billow_gl_options options;
    billow_gl_stats stats;
    hint_log hints;

    program_set programs;
    air_texture air;
    sprite_atlas atlas;
    texture patterns[BILLOW_PATTERN_COUNT];
    photograph photograph;
    grid_mesh sky_mesh, sheet_mesh, dome_mesh;
    GLuint quick_sampler; /* reads one mipmap, not two; 0 above medium quality */
    GLuint no_vertices;   /* a vertex array for shaders that need only gl_VertexID */
    instance_stream placing_stream, shading_stream;

    texture cache_texture, shadow_texture;
    int shadow_pixels;
    GLuint cache_framebuffer, spare_framebuffer;
    tile_cache cache;

    /* Of the draw in hand. */
    uniform_values uniforms;
    billow_gl_output output;
    visible_cloud visible[MOST_INSTANCES];
    int visible_ends[BILLOW_MAX_FRAME_LAYERS];
    union {
        placing_instance placing[MOST_INSTANCES];
        shading_instance shading[MOST_INSTANCES];
    } instances;
};

/* The cache is the same for every output, so the programs that fill it are built once. */
static inline billow_gl_output variant_for(program_name name, billow_gl_output output) {
    return name == PROGRAM_SHADE_TILES || name == PROGRAM_SHADE_SINGLE_TILES ? BILLOW_OUTPUT_DISPLAY : output;
}

/* Makes a built program current for one draw call, with the renderer's uniforms. */
static inline void use_program(billow_gl *self, program_name name) {
    billow_gl_output output = variant_for(name, self->output);
    billow_gl_use_program(&self->gl, &self->programs.programs[name][output], &self->uniforms);
    self->stats.draw_calls++;
}

/* For the patterns and the sprites, which the first stage and the sheets read many times a pixel. */
static inline void use_sampler(billow_gl *self, GLuint sampler) {
    for (int unit = UNIT_NOISE; unit < UNIT_COUNT; unit++) {
        self->gl.BindSampler((GLuint)unit, sampler);
    }
}

/* renderer.c. Builds what a pass needs, brings the textures up to the frame, and binds them. */
billow_status billow_gl_prepare(billow_gl *self, const billow_gl_pass *pass, billow_error *error);

/* draw.c */
billow_status billow_gl_check_pass(const billow_gl *self, const billow_gl_pass *pass, billow_error *error);
void billow_gl_draw_sky(billow_gl *self, const camera *lens, const billow_gl_pass *pass, bool may_cache);
void billow_gl_enter_layer(billow_gl *self, const billow_frame_layer *layer);
void billow_gl_draw_sheet(billow_gl *self, const billow_frame_layer *layer);

/* atmosphere.c. With `ground_only`, a closed sheet will hide the rest. */
void billow_gl_draw_atmosphere(billow_gl *self, const camera *lens, bool ground_only);

/* photograph.c */
program_name billow_gl_photograph_program(const billow_gl *self, billow_gl_backdrop backdrop);
void billow_gl_draw_photograph(billow_gl *self, const camera *lens, billow_gl_backdrop backdrop);

/* billboards.c. The first stage, for the layers from `first_layer` on; false if they are to be drawn directly. */
bool billow_gl_shade_tiles(billow_gl *self, const camera *lens, int first_layer);
void billow_gl_place_tiles(billow_gl *self, int layer);
void billow_gl_draw_directly(billow_gl *self, const camera *lens, int layer, program_name name);
void billow_gl_flush_shading(billow_gl *self, program_name name, int count);

#endif
