#include "viewer/picture.h"

#include "common/camera.h"
#include "common/fail.h"
#include "common/panorama.h"
#include "viewer/file_names.h"

enum { FACE_PIXELS = 1024 };

const char *viewer_method_name(int method) {
    static const char *const names[METHOD_COUNT] = {"box", "dome", "billboards"};
    return names[method];
}

/* Rows from the top; g_free() them. */
static uint8_t *read_pixels(int width, int height, int channels) {
    const size_t stride = (size_t)width * channels;
    uint8_t *pixels = g_malloc(stride * height);
    for (int row = 0; row < height; row++) {
        glReadPixels(0, height - 1 - row, width, 1, channels == 4 ? GL_RGBA : GL_RGB, GL_UNSIGNED_BYTE,
                     pixels + row * stride);
    }
    return pixels;
}

/* Photographs the present sky, for the box and the dome to show. */
static billow_status capture_sky(viewer *self, billow_error *error) {
    GLuint framebuffer = 0;
    GLuint colour = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &colour);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, FACE_PIXELS, FACE_PIXELS);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    glViewport(0, 0, FACE_PIXELS, FACE_PIXELS);
    billow_panorama faces = {0};
    billow_gl_pass pass = billow_gl_pass_defaults();
    pass.discs = !self->scene.no_discs;
    billow_status status = BILLOW_OK;
    for (; !status && faces.count < BILLOW_CUBE_FACES; faces.count++) {
        const billow_camera camera = billow_aim_at_face(faces.count);
        mat4 projection;
        billow_camera_projection(&camera, projection);
        status = billow_gl_draw(self->gl, (const float *)camera.view, (const float *)projection, &pass, error);
        faces.images[faces.count] = (billow_image){FACE_PIXELS, FACE_PIXELS, read_pixels(FACE_PIXELS, FACE_PIXELS, 4)};
    }
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &colour);
    status = status ? status : billow_show_panorama(self->gl, &faces, error);
    billow_panorama_release(&faces);
    return status;
}

void viewer_set_method(viewer *self, sky_method method) {
    billow_error error;
    const bool stills = self->method == METHOD_BILLBOARDS && method != METHOD_BILLBOARDS;
    if (stills && !*self->scene.panorama && capture_sky(self, &error)) {
        viewer_tell(self, &error);
    } else {
        self->method = method;
    }
}

billow_status viewer_draw(viewer *self, int width, int height, billow_error *error) {
    const billow_scene *scene = &self->scene;
    const billow_gl_backdrop backdrops[METHOD_COUNT] = {BILLOW_BACKDROP_BOX, BILLOW_BACKDROP_DOME, scene->backdrop};
    billow_gl_pass pass = billow_gl_pass_defaults();
    pass.backdrop = backdrops[self->method];
    pass.clouds = self->method == METHOD_BILLBOARDS;
    pass.discs = !scene->no_discs;
    pass.outlines = self->outlines;
    const double start = glfwGetTime();
    if (billow_sky_set_pace(self->sky, self->time_speed, error) ||
        billow_sky_update(self->sky, scene->time, scene->eye, error)) {
        return error->status;
    }
    self->update_ms = glm_lerp(self->update_ms, (float)(1000 * (glfwGetTime() - start)), 0.1f);
    const billow_camera camera =
        billow_aim_camera(scene->look[0], scene->look[1], scene->look[2], scene->fov, (double)width / height);
    mat4 projection;
    billow_camera_projection(&camera, projection);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    if (billow_landscape_update(self->landscape, self->sky, self->gl, scene->time, scene->eye, &pass, error)) {
        return error->status;
    }
    return billow_landscape_draw(self->landscape, self->gl, (const float *)camera.view, (const float *)projection,
                                 &pass, error);
}

void viewer_save_screenshot(viewer *self, int width, int height) {
    g_autofree char *name = viewer_free_name(".png");
    g_autofree uint8_t *pixels = read_pixels(width, height, 3);
    billow_error message;
    if (!billow_write_image(name, &(billow_raster){width, height, 3, BILLOW_SAMPLE_8, pixels}, &message)) {
        ANNOUNCE(&message, "saved %s", name);
    }
    viewer_tell(self, &message);
}
