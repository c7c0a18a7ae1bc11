/* The shader programs of shaders/programs.txt, and the values that they read. */
#ifndef BILLOW_GL_PROGRAMS_H
#define BILLOW_GL_PROGRAMS_H

#include "gl/gl_table.h"

typedef enum program_name {
#define PROGRAM(name, defines, vertex, fragment) PROGRAM_##name,
#include <program_list.h>
#undef PROGRAM
    PROGRAM_COUNT
} program_name;

enum { OUTPUT_COUNT = BILLOW_OUTPUT_OPACITY + 1, MOST_UNIFORMS = 56 };

/* A program takes those that it declares; programs.c pairs them with their names. */
typedef struct uniform_values {
    float to_clip[16];
    float pixels_per_radian, mipmap_bias, dither, haze_thins, atlas_aspect;
    float disc_limit; /* 0 if the pass leaves the discs out */
    float shadow_light[3], shadow_square[3], atlas_step[2];
    billow_air air;
    float above_eye, layer_height;
    billow_layer_light light;
    billow_sheet sheet;
} uniform_values;

typedef struct program {
    GLuint name;
    GLint locations[MOST_UNIFORMS];
    uniform_values sent; /* so that none is sent twice; GL starts them at 0 too */
} program;

typedef struct program_set {
    program programs[PROGRAM_COUNT][OUTPUT_COUNT];
    bool for_pictures;
} program_set;

/* Billboards' programs know of pictures only if the sky has some. This deletes those that were built otherwise. */
void billow_gl_suit_programs(const gl_table *gl, program_set *set, bool for_pictures);

/* Builds a program unless it is built already. */
billow_status billow_gl_build_program(const gl_table *gl, program_set *set, program_name name, billow_gl_output output,
                                      billow_error *error);
void billow_gl_use_program(const gl_table *gl, program *built, const uniform_values *values);
void billow_gl_delete_programs(const gl_table *gl, program_set *set);

#endif
