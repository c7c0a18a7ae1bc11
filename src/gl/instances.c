#include "gl/instances.h"

#include "core/maths.h"

#include <string.h>

enum { ATTRIBUTE_BYTES = 4 * sizeof(float) };

placing_instance billow_placing_instance(const billow_cloud *cloud, const billow_pose *pose) {
    placing_instance instance = {.distance = cloud->distance,
                                 .opacity = cloud->opacity,
                                 .opacity_nearer = cloud->opacity_nearer,
                                 .height = cloud->height,
                                 .brightness = cloud->brightness,
                                 .density = cloud->density};
    store3(instance.origin, load3(cloud->direction));
    store3(instance.across, scale3(load3(pose->across), cloud->size));
    store3(instance.up, scale3(load3(pose->up), cloud->size));
    memcpy(instance.outline, pose->outline, sizeof instance.outline);
    return instance;
}

shading_instance billow_shading_instance(const billow_cloud *cloud, const billow_pose *pose,
                                         const billow_sprites *sprites, const sprite_atlas *atlas) {
    const billow_shape *shape = billow_sprites_shape(sprites, cloud->shape);
    shading_instance instance = {.placing = billow_placing_instance(cloud, pose),
                                 .strength = cloud->strength,
                                 .shade = cloud->shade,
                                 .morph = pose->morph,
                                 .distortion = cloud->distortion,
                                 .churn = cloud->churn,
                                 .noise_origin = pose->noise_origin};
    for (int i = 0; i < 2; i++) {
        const billow_posed_view *posed = &pose->views[i];
        const billow_view *view = &shape->views[posed->view];
        const atlas_place place = atlas->places[cloud->shape][posed->view];
        const float *map = posed->from_plane;
        const float x = place.x;
        const float y = place.y;
        const float height = (float)atlas->height;
        float scale = (float)view->width / (view->right - view->left) / ATLAS_WIDTH;
        instance.atlas_scales[i] = posed->view == shape->view_count - 1 ? -scale : scale;
        instance.views[i] = (view_instance){
            {map[0], map[3], map[1], map[4]},
            {map[2] - view->left, map[5] - view->bottom},
            {posed->light[0], posed->light[2]},
            {x / ATLAS_WIDTH, y / height, (x + (float)view->width) / ATLAS_WIDTH, (y + (float)view->height) / height}};
    }
    return instance;
}

void billow_stream_make(const gl_table *gl, instance_stream *stream, size_t stride, int corners) {
    stream->corners = corners;
    stream->stride = stride;
    gl->GenVertexArrays(1, &stream->vertex_array);
    gl->GenBuffers(1, &stream->buffer);
    gl->BindVertexArray(stream->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    for (GLuint attribute = 0; attribute < stride / ATTRIBUTE_BYTES; attribute++) {
        gl->EnableVertexAttribArray(attribute);
        gl->VertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                                (const void *)((uintptr_t)attribute * ATTRIBUTE_BYTES));
        gl->VertexAttribDivisor(attribute, 1);
    }
}

void billow_stream_delete(const gl_table *gl, instance_stream *stream) {
    gl->DeleteVertexArrays(1, &stream->vertex_array);
    gl->DeleteBuffers(1, &stream->buffer);
}

void billow_stream_draw(const gl_table *gl, instance_stream *stream, GLenum mode, const void *instances, int count) {
    stream->bytes = stream->stride * (size_t)count;
    gl->BindVertexArray(stream->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    /* Respecifying the store lets the driver hand over a free one, where an update would wait for the GPU. */
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)stream->bytes, instances, GL_STREAM_DRAW);
    gl->DrawArraysInstanced(mode, 0, stream->corners, count);
}
