#include "gl/grid_mesh.h"

#include "core/support.h"

billow_status billow_grid_make(const gl_table *gl, grid_mesh *mesh, grid_layout layout,
                               const billow_allocator *allocator, billow_error *error) {
    const int columns = layout.columns;
    const int rings = layout.rings;
    const int stride = columns + 1;
    const size_t vertex_bytes = (size_t)stride * (rings + 1) * 2 * sizeof(float);
    const size_t index_bytes = (size_t)columns * rings * 6 * sizeof(uint16_t);
    float *vertices = allocate(allocator, vertex_bytes + index_bytes, error);
    if (!vertices) {
        return BILLOW_OUT_OF_MEMORY;
    }
    *mesh = (grid_mesh){.columns = columns, .rings = rings, .bytes = vertex_bytes + index_bytes};
    float *vertex = vertices;
    for (int ring = 0; ring <= rings; ring++) {
        float elevation = layout.elevation_at((float)ring / (float)rings);
        mesh->sines[ring] = sinf(elevation * PI_F / 2);
        for (int column = 0; column <= columns; column++) {
            *vertex++ = (float)column / (float)columns;
            *vertex++ = elevation;
        }
    }
    uint16_t *indices = (uint16_t *)(void *)vertex;
    const int corners[6] = {0, 1, stride, 1, stride + 1, stride};
    for (int i = 0; i < columns * rings * 6; i++) {
        indices[i] = (uint16_t)(i / 6 / columns * stride + i / 6 % columns + corners[i % 6]);
    }
    gl->GenVertexArrays(1, &mesh->vertex_array);
    gl->GenBuffers(2, mesh->buffers);
    gl->BindVertexArray(mesh->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertex_bytes, vertices, GL_STATIC_DRAW);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)index_bytes, indices, GL_STATIC_DRAW);
    gl->EnableVertexAttribArray(0);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    release(allocator, vertices);
    return BILLOW_OK;
}

void billow_grid_delete(const gl_table *gl, grid_mesh *mesh) {
    gl->DeleteVertexArrays(1, &mesh->vertex_array);
    gl->DeleteBuffers(2, mesh->buffers);
}

void billow_grid_draw(const gl_table *gl, const grid_mesh *mesh, sine_range seen) {
    /* Between its vertices, a ring's edge bulges toward the pole. */
    const float bulge = 1.004f;
    int first = 0;
    int end = mesh->rings;
    while (first < end && most(mesh->sines[first + 1], bulge * mesh->sines[first + 1]) < seen.lowest) {
        first++;
    }
    while (end > first && least(mesh->sines[end - 1], bulge * mesh->sines[end - 1]) > seen.highest) {
        end--;
    }
    const int ring_indices = mesh->columns * 6;
    gl->BindVertexArray(mesh->vertex_array);
    gl->DrawElements(GL_TRIANGLES, (end - first) * ring_indices, GL_UNSIGNED_SHORT,
                     (const void *)((size_t)first * ring_indices * sizeof(uint16_t)));
}
