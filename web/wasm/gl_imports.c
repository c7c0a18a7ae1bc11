/* The part of OpenGL ES 3.0 that the renderer calls. */
#include "gl_imports.h"

#include "exchange.h"

#include <GLES3/gl3.h>
#include <string.h>

/* clang-format off */
#define EACH_FUNCTION(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindBufferRange) X(BindFramebuffer) \
    X(BindSampler) X(BindTexture) X(BindVertexArray) X(BlendEquationSeparate) X(BlendFunc) X(BlendFuncSeparate) \
    X(BufferData) X(CheckFramebufferStatus) X(ClearBufferfv) X(ColorMask) X(CompileShader) X(CreateProgram) \
    X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteSamplers) X(DeleteShader) \
    X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(DepthRangef) X(Disable) \
    X(DrawArraysInstanced) X(DrawBuffers) X(DrawElements) X(Enable) X(EnableVertexAttribArray) \
    X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) \
    X(GetBooleanv) X(GetError) X(GetFloatv) X(GetInteger64i_v) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) \
    X(GetShaderInfoLog) X(GetUniformBlockIndex) X(GetUniformLocation) X(IsEnabled) X(IsTexture) X(LinkProgram) \
    X(PixelStorei) X(SamplerParameteri) X(ShaderSource) X(StencilMask) X(StencilMaskSeparate) X(TexImage2D) \
    X(TexParameteri) X(TexSubImage2D) X(Uniform1i) X(UniformBlockBinding) X(UseProgram) X(VertexAttribPointer) \
    X(Viewport)
/* clang-format on */

#define DECLARE(name) IMPORT_AS(name) __typeof__(gl##name) web_gl##name;
EACH_FUNCTION(DECLARE)

/* Only the version is ever asked for. */
static const GLubyte *get_string(GLenum name) {
    return (const GLubyte *)(name == GL_VERSION ? "OpenGL ES 3.0" : "");
}

/* There are no extensions. */
static const GLubyte *get_indexed_string(GLenum name, GLuint index) {
    (void)name;
    (void)index;
    return NULL;
}

billow_gl_function web_gl_function(const char *name) {
#define ENTRY(name) {"gl" #name, (billow_gl_function)web_gl##name},
    static const struct {
        const char *name;
        billow_gl_function function;
    } functions[] = {{"glGetString", (billow_gl_function)get_string},
                     {"glGetStringi", (billow_gl_function)get_indexed_string},
                     EACH_FUNCTION(ENTRY)};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (strcmp(name, functions[i].name) == 0) {
            return functions[i].function;
        }
    }
    return NULL;
}
