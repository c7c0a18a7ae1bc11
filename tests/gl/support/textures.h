/* Textures of the host's. */
#ifndef BILLOW_TESTS_TEXTURES_H
#define BILLOW_TESTS_TEXTURES_H

#include "gl/support/stage.h"

/* An empty RGBA8 cubemap, left bound to the active unit. */
static inline GLuint make_cubemap(int pixels) {
    GLuint cubemap = 0;
    glGenTextures(1, &cubemap);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cubemap);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (int face = 0; face < 6; face++) {
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, pixels, pixels, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     NULL);
    }
    return cubemap;
}

/* Attaches a new renderbuffer of the stage's size to the bound framebuffer. */
static inline void attach_buffer(GLenum attachment, GLenum format, int samples) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/* Makes and binds a cleared framebuffer, which lasts as long as the context. `depth` may be GL_NONE. */
static inline GLuint begin_framebuffer(GLenum colour, GLenum depth, int samples) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, WIDTH, HEIGHT);
    attach_buffer(GL_COLOR_ATTACHMENT0, colour, samples);
    if (depth != GL_NONE) {
        attach_buffer(depth == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depth, samples);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return framebuffer;
}

#endif
