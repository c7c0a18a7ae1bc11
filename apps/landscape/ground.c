/* The ground is one small grid, drawn many times at sizes that grow with distance. Each blends into the next size up
 * before they meet, after Strugar's "Continuous Distance-Dependent Level of Detail" (2009). */
#include "landscape/parts.h"

enum { PATCH_CELLS = 16, PATCH_INDICES = 6 * PATCH_CELLS * PATCH_CELLS }; /* as in ground.vert */
#define SMALLEST_PATCH 64.0f
#define LARGEST_PATCH 32768.0f
#define HORIZON 160e3f /* as in common.glsl */
#define EARTH_RADIUS 6360e3f

void billow_land_make_ground(billow_landscape *self) {
    static const int corners[6] = {0, PATCH_CELLS + 1, PATCH_CELLS + 2, 0, PATCH_CELLS + 2, 1};
    uint16_t indices[PATCH_INDICES];
    for (int i = 0; i < PATCH_INDICES; i++) {
        indices[i] = (uint16_t)(i / 6 + i / 6 / PATCH_CELLS + corners[i % 6]);
    }
    glGenVertexArrays(1, &self->ground_array);
    glBindVertexArray(self->ground_array);
    glGenBuffers(1, &self->patch_indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->patch_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, self->instance_buffer);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glVertexAttribDivisor(0, 1);
}

typedef struct patch {
    float x, z, width;
} patch;

static float distance_to(const land_uniforms *uniforms, patch square) {
    vec3 gap = {glm_clamp(uniforms->eye[0], square.x, square.x + square.width) - uniforms->eye[0], uniforms->clearance,
                glm_clamp(uniforms->eye[2], square.z, square.z + square.width) - uniforms->eye[2]};
    return glm_vec3_norm(gap);
}

static bool in_view(const billow_landscape *self, patch square, float distance, vec4 planes[6]) {
    const land_uniforms *uniforms = &self->uniforms;
    const float steepest = 1.5f; /* times a patch's width: more than the ground can rise from its middle */
    const float middle = billow_terrain_height(self->terrain, square.x + square.width / 2, square.z + square.width / 2);
    const float rise = steepest * square.width + self->terrain->cell;
    const float low = seen_height(uniforms, glm_max(middle - rise, self->terrain->lowest));
    const float high = seen_height(uniforms, glm_min(middle + rise, self->terrain->highest));
    const float farthest = distance + GLM_SQRT2f * square.width;
    vec3 box[2] = {{square.x - uniforms->eye[0], glm_min(low, high) - glm_pow2(farthest) / (2 * EARTH_RADIUS),
                    square.z - uniforms->eye[2]}};
    glm_vec3_adds(box[0], square.width, box[1]);
    box[1][1] = farthest > 0.8f * HORIZON ? glm_max(glm_max(low, high), 0) : glm_max(low, high);
    return glm_aabb_frustum(box, planes);
}

static void choose_patches(billow_landscape *self) {
    const land_uniforms *uniforms = &self->uniforms;
    const int reach = (int)(HORIZON / LARGEST_PATCH) + 1;
    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(patch));
    vec4 planes[6];
    glm_frustum_planes(self->uniforms.to_clip, planes);
    glm_vec4_copy(planes[GLM_NEAR], planes[GLM_FAR]);
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            patch square = {(floorf(uniforms->eye[0] / LARGEST_PATCH) + column) * LARGEST_PATCH,
                            (floorf(uniforms->eye[2] / LARGEST_PATCH) + row) * LARGEST_PATCH, LARGEST_PATCH};
            g_array_append_val(waiting, square);
        }
    }
    g_array_set_size(self->patches, 0);
    for (guint i = 0; i < waiting->len; i++) {
        const patch square = g_array_index(waiting, patch, i);
        const float distance = distance_to(uniforms, square);
        if (distance > HORIZON || !in_view(self, square, distance, planes)) {
            continue;
        }
        if (square.width <= SMALLEST_PATCH || distance >= uniforms->split_distance * square.width) {
            g_array_prepend_val(self->patches, square); /* the near ones first, to hide the far ones */
            continue;
        }
        for (int quarter = 0; quarter < 4; quarter++) {
            const float half = square.width / 2;
            patch part = {square.x + (quarter & 1 ? half : 0), square.z + (quarter & 2 ? half : 0), half};
            g_array_append_val(waiting, part);
        }
    }
}

void billow_land_draw_ground(billow_landscape *self) {
    choose_patches(self);
    billow_land_use(self, PROGRAM_GROUND);
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(self->ground_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->patches->len * sizeof(patch)), self->patches->data,
                 GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, PATCH_INDICES, GL_UNSIGNED_SHORT, NULL, (GLsizei)self->patches->len);
    glDisable(GL_CULL_FACE);
}
