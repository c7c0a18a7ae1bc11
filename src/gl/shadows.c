/* Cloud shadows: each cloud as it looks from where it hides the light, carried along the light to the ground. */
#include "gl/renderer.h"

#include "core/world.h"

enum { MOST_SHADOW_PIXELS = 4096 };

/* A point (x, y, z) from the ground below the eye has its shadow at (x, z) - slant * y. */
typedef struct shadow_view {
    float3 light;
    float slant[2];
    double middle[2]; /* of the map, from there too */
    float metres;     /* across it */
} shadow_view;

static shadow_view view_along_light(const billow_frame *frame, float metres, int pixels) {
    shadow_view view = {.light = shadow_light(&frame->air), .metres = metres};
    view.slant[0] = view.light.x / view.light.y;
    view.slant[1] = view.light.z / view.light.y;
    /* The middle moves by whole texels, so that shadows do not crawl as the eye moves. */
    double texel = (double)metres / pixels;
    for (int axis = 0; axis < 2; axis++) {
        view.middle[axis] = -fmod(frame->eye[2 * axis], texel);
    }
    return view;
}

static void matrix_along_light(const shadow_view *view, float to_clip[16]) {
    const float scale = 2 / view->metres;
    memset(to_clip, 0, 16 * sizeof *to_clip);
    for (int axis = 0; axis < 2; axis++) {
        to_clip[8 * axis + axis] = scale;
        to_clip[4 + axis] = -view->slant[axis] * scale;
        to_clip[12 + axis] = (float)-view->middle[axis] * scale;
    }
    to_clip[14] = 0.5f;
    to_clip[15] = 1;
}

static void describe_mapping(const billow_frame *frame, const shadow_view *view, float mapping[16]) {
    const billow_world *world = &frame->world;
    const double scale = world->metres_per_unit / view->metres;
    memset(mapping, 0, 16 * sizeof *mapping);
    for (int axis = 0; axis < 2; axis++) {
        float3 row = direction_to_world(world, (float3){axis == 0, -view->slant[axis], axis == 1});
        double from_eye = view->slant[axis] * world->ground_height * world->metres_per_unit - frame->eye[2 * axis];
        mapping[axis] = (float)(row.x * scale);
        mapping[4 + axis] = (float)(row.y * scale);
        mapping[8 + axis] = (float)(row.z * scale);
        mapping[12 + axis] = (float)(0.5 + (from_eye - view->middle[axis]) / view->metres);
    }
    mapping[14] = frame->mean_transmittance;
    mapping[15] = 1;
}

typedef struct shadow_batch {
    billow_gl *renderer;
    int count;
} shadow_batch;

static void add_shadow(const billow_cloud *cloud, const float shadow[2], void *user) {
    shadow_batch *batch = user;
    billow_gl *self = batch->renderer;
    const billow_pose pose = billow_sky_pose(self->sky, cloud);
    shading_instance *instance = &self->instances.shading[batch->count++];
    *instance = billow_shading_instance(self->frame, cloud, &pose, &self->atlas);
    store3(instance->placing.origin, (float3){shadow[0], 0, shadow[1]});
    if (batch->count == MOST_INSTANCES) {
        billow_gl_flush_shading(self, PROGRAM_SHADE_AND_PLACE, batch->count);
        batch->count = 0;
    }
}

static void draw_casters(billow_gl *self, const shadow_view *view) {
    const float middle[2] = {(float)view->middle[0], (float)view->middle[1]};
    matrix_along_light(view, self->uniforms.to_clip);
    store3(self->uniforms.shadow_light, view->light);
    store3(self->uniforms.shadow_square, (float3){middle[0], middle[1], view->metres / 2});
    for (const billow_frame_layer *layer = self->frame->layers; layer < self->frame->layers + self->frame->layer_count;
         layer++) {
        if (layer->sheet.present) {
            self->uniforms.above_eye = layer->height;
            billow_gl_draw_sheet(self, layer, ALL_ELEVATIONS);
        }
    }
    shadow_batch batch = {self, 0};
    billow_sky_visit_shadows(self->sky, middle, view->metres / 2, add_shadow, &batch);
    billow_gl_flush_shading(self, PROGRAM_SHADE_AND_PLACE, batch.count);
}

/* The texture keeps its name, since the host may have it bound. */
static void size_map(billow_gl *self, int pixels) {
    const gl_table *gl = &self->gl;
    if (!self->shadow_texture.name) {
        billow_texture_make(gl, &self->shadow_texture, (texture_layout){pixels, pixels, 1, 1, TEXTURE_PLAIN, 0});
    } else if (self->shadow_pixels != pixels) {
        bind_texture(gl, UNIT_PICTURE, self->shadow_texture.name);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_R8, pixels, pixels, 0, GL_RED, GL_UNSIGNED_BYTE, NULL);
        self->shadow_texture.bytes = (size_t)pixels * pixels;
    }
    self->shadow_pixels = pixels;
}

static void draw_map(billow_gl *self, const shadow_view *view, int pixels) {
    const gl_table *gl = &self->gl;
    size_map(self, pixels);
    draw_target host = billow_gl_begin_offscreen(gl, self->spare_framebuffer, pixels, pixels);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->shadow_texture.name, 0);
    const float unshaded[4] = {billow_sky_followers_transmittance(self->sky)};
    gl->ClearBufferfv(GL_COLOR, 0, unshaded);
    gl->BlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    draw_casters(self, view);
    /* The framebuffer is shared with the environment, which must find it empty. */
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    billow_gl_end_offscreen(gl, &host);
}

billow_status billow_gl_draw_shadows(billow_gl *gl, float width, int pixels, billow_gl_shadows *shadows,
                                     billow_error *error) {
    if (!gl || !shadows) {
        return REFUSE(error, "the renderer or the place for the shadows is NULL");
    }
    double metres = width * gl->frame->world.metres_per_unit;
    if (!within(metres, 1, 1e6) || !within(pixels, 1, MOST_SHADOW_PIXELS)) {
        return REFUSE(error, "a shadow map is 1 to 1,000,000 metres and 1 to %d pixels wide, not %g and %d",
                      MOST_SHADOW_PIXELS, metres, pixels);
    }
    billow_gl_pass pass = billow_gl_pass_defaults();
    pass.output = BILLOW_OUTPUT_OPACITY;
    host_state host;
    billow_gl_enter(&gl->gl, gl->options.restore_state, &host);
    billow_status status = billow_gl_prepare(gl, &pass, error);
    if (!status) {
        shadow_view view = view_along_light(gl->frame, (float)metres, pixels);
        draw_map(gl, &view, pixels);
        *shadows = (billow_gl_shadows){.texture = gl->shadow_texture.name};
        describe_mapping(gl->frame, &view, shadows->mapping);
    }
    billow_gl_leave(&gl->gl, &host);
    return status;
}
