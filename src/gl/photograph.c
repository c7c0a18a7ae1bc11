/* The paper's static skies: a photograph on a dome or on a box. */
#include "gl/renderer.h"

enum { FACE_COUNT = 6, VERTICES_PER_FACE = 6 };

static GLenum target_of(const photograph *photo) {
    return photo->is_faces ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

static billow_status check_images(const billow_gl *self, const billow_image *images, int count, billow_error *error) {
    if (!self || !images) {
        return REFUSE(error, "the renderer or the photograph is NULL");
    }
    GLint limit = 0;
    self->gl.GetIntegerv(count == 1 ? GL_MAX_TEXTURE_SIZE : GL_MAX_CUBE_MAP_TEXTURE_SIZE, &limit);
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

static billow_status set_photograph(billow_gl *self, const billow_image *images, int count, billow_error *error) {
    if (check_images(self, images, count, error)) {
        return BILLOW_BAD_INPUT;
    }
    const gl_table *gl = &self->gl;
    photograph *photo = &self->photograph;
    host_state host;
    billow_gl_enter(gl, self->options.restore_state, &host);
    billow_texture_delete(gl, &photo->picture);
    photo->is_faces = count == FACE_COUNT;
    photo->texels_per_radian = photo->is_faces ? (float)images->width / 2 : (float)images->height / PI_F;
    photo->levels = 1 + (int)log2f((float)images->height);
    photo->picture.bytes = (size_t)images->width * images->height * 4 * count * 4 / 3;
    gl->GenTextures(1, &photo->picture.name);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_PICTURE);
    gl->BindTexture(target_of(photo), photo->picture.name);
    for (int i = 0; i < count; i++) {
        gl->TexImage2D(photo->is_faces ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + i : GL_TEXTURE_2D, 0, GL_RGBA8, images->width,
                       images->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, images[i].rgba);
    }
    gl->GenerateMipmap(target_of(photo));
    billow_texture_set_filters(gl, target_of(photo), GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target_of(photo), GL_TEXTURE_WRAP_S, photo->is_faces ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    billow_gl_leave(gl, &host);
    return BILLOW_OK;
}

billow_status billow_gl_set_panorama(billow_gl *gl, const billow_image *panorama, billow_error *error) {
    return set_photograph(gl, panorama, 1, error);
}

billow_status billow_gl_set_faces(billow_gl *gl, const billow_image faces[6], billow_error *error) {
    return set_photograph(gl, faces, FACE_COUNT, error);
}

program_name billow_gl_photograph_program(const billow_gl *self, billow_gl_backdrop backdrop) {
    if (backdrop == BILLOW_BACKDROP_BOX) {
        return self->photograph.is_faces ? PROGRAM_FACES_BOX : PROGRAM_PANORAMA_BOX;
    }
    return self->photograph.is_faces ? PROGRAM_FACES_DOME : PROGRAM_PANORAMA_DOME;
}

void billow_gl_draw_photograph(billow_gl *self, const camera *lens, billow_gl_backdrop backdrop) {
    static const float3 floor_corners[4] = {{-1, -1, -1}, {1, -1, -1}, {1, -1, 1}, {-1, -1, 1}};
    const gl_table *gl = &self->gl;
    const photograph *photo = &self->photograph;
    /* A sky is about equally far from the eye everywhere, so one mipmap serves the whole view, with a plain fetch. */
    float level = clamp(log2f(photo->texels_per_radian / lens->pixels_per_radian) + 0.25f, 0, (float)photo->levels - 1);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_PICTURE);
    gl->BindTexture(target_of(photo), photo->picture.name);
    gl->TexParameteri(target_of(photo), GL_TEXTURE_BASE_LEVEL, (GLint)level);
    gl->Disable(GL_BLEND);
    use_program(self, billow_gl_photograph_program(self, backdrop));
    if (backdrop == BILLOW_BACKDROP_DOME) {
        billow_grid_draw(gl, &self->dome_mesh, ALL_ELEVATIONS);
        return;
    }
    /* The paper's box has no floor. Ours gets one when the view would otherwise fall through it. */
    int faces = billow_camera_coverage(lens, floor_corners, 4) > 0 ? FACE_COUNT : FACE_COUNT - 1;
    gl->BindVertexArray(self->no_vertices);
    gl->DrawArrays(GL_TRIANGLES, 0, faces * VERTICES_PER_FACE);
}
