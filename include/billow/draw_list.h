/* For those who write a back end. A planner decides what to draw and what to keep, and says so in lists of plain data
 * that any graphics API can carry out; docs/renderers.md shows how. A game that uses billow/gl.h does not need this.
 *
 * A texture's row 0 is at texture coordinate 0, and rectangles count from it. No texture is sRGB. Nothing is culled,
 * and no depth or stencil is written. A vertex has a clip depth of half its w, which suits either clip volume. */
#ifndef BILLOW_DRAW_LIST_H
#define BILLOW_DRAW_LIST_H

#include "billow/pass.h"
#include "billow/sky.h"

/* ---- Shaders ---- */

/* Block i is the std140 uniform block `billow_block<i>`, which in SPIR-V is binding i of set 0. Slot i is the sampler
 * `billow_texture<i>`, which is binding i of set 1. Either stage may read any of them. */
#define BILLOW_BLOCK_COUNT 4
#define BILLOW_BLOCK_BYTES(block) ((block) == BILLOW_BLOCK_COUNT - 1 ? 16384 : 512)
#define BILLOW_SLOT_COUNT 6

#define BILLOW_MAX_SHADERS 160

typedef enum billow_stage { BILLOW_STAGE_VERTEX = 0, BILLOW_STAGE_FRAGMENT = 1 } billow_stage;
typedef enum billow_glsl { BILLOW_GLSL_330 = 0, BILLOW_GLSL_300_ES = 1, BILLOW_GLSL_450_VULKAN = 2 } billow_glsl;

/* A shader is a pair of stages, numbered from 0. The build's SPIR-V, HLSL and MSL files have this name. NULL past the
 * last. */
BILLOW_API const char *billow_shader_name(int shader);

/* Strings that make one stage when joined in order. All but a host's tone curve last as long as the library. */
typedef struct billow_shader_text {
    int count; /* 0 if there is no such shader, stage or dialect */
    const char *parts[32];
} billow_shader_text;

/* `tone_curve` is NULL for Billow's own, or GLSL that defines
 *     vec3 host_display(vec3 radiance, vec4 values);
 * from exposed radiance and the pass's `tone_values` to sRGB-encoded colour. It may call billow_display. */
BILLOW_API billow_shader_text billow_shader_glsl(int shader, billow_stage stage, billow_glsl dialect,
                                                 const char *tone_curve);

/* GLSL to put in a host's shader, after its version and precision lines:
 *     float billow_cloud_shadow(sampler2D shadows, mat4 mapping, vec3 world_position);
 *     void billow_haze(vec4 haze[BILLOW_HAZE_VECTORS], vec3 offset_from_eye, out vec3 through, out vec3 glow);
 *     vec3 billow_display(vec3 radiance);    the tone curve and encoding of BILLOW_OUTPUT_DISPLAY */
BILLOW_API const char *billow_host_glsl(void);

/* ---- Textures ---- */

#define BILLOW_MAX_TEXTURES 96

typedef enum billow_texture_format {
    BILLOW_FORMAT_NONE = 0, /* a texture that is not in use; as a pipeline's target, the host's */
    BILLOW_FORMAT_R8 = 1,
    BILLOW_FORMAT_RGBA8 = 2,
    BILLOW_FORMAT_RGBA16F = 3, /* only drawn into, and only if the device can */
    BILLOW_FORMAT_RGB9_E5 = 4  /* only uploaded: 32-bit words, with red in the lowest bits */
} billow_texture_format;

/* A new texture may hold anything. */
typedef struct billow_texture {
    billow_texture_format format;
    int width, height;
    int levels;    /* each half the size of the one before, rounded down, and at least 1 */
    int faces;     /* 1, or 6 for a cubemap */
    int is_target; /* 1 if passes draw into it, and 0 if uploads fill it */
} billow_texture;

typedef struct billow_rectangle {
    int x, y, width, height;
} billow_rectangle;

/* Fills a rectangle in every level of one face. All four numbers halve from level to level, but no side falls below 1.
 * billow_planner_pixels gives the levels one after another, with no padding anywhere. */
typedef struct billow_upload {
    int texture, face;
    billow_rectangle area; /* in level 0 */
    size_t bytes;          /* of all levels */
} billow_upload;

/* All filter linearly within a level. */
typedef enum billow_sampler {
    BILLOW_SAMPLER_CLAMP = 0,                /* reads only the binding's `level` */
    BILLOW_SAMPLER_REPEAT_ACROSS = 1,        /* so does this, which repeats along x and clamps along y */
    BILLOW_SAMPLER_CLAMP_NEAREST_MIPMAP = 2, /* these read the nearest level */
    BILLOW_SAMPLER_REPEAT_NEAREST_MIPMAP = 3,
    BILLOW_SAMPLER_CLAMP_LINEAR_MIPMAP = 4, /* and these blend two */
    BILLOW_SAMPLER_REPEAT_LINEAR_MIPMAP = 5,
    BILLOW_SAMPLER_COUNT = 6
} billow_sampler;

#define BILLOW_NO_TEXTURE (-1)
/* The list's `scene_depth`, which is the host's. Only single texels of it are fetched, so it needs no filter. */
#define BILLOW_SCENE_DEPTH_TEXTURE (-3)

typedef struct billow_binding {
    int8_t texture;  /* or BILLOW_NO_TEXTURE, if the shader does not read this slot */
    uint8_t sampler; /* a billow_sampler */
    uint8_t level;   /* the shader sees this as the texture's first */
} billow_binding;

/* ---- Pipelines ---- */

#define BILLOW_MAX_PIPELINES 1920

/* Colour and alpha alike. */
typedef enum billow_blend {
    BILLOW_BLEND_NONE = 0,
    BILLOW_BLEND_OVER = 1,  /* one, and one minus source alpha */
    BILLOW_BLEND_DARKEN = 2 /* zero, and one minus source alpha */
} billow_blend;

typedef enum billow_primitive {
    BILLOW_PRIMITIVE_MESH = 0,      /* triangles by the list's indices, whose vertices are a vec2 at location 0 */
    BILLOW_PRIMITIVE_TRIANGLES = 1, /* these three read no vertex buffer */
    BILLOW_PRIMITIVE_TRIANGLE_STRIP = 2,
    BILLOW_PRIMITIVE_LINE_STRIP = 3
} billow_primitive;

typedef struct billow_pipeline {
    int id; /* below BILLOW_MAX_PIPELINES, and the same in every list: keep what you build under it */
    int shader;
    billow_primitive primitive;
    billow_blend blend;
    billow_texture_format target;
} billow_pipeline;

/* ---- The list ---- */

typedef struct billow_draw {
    int pipeline;                        /* index into the list's */
    billow_rectangle viewport;           /* and scissor. In the host's open pass, leave the host's own */
    uint32_t blocks[BILLOW_BLOCK_COUNT]; /* where each starts in the list's data */
    billow_binding bindings[BILLOW_SLOT_COUNT];
    int first_index; /* of a mesh */
    int count;       /* of indices or vertices */
    int instances;
    bool has_depth; /* in the open pass, give it the depth range 0 to 1: its shader places it among the host's scene */
} billow_draw;

/* Targets that are not the planner's textures. */
#define BILLOW_TARGET_OPEN_PASS (-1) /* begin nothing: the draws join the pass that the host has open */
#define BILLOW_TARGET_CUBEMAP (-2)   /* the host's, at `face` */

/* It has one colour attachment and no depth, unless it is the host's. A later pass may read what it drew. */
typedef struct billow_render_pass {
    int target, face;
    billow_rectangle area; /* it holds every viewport */
    bool clears;           /* the whole target, which is otherwise kept */
    float clear_colour[4];
    int first_draw, draw_count;
} billow_render_pass;

/* Carry out its parts in this order. It lasts until the planner is asked for another. */
typedef struct billow_draw_list {
    /* All BILLOW_MAX_TEXTURES, as they should now be. Make anew, or free, each that differs from what you hold. */
    const billow_texture *textures;

    /* All that this kind of picture can come to need as the weather changes. Build those that you lack, and no later
     * frame waits for a compiler. With `soft_start` or the reference quality, those of rain and lightning are left out
     * while it is dry, except by billow_plan_shaders. Those for the host's target may wait for a list that has such a
     * pass.
     */
    const billow_pipeline *pipelines;
    int pipeline_count;

    const billow_upload *uploads;
    int upload_count;

    /* The same in every list, so upload them once. */
    const float *vertices;
    const uint16_t *indices;
    int vertex_count, index_count;

    /* Uniform blocks, for this list alone. Each block's BILLOW_BLOCK_BYTES lie within it. */
    const void *data;
    size_t data_bytes;

    const billow_render_pass *passes;
    int pass_count;
    const billow_draw *draws;
    int draw_count;

    /* For the open pass, and never BILLOW_DEPTH_FROM_PROJECTION. Set both ends of the viewport's depth range to the far
     * value, and let a depth that equals it pass. */
    billow_depth depth;
    uint64_t scene_depth; /* the texture that the pass gave, or 0 */

    /* Of a list of shadows: the R8 texture that will hold them, and the matrix for billow_cloud_shadow. */
    int shadow_texture;
    float shadow_mapping[16];

    uint32_t reserved[16];
} billow_draw_list;

/* ---- The planner ---- */

typedef struct billow_planner billow_planner;

/* What the device can do. The defaults are the least that OpenGL ES 3.0 promises. */
typedef struct billow_device {
    int largest_texture, largest_cubemap; /* pixels a side, 256 to 1,048,576 */
    int block_alignment;                  /* bytes: a power of two, up to 256 */
    bool draws_half_floats;               /* into BILLOW_FORMAT_RGBA16F, with blending */
    /* Whether a clip y of +1 falls on a target's row 0, as in Direct3D, Metal and WebGPU. In OpenGL and Vulkan it does
     * not. The host's open pass follows the host's projection either way. */
    bool clip_top_is_row_zero;
    uint32_t reserved[16];
} billow_device;

typedef struct billow_planner_options {
    billow_quality quality;
    billow_device device;
    billow_allocator allocator;
    billow_logger logger;
    /* false. With it the first picture is coarse, and takes half as long, and the next 30 that are prepared sharpen it.
     * A first list of uploads then has only coarse clouds, and a second has the rest. */
    bool soft_start;
    uint32_t reserved[15];
} billow_planner_options;

BILLOW_API billow_planner_options billow_planner_defaults(void);

/* The sky must outlive its planners. `options` may be NULL. */
BILLOW_API billow_planner *billow_planner_create(const billow_sky *sky, const billow_planner_options *options,
                                                 billow_error *error);
BILLOW_API void billow_planner_destroy(billow_planner *planner);

/* One panorama or six faces, as billow/gl.h describes them. The pixels are copied, and the next list uploads them. */
BILLOW_API billow_status billow_planner_set_photograph(billow_planner *planner, const billow_image *images, int count,
                                                       billow_error *error);

/* The matrices are column-major. The view's translation and the projection's near and far planes matter only to what
 * can stand before the scene, such as reachable clouds. */
typedef struct billow_camera {
    const float *view, *projection;
    int width, height; /* of the viewport, 1 to 1,048,576 pixels */
} billow_camera;

/* For a loading screen: only the pipelines that this kind of pass, and shadows, can come to need. `pass` may be NULL.
 */
BILLOW_API const billow_draw_list *billow_plan_shaders(billow_planner *planner, const billow_pass *pass,
                                                       billow_error *error);

/* Each of the next five gives a list, or NULL on failure. A `pass` may be NULL. All but the last start with whatever
 * uploads are due, and are carried out while the host has no pass open. */

/* Only the uploads, for a loading screen. */
BILLOW_API const billow_draw_list *billow_plan_uploads(billow_planner *planner, billow_error *error);

/* Shadows on a square around the eye, `width` world units and `pixels` texels across. While the texture
 * is still good, the list has no pass, and only its mapping is new. */
BILLOW_API const billow_draw_list *billow_plan_shadows(billow_planner *planner, float width, int pixels,
                                                       billow_error *error);

/* One face or BILLOW_ALL_FACES of the host's cubemap, which is then looked up with a world direction. */
BILLOW_API const billow_draw_list *billow_plan_environment(billow_planner *planner, int pixels, int face,
                                                           const billow_pass *pass, billow_error *error);

/* Brings a camera's caches up to the sky's latest update. */
BILLOW_API const billow_draw_list *billow_plan_prepare(billow_planner *planner, const billow_camera *viewer,
                                                       const billow_pass *pass, billow_error *error);

/* The picture: one open pass, with no upload and no change of textures. Whatever the caches lack is drawn without them,
 * so cameras may be prepared and drawn in any order, and may turn in between. It is refused unless one of the lists
 * above has been submitted since the sky's latest update and the latest photograph. */
BILLOW_API const billow_draw_list *billow_plan_draw(billow_planner *planner, const billow_camera *viewer,
                                                    const billow_pass *pass, billow_error *error);

/* Whether this camera, or one close to it, has a cache that was prepared since the sky's latest update. */
BILLOW_API bool billow_planner_is_prepared(const billow_planner *planner, const billow_camera *viewer,
                                           const billow_pass *pass);

/* The pixels of one of the latest list's uploads, until the next call. They are made now, so that the clouds' textures
 * are never all in memory at once. NULL if there is no such upload, or the list has been submitted. */
BILLOW_API const void *billow_planner_pixels(billow_planner *planner, int upload);

/* Says that the device will carry out all of the latest list, before any later one. A list that is not submitted counts
 * as dropped, whether none of it was carried out or some: later lists make up for it. */
BILLOW_API void billow_planner_submit(billow_planner *planner);

BILLOW_API billow_stats billow_planner_statistics(const billow_planner *planner);

#endif
