#include "gl/programs.h"

#include "core/support.h"
#include "gl/host_state.h"

#include <shader_sources.h>

enum { MOST_PARTS = 12 };

typedef struct program_source {
    const char *name, *defines;
    const unsigned char *parts[2][MOST_PARTS];
} program_source;

static const program_source sources[PROGRAM_COUNT] = {
#define PARTS(...) __VA_ARGS__
#define PROGRAM(name, defines, vertex, fragment) {#name, defines, {{PARTS vertex}, {PARTS fragment}}},
#include <program_list.h>
#undef PROGRAM
};

typedef struct uniform_source {
    const char *name;
    int floats; /* 6 is two vec3, and 9 and 16 are matrices */
    size_t offset;
} uniform_source;

#define FROM(field) offsetof(uniform_values, field)
static const uniform_source uniforms[] = {
    {"to_clip", 16, FROM(to_clip)},
    {"pixels_per_radian", 1, FROM(pixels_per_radian)},
    {"mipmap_bias", 1, FROM(mipmap_bias)},
    {"dither", 1, FROM(dither)},
    {"haze_thins", 1, FROM(haze_thins)},
    {"shadow_light", 3, FROM(shadow_light)},
    {"shadow_square", 3, FROM(shadow_square)},
    {"atlas_step", 2, FROM(atlas_step)},
    {"atlas_aspect", 1, FROM(atlas_aspect)},
    {"disc_limit", 1, FROM(disc_limit)},
    {"light_direction", 3, FROM(air.light_direction)},
    {"light_colour", 3, FROM(air.light_colour)},
    {"afterglow", 3, FROM(air.afterglow)},
    {"sun_direction", 3, FROM(air.sun_direction)},
    {"sun_disc", 3, FROM(air.sun_disc)},
    {"moon_direction", 3, FROM(air.moon_direction)},
    {"moon_disc", 3, FROM(air.moon_disc)},
    {"star_radiance", 3, FROM(air.stars)},
    {"star_rotation", 9, FROM(air.star_rotation)},
    {"ground_colour", 3, FROM(air.ground)},
    {"gas_extinction", 3, FROM(air.gas_extinction)},
    {"haze_extinction", 3, FROM(air.haze_extinction)},
    {"fog_extinction", 1, FROM(air.fog_extinction)},
    {"air_heights", 3, FROM(air.gas_height)},
    {"eye_height", 1, FROM(air.eye_height)},
    {"air_shade", 1, FROM(air.shade)},
    {"closure", 1, FROM(air.closure)},
    {"picture_tint", 3, FROM(air.picture_tint)},
    {"above_eye", 1, FROM(above_eye)},
    {"layer_height", 1, FROM(layer_height)},
    {"sunlit", 1, FROM(light.sunlit)},
    {"from_sky", 3, FROM(light.from_sky)},
    {"from_ground", 3, FROM(light.from_ground)},
    {"sheet.to_shape", 6, FROM(sheet.to_shape)},
    {"sheet.to_grain", 6, FROM(sheet.to_grain)},
    {"sheet.to_swell", 6, FROM(sheet.to_swell)},
    {"sheet.shape_weight", 1, FROM(sheet.shape_weight)},
    {"sheet.grain_weight", 1, FROM(sheet.grain_weight)},
    {"sheet.swell_weight", 1, FROM(sheet.swell_weight)},
    {"sheet.threshold", 1, FROM(sheet.threshold)},
    {"sheet.thickness", 1, FROM(sheet.thickness)},
    {"sheet.optical_depth", 1, FROM(sheet.optical_depth)},
    {"sheet.veil", 1, FROM(sheet.veil)},
    {"sheet.slices", 1, FROM(sheet.slices)},
    {"sheet.relief", 1, FROM(sheet.relief)},
    {"sheet.bend", 1, FROM(sheet.bend)},
    {"sheet.rolls", 1, FROM(sheet.rolls)},
    {"sheet.opacity", 1, FROM(sheet.opacity)},
    {"sheet.opacity_nearer", 1, FROM(sheet.opacity_nearer)},
    {"sheet.closure", 1, FROM(sheet.closure)},
};
_Static_assert(COUNT_OF(uniforms) <= MOST_UNIFORMS, "each uniform needs room for its location");

static const struct {
    const char *name;
    texture_unit unit;
} samplers[] = {{"air_tables", UNIT_AIR},
                {"noise", UNIT_NOISE},
                {"pattern", UNIT_PICTURE},
                {"cache", UNIT_PICTURE},
                {"photograph", UNIT_PICTURE},
                {"full_planes", UNIT_SPRITES},
                {"first_half_planes", UNIT_SPRITES + 1},
                {"last_half_planes", UNIT_SPRITES + 2}};

static GLuint compile(const gl_table *gl, const program_source *source, int stage, const char *variant) {
    enum { OPENING_PARTS = 5 };
    const char *parts[OPENING_PARTS + MOST_PARTS] = {
        is_desktop_gl(gl) ? "#version 330\n" : "#version 300 es\nprecision highp float;\nprecision highp sampler2D;\n",
        variant, source->defines, (const char *)billow_host_glsl, (const char *)billow_common_glsl};
    int count = OPENING_PARTS;
    for (int i = 0; i < MOST_PARTS && source->parts[stage][i]; i++) {
        parts[count++] = (const char *)source->parts[stage][i];
    }
    GLuint shader = gl->CreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
    gl->ShaderSource(shader, count, parts, NULL);
    gl->CompileShader(shader);
    return shader;
}

static GLuint link_program(const gl_table *gl, const program_source *source, const char *variant, billow_error *error) {
    char logs[3][300] = {{0}};
    GLuint name = gl->CreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        GLuint shader = compile(gl, source, stage, variant);
        gl->GetShaderInfoLog(shader, sizeof logs[stage], NULL, logs[stage]);
        gl->AttachShader(name, shader);
        gl->DeleteShader(shader);
    }
    GLint linked = GL_FALSE;
    gl->LinkProgram(name);
    gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        gl->GetProgramInfoLog(name, sizeof logs[2], NULL, logs[2]);
        describe_failure(error, BILLOW_FAILED, "the driver cannot build the %s shader: %.150s%.150s%.150s",
                         source->name, logs[0], logs[1], logs[2]);
        gl->DeleteProgram(name);
    }
    return linked ? name : 0;
}

billow_status billow_gl_build_program(const gl_table *gl, program_set *set, program_name name, billow_gl_output output,
                                      billow_error *error) {
    program *built = &set->programs[name][output];
    if (built->name) {
        return BILLOW_OK;
    }
    char variant[48];
    snprintf(variant, sizeof variant, "#define OUTPUT %d\n#define PICTURES %d\n", (int)output, set->for_pictures);
    built->name = link_program(gl, &sources[name], variant, error);
    if (!built->name) {
        return BILLOW_FAILED;
    }
    for (int i = 0; i < COUNT_OF(uniforms); i++) {
        built->locations[i] = gl->GetUniformLocation(built->name, uniforms[i].name);
    }
    gl->UseProgram(built->name);
    for (int i = 0; i < COUNT_OF(samplers); i++) {
        gl->Uniform1i(gl->GetUniformLocation(built->name, samplers[i].name), (GLint)samplers[i].unit);
    }
    return BILLOW_OK;
}

void billow_gl_suit_programs(const gl_table *gl, program_set *set, bool for_pictures) {
    for (int name = PROGRAM_SHADE_AND_PLACE; set->for_pictures != for_pictures && name <= PROGRAM_PLACE_TILES; name++) {
        for (int output = 0; output < OUTPUT_COUNT; output++) {
            gl->DeleteProgram(set->programs[name][output].name);
            set->programs[name][output] = (program){0};
        }
    }
    set->for_pictures = for_pictures;
}

void billow_gl_use_program(const gl_table *gl, program *built, const uniform_values *values) {
    gl->UseProgram(built->name);
    for (int i = 0; i < COUNT_OF(uniforms); i++) {
        const GLint location = built->locations[i];
        const int floats = uniforms[i].floats;
        const float *value = (const float *)(const void *)((const char *)values + uniforms[i].offset);
        char *sent = (char *)&built->sent + uniforms[i].offset;
        if (location < 0 || memcmp(sent, (const char *)value, floats * sizeof *value) == 0) {
            continue;
        }
        memcpy(sent, value, floats * sizeof *value);
        if (floats >= 9) {
            (floats == 9 ? gl->UniformMatrix3fv : gl->UniformMatrix4fv)(location, 1, GL_FALSE, value);
        } else if (floats >= 3) {
            gl->Uniform3fv(location, floats / 3, value);
        } else {
            (floats == 1 ? gl->Uniform1fv : gl->Uniform2fv)(location, 1, value);
        }
    }
}

void billow_gl_delete_programs(const gl_table *gl, program_set *set) {
    for (int name = 0; name < PROGRAM_COUNT; name++) {
        for (int output = 0; output < OUTPUT_COUNT; output++) {
            gl->DeleteProgram(set->programs[name][output].name);
        }
    }
}
