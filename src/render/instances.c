#include "render/instances.h"

#include <string.h>

enum { VECTOR_BYTES = 4 * sizeof(float) };
_Static_assert(sizeof(placed_billboard) == PLACED_BILLBOARD_VECTORS * VECTOR_BYTES, "see blocks.h");
_Static_assert(sizeof(shaded_billboard) == SHADED_BILLBOARD_VECTORS * VECTOR_BYTES, "see blocks.h");
_Static_assert(sizeof(mosaic_patch) == MOSAIC_PATCH_VECTORS * VECTOR_BYTES, "see blocks.h");
_Static_assert(BILLOW_BLOCK_BYTES(BILLOW_BLOCK_COUNT - 1) == INSTANCE_VECTORS * VECTOR_BYTES, "see blocks.h");

/* As pictures.glsl reads it. */
enum { TRACED, RELIT_PICTURE, AS_PHOTOGRAPHED };

void billow_place_billboard(placed_billboard *instance, const billow_frame *frame, const billow_cloud *cloud,
                            const billow_pose *pose) {
    const int for_pictures = frame->as_photographed ? AS_PHOTOGRAPHED : RELIT_PICTURE;
    memset(instance, 0, sizeof *instance);
    instance->origin = load3(cloud->direction);
    instance->metres = cloud->distance;
    instance->across = scale3(load3(pose->across), cloud->size);
    instance->up = scale3(load3(pose->up), cloud->size);
    instance->opacity = cloud->opacity;
    instance->opacity_nearer = cloud->opacity_nearer;
    memcpy(instance->outline_ahead, pose->outline, VECTOR_BYTES);
    memcpy(instance->outline_behind, pose->outline + 4, VECTOR_BYTES);
    instance->height = cloud->height;
    instance->towering = minf(cloud->development, 1);
    instance->shadow_height = cloud->shadow_height;
    instance->treatment =
        (float)(billow_sprites_shape(frame->sprites, cloud->shape)->is_picture ? for_pictures : TRACED);
}

static sprite_view view_values(const billow_view *view, const billow_posed_view *posed, billow_rectangle place,
                               int atlas_height, int eighths) {
    const billow_light_mix light = billow_view_light(view, posed->light);
    const float *map = posed->from_plane;
    /* The shader has one scale, so a view whose pixels are not square is stretched here. */
    const float across = (float)view->width / (view->right - view->left);
    const float stretch = (float)view->height / (view->top - view->bottom) / across;
    sprite_view values = {.map = {map[0], stretch * map[3], map[1], stretch * map[4]},
                          .offset = {map[2] - view->left, stretch * (map[5] - view->bottom)},
                          .atlas_scale = across / ATLAS_WIDTH * ((float)eighths / FULL_EIGHTHS),
                          .bias = light.bias,
                          .bounds = {(float)place.x / ATLAS_WIDTH, (float)place.y / (float)atlas_height,
                                     (float)(place.x + place.width) / ATLAS_WIDTH,
                                     (float)(place.y + place.height) / (float)atlas_height}};
    memcpy(values.weights, light.weights, VECTOR_BYTES);
    memcpy(values.later_weights, light.weights + 4, VECTOR_BYTES);
    return values;
}

void billow_shade_billboard(shaded_billboard *instance, const billow_frame *frame, const billow_cloud *cloud,
                            const billow_pose *pose, const sprite_atlas *atlas) {
    const billow_shape *shape = billow_sprites_shape(frame->sprites, cloud->shape);
    memset(instance, 0, sizeof *instance);
    billow_place_billboard(&instance->placed, frame, cloud, pose);
    const float condition[4] = {cloud->strength, pose->morph, cloud->density, cloud->development};
    memcpy(instance->condition, condition, sizeof condition);
    const float weathering[4] = {cloud->distortion, cloud->mistiness, cloud->churn, pose->noise_origin};
    memcpy(instance->weathering, weathering, sizeof weathering);
    for (int i = 0; i <= (pose->morph > 0); i++) {
        const billow_posed_view *posed = &pose->views[i];
        *(i ? &instance->second : &instance->first) =
            view_values(&shape->views[posed->view], posed, atlas->places[cloud->shape][posed->view], atlas->height,
                        eighths_in_atlas(atlas, shape));
    }
}
