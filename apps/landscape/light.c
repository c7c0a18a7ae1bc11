/* Everything that the landscape takes from the sky: light, haze, cloud shadows and reflections. */
#include "landscape/parts.h"

#include "landscape/hill_shade.h"

enum { CUBE_FACES = 6 };
#define CLOUD_SHADE_METRES 28e3f
#define NIGHT_ADAPTATION 3.5f
/* The hills' and the trees' shade are redrawn only when the light or the eye has moved by a step. */
#define LIGHT_STEP 0.002f
#define EYE_STEP 32.0f

static void take_ambient(land_uniforms *uniforms, const billow_light *light) {
    static const vec3 normals[4] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    vec3 sides[4];
    for (int i = 0; i < 4; i++) {
        billow_light_ambient(light, normals[i], sides[i]);
    }
    for (int i = 0; i < 3; i++) {
        uniforms->ambient_up[i] = light->ambient[i];
        uniforms->ambient_level[i] = (sides[0][i] + sides[1][i] + sides[2][i] + sides[3][i]) / 4;
        uniforms->ambient_east[i] = (sides[0][i] - sides[1][i]) / 2;
        uniforms->ambient_south[i] = (sides[2][i] - sides[3][i]) / 2;
    }
}

static void update_shade(billow_landscape *self, const billow_light *light) {
    land_uniforms *uniforms = &self->uniforms;
    vec2 middle = {roundf(uniforms->eye[0] / EYE_STEP) * EYE_STEP, roundf(uniforms->eye[2] / EYE_STEP) * EYE_STEP};
    for (int i = 0; i < 3; i++) {
        uniforms->light_direction[i] = roundf(light->direction[i] / LIGHT_STEP) * LIGHT_STEP;
    }
    const bool light_moved = !glm_vec3_eqv(uniforms->light_direction, self->shade_light);
    if (light_moved) {
        land_grid shade = billow_land_hill_shade(self->terrain, uniforms->light_direction);
        billow_land_select(self, TEXTURE_HILL_SHADE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, shade.columns, shade.rows, 0, GL_RED, GL_FLOAT, shade.values);
        g_free(shade.values);
        glm_vec3_copy(uniforms->light_direction, self->shade_light);
    }
    if (light_moved || !self->realtime || !glm_vec2_eqv(middle, uniforms->tree_shade_middle) ||
        fabsf(uniforms->clearance - self->shade_clearance) > EYE_STEP) {
        glm_vec2_copy(middle, uniforms->tree_shade_middle);
        self->shade_clearance = uniforms->clearance;
        billow_land_draw_tree_shade(self);
    }
}

/* In real time, a face a frame. */
static billow_status take_reflection(const billow_landscape *self, billow_gl *gl, billow_gl_pass pass,
                                     billow_error *error) {
    const bool all = !self->realtime || !self->updates;
    pass.output = BILLOW_OUTPUT_HDR;
    pass.outlines = false;
    pass.disc_limit = fminf(pass.disc_limit, BILLOW_HALF_FLOAT_LIMIT);
    if (pass.backdrop == BILLOW_BACKDROP_NONE) {
        pass.backdrop = BILLOW_BACKDROP_ATMOSPHERE;
    }
    return billow_gl_draw_environment(gl, self->textures[TEXTURE_MIRRORED_SKY], self->detail.sky_pixels,
                                      all ? BILLOW_ALL_FACES : (int)(self->updates % CUBE_FACES), &pass, error);
}

/* At night an eye looks from the sky to the land and adapts again, which one exposure for both cannot. */
static billow_light light_for_land(const billow_sky *sky) {
    billow_light light = billow_sky_light(sky);
    const float night = glm_smoothstep(6, 14, (float)-billow_sky_almanac(sky).sun.elevation);
    const float gain = 1 + night * (NIGHT_ADAPTATION - 1);
    glm_vec3_scale(light.direct, gain, light.direct);
    glm_vec3_scale(light.ambient, gain, light.ambient);
    for (int i = 0; i < 9; i++) {
        glm_vec3_scale(light.harmonics[i], gain, light.harmonics[i]);
    }
    return light;
}

billow_status billow_land_take_light(billow_landscape *self, const billow_sky *sky, billow_gl *gl,
                                     const billow_gl_pass *pass, billow_error *error) {
    const billow_light light = light_for_land(sky);
    billow_gl_shadows shadows;
    if (billow_gl_draw_shadows(gl, CLOUD_SHADE_METRES, self->detail.cloud_shade_pixels, &shadows, error) ||
        (has_lakes(self) && take_reflection(self, gl, *pass, error))) {
        return error->status;
    }
    self->textures[TEXTURE_CLOUD_SHADE] = shadows.texture;
    memcpy(self->uniforms.cloud_mapping, shadows.mapping, sizeof shadows.mapping);
    if (!pass->clouds) {
        /* A still sky casts no moving shadows: everything falls outside the map, in full light. */
        glm_translate_make(self->uniforms.cloud_mapping, (vec3){1, 1, 1});
        glm_scale_uni(self->uniforms.cloud_mapping, 0);
    }
    memcpy(self->uniforms.direct, light.direct, sizeof light.direct);
    self->uniforms.haze = billow_sky_haze_uniforms(sky);
    take_ambient(&self->uniforms, &light);
    update_shade(self, &light);
    return BILLOW_OK;
}
