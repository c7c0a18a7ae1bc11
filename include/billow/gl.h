/* Draws a sky in the host's context: OpenGL 3.3 core, OpenGL ES 3.0 or WebGL 2.
 *
 * Every call needs that context to be current, and leaves its state as it found it. */
#ifndef BILLOW_GL_H
#define BILLOW_GL_H

#include "billow/billow.h"
#include "billow/pass.h"

typedef struct billow_gl billow_gl;

/* glfwGetProcAddress and eglGetProcAddress fit as they are. */
typedef void (*billow_gl_function)(void);
typedef billow_gl_function (*billow_gl_loader)(const char *name);

/* billow/pass.h describes these. Either name will do. */
typedef billow_quality billow_gl_quality;
typedef billow_output billow_gl_output;
typedef billow_backdrop billow_gl_backdrop;
typedef billow_depth billow_gl_depth;
typedef billow_pass billow_gl_pass;
typedef billow_stats billow_gl_stats;

typedef struct billow_gl_options {
    billow_quality quality;
    bool restore_state; /* true; a host that sets all of its state before each draw can save the cost */
    billow_allocator allocator;
    billow_logger logger;
    /* NULL for Billow's own, or GLSL that defines `vec3 host_display(vec3 radiance, vec4 values)`, from exposed
     * radiance and the pass's `tone_values` to sRGB-encoded colour. It may call billow_display. The text is copied. */
    const char *tone_curve;
    /* true: the first picture is coarse and comes twice as soon, the next 30 draws sharpen it, and the shaders of
     * storms wait for rain. Turn it off for a still, behind a loading screen, or if you draw only on demand. */
    bool soft_start;
    uint32_t reserved[15];
} billow_gl_options;

BILLOW_API billow_gl_options billow_gl_defaults(void);

/* The sky must outlive its renderers. `options` may be NULL. */
BILLOW_API billow_gl *billow_gl_create(const billow_sky *sky, billow_gl_loader loader, const billow_gl_options *options,
                                       billow_error *error);
BILLOW_API void billow_gl_destroy(billow_gl *gl);

/* Frees a renderer whose context is lost, with no GL call. Create another for the new context. */
BILLOW_API void billow_gl_abandon(billow_gl *gl);

/* ---- Drawing ---- */

/* The same as billow_pass_defaults. */
BILLOW_API billow_pass billow_gl_pass_defaults(void);

/* Draws into the bound framebuffer, within its viewport and scissor, at the far plane, and writes no depth. It is
 * cheapest after the opaque scene. The matrices are column-major; the view's translation and the projection's near and
 * far planes matter only to what can stand before the scene, such as reachable clouds. `pass` may be NULL. Call it once
 * for each camera: each keeps its own cache. */
BILLOW_API billow_status billow_gl_draw(billow_gl *gl, const float view[16], const float projection[16],
                                        const billow_pass *pass, billow_error *error);

/* Optional. Does a camera's off-screen work, for a viewport of this size, and builds its shaders. Call it after
 * billow_sky_update and before you begin your own pass; the draw then switches no framebuffer, which would cost a
 * tiling GPU a store and a reload. The camera may still turn a little. A side of 0 does nothing. */
BILLOW_API billow_status billow_gl_prepare(billow_gl *gl, const float view[16], const float projection[16], int width,
                                           int height, const billow_pass *pass, billow_error *error);

/* Optional, for a loading screen. Builds every shader that this kind of pass, and shadows, can need in any weather.
 * Give the sky its own pictures and its style first, as those have other shaders. `pass` may be NULL. */
BILLOW_API billow_status billow_gl_compile(billow_gl *gl, const billow_pass *pass, billow_error *error);

BILLOW_API billow_stats billow_gl_statistics(const billow_gl *gl);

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

/* Brings the shadows up to date on a square around the eye, `width` world units and `pixels` texels across. Call it in
 * every frame: most often only the mapping changes, and the call costs next to nothing. */
BILLOW_API billow_status billow_gl_draw_shadows(billow_gl *gl, float width, int pixels, billow_gl_shadows *shadows,
                                                billow_error *error);

/* GLSL to put in a host's shader, after its version and precision lines:
 *     float billow_cloud_shadow(sampler2D shadows, mat4 mapping, vec3 world_position);
 *     void billow_haze(vec4 haze[BILLOW_HAZE_VECTORS], vec3 offset_from_eye, out vec3 through, out vec3 glow);
 *     vec3 billow_display(vec3 radiance);    the tone curve and encoding of BILLOW_OUTPUT_DISPLAY */
BILLOW_API const char *billow_gl_host_glsl(void);

/* Draws one face (0 to 5, in GL's order) or BILLOW_ALL_FACES into the host's cubemap, whose faces are `pixels` across
 * and whose format is renderable. It is then looked up with a world direction. `pass` may be NULL. */
BILLOW_API billow_status billow_gl_draw_environment(billow_gl *gl, unsigned cubemap, int pixels, int face,
                                                    const billow_pass *pass, billow_error *error);

#endif
