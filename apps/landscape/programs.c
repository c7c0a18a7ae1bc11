#include "landscape/parts.h"

#include "common/fail.h"

extern const unsigned char billow_land_common_glsl[], billow_land_ground_vert[], billow_land_ground_frag[],
    billow_land_plant_vert[], billow_land_plant_frag[], billow_land_tree_shade_vert[], billow_land_tree_shade_frag[];

static void attach(GLuint program, GLenum stage, const unsigned char *body, char *log, GLsizei log_size) {
    const char *parts[] = {"#version 330 core\n", billow_gl_host_glsl(), (const char *)billow_land_common_glsl,
                           (const char *)body};
    GLuint shader = glCreateShader(stage);
    GLint compiled = 0;
    glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        glGetShaderInfoLog(shader, log_size, NULL, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

billow_status billow_land_make_programs(billow_landscape *self, billow_error *error) {
    static const unsigned char *const stages[PROGRAM_COUNT][2] = {
        {billow_land_ground_vert, billow_land_ground_frag},
        {billow_land_plant_vert, billow_land_plant_frag},
        {billow_land_tree_shade_vert, billow_land_tree_shade_frag}};
    static const char *const samplers[TEXTURE_COUNT] = {"heights",       "relief",       "regions",    "parcels",
                                                        "grain",         "plants",       "hill_shade", "tree_shade",
                                                        "mirrored_land", "mirrored_sky", "cloud_shade"};
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        char log[400] = "they do not link";
        GLint linked = 0;
        const GLuint program = self->programs[i] = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, stages[i][0], log, sizeof log);
        attach(program, GL_FRAGMENT_SHADER, stages[i][1], log, sizeof log);
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked) {
            return FAIL(error, BILLOW_FAILED, "the device refuses the landscape's shaders: %s", log);
        }
        glUseProgram(program);
        for (int unit = 0; unit < TEXTURE_COUNT; unit++) {
            glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
        }
    }
    return BILLOW_OK;
}

void billow_land_use(const billow_landscape *self, land_program program) {
    glUseProgram(self->programs[program]);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, self->uniform_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof self->uniforms, &self->uniforms, GL_STREAM_DRAW);
    billow_land_bind_textures(self);
}
