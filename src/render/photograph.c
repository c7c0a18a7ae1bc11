/* The paper's static skies: a photograph on a dome or on a box. */
#include "render/planner.h"

enum { FACE_COUNT = 6, VERTICES_PER_FACE = 6 };

static billow_status check_images(const billow_planner *self, const billow_image *images, int count,
                                  billow_error *error) {
    if (!self || !images) {
        return REFUSE(error, "the planner or the photograph is NULL");
    }
    if (count != 1 && count != FACE_COUNT) {
        return REFUSE(error, "a photograph is 1 panorama or 6 faces, not %d images", count);
    }
    const int limit = count == 1 ? self->options.device.largest_texture : self->options.device.largest_cubemap;
    for (const billow_image *image = images; image < images + count; image++) {
        if (!image->rgba) {
            return REFUSE(error, "a photograph's pixels are NULL");
        }
        if (!within(image->width, 1, limit) || !within(image->height, 1, limit)) {
            return REFUSE(error, "a photograph needs sides of 1 to %d on this device, not %d by %d", limit,
                          image->width, image->height);
        }
        if (count > 1 && (image->width != images->width || image->height != images->width)) {
            return REFUSE(error, "the six faces must be equal squares, but face %d is %d by %d", (int)(image - images),
                          image->width, image->height);
        }
    }
    return BILLOW_OK;
}

billow_status billow_planner_set_photograph(billow_planner *planner, const billow_image *images, int count,
                                            billow_error *error) {
    billow_status status = check_images(planner, images, count, error);
    status = status ? status : billow_uploads_set_photograph(&planner->uploads, images, count, error);
    if (!status) {
        billow_drop_list(planner); /* whose submission would pass for this one's upload */
    }
    return status;
}

program_name billow_photograph_program(const billow_planner *self) {
    const bool is_faces = self->textures[TEXTURE_PHOTOGRAPH].faces == FACE_COUNT;
    if (self->picture.pass.backdrop == BILLOW_BACKDROP_BOX) {
        return is_faces ? PROGRAM_FACES_BOX : PROGRAM_PANORAMA_BOX;
    }
    return is_faces ? PROGRAM_FACES_DOME : PROGRAM_PANORAMA_DOME;
}

/* A sky is about equally far from the eye everywhere, so one mipmap serves the whole view, with a plain fetch. */
static billow_binding binding_for(const billow_texture *photograph, const camera *lens) {
    const bool is_faces = photograph->faces == FACE_COUNT;
    const float texels_per_radian = (float)photograph->height / (is_faces ? 2 : PI_F);
    const float level =
        clamp(log2f(texels_per_radian / lens->pixels_per_radian) + 0.25f, 0, (float)photograph->levels - 1);
    return (billow_binding){TEXTURE_PHOTOGRAPH, is_faces ? BILLOW_SAMPLER_CLAMP : BILLOW_SAMPLER_REPEAT_ACROSS,
                            (uint8_t)level};
}

void billow_draw_photograph(billow_planner *self, const camera *lens) {
    static const float3 floor_corners[4] = {{-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}};
    billow_use_program(self, billow_photograph_program(self), BILLOW_BLEND_NONE,
                       binding_for(&self->textures[TEXTURE_PHOTOGRAPH], lens));
    if (self->picture.pass.backdrop == BILLOW_BACKDROP_DOME) {
        billow_dome_draw(&self->domes, PHOTOGRAPH_DOME, ALL_ELEVATIONS, &self->builder);
        return;
    }
    /* The paper's box has no floor. Ours gets one when the view would otherwise fall through it. */
    const int faces = billow_camera_coverage(lens, floor_corners, 4) > 0 ? FACE_COUNT : FACE_COUNT - 1;
    billow_list_draw(&self->builder, 0, faces * VERTICES_PER_FACE, 1);
}
