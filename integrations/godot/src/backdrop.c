#include "backdrop.h"

#include <math.h>
#include <string.h>

extern const unsigned char billow_godot_sky_shader[];

/* The seconds and the metres of travel after which each map is drawn again. */
static const double environment_life[2] = {0.5, 200}, shadow_life[2] = {0.1, 100};

/* If the skylight changes by this share, the cubemap's faces may not take turns. Below DARKNESS no change shows. */
#define VISIBLE_CHANGE 0.05f
#define DARKNESS 1e-3f

enum { FACE_COUNT = 6 };

/* With a rendering thread of Godot's, this waits for it: the sky must not be updated meanwhile. */
static void on_rendering_thread(void (*run)(void *user), void *user) {
    callback job = {run, user};
    CALL(rendering_server(), "call_on_render_thread", godot_callable(&job));
    CALL(rendering_server(), "force_sync");
}

/* Through the server, so that the value is not saved with the material. */
static void set_parameter(value material, const char *name, value given) {
    CALL(rendering_server(), "material_set_param", CALL(material, "get_rid"), godot_string(name), given);
}

static value texture_or_null(rid texture) {
    return texture ? godot_rid(texture) : godot_null();
}

value backdrop_sky_resource(backdrop *self) {
    if (!godot_is_alive(&self->sky_resource)) {
        value shader = godot_new("Shader");
        godot_set(shader, "code", godot_string((const char *)billow_godot_sky_shader));
        godot_keep(&self->material, godot_new("ShaderMaterial"));
        godot_set(&self->material, "shader", shader);
        godot_keep(&self->sky_resource, godot_new("Sky"));
        godot_set(&self->sky_resource, "sky_material", &self->material);
        /* The real-time filter is too narrow for ambient light. */
        godot_set(&self->sky_resource, "process_mode", godot_constant("Sky", "PROCESS_MODE_QUALITY"));
    }
    return &self->sky_resource;
}

static bool is_stale(const moment *drawn, const backdrop_frame *frame, const double life[2]) {
    const moment *now = &frame->now;
    const double units =
        hypot(hypot(now->eye[0] - drawn->eye[0], now->eye[1] - drawn->eye[1]), now->eye[2] - drawn->eye[2]);
    return frame->is_cut || now->revision != drawn->revision || fabs(now->time - drawn->time) >= life[0] ||
           units * frame->settings->world.metres_per_unit >= life[1];
}

static billow_pass radiance_pass(void) {
    billow_pass pass = billow_pass_defaults();
    pass.output = BILLOW_OUTPUT_HDR;
    pass.depth = BILLOW_DEPTH_IGNORED;
    pass.dither = false;
    return pass;
}

/* A face in each frame. The sun is left to the directional light, or it would count twice. */
static void renew_environment(backdrop *self, const backdrop_frame *frame, billow_error *error) {
    const float light = billow_sky_light(frame->sky).ambient[1];
    const bool at_once = frame->is_cut || !self->environment ||
                         fabsf(light - self->environment_light) > VISIBLE_CHANGE * (light + DARKNESS);
    if (at_once || (!self->faces_left && is_stale(&self->environment_moment, frame, environment_life))) {
        self->environment_moment = frame->now;
        self->environment_light = light;
        self->faces_left = at_once ? 1 : FACE_COUNT;
    }
    if (self->faces_left) {
        billow_pass pass = radiance_pass();
        pass.discs = false;
        self->faces_left--;
        self->environment = self->kind->draw_environment(self->device, frame->settings->environment_pixels,
                                                         at_once ? BILLOW_ALL_FACES : self->faces_left, &pass, error);
        self->renewals += !self->faces_left;
    }
}

typedef struct draw_job {
    backdrop *self;
    const backdrop_frame *frame;
    bool draws_shadows;
    billow_error error;
} draw_job;

static void draw_on_device(void *user) {
    draw_job *job = user;
    backdrop *self = job->self;
    const backdrop_frame *frame = job->frame;
    const settings *chosen = frame->settings;
    if (!self->device) {
        self->kind =
            godot_is_alive(CALL(rendering_server(), "get_rendering_device")) ? &rd_device_kind : &gl_device_kind;
        self->device = self->kind->create(frame->sky, (billow_quality)chosen->quality, &job->error);
    }
    if (!self->device) {
        return;
    }
    if (job->draws_shadows && (!self->shadows || is_stale(&self->shadow_moment, frame, shadow_life))) {
        self->shadow_moment = frame->now;
        self->shadows =
            self->kind->draw_shadows(self->device, (float)(chosen->shadow_width / chosen->world.metres_per_unit),
                                     chosen->shadow_pixels, self->shadow_mapping, &job->error);
    }
    renew_environment(self, frame, &job->error);
    for (int i = 0; i < frame->camera_count; i++) {
        const view_camera *given = &frame->cameras[i];
        const billow_camera camera = {given->view, given->projection, given->width, given->height};
        billow_pass pass = radiance_pass();
        pass.disc_limit = chosen->disc_limit;
        pass.budget = chosen->budget;
        self->views[i] = self->kind->draw_view(self->device, i, &camera, &pass, &job->error);
    }
}

/* The cameras are in a texture, since any change of a uniform makes Godot filter its reflections again. A camera is a
 * row of three texels: what takes a direction to its clip x, y and w, with its width and height beside them. */
static void write_rays(backdrop *self, const backdrop_frame *frame) {
    float rays[MAX_VIEWS][3][4] = {{{0}}};
    for (int i = 0; i < frame->camera_count; i++) {
        const view_camera *camera = &frame->cameras[i];
        rays[i][0][3] = (float)camera->width;
        rays[i][1][3] = (float)camera->height;
        for (int term = 0; term < 27 && self->views[i]; term++) {
            const int row = term / 9;
            const int column = term / 3 % 3;
            rays[i][row][column] +=
                camera->projection[4 * (term % 3) + (row < 2 ? row : 3)] * camera->view[4 * column + term % 3];
        }
    }
    value image = CALL(godot_new("Image"), "create_from_data", godot_int(3), godot_int(MAX_VIEWS), godot_bool(false),
                       godot_constant("Image", "FORMAT_RGBAF"), godot_bytes(rays, sizeof rays));
    if (self->rays) {
        CALL(rendering_server(), "texture_2d_update", godot_rid(self->rays), image, godot_int(0));
    } else {
        self->rays = godot_as_rid(CALL(rendering_server(), "texture_2d_create", image));
    }
}

static void show_textures(const backdrop *self) {
    set_parameter(&self->material, "rays", texture_or_null(self->rays));
    set_parameter(&self->material, "environment", texture_or_null(self->environment));
    for (int i = 0; i < MAX_VIEWS; i++) {
        set_parameter(&self->material, (char[]){'v', 'i', 'e', 'w', (char)('0' + i), '\0'},
                      texture_or_null(self->views[i]));
    }
}

void backdrop_draw(backdrop *self, const backdrop_frame *frame) {
    if (self->has_failed && !self->device) {
        return;
    }
    if (!self->device) { /* Godot's sizes count up from 32 pixels */
        const long size = lround(log2(frame->settings->environment_pixels / 32.0));
        godot_set(&self->sky_resource, "radiance_size", godot_int(size > 0 ? size : 0));
    }
    const backdrop before = *self;
    draw_job job = {self, frame, .draws_shadows = godot_size(&frame->settings->shadow_materials) > 0};
    on_rendering_thread(draw_on_device, &job);
    if (job.error.status && !self->has_failed) {
        godot_report(job.error.message);
    }
    self->has_failed = job.error.status != BILLOW_OK;
    write_rays(self, frame);
    if (self->renewals != before.renewals || memcmp(self->views, before.views, sizeof self->views) != 0) {
        show_textures(self);
    }
}

void backdrop_cast_shadows(const backdrop *self, const settings *chosen, float dimming) {
    const float *m = self->shadow_mapping;
    value mapping =
        CONSTRUCT(GODOT_PROJECTION, godot_numbers(GODOT_VECTOR4, m, 4), godot_numbers(GODOT_VECTOR4, m + 4, 4),
                  godot_numbers(GODOT_VECTOR4, m + 8, 4), godot_numbers(GODOT_VECTOR4, m + 12, 4));
    const int count = godot_size(&chosen->shadow_materials);
    const int mark = godot_mark();
    for (int i = 0; i < count; i++) {
        value material = godot_at(&chosen->shadow_materials, i);
        if (godot_is_a(material, "ShaderMaterial")) {
            set_parameter(material, "billow_shadows", texture_or_null(self->shadows));
            set_parameter(material, "billow_shadow_mapping", mapping);
            set_parameter(material, "billow_dimming", godot_float(self->shadows ? dimming : 0));
        }
        godot_release(mark);
    }
}

static void destroy_device(void *user) {
    backdrop *self = user;
    self->kind->destroy(self->device);
}

void backdrop_stop(backdrop *self) {
    backdrop running = *self;
    *self = (backdrop){.sky_resource = running.sky_resource, .material = running.material};
    if (running.rays) {
        show_textures(self);
        free_server_texture(&running.rays);
    }
    if (running.device) {
        on_rendering_thread(destroy_device, &running);
    }
}

void backdrop_free(backdrop *self) {
    backdrop_stop(self);
    godot_keep(&self->sky_resource, NULL);
    godot_keep(&self->material, NULL);
}
