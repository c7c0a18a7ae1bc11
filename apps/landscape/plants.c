/* Plants are upright billboards that turn to the eye. Turned to the sun, the same billboards cast their shade. */
#include "landscape/parts.h"

#include "landscape/plant_shapes.h"

void billow_land_make_plants(billow_landscape *self) {
    static const size_t offsets[] = {offsetof(land_plant, root), offsetof(land_plant, height),
                                     offsetof(land_plant, crowding)};
    glGenVertexArrays(1, &self->plant_array);
    glBindVertexArray(self->plant_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->instance_buffer);
    for (GLuint i = 0; i < G_N_ELEMENTS(offsets); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, i < 2 ? 4 : 2, GL_FLOAT, GL_FALSE, sizeof(land_plant), (const void *)offsets[i]);
        glVertexAttribDivisor(i, 1);
    }
}

static void draw_chosen(billow_landscape *self, land_program program) {
    const GArray *chosen = self->chosen_plants;
    billow_land_use(self, program);
    glEnable(GL_BLEND);
    glBindVertexArray(self->plant_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(chosen->len * sizeof(land_plant)), chosen->data, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)chosen->len);
    glDisable(GL_BLEND);
    g_array_set_size(self->chosen_plants, 0);
}

static bool in_view(const land_uniforms *uniforms, const land_plant *plant, vec4 planes[6]) {
    vec3 middle = {plant->root[0] - uniforms->eye[0], seen_height(uniforms, plant->root[1] + plant->height / 2),
                   plant->root[2] - uniforms->eye[2]};
    for (int side = GLM_LEFT; side <= GLM_TOP; side++) {
        if (glm_vec3_dot(planes[side], middle) + planes[side][3] < -(plant->height + fabsf(plant->width))) {
            return false;
        }
    }
    return true;
}

/* Only trees that stand low, as seen from the mirror image of the eye, can show in the water that the eye sees. */
static bool worth_mirroring(const land_uniforms *uniforms, const land_plant *plant) {
    return plant->shape < FIRST_GRASS && plant->root[1] - uniforms->water < 60;
}

void billow_land_draw_plants(billow_landscape *self) {
    vec4 planes[6];
    glm_frustum_planes(self->uniforms.to_clip, planes);
    for (guint i = 0; i < self->plants->len; i++) {
        const land_plant *plant = &g_array_index(self->plants, land_plant, i);
        if ((!self->uniforms.mirrored || worth_mirroring(&self->uniforms, plant)) &&
            in_view(&self->uniforms, plant, planes)) {
            g_array_append_vals(self->chosen_plants, plant, 1);
        }
    }
    glDepthMask(self->uniforms.least_plant_opacity > 0);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_chosen(self, PROGRAM_PLANTS);
    glDepthMask(GL_TRUE);
}

void billow_land_draw_tree_shade(billow_landscape *self) {
    static const float unshaded[4] = {1, 1, 1, 1};
    const int side = self->detail.tree_shade_pixels;
    for (guint i = 0; i < self->plants->len; i++) {
        const land_plant *plant = &g_array_index(self->plants, land_plant, i);
        if (plant->shape < FIRST_GRASS && plant->distance < 2.5f * (float)side) {
            g_array_append_vals(self->chosen_plants, plant, 1);
        }
    }
    land_target host = billow_land_redirect((land_target){(GLint)self->tree_shade_framebuffer, {0, 0, side, side}});
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->textures[TEXTURE_TREE_SHADE],
                           0);
    glClearBufferfv(GL_COLOR, 0, unshaded);
    glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_COLOR);
    draw_chosen(self, PROGRAM_TREE_SHADE);
    billow_land_redirect(host);
}
