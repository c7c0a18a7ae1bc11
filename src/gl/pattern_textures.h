/* Patterns on the GPU. Red is the value, green and blue are its slopes along x and y, and alpha is its twin. */
#ifndef BILLOW_GL_PATTERN_TEXTURES_H
#define BILLOW_GL_PATTERN_TEXTURES_H

#include "gl/textures.h"

billow_status billow_pattern_upload(const gl_table *gl, texture *made, const billow_pattern *pattern, int largest_side,
                                    const billow_allocator *allocator, billow_error *error);

#endif
