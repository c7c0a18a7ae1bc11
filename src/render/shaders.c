#include "render/shaders.h"

#include "core/support.h"

#include <shader_parts.h>

enum { MAX_OPENING_PARTS = 6, MAX_OWN_PARTS = 24 };

typedef struct shader_source {
    const char *name;
    program_name program;
    int output, pictures, styled;
    billow_primitive primitive;
    const char *defines;
    const unsigned char *parts[2][MAX_OWN_PARTS];
} shader_source;

/* A program's shaders come by rising output, and within that without pictures first, and then unstyled first. */
static const shader_source sources[] = {
#include <shader_table.h>
};
_Static_assert(COUNT_OF(sources) <= BILLOW_MAX_SHADERS, "back ends keep a table of this size");
_Static_assert(MAX_OPENING_PARTS + MAX_OWN_PARTS <= COUNT_OF(((billow_shader_text *)0)->parts), "the parts must fit");

int billow_shader_for(program_name program, billow_output output, bool pictures, bool styled) {
    int shader = COUNT_OF(sources) - 1;
    while (shader > 0 && (sources[shader].program != program || sources[shader].output > (int)output ||
                          sources[shader].pictures > pictures || sources[shader].styled > styled)) {
        shader--;
    }
    return shader;
}

billow_primitive billow_shader_primitive(int shader) {
    return sources[shader].primitive;
}

const char *billow_shader_name(int shader) {
    return within(shader, 0, COUNT_OF(sources) - 1) ? sources[shader].name : NULL;
}

billow_shader_text billow_shader_glsl(int shader, billow_stage stage, billow_glsl dialect, const char *tone_curve) {
    static const unsigned char *const dialects[] = {billow_text_of_glsl_330_glsl, billow_text_of_glsl_300_es_glsl,
                                                    billow_text_of_glsl_450_vulkan_glsl};
    billow_shader_text text = {0};
    if (!billow_shader_name(shader) || !within(stage, 0, BILLOW_STAGE_FRAGMENT) ||
        !within(dialect, 0, BILLOW_GLSL_450_VULKAN)) {
        return text;
    }
    text.parts[text.count++] = (const char *)dialects[dialect];
    text.parts[text.count++] = billow_host_glsl();
    if (tone_curve) {
        text.parts[text.count++] = tone_curve;
        text.parts[text.count++] = (const char *)billow_text_of_tone_curve_glsl;
    }
    if (stage == BILLOW_STAGE_VERTEX) {
        text.parts[text.count++] = "#define VERTEX\n";
    }
    text.parts[text.count++] = sources[shader].defines;
    for (int i = 0; i < MAX_OWN_PARTS && sources[shader].parts[stage][i]; i++) {
        text.parts[text.count++] = (const char *)sources[shader].parts[stage][i];
    }
    return text;
}

const char *billow_host_glsl(void) {
    return (const char *)billow_text_of_host_glsl;
}
