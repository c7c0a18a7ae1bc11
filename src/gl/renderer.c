/* A renderer's life, and the GL objects that it keeps. */
#include "gl/renderer.h"

#include "gl/domes.h"
#include "gl/pattern_textures.h"

#include <shader_sources.h>

billow_gl_options billow_gl_defaults(void) {
    return (billow_gl_options){.quality = BILLOW_QUALITY_MEDIUM, .restore_state = true};
}

static bool has_cache(const billow_gl *self) {
    return self->options.quality != BILLOW_QUALITY_REFERENCE;
}

/* All that the pass can come to need as weather and light change, so that no later frame waits for a compiler. */
static billow_status build_programs(billow_gl *self, const billow_gl_pass *pass, billow_error *error) {
    bool wanted[PROGRAM_COUNT] = {false};
    bool coloured = pass->output != BILLOW_OUTPUT_OPACITY;
    if (coloured && pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE) {
        wanted[PROGRAM_SKY] = wanted[PROGRAM_DISCS] = wanted[PROGRAM_STARS] = true;
    } else if (coloured && pass->backdrop != BILLOW_BACKDROP_NONE) {
        wanted[billow_gl_photograph_program(self, pass->backdrop)] = true;
    }
    wanted[PROGRAM_SHEET] = wanted[PROGRAM_SHADE_AND_PLACE] = pass->clouds;
    wanted[PROGRAM_SHADE_TILES] = wanted[PROGRAM_PLACE_TILES] = pass->clouds && has_cache(self);
    wanted[PROGRAM_SHADE_SINGLE_TILES] = wanted[PROGRAM_MOSAIC] = wanted[PROGRAM_SHADE_TILES];
    wanted[PROGRAM_OUTLINES] = pass->clouds && pass->outlines;
    billow_status status = BILLOW_OK;
    for (int name = 0; !status && name < PROGRAM_COUNT; name++) {
        billow_gl_output output = variant_for((program_name)name, pass->output);
        if (wanted[name]) {
            status = billow_gl_build_program(&self->gl, &self->programs, (program_name)name, output, error);
        }
    }
    return status;
}

billow_status billow_gl_prepare(billow_gl *self, const billow_gl_pass *pass, billow_error *error) {
    const gl_table *gl = &self->gl;
    const bool new_sprites = self->atlas.revision != self->frame->sprites_revision;
    if ((new_sprites || self->cache.as_photographed != self->frame->as_photographed) && has_cache(self)) {
        ring_forget_all(&self->cache.ring);
        self->cache.as_photographed = self->frame->as_photographed;
    }
    billow_gl_suit_programs(gl, &self->programs, self->frame->has_pictures);
    billow_status status = build_programs(self, pass, error);
    status = status ? status : billow_atlas_update(gl, &self->atlas, self->frame, &self->options.allocator, error);
    if (status) {
        return status;
    }
    billow_air_texture_update(gl, &self->air, &self->frame->air);
    bind_texture(gl, UNIT_NOISE, self->patterns[BILLOW_PATTERN_NOISE].name);
    for (int i = 0; i < ATLAS_TEXTURES; i++) {
        bind_texture(gl, (texture_unit)(UNIT_SPRITES + i), self->atlas.textures[i].name);
    }
    bool own_sky = pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE;
    self->output = pass->output;
    self->stats = (billow_gl_stats){0};
    self->uniforms =
        (uniform_values){.air = self->frame->air,
                         .dither = pass->dither ? 1.0f / 255 : 0,
                         .disc_limit = own_sky && pass->discs ? pass->disc_limit : 0,
                         .mipmap_bias = self->quick_sampler ? -0.2f : -0.7f,
                         .haze_thins = own_sky ? 0.0f : 1.0f,
                         .atlas_step = {(float)ATLAS_STEP / ATLAS_WIDTH, ATLAS_STEP / (float)self->atlas.height},
                         .atlas_aspect = ATLAS_WIDTH / (float)self->atlas.height};
    return BILLOW_OK;
}

static billow_status make_cache(billow_gl *self, billow_error *error) {
    const gl_table *gl = &self->gl;
    billow_cache_start(&self->cache, self->options.quality);
    billow_mosaic_start(&self->mosaic, self->options.quality);
    const tile_ring *ring = &self->cache.ring;
    billow_texture_make(gl, &self->cache_texture, (texture_layout){ring->width, ring->height, 4, 1, TEXTURE_PLAIN, 0});
    gl->GenFramebuffers(1, &self->cache_framebuffer);
    gl->GenFramebuffers(1, &self->mosaic_texture.framebuffer);
    bool complete = billow_texture_attach(gl, &self->cache_texture, self->cache_framebuffer);
    return complete ? BILLOW_OK
                    : FAIL(error, BILLOW_FAILED, "the device has no room for a cache of %d by %d; try a lower quality",
                           ring->width, ring->height);
}

static bool make_objects(billow_gl *self, billow_error *error) {
    const gl_table *gl = &self->gl;
    const billow_allocator *allocator = &self->options.allocator;
    gl->GenVertexArrays(1, &self->no_vertices);
    gl->GenFramebuffers(1, &self->spare_framebuffer);
    if (self->options.quality < BILLOW_QUALITY_HIGH) {
        gl->GenSamplers(1, &self->quick_sampler);
        gl->SamplerParameteri(self->quick_sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    }
    billow_stream_make(gl, &self->placing_stream, sizeof(placing_instance), BILLBOARD_CORNERS);
    billow_stream_make(gl, &self->shading_stream, sizeof(shading_instance), BILLBOARD_CORNERS);
    billow_stream_make(gl, &self->patch_stream, sizeof(patch_instance), PATCH_CORNERS);
    const bool frugal = self->options.quality == BILLOW_QUALITY_LOW;
    self->atlas.frugal = frugal;
    for (int i = 0; i < BILLOW_PATTERN_COUNT; i++) {
        const billow_pattern *pattern = &self->frame->patterns[i];
        const int largest_side = frugal && i != BILLOW_PATTERN_NOISE ? pattern->side / 2 : pattern->side;
        if (billow_pattern_upload(gl, &self->patterns[i], pattern, largest_side, allocator, error)) {
            return false;
        }
    }
    return !billow_grid_make(gl, &self->sky_mesh, SKY_DOME, allocator, error) &&
           !billow_grid_make(gl, &self->sheet_mesh, SHEET_DOME, allocator, error) &&
           !billow_grid_make(gl, &self->dome_mesh, PHOTOGRAPH_DOME, allocator, error) &&
           !billow_atlas_update(gl, &self->atlas, self->frame, allocator, error) &&
           !(has_cache(self) && make_cache(self, error));
}

static billow_status check_options(const billow_sky *sky, billow_gl_loader loader, const billow_gl_options *options,
                                   billow_error *error) {
    if (!sky || !loader) {
        return REFUSE(error, "the sky or the GL loader is NULL");
    }
    if (!within(options->quality, BILLOW_QUALITY_LOW, BILLOW_QUALITY_REFERENCE)) {
        return REFUSE(error, "there is no quality numbered %d", (int)options->quality);
    }
    return check_allocator(&options->allocator, error) ? BILLOW_BAD_INPUT
                                                       : CHECK_RESERVED(options, "the options'", error);
}

billow_gl *billow_gl_create(const billow_sky *sky, billow_gl_loader loader, const billow_gl_options *options,
                            billow_error *error) {
    billow_gl_options chosen = options ? *options : billow_gl_defaults();
    billow_gl *self =
        check_options(sky, loader, &chosen, error) ? NULL : allocate(&chosen.allocator, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    self->sky = sky;
    self->frame = billow_sky_frame(sky);
    self->options = chosen;
    if (billow_gl_load_table(&self->gl, loader, error)) {
        billow_gl_abandon(self);
        return NULL;
    }
    host_state host;
    billow_gl_enter(&self->gl, chosen.restore_state, &host);
    bool made = make_objects(self, error);
    billow_gl_leave(&self->gl, &host);
    if (!made) {
        billow_gl_destroy(self);
        return NULL;
    }
    return self;
}

void billow_gl_abandon(billow_gl *gl) {
    if (gl) {
        billow_allocator allocator = gl->options.allocator;
        release(&allocator, gl);
    }
}

static void delete_objects(billow_gl *self) {
    const gl_table *gl = &self->gl;
    texture *textures[] = {&self->air.tables, &self->photograph.picture, &self->cache_texture, &self->shadow_texture,
                           &self->mosaic_texture.picture};
    for (int i = 0; i < COUNT_OF(textures); i++) {
        billow_texture_delete(gl, textures[i]);
    }
    for (int i = 0; i < BILLOW_PATTERN_COUNT; i++) {
        billow_texture_delete(gl, &self->patterns[i]);
    }
    billow_atlas_delete(gl, &self->atlas);
    billow_gl_delete_programs(gl, &self->programs);
    billow_grid_delete(gl, &self->sky_mesh);
    billow_grid_delete(gl, &self->sheet_mesh);
    billow_grid_delete(gl, &self->dome_mesh);
    billow_stream_delete(gl, &self->placing_stream);
    billow_stream_delete(gl, &self->shading_stream);
    billow_stream_delete(gl, &self->patch_stream);
    gl->DeleteSamplers(1, &self->quick_sampler);
    gl->DeleteVertexArrays(1, &self->no_vertices);
    gl->DeleteFramebuffers(1, &self->cache_framebuffer);
    gl->DeleteFramebuffers(1, &self->mosaic_texture.framebuffer);
    gl->DeleteFramebuffers(1, &self->spare_framebuffer);
}

void billow_gl_destroy(billow_gl *gl) {
    if (gl) {
        delete_objects(gl);
        billow_gl_abandon(gl);
    }
}

billow_gl_stats billow_gl_statistics(const billow_gl *gl) {
    if (!gl) {
        return (billow_gl_stats){0};
    }
    billow_gl_stats stats = gl->stats;
    stats.gpu_bytes = gl->air.tables.bytes + gl->photograph.picture.bytes + gl->cache_texture.bytes +
                      gl->shadow_texture.bytes + gl->sky_mesh.bytes + gl->sheet_mesh.bytes + gl->dome_mesh.bytes +
                      gl->placing_stream.bytes + gl->shading_stream.bytes + gl->patch_stream.bytes +
                      gl->mosaic_texture.picture.bytes;
    for (int i = 0; i < BILLOW_PATTERN_COUNT; i++) {
        stats.gpu_bytes += gl->patterns[i].bytes;
    }
    for (int i = 0; i < ATLAS_TEXTURES; i++) {
        stats.gpu_bytes += gl->atlas.textures[i].bytes;
    }
    return stats;
}

const char *billow_gl_host_glsl(void) {
    return (const char *)billow_host_glsl;
}
