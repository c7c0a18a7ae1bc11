/* The programs link to OpenGL directly: none of them needs more than 3.3 core. */
#ifndef BILLOW_APPS_OPENGL_H
#define BILLOW_APPS_OPENGL_H

#ifdef __APPLE__
#define GL_SILENCE_DEPRECATION
#include <OpenGL/gl3.h>
#else
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

#endif
