#include "gl/grid_mesh.h"

#include "core/support.h"

billow_status billow_grid_make(const gl_table *gl, grid_mesh *mesh, int columns, int rings,
                               const billow_allocator *allocator, billow_error *error) {
    const int stride = columns + 1;
    const size_t vertex_bytes = (size_t)stride * (rings + 1) * 2 * sizeof(float);
    const size_t index_bytes = (size_t)columns * rings * 6 * sizeof(uint16_t);
    float *vertices = allocate(allocator, vertex_bytes + index_bytes, error);
    if (!vertices) {
        return BILLOW_OUT_OF_MEMORY;
    }
    float *vertex = vertices;
    for (int ring = 0; ring <= rings; ring++) {
        for (int column = 0; column <= columns; column++) {
            *vertex++ = (float)column / (float)columns;
            *vertex++ = (float)ring / (float)rings;
        }
    }
    uint16_t *indices = (uint16_t *)(void *)vertex;
    const int corners[6] = {0, 1, stride, 1, stride + 1, stride};
    for (int i = 0; i < columns * rings * 6; i++) {
        indices[i] = (uint16_t)(i / 6 / columns * stride + i / 6 % columns + corners[i % 6]);
    }
    *mesh = (grid_mesh){.columns = columns, .rings = rings, .bytes = vertex_bytes + index_bytes};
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

void billow_grid_draw(const gl_table *gl, const grid_mesh *mesh, int end_ring) {
    gl->BindVertexArray(mesh->vertex_array);
    gl->DrawElements(GL_TRIANGLES, mesh->columns * end_ring * 6, GL_UNSIGNED_SHORT, NULL);
}
