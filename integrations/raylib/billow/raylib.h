/* Billow's sky in raylib, with OpenGL 3.3 or OpenGL ES 3.0. Link billow-gl, or compile the single billow.c and include
 * its billow.h first. docs/raylib.md has an example. */
#ifndef BILLOW_RAYLIB_H
#define BILLOW_RAYLIB_H

#ifndef BILLOW_GL_H
#include <billow/gl.h>
#endif
#include <raylib.h>
#include <rlgl.h>
#include <stdio.h>
#include <string.h>

#if !defined(BILLOW_RAYLIB_LOADER) && RAYLIB_VERSION_MAJOR < 6
#error "billow/raylib.h needs raylib 6.0. For an earlier one, define BILLOW_RAYLIB_LOADER as a billow_gl_loader."
#endif

/* The texture unit that holds the clouds' shadows. raylib's materials use 0 to 11. */
#ifndef BILLOW_RAYLIB_SHADOW_UNIT
#define BILLOW_RAYLIB_SHADOW_UNIT 15
#endif

typedef struct BillowSky {
    billow_sky *sky; /* for the calls of billow/sky.h, which set the weather, the sun and the look */
    billow_gl *gl;
    billow_pass pass;   /* how it is drawn */
    float shadowWidth;  /* world units across the map of cloud shadows, around the camera */
    int shadowPixels;   /* texels across it */
    billow_error error; /* the latest failure. raylib's log is told of each new one */

    Camera3D camera; /* the rest is the header's own */
    billow_gl_shadows shadows;
    bool hasShadows;
} BillowSky;

#ifndef BILLOW_RAYLIB_LOADER
#define BILLOW_RAYLIB_LOADER billow_raylib_function
static inline billow_gl_function billow_raylib_function(const char *name) {
    void *address = rlGetProcAddress(name);
    billow_gl_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}
#endif

static inline bool billow_raylib_check(BillowSky *sky, billow_status status, const billow_error *error) {
    if (status && strcmp(error->message, sky->error.message) != 0) {
        sky->error = *error;
        TraceLog(LOG_WARNING, "BILLOW: %s", error->message);
    }
    return !status;
}

/* raylib keeps a matrix by rows, and Billow by columns. */
static inline void billow_raylib_transpose(const void *matrix, void *transposed) {
    for (int i = 0; i < 16; i++) {
        memcpy((float *)transposed + i, (const float *)matrix + i % 4 * 4 + i / 4, sizeof(float));
    }
}

/* After InitWindow. Either options may be NULL. If it fails, the calls below do nothing. */
static inline BillowSky LoadBillowSkyEx(const billow_sky_options *options, const billow_gl_options *glOptions) {
    BillowSky made;
    billow_error error = {BILLOW_FAILED, "there is no window yet: call InitWindow first"};
    memset(&made, 0, sizeof made);
    made.pass = billow_pass_defaults();
    made.sky = IsWindowReady() ? billow_sky_create(options, &error) : NULL;
    made.gl = made.sky ? billow_gl_create(made.sky, BILLOW_RAYLIB_LOADER, glOptions, &error) : NULL;
    made.shadowWidth = (float)(16000 / (options && made.sky ? options->world.metres_per_unit : 1));
    made.shadowPixels = 512;
    billow_raylib_check(&made, made.gl ? BILLOW_OK : error.status, &error);
    return made;
}

static inline BillowSky LoadBillowSky(void) {
    return LoadBillowSkyEx(NULL, NULL);
}

static inline bool IsBillowSkyValid(BillowSky sky) {
    return sky.gl != NULL;
}

/* Before CloseWindow. */
static inline void UnloadBillowSky(BillowSky sky) {
    billow_gl_destroy(sky.gl);
    billow_sky_destroy(sky.sky);
}

/* Once a frame, with the main camera and a time in seconds. */
static inline void UpdateBillowSky(BillowSky *sky, Camera3D camera, double time) {
    const double eye[3] = {camera.position.x, camera.position.y, camera.position.z};
    billow_error error;
    if (sky->gl && billow_raylib_check(sky, billow_sky_update(sky->sky, time, eye, &error), &error)) {
        sky->camera = camera;
        sky->hasShadows = false;
    }
}

/* Between BeginMode3D and EndMode3D, after what is opaque and before what is not. */
static inline void DrawBillowSky(BillowSky *sky) {
    const Matrix matrices[2] = {rlGetMatrixModelview(), rlGetMatrixProjection()};
    float view[16];
    float projection[16];
    billow_error error;
    billow_raylib_transpose(&matrices[0], view);
    billow_raylib_transpose(&matrices[1], projection);
    rlDrawRenderBatchActive();
    if (sky->gl) {
        billow_raylib_check(sky, billow_gl_draw(sky->gl, view, projection, &sky->pass, &error), &error);
    }
}

/* ---- Lighting the scene ---- */

static inline char *billow_raylib_stage(const char *own, const char *shared, const char *shading) {
    const char *version = rlGetVersion() == RL_OPENGL_ES_30 ? "300 es\nprecision highp float;" : "330";
    const size_t size = strlen(own) + strlen(shared) + strlen(shading) + 64;
    char *text = (char *)MemAlloc((unsigned)size);
    if (text) {
        snprintf(text, size, "#version %s\n%s%s%s", version, shared, shading, own);
    }
    return text;
}

/* A shader for models and shapes, with the sun, the clouds' shadows, skylight and haze. NULL gives a stage that takes
 * raylib's colours and texture as a matte surface. Your own code has no #version line, and its fragment stage may call
 *     vec3 billow_shade(vec3 albedo, vec3 position, vec3 normal);
 * which goes from a linear albedo, in the world, to the colour to write. Free it with UnloadShader. */
static inline Shader LoadBillowShader(const char *vertexCode, const char *fragmentCode) {
    static const char shading[] =
        "uniform sampler2D billow_shadows;\n"
        "uniform mat4 billow_mapping;\n"
        "uniform vec3 billow_eye, billow_direction, billow_direct, billow_ambient[9];\n"
        "uniform vec4 billow_air[BILLOW_HAZE_VECTORS];\n"
        "vec3 billow_shade(vec3 albedo, vec3 position, vec3 normal) {\n"
        "    vec3 n = normalize(normal), light = vec3(0.0), through, glow;\n"
        "    float basis[9] = float[9](1.0, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3.0 * n.z * n.z - 1.0, n.x * n.z,\n"
        "                              n.x * n.x - n.y * n.y);\n"
        "    for (int i = 0; i < 9; i++) light += billow_ambient[i] * basis[i];\n"
        "    float sunlit = billow_cloud_shadow(billow_shadows, billow_mapping, position);\n"
        "    light = max(light, 0.0) + billow_direct * max(dot(n, billow_direction), 0.0) * sunlit;\n"
        "    billow_haze(billow_air, position - billow_eye, through, glow);\n"
        "    return billow_display(albedo * light * through + glow);\n"
        "}\n";
    static const char vertex[] = "in vec3 vertexPosition, vertexNormal;\n"
                                 "in vec2 vertexTexCoord;\n"
                                 "in vec4 vertexColor;\n"
                                 "uniform mat4 mvp, matModel, matNormal;\n"
                                 "out vec3 fragPosition, fragNormal;\n"
                                 "out vec2 fragTexCoord;\n"
                                 "out vec4 fragColor;\n"
                                 "void main() {\n"
                                 "    fragPosition = (matModel * vec4(vertexPosition, 1.0)).xyz;\n"
                                 "    fragNormal = mat3(matNormal) * vertexNormal;\n"
                                 "    fragTexCoord = vertexTexCoord;\n"
                                 "    fragColor = vertexColor;\n"
                                 "    gl_Position = mvp * vec4(vertexPosition, 1.0);\n"
                                 "}\n";
    static const char fragment[] =
        "in vec3 fragPosition, fragNormal;\n"
        "in vec2 fragTexCoord;\n"
        "in vec4 fragColor;\n"
        "uniform sampler2D texture0;\n"
        "uniform vec4 colDiffuse;\n"
        "out vec4 finalColor;\n"
        "void main() {\n"
        "    vec4 colour = texture(texture0, fragTexCoord) * colDiffuse * fragColor;\n"
        "    finalColor = vec4(billow_shade(pow(colour.rgb, vec3(2.2)), fragPosition, fragNormal), colour.a);\n"
        "}\n";
    char *stages[2] = {billow_raylib_stage(vertexCode ? vertexCode : vertex, "", ""),
                       billow_raylib_stage(fragmentCode ? fragmentCode : fragment, billow_gl_host_glsl(), shading)};
    const Shader shader = LoadShaderFromMemory(stages[0], stages[1]);
    MemFree(stages[0]);
    MemFree(stages[1]);
    return shader;
}

/* After each update, for each shader of LoadBillowShader. The first call draws the shadows. */
static inline void SetBillowShaderValues(BillowSky *sky, Shader shader) {
    billow_error error;
    if (sky->gl && !sky->hasShadows) {
        sky->hasShadows = billow_raylib_check(
            sky, billow_gl_draw_shadows(sky->gl, sky->shadowWidth, sky->shadowPixels, &sky->shadows, &error), &error);
    }
    if (!sky->hasShadows) {
        return;
    }
    const billow_light light = billow_sky_light(sky->sky);
    const billow_haze_uniforms air = billow_sky_haze_uniforms(sky->sky);
    const int unit = BILLOW_RAYLIB_SHADOW_UNIT;
    Matrix mapping;
    billow_raylib_transpose(sky->shadows.mapping, &mapping);
    rlActiveTextureSlot(unit);
    rlEnableTexture(sky->shadows.texture);
    rlActiveTextureSlot(0);
    SetShaderValue(shader, GetShaderLocation(shader, "billow_shadows"), &unit, SHADER_UNIFORM_INT);
    SetShaderValueMatrix(shader, GetShaderLocation(shader, "billow_mapping"), mapping);
    SetShaderValue(shader, GetShaderLocation(shader, "billow_eye"), &sky->camera.position, SHADER_UNIFORM_VEC3);
    SetShaderValue(shader, GetShaderLocation(shader, "billow_direction"), light.direction, SHADER_UNIFORM_VEC3);
    SetShaderValue(shader, GetShaderLocation(shader, "billow_direct"), light.direct, SHADER_UNIFORM_VEC3);
    SetShaderValueV(shader, GetShaderLocation(shader, "billow_ambient"), light.harmonics, SHADER_UNIFORM_VEC3, 9);
    SetShaderValueV(shader, GetShaderLocation(shader, "billow_air"), air.vectors, SHADER_UNIFORM_VEC4,
                    BILLOW_HAZE_VECTORS);
}

#endif
