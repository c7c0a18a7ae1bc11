/* A grid of triangles over the unit square, which a vertex shader bends into a dome. */
#ifndef BILLOW_GL_GRID_MESH_H
#define BILLOW_GL_GRID_MESH_H

#include "gl/gl_table.h"

typedef struct grid_mesh {
    GLuint vertex_array, buffers[2];
    int columns, rings;
    size_t bytes;
} grid_mesh;

billow_status billow_grid_make(const gl_table *gl, grid_mesh *mesh, int columns, int rings,
                               const billow_allocator *allocator, billow_error *error);
void billow_grid_delete(const gl_table *gl, grid_mesh *mesh);

/* Draws the rings from the first up to, but not including, `end_ring`. */
void billow_grid_draw(const gl_table *gl, const grid_mesh *mesh, int end_ring);

#endif
