#include "headless/headless.h"

#include "common/fail.h"

int billow_target_limit(void) {
    GLint buffer = 0;
    GLint viewport[2] = {0};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &buffer);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    GLint minimum = viewport[0] < viewport[1] ? viewport[0] : viewport[1];
    return buffer < minimum ? buffer : minimum;
}

static GLuint attach(const billow_target *target, GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

billow_status billow_target_create(billow_target *target, billow_error *error) {
    glGenFramebuffers(1, &target->framebuffer);
    billow_target_bind(target);
    target->colour =
        attach(target, GL_COLOR_ATTACHMENT0, target->format == BILLOW_TARGET_BYTES ? GL_RGBA8 : GL_RGBA32F);
    target->depth = target->has_depth ? attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24) : 0;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        billow_target_destroy(target);
        return FAIL(error, BILLOW_FAILED, "the device cannot draw a picture of %d by %d pixels", target->width,
                    target->height);
    }
    const GLfloat transparent[4] = {0};
    const GLfloat farthest = 1;
    glClearBufferfv(GL_COLOR, 0, transparent);
    glClearBufferfv(GL_DEPTH, 0, &farthest);
    return BILLOW_OK;
}

void billow_target_destroy(billow_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->colour);
    glDeleteRenderbuffers(1, &target->depth);
    target->framebuffer = target->colour = target->depth = 0;
}

void billow_target_bind(const billow_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void billow_target_read(const billow_target *target, void *pixels) {
    bool bytes = target->format == BILLOW_TARGET_BYTES;
    size_t stride = (size_t)target->width * 4 * (bytes ? 1 : sizeof(float));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    for (int row = 0; row < target->height; row++) {
        glReadPixels(0, target->height - 1 - row, target->width, 1, GL_RGBA, bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                     (char *)pixels + row * stride);
    }
}
