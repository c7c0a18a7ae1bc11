/* The programs of src/shaders/programs.txt, and the shaders that are their variants. */
#ifndef BILLOW_RENDER_SHADERS_H
#define BILLOW_RENDER_SHADERS_H

#include "billow/draw_list.h"

typedef enum program_name {
#include <program_names.h>
    PROGRAM_COUNT
} program_name;

/* A program that does not vary with the output or with pictures has one shader for all. */
int billow_shader_for(program_name program, billow_output output, bool pictures, bool styled);

billow_primitive billow_shader_primitive(int shader);

#endif
