/* Draws a sky in the host's context: OpenGL 3.3 core, OpenGL ES 3.0 or WebGL 2.
 *
 * Every call needs that context to be current, and leaves its state as it found it. */
#ifndef BILLOW_GL_H
#define BILLOW_GL_H

#include "billow/billow.h"

typedef struct billow_gl billow_gl;

/* glfwGetProcAddress and eglGetProcAddress fit as they are. */
typedef void (*billow_gl_function)(void);
typedef billow_gl_function (*billow_gl_loader)(const char *name);

typedef enum billow_gl_quality {
    BILLOW_QUALITY_LOW = 0,
    BILLOW_QUALITY_MEDIUM = 1, /* the default */
    BILLOW_QUALITY_HIGH = 2,
    BILLOW_QUALITY_REFERENCE = 3 /* no cache: every pixel is shaded in every frame */
} billow_gl_quality;

/* Hears, once each and during a renderer's first draws, of likely reasons why nothing appears that are not errors: an
 * empty scissor, say. The message lasts until `log` returns. */
typedef struct billow_logger {
    void (*log)(const char *message, void *user); /* NULL for silence */
    void *user;
} billow_logger;

typedef struct billow_gl_options {
    billow_gl_quality quality;
    bool restore_state; /* true; a host that sets all of its state before each draw can save the cost */
    billow_allocator allocator;
    billow_logger logger;
    uint32_t reserved[16];
} billow_gl_options;

BILLOW_API billow_gl_options billow_gl_defaults(void);

/* The sky must outlive its renderers. `options` may be NULL. */
BILLOW_API billow_gl *billow_gl_create(const billow_sky *sky, billow_gl_loader loader, const billow_gl_options *options,
                                       billow_error *error);
BILLOW_API void billow_gl_destroy(billow_gl *gl);

/* Frees a renderer whose context is lost, with no GL call. Create another for the new context. */
BILLOW_API void billow_gl_abandon(billow_gl *gl);

/* ---- Drawing ---- */

typedef enum billow_gl_output {
    BILLOW_OUTPUT_DISPLAY = 0, /* tone-mapped, sRGB-encoded and dithered: for a plain 8-bit target */
    BILLOW_OUTPUT_LINEAR = 1,  /* tone-mapped but not encoded: for a target that encodes sRGB itself */
    BILLOW_OUTPUT_HDR = 2,     /* exposed linear radiance, by default at most 60,000: for a host that tone-maps */
    BILLOW_OUTPUT_OPACITY = 3  /* white clouds with their opacity before haze, and no backdrop */
} billow_gl_output;

typedef enum billow_gl_backdrop {
    BILLOW_BACKDROP_ATMOSPHERE = 0,
    BILLOW_BACKDROP_DOME = 1, /* these two need a photograph, whose tones they leave unchanged */
    BILLOW_BACKDROP_BOX = 2,
    BILLOW_BACKDROP_NONE = 3 /* premultiplied clouds over whatever is there */
} billow_gl_backdrop;

typedef enum billow_gl_depth {
    BILLOW_DEPTH_FROM_PROJECTION = 0,
    BILLOW_DEPTH_FAR_IS_ONE = 1,
    BILLOW_DEPTH_FAR_IS_ZERO = 2,
    BILLOW_DEPTH_IGNORED = 3 /* covers everything drawn so far */
} billow_gl_depth;

/* For `disc_limit`. The sun at its real strength needs a target of 32-bit floats. */
#define BILLOW_HALF_FLOAT_LIMIT 60000.0f
#define BILLOW_NO_DISC_LIMIT 1e30f

typedef struct billow_gl_pass {
    billow_gl_output output;
    billow_gl_backdrop backdrop;
    billow_gl_depth depth;
    bool clouds;   /* true */
    bool outlines; /* false; shows each billboard's polygon */
    bool dither;   /* true; turn it off for a target of more than 8 bits */
    bool discs;    /* true; the sun and the moon, with their glare */
    /* The exposed radiance to which the discs and their glare are held, in their own colour: 0 to BILLOW_NO_DISC_LIMIT.
     * The default is BILLOW_HALF_FLOAT_LIMIT. Lower it to turn a host's bloom from a white-out into a glow. */
    float disc_limit;
    uint32_t reserved[16];
} billow_gl_pass;

BILLOW_API billow_gl_pass billow_gl_pass_defaults(void);

/* Draws into the bound framebuffer, within its viewport and scissor, at the far plane, and writes no depth. It is
 * cheapest after the opaque scene. The matrices are column-major; the view's translation and the projection's near and
 * far planes do not matter. `pass` may be NULL. */
BILLOW_API billow_status billow_gl_draw(billow_gl *gl, const float view[16], const float projection[16],
                                        const billow_gl_pass *pass, billow_error *error);

/* Of the latest draw. */
typedef struct billow_gl_stats {
    int draw_calls;
    int billboards;   /* drawn; one that the caches hold is drawn only now and then */
    float overdraw;   /* pixels of billboards, sheets and kept sky drawn, over the viewport's */
    float shaded;     /* pixels of billboards shaded into their cache, over the viewport's */
    size_t gpu_bytes; /* textures and buffers held */
    uint32_t reserved[8];
} billow_gl_stats;

BILLOW_API billow_gl_stats billow_gl_statistics(const billow_gl *gl);

/* ---- Photographs for the dome and the box: either kind serves either backdrop. The pixels are copied. ---- */

/* Equirectangular: north in the middle, east to the right of that, the zenith along the top. */
BILLOW_API billow_status billow_gl_set_panorama(billow_gl *gl, const billow_image *panorama, billow_error *error);

/* Six equal squares as seen from inside: east, west, up, down, north, south. The sides are upright; `up` has north at
 * its bottom and `down` has north at its top. This is the usual posx, negx, posy, negy, posz, negz. */
BILLOW_API billow_status billow_gl_set_faces(billow_gl *gl, const billow_image faces[6], billow_error *error);

/* ---- The clouds' effect on the scene ---- */

typedef struct billow_gl_shadows {
    unsigned texture;  /* GL_TEXTURE_2D, owned by the renderer; red is the share of direct light that gets through */
    float mapping[16]; /* column-major, from a world position to its texture coordinates and the mean share */
    uint32_t reserved[8];
} billow_gl_shadows;

/* Redraws the shadows on a square around the eye, `width` world units and `pixels` texels across. */
BILLOW_API billow_status billow_gl_draw_shadows(billow_gl *gl, float width, int pixels, billow_gl_shadows *shadows,
                                                billow_error *error);

/* GLSL to put in a host's shader, after its version and precision lines:
 *     float billow_cloud_shadow(sampler2D shadows, mat4 mapping, vec3 world_position);
 *     vec3 billow_display(vec3 radiance);    the tone curve and encoding of BILLOW_OUTPUT_DISPLAY */
BILLOW_API const char *billow_gl_host_glsl(void);

#define BILLOW_ALL_FACES (-1)

/* Draws one face (0 to 5, in GL's order) or all of them into the host's cubemap, whose faces are `pixels` across and
 * whose format is renderable. It is then looked up with a world direction. `pass` may be NULL. */
BILLOW_API billow_status billow_gl_draw_environment(billow_gl *gl, unsigned cubemap, int pixels, int face,
                                                    const billow_gl_pass *pass, billow_error *error);

#endif
