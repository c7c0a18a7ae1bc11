#include "gl/instances.h"

#include "core/maths.h"

#include <string.h>

enum { ATTRIBUTE_BYTES = 4 * sizeof(float) };

/* As pictures.glsl reads it. */
enum { TRACED, RELIT_PICTURE, AS_PHOTOGRAPHED };

placing_instance billow_placing_instance(const billow_frame *frame, const billow_cloud *cloud,
                                         const billow_pose *pose) {
    const int for_pictures = frame->as_photographed ? AS_PHOTOGRAPHED : RELIT_PICTURE;
    const int treatment = billow_sprites_shape(frame->sprites, cloud->shape)->is_picture ? for_pictures : TRACED;
    placing_instance instance = {.distance = cloud->distance,
                                 .opacity = cloud->opacity,
                                 .opacity_nearer = cloud->opacity_nearer,
                                 .height = cloud->height,
                                 .shadow_height = cloud->shadow_height,
                                 .churn = cloud->churn,
                                 .treatment_and_noise_origin = (float)treatment + least(pose->noise_origin, 0.999999f)};
    store3(instance.origin, load3(cloud->direction));
    store3(instance.across, scale3(load3(pose->across), cloud->size));
    store3(instance.up, scale3(load3(pose->up), cloud->size));
    memcpy(instance.outline, pose->outline, sizeof instance.outline);
    return instance;
}

/* Two whole numbers below 4096, which a float holds exactly. */
static float paired(int low, int high) {
    return (float)(low + 4096 * high);
}

/* As weights_of in billboard.vert reads them. The bias makes up for their rounding, at a component's middle. */
static void pack_light(billow_light_mix light, view_instance *packed) {
    const float steps_per_unit = 400;
    int steps[BILLOW_LIGHT_COMPONENTS];
    packed->bias = light.bias;
    for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
        steps[i] = (int)clamp(light.weights[i] * steps_per_unit + 2048.5f, 0, 4095);
        packed->bias += (light.weights[i] - (float)(steps[i] - 2048) / steps_per_unit) / 2;
    }
    for (int i = 0; i < BILLOW_LIGHT_COMPONENTS / 2; i++) {
        packed->weight_pairs[i] = paired(steps[2 * i], steps[2 * i + 1]);
    }
}

shading_instance billow_shading_instance(const billow_frame *frame, const billow_cloud *cloud, const billow_pose *pose,
                                         const sprite_atlas *atlas) {
    const billow_shape *shape = billow_sprites_shape(frame->sprites, cloud->shape);
    shading_instance instance = {.placing = billow_placing_instance(frame, cloud, pose),
                                 .strength = cloud->strength,
                                 .morph = pose->morph,
                                 .density = cloud->density,
                                 .distortion = cloud->distortion};
    for (int i = 0; i <= (pose->morph > 0); i++) {
        const billow_posed_view *posed = &pose->views[i];
        const billow_view *view = &shape->views[posed->view];
        const atlas_place place = atlas->places[cloud->shape][posed->view];
        const float *map = posed->from_plane;
        instance.views[i] =
            (view_instance){.map = {map[0], map[3], map[1], map[4]},
                            .offset = {map[2] - view->left, map[5] - view->bottom},
                            .atlas_scale = (float)view->width / (view->right - view->left) / ATLAS_WIDTH};
        pack_light(billow_view_light(view, posed->light), &instance.views[i]);
        instance.bound_pairs[i][0] = paired(place.column, place.row);
        instance.bound_pairs[i][1] =
            paired(place.column + view->width / ATLAS_STEP, place.row + view->height / ATLAS_STEP);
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
