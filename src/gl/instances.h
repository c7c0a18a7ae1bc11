/* Billboards and patches, as billboard.vert and mosaic.vert read them. */
#ifndef BILLOW_GL_INSTANCES_H
#define BILLOW_GL_INSTANCES_H

#include "gl/sprite_atlas.h"

/* In one draw. A layer with more in view takes several, and is not cached. */
enum { MOST_INSTANCES = 4096 };

/* All that the second stage needs. */
typedef struct placing_instance {
    float origin[3], distance;
    float across[3], opacity;
    float up[3], opacity_nearer;
    float outline[8];
    float tile[4];
    float height, shadow_height, churn;
    float treatment_and_noise_origin; /* its whole part and its fraction, as no attribute is left */
} placing_instance;

typedef struct view_instance {
    float map[4];
    float offset[2], atlas_scale, bias;
    float weight_pairs[BILLOW_LIGHT_COMPONENTS / 2];
} view_instance;

typedef struct shading_instance {
    placing_instance placing;
    float strength, morph, density, distortion;
    float bound_pairs[2][2];
    view_instance views[2];
} shading_instance;

typedef struct patch_instance {
    float corners[4][4];
    float drawn[4];
} patch_instance;

enum { BILLBOARD_CORNERS = 8, PATCH_CORNERS = 4 };

typedef struct instance_stream {
    GLuint vertex_array, buffer;
    int corners;
    size_t stride, bytes;
} instance_stream;

placing_instance billow_placing_instance(const billow_frame *frame, const billow_cloud *cloud, const billow_pose *pose);
shading_instance billow_shading_instance(const billow_frame *frame, const billow_cloud *cloud, const billow_pose *pose,
                                         const sprite_atlas *atlas);

/* `stride` is the size of one instance. */
void billow_stream_make(const gl_table *gl, instance_stream *stream, size_t stride, int corners);
void billow_stream_delete(const gl_table *gl, instance_stream *stream);
void billow_stream_draw(const gl_table *gl, instance_stream *stream, GLenum mode, const void *instances, int count);

#endif
