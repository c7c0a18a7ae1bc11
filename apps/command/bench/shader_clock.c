#include "command/bench/bench.h"

#include "common/progress.h"
#include "headless/headless.h"

#include <string.h>

/* GL's functions have no place for a context of ours. */
static double seconds;

/* Each asks for the outcome, in case the driver works in the background. */
static void APIENTRY compile_timed(GLuint shader) {
    GLint done = 0;
    seconds -= billow_seconds_now();
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &done);
    seconds += billow_seconds_now();
}

static void APIENTRY link_timed(GLuint program) {
    GLint done = 0;
    seconds -= billow_seconds_now();
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &done);
    seconds += billow_seconds_now();
}

billow_gl_function bench_timing_loader(const char *name) {
    return !strcmp(name, "glCompileShader") ? (billow_gl_function)compile_timed
           : !strcmp(name, "glLinkProgram") ? (billow_gl_function)link_timed
                                            : billow_headless_loader(name);
}

double bench_shader_seconds(void) {
    return seconds;
}
