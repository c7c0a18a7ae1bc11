/* Rings of triangles, which a vertex shader bends into a dome. A vertex is its way round, from 0 to 1, and its
 * elevation in right angles. */
#ifndef BILLOW_GL_GRID_MESH_H
#define BILLOW_GL_GRID_MESH_H

#include "gl/camera.h"
#include "gl/gl_table.h"

enum { MOST_RINGS = 48 };

typedef struct grid_layout {
    int columns, rings;
    float (*elevation_at)(float share_of_rings); /* in right angles, rising */
} grid_layout;

typedef struct grid_mesh {
    GLuint vertex_array, buffers[2];
    int columns, rings;
    float sines[MOST_RINGS + 1]; /* of the rings' edges */
    size_t bytes;
} grid_mesh;

billow_status billow_grid_make(const gl_table *gl, grid_mesh *mesh, grid_layout layout,
                               const billow_allocator *allocator, billow_error *error);
void billow_grid_delete(const gl_table *gl, grid_mesh *mesh);

#define ALL_ELEVATIONS ((sine_range){-1, 1})

/* Draws the rings that reach into these elevations. */
void billow_grid_draw(const gl_table *gl, const grid_mesh *mesh, sine_range seen);

#endif
