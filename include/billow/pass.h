/* What a host says about a picture of the sky, and hears back, whichever graphics API draws it. */
#ifndef BILLOW_PASS_H
#define BILLOW_PASS_H

#include "billow/base.h"

typedef enum billow_quality {
    BILLOW_QUALITY_LOW = 0,
    BILLOW_QUALITY_MEDIUM = 1, /* the default */
    BILLOW_QUALITY_HIGH = 2,
    BILLOW_QUALITY_REFERENCE = 3 /* no cache: every pixel is shaded in every frame */
} billow_quality;

/* Hears, once each and during a renderer's first draws, of likely reasons why nothing appears that are not errors: an
 * empty scissor, say. The message lasts until `log` returns. */
typedef struct billow_logger {
    void (*log)(const char *message, void *user); /* NULL for silence */
    void *user;
} billow_logger;

typedef enum billow_output {
    BILLOW_OUTPUT_DISPLAY = 0, /* tone-mapped, sRGB-encoded and dithered: for a plain 8-bit target */
    BILLOW_OUTPUT_LINEAR = 1,  /* tone-mapped but not encoded: for a target that encodes sRGB itself */
    BILLOW_OUTPUT_HDR = 2,     /* exposed linear radiance, by default at most 60,000: for a host that tone-maps */
    BILLOW_OUTPUT_OPACITY = 3  /* white clouds with their opacity before haze, and no backdrop */
} billow_output;

typedef enum billow_backdrop {
    BILLOW_BACKDROP_ATMOSPHERE = 0,
    BILLOW_BACKDROP_DOME = 1, /* these two need a photograph, whose tones they leave unchanged */
    BILLOW_BACKDROP_BOX = 2,
    BILLOW_BACKDROP_NONE = 3 /* premultiplied clouds over whatever is there */
} billow_backdrop;

typedef enum billow_depth {
    BILLOW_DEPTH_FROM_PROJECTION = 0,
    BILLOW_DEPTH_FAR_IS_ONE = 1,
    BILLOW_DEPTH_FAR_IS_ZERO = 2,
    BILLOW_DEPTH_IGNORED = 3 /* covers everything drawn so far */
} billow_depth;

/* What the near and far planes come to after the projection, in either order. */
typedef enum billow_clip_range {
    BILLOW_CLIP_AS_DEVICE = 0, /* OpenGL's is -1 to 1 unless glClipControl has changed it, and any other's is 0 to 1 */
    BILLOW_CLIP_ZERO_TO_ONE = 1,
    BILLOW_CLIP_MINUS_ONE_TO_ONE = 2
} billow_clip_range;

/* The depth of the host's opaque scene, as this camera's projection wrote it. What is near enough to stand before the
 * scene then meets it softly. Without one, the depth test cuts it off. */
typedef struct billow_scene_depth {
    /* 0 for none. A GL_TEXTURE_2D, or a VkImageView in VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL, with one sample
     * and of any size. It is read as the camera is prepared, too. WebGL and OpenGL ES need a copy of the attachment. */
    uint64_t texture;
    int area[4];  /* x, y, width and height of the texels that the viewport shows, up to 1,048,576; zeros for all */
    bool flipped; /* its rows run the other way from the target's */
} billow_scene_depth;

/* For `disc_limit`. The sun at its real strength needs a target of 32-bit floats. */
#define BILLOW_HALF_FLOAT_LIMIT 60000.0f
#define BILLOW_NO_DISC_LIMIT 1e30f

/* So many cameras keep their finished sky. Of more, the smallest do without, and are slower. */
#define BILLOW_MAX_CAMERAS 8

typedef struct billow_pass {
    billow_output output;
    billow_backdrop backdrop;
    billow_depth depth;
    bool clouds;   /* true */
    bool outlines; /* false; shows each billboard's polygon */
    bool dither;   /* true; turn it off for a target of more than 8 bits */
    bool discs;    /* true; the sun and the moon, with their glare */
    /* The exposed radiance to which the discs and their glare are held, in their own colour: 0 to BILLOW_NO_DISC_LIMIT.
     * The default is BILLOW_HALF_FLOAT_LIMIT. Lower it to turn a host's bloom from a white-out into a glow. */
    float disc_limit;
    /* At 0, cameras are told apart by their matrices and sizes. Any other number names one, which is needed only for
     * cameras that are alike and are drawn after different updates. */
    uint32_t camera;
    float tone_values[4]; /* any finite numbers, for the host's tone curve if it has given one */
    /* 0, or about the most that a frame should cost, in sky boxes, up to 1,000. A sky box is one texture fetched for
     * each pixel of the viewport. A sky that is new, or changes too fast for it, is kept more coarsely, down to a third
     * of each side. */
    float budget;
    billow_clip_range clip_range;
    billow_scene_depth scene_depth;
    uint32_t reserved[15];
} billow_pass;

BILLOW_API billow_pass billow_pass_defaults(void);

/* For the faces of a cubemap, which are otherwise 0 to 5: +X, -X, +Y, -Y, +Z, -Z. */
#define BILLOW_ALL_FACES (-1)

/* Of the latest picture, with the work of preparing it. */
typedef struct billow_stats {
    int draw_calls;
    int billboards;   /* drawn; one that the caches hold is drawn only now and then */
    float overdraw;   /* pixels of billboards, sheets and kept sky drawn, over the viewport's */
    float shaded;     /* pixels of billboards that were shaded anew, over the viewport's */
    size_t gpu_bytes; /* textures and buffers held */
    float resolution; /* texels that were really shaded along one pixel, at the middle of the view */
    uint32_t reserved[7];
} billow_stats;

#endif
