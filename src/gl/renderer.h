/* The inside of a renderer, and the parts that one draw is made of. */
#ifndef BILLOW_GL_RENDERER_H
#define BILLOW_GL_RENDERER_H

#include "core/checks.h"
#include "gl/air_texture.h"
#include "gl/camera.h"
#include "gl/grid_mesh.h"
#include "gl/hints.h"
#include "gl/instances.h"
#include "gl/mosaic.h"
#include "gl/programs.h"
#include "gl/tile_cache.h"

typedef struct photograph {
    texture picture;
    bool is_faces;
    float texels_per_radian;
    int levels;
} photograph;

typedef struct mosaic_texture {
    texture picture;
    GLuint framebuffer;
    int side;
    texture_kind kind;
    bool drawable;
} mosaic_texture;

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
    instance_stream placing_stream, shading_stream, patch_stream;

    texture cache_texture, shadow_texture;
    int shadow_pixels;
    GLuint cache_framebuffer, spare_framebuffer;
    tile_cache cache;
    mosaic mosaic;
    mosaic_texture mosaic_texture;
    camera last_lens; /* of the mosaic's draw before */

    /* Of the draw in hand. */
    uniform_values uniforms;
    billow_gl_output output;
    float viewport_pixels;
    camera patch_cameras[MOST_SLOTS];
    visible_cloud visible[MOST_INSTANCES];
    int visible_ends[BILLOW_MAX_FRAME_LAYERS];
    union {
        placing_instance placing[MOST_INSTANCES];
        shading_instance shading[MOST_INSTANCES];
        patch_instance patches[MOST_SLOTS];
    } instances;
};

/* Programs that are the same for every output are built once. */
static inline billow_gl_output variant_for(program_name name, billow_gl_output output) {
    bool shared = name == PROGRAM_SHADE_TILES || name == PROGRAM_SHADE_SINGLE_TILES || name == PROGRAM_MOSAIC;
    return shared ? BILLOW_OUTPUT_DISPLAY : output;
}

/* Makes a built program current for one draw call, with the renderer's uniforms. */
static inline void use_program(billow_gl *self, program_name name) {
    billow_gl_output output = variant_for(name, self->output);
    billow_gl_use_program(&self->gl, &self->programs.programs[name][output], &self->uniforms);
    self->stats.draw_calls++;
}

/* `share` is of what `lens` sees, which may be one patch. */
static inline void count_pixels(billow_gl *self, const camera *lens, float share) {
    self->stats.overdraw += share * lens->pixel_area / self->viewport_pixels;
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

/* mosaic_drawing.c. False, with nothing drawn, if the view is to be drawn layer by layer. */
bool billow_gl_draw_mosaic(billow_gl *self, const camera *lens, const billow_gl_pass *pass);

/* layers.c. The first layer is the highest that shows; `tiled` is what billow_gl_shade_tiles returned. */
int billow_gl_first_layer(const billow_gl *self, const billow_gl_pass *pass);
void billow_gl_draw_layers(billow_gl *self, const camera *lens, const billow_gl_pass *pass, bool tiled);
void billow_gl_look_through(billow_gl *self, const camera *lens);
void billow_gl_enter_layer(billow_gl *self, const billow_frame_layer *layer);
void billow_gl_draw_sheet(billow_gl *self, const billow_frame_layer *layer, sine_range seen);

/* atmosphere.c. With `ground_only`, a closed sheet will hide the rest. */
void billow_gl_draw_atmosphere(billow_gl *self, const camera *lens, sine_range seen, bool ground_only);

/* photograph.c */
program_name billow_gl_photograph_program(const billow_gl *self, billow_gl_backdrop backdrop);
void billow_gl_draw_photograph(billow_gl *self, const camera *lens, billow_gl_backdrop backdrop);

/* billboards.c. The first stage, as fine as `lens` needs, for what `views` see of the layers from `first_layer` on.
 * False if they are to be drawn directly. */
bool billow_gl_shade_tiles(billow_gl *self, const camera *lens, const camera *views, int view_count, int first_layer);
/* For a view that is still to come. It may build over tiles, so those of this draw must have been placed. */
void billow_gl_shade_ahead(billow_gl *self, const camera *ahead, int first_layer);
void billow_gl_place_tiles(billow_gl *self, const camera *lens, int layer);
void billow_gl_draw_directly(billow_gl *self, const camera *lens, int layer, program_name name);
void billow_gl_flush_shading(billow_gl *self, program_name name, int count);

#endif
