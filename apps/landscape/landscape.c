#include "landscape/parts.h"

static const land_detail details[] = {[BILLOW_QUALITY_LOW] = {1.7f, 0.3f, 512, 256, 64, 4},
                                      [BILLOW_QUALITY_MEDIUM] = {3.5f, 0.6f, 2048, 512, 128, 3},
                                      [BILLOW_QUALITY_HIGH] = {6, 1, 2048, 1024, 256, 2},
                                      [BILLOW_QUALITY_REFERENCE] = {8, 1, 2048, 1024, 256, 2}};

billow_landscape *billow_landscape_create(const billow_terrain *terrain, billow_gl_quality quality,
                                          billow_error *error) {
    billow_landscape *self = g_aligned_alloc0(1, sizeof *self, _Alignof(billow_landscape));
    self->terrain = terrain;
    self->detail = details[quality];
    self->realtime = quality != BILLOW_QUALITY_REFERENCE;
    self->cover = billow_land_cover(terrain);
    self->planting = billow_land_planting_create(terrain, &self->cover, self->detail.lushness);
    self->patches = g_array_new(false, false, sizeof(vec3));
    self->chosen_plants = g_array_new(false, false, sizeof(land_plant));
    self->uniforms = (land_uniforms){.water = terrain->water,
                                     .altitude = terrain->altitude,
                                     .cell = terrain->cell,
                                     .split_distance = self->detail.split_distance,
                                     .terrain_cells = {(float)terrain->heights.columns, (float)terrain->heights.rows}};
    glGenBuffers(1, &self->uniform_buffer);
    glGenBuffers(1, &self->instance_buffer);
    glGenFramebuffers(1, &self->tree_shade_framebuffer);
    glGenFramebuffers(1, &self->mirror_framebuffer);
    glGenTextures(1, &self->depth_copy);
    glGenRenderbuffers(1, &self->mirror_depth);
    billow_land_make_textures(self);
    billow_land_make_ground(self);
    billow_land_make_plants(self);
    if (billow_land_make_programs(self, error)) {
        billow_landscape_destroy(self);
        return NULL;
    }
    return self;
}

void billow_landscape_destroy(billow_landscape *landscape) {
    if (!landscape) {
        return;
    }
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(landscape->programs[i]);
    }
    glDeleteTextures(TEXTURE_CLOUD_SHADE, landscape->textures);
    glDeleteBuffers(3, (GLuint[]){landscape->uniform_buffer, landscape->instance_buffer, landscape->patch_indices});
    glDeleteVertexArrays(2, (GLuint[]){landscape->ground_array, landscape->plant_array});
    glDeleteFramebuffers(2, (GLuint[]){landscape->tree_shade_framebuffer, landscape->mirror_framebuffer});
    glDeleteTextures(1, &landscape->depth_copy);
    glDeleteRenderbuffers(1, &landscape->mirror_depth);
    g_array_unref(landscape->patches);
    g_array_unref(landscape->chosen_plants);
    billow_land_planting_destroy(landscape->planting);
    billow_land_cover_release(&landscape->cover);
    g_aligned_free(landscape);
}

billow_status billow_landscape_update(billow_landscape *landscape, const billow_sky *sky, billow_gl *gl, double time,
                                      const double eye[3], const billow_gl_pass *pass, billow_error *error) {
    const double ripples_repeat = 3600; /* seconds; ground.frag's speeds fit it */
    land_uniforms *uniforms = &landscape->uniforms;
    vec3 place = {(float)eye[0], (float)eye[1], (float)eye[2]};
    if (!landscape->plants || !glm_vec3_eqv(place, uniforms->eye)) {
        landscape->plants = billow_land_plants_around(landscape->planting, place);
    }
    glm_vec3_copy(place, uniforms->eye);
    uniforms->clearance = place[1] - billow_terrain_height(landscape->terrain, eye[0], eye[2]);
    billow_precipitation falling = {0};
    billow_sky_precipitation(sky, NULL, &falling, NULL);
    landscape->sky_comes_near = billow_sky_look(sky).reachable || falling.rate > 0;
    uniforms->time = (float)fmod(time, ripples_repeat);
    billow_status status = billow_land_take_light(landscape, sky, gl, pass, error);
    landscape->updates++;
    return status;
}

land_target billow_land_redirect(land_target target) {
    land_target before;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before.framebuffer);
    glGetIntegerv(GL_VIEWPORT, before.viewport);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)target.framebuffer);
    glViewport(target.viewport[0], target.viewport[1], target.viewport[2], target.viewport[3]);
    return before;
}

static void size_mirror(billow_landscape *self, int width, int height) {
    self->mirror_size[0] = width;
    self->mirror_size[1] = height;
    billow_land_select(self, TEXTURE_MIRRORED_LAND);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    glBindRenderbuffer(GL_RENDERBUFFER, self->mirror_depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           self->textures[TEXTURE_MIRRORED_LAND], 0);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, self->mirror_depth);
}

/* The land upside down, small and coarse. The lakes are then seen from below, and so are culled like any back face. */
static void draw_mirror(billow_landscape *self, const GLint viewport[4]) {
    static const float transparent[4] = {0};
    const land_uniforms upright = self->uniforms;
    const int width = viewport[2] / self->detail.mirror_shrink + 1;
    const int height = viewport[3] / self->detail.mirror_shrink + 1;
    const land_target host =
        billow_land_redirect((land_target){(GLint)self->mirror_framebuffer, {0, 0, width, height}});
    if (width != self->mirror_size[0] || height != self->mirror_size[1]) {
        size_mirror(self, width, height);
    }
    /* A texture may not be bound for reading while it is drawn into. */
    const GLuint mirror = self->textures[TEXTURE_MIRRORED_LAND];
    self->textures[TEXTURE_MIRRORED_LAND] = self->textures[TEXTURE_GRAIN];
    self->uniforms.mirrored = true;
    self->uniforms.output = BILLOW_OUTPUT_HDR;
    self->uniforms.split_distance = glm_max(upright.split_distance / 2, details[BILLOW_QUALITY_LOW].split_distance);
    glClearBufferfv(GL_COLOR, 0, transparent);
    glClear(GL_DEPTH_BUFFER_BIT);
    glCullFace(GL_FRONT);
    billow_land_draw_ground(self);
    glCullFace(GL_BACK);
    billow_land_draw_plants(self);
    self->textures[TEXTURE_MIRRORED_LAND] = mirror;
    self->uniforms = upright;
    billow_land_redirect(host);
}

/* The host's camera, at the origin, with no far plane and a near one that backs off as the eye climbs. */
static void aim(land_uniforms *uniforms, const float view[16], const float projection[16], mat4 turn, mat4 lens) {
    memcpy(turn, view, sizeof(mat4));
    memcpy(lens, projection, sizeof(mat4));
    glm_vec3_zero(turn[3]);
    if (lens[2][3] != 0) {
        lens[2][2] = -1;
        lens[3][2] = -2 * (0.4f + 0.05f * uniforms->clearance);
    }
    glm_mat4_mul(lens, turn, uniforms->to_clip);
}

static GLuint copy_depth(billow_landscape *self, const GLint viewport[4]) {
    GLint drawn = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawn);
    glBindTexture(GL_TEXTURE_2D, self->depth_copy);
    if (viewport[2] != self->depth_size[0] || viewport[3] != self->depth_size[1]) {
        memcpy(self->depth_size, viewport + 2, sizeof self->depth_size);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, viewport[2], viewport[3], 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_INT, NULL);
    }
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, viewport[0], viewport[1], viewport[2], viewport[3]);
    return self->depth_copy;
}

/* Clouds and rain that can hide the plants come after them, and the plants' edges need a sky to blend with before that.
 */
static billow_status draw_plants_among_clouds(billow_landscape *self, billow_gl *gl, const float *view,
                                              const float *lens, billow_gl_pass pass, const GLint viewport[4],
                                              billow_error *error) {
    billow_gl_pass backdrop = pass;
    backdrop.clouds = false;
    if (billow_gl_draw(gl, view, lens, &backdrop, error)) {
        return error->status;
    }
    self->uniforms.least_plant_opacity = 0.2f;
    billow_land_draw_plants(self);
    self->uniforms.least_plant_opacity = 0;
    pass.scene_depth.texture = copy_depth(self, viewport);
    return billow_gl_draw(gl, view, lens, &pass, error);
}

billow_status billow_landscape_draw(billow_landscape *landscape, billow_gl *gl, const float view[16],
                                    const float projection[16], const billow_gl_pass *pass, billow_error *error) {
    land_uniforms *uniforms = &landscape->uniforms;
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    for (int i = 0; i < 4; i++) {
        uniforms->viewport[i] = (float)viewport[i];
    }
    mat4 turn;
    mat4 lens;
    aim(uniforms, view, projection, turn, lens);
    uniforms->output = (int32_t)pass->output;
    uniforms->dither = pass->dither ? 1.0f / 255 : 0;
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glEnable(GL_DEPTH_TEST);
    if (has_lakes(landscape)) {
        draw_mirror(landscape, viewport);
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    billow_land_draw_ground(landscape);

    /* After the ground, the sky is shaded only where it shows. The plants blend over both. */
    billow_gl_pass behind = *pass;
    behind.depth = BILLOW_DEPTH_FAR_IS_ONE;
    billow_status status;
    if (landscape->sky_comes_near) {
        status =
            draw_plants_among_clouds(landscape, gl, (const float *)turn, (const float *)lens, behind, viewport, error);
    } else {
        status = billow_gl_draw(gl, (const float *)turn, (const float *)lens, &behind, error);
        billow_land_draw_plants(landscape);
    }
    glDisable(GL_DEPTH_TEST);
    return status;
}
