/* Cloud shadows: each cloud as it looks from where it hides the light, carried along the light to the ground. */
#include "gl/renderer.h"

#include "core/world.h"

enum { MOST_SHADOW_PIXELS = 4096 };
/* A lower light is treated as this high, or shadows would be endless. It has little strength left by then. */
#define LOWEST_LIGHT_SINE 0.035f
/* Metres above the ground: over every layer, where only the clouds that follow the eye are left. */
#define ABOVE_ALL_LAYERS 1e6

/* A point (x, y, z) from the eye has its shadow at (x, z) - slant * y + shift, counted from the map's middle. */
typedef struct shadow_view {
    float3 light;
    float slant[2];
    double shift[2];
    float metres; /* across the map */
} shadow_view;

static shadow_view view_along_light(const billow_frame *frame, float metres, int pixels) {
    shadow_view view = {.light = load3(frame->air.light_direction), .metres = metres};
    view.light.y = most(view.light.y, LOWEST_LIGHT_SINE);
    view.light = normalize3(view.light);
    view.slant[0] = view.light.x / view.light.y;
    view.slant[1] = view.light.z / view.light.y;
    /* The middle moves by whole texels, so that shadows do not crawl as the eye moves. */
    double texel = (double)metres / pixels;
    for (int axis = 0; axis < 2; axis++) {
        view.shift[axis] = fmod(frame->eye[2 * axis], texel) - view.slant[axis] * frame->eye[1];
    }
    return view;
}

static void matrix_along_light(const shadow_view *view, float to_clip[16]) {
    const float scale = 2 / view->metres;
    memset(to_clip, 0, 16 * sizeof *to_clip);
    for (int axis = 0; axis < 2; axis++) {
        to_clip[8 * axis + axis] = scale;
        to_clip[4 + axis] = -view->slant[axis] * scale;
        to_clip[12 + axis] = (float)view->shift[axis] * scale;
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
        double from_eye =
            view->slant[axis] * (frame->eye[1] + world->ground_height * world->metres_per_unit) - frame->eye[2 * axis];
        mapping[axis] = (float)(row.x * scale);
        mapping[4 + axis] = (float)(row.y * scale);
        mapping[8 + axis] = (float)(row.z * scale);
        mapping[12 + axis] = (float)(0.5 + (from_eye + view->shift[axis]) / view->metres);
    }
    mapping[14] = frame->mean_transmittance;
    mapping[15] = 1;
}

static void draw_layer_shadows(billow_gl *self, const shadow_view *view, const billow_frame_layer *layer) {
    const billow_frame *frame = self->frame;
    int count = 0;
    for (int i = 0; i < layer->cloud_count; i++) {
        billow_cloud cloud = frame->clouds[layer->first_cloud + i];
        float3 origin = scale3(load3(cloud.direction), cloud.distance);
        origin.y += layer->height - (float)frame->eye[1] - layer->above_eye;
        cloud.size *= cloud.distance;
        float reach = view->metres / 2 + cloud.size * billow_sky_cloud_radius(self->sky, &cloud) / view->light.y;
        if (fabs(origin.x - view->slant[0] * origin.y + view->shift[0]) > reach ||
            fabs(origin.z - view->slant[1] * origin.y + view->shift[1]) > reach) {
            continue;
        }
        store3(cloud.direction, view->light);
        billow_pose pose = billow_sky_pose(self->sky, &cloud);
        shading_instance *instance = &self->instances.shading[count++];
        *instance = billow_shading_instance(&cloud, &pose, frame->sprites, &self->atlas);
        store3(instance->placing.origin, origin);
        if (count == MOST_INSTANCES) {
            billow_gl_flush_shading(self, PROGRAM_SHADE_AND_PLACE, count);
            count = 0;
        }
    }
    billow_gl_flush_shading(self, PROGRAM_SHADE_AND_PLACE, count);
}

/* A low light crosses a high sheet far away, where the earth has curved it down. */
static float height_where_light_crosses(float height, float sine) {
    return 2 * height * sine / (sine + sqrtf(square(sine) + 2 * height / BILLOW_EARTH_RADIUS));
}

static float transmittance_of_followers(const billow_gl *self) {
    const billow_world *world = &self->frame->world;
    double height = world->ground_height + (ABOVE_ALL_LAYERS + fabs(self->frame->eye[1])) / world->metres_per_unit;
    const double point[3] = {world->up[0] * height, world->up[1] * height, world->up[2] * height};
    float transmittance = 1;
    billow_sky_transmittance(self->sky, point, &transmittance, NULL);
    return transmittance;
}

/* The texture keeps its name, since the host may have it bound. */
static void size_map(billow_gl *self, int pixels) {
    const gl_table *gl = &self->gl;
    if (!self->shadow_texture.name) {
        billow_texture_make(gl, &self->shadow_texture, (texture_layout){pixels, pixels, 1, 1, TEXTURE_PLAIN});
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
    const float unshaded[4] = {transmittance_of_followers(self)};
    gl->ClearBufferfv(GL_COLOR, 0, unshaded);
    gl->BlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    matrix_along_light(view, self->uniforms.to_clip);
    self->uniforms.shadow_sine = view->light.y;
    self->uniforms.air.eye_height = (float)self->frame->eye[1];
    for (int i = 0; i < self->frame->layer_count; i++) {
        const billow_frame_layer *layer = &self->frame->layers[i];
        billow_gl_enter_layer(self, layer);
        if (layer->sheet.present) {
            self->uniforms.layer_height = height_where_light_crosses(layer->height, view->light.y);
            billow_gl_draw_sheet(self, layer, ALL_ELEVATIONS);
        }
        if (!layer->follows_eye) {
            draw_layer_shadows(self, view, layer);
        }
    }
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
