/* Everything that the planner draws from.
 *
 * Vectors here are in the sky's frame (+X east, +Y up, -Z north, metres, the eye at the origin), and angles are in
 * radians. Colours are exposed, with 1 for a white matte card that faces the light. */
#ifndef BILLOW_CORE_FRAME_H
#define BILLOW_CORE_FRAME_H

#include "billow/sky.h"

#define BILLOW_MAX_FRAME_CLOUDS 32768
#define BILLOW_MAX_FRAME_LAYERS (5 * BILLOW_MAX_LAYERS) /* with fading ones, second copies, and the host's own */
#define BILLOW_EARTH_RADIUS 6360e3f
#define BILLOW_LOWEST_SHADOW_SINE 0.035f /* a lower light casts shadows as if from here, or they would be endless */

/* ---- Billboards ---- */

typedef struct billow_cloud {
    uint32_t id; /* a hash that stays the same for the cloud's life; very rarely, two clouds share one */
    int shape;   /* index into the frame's sprites */
    int flank;   /* 0; or which it is, from 1, of the flanks of the tall cloud that is listed before them */
    float direction[3];
    float distance;
    float size;           /* one cloud unit, over the distance */
    float height;         /* of its base above the ground */
    float stretch;        /* of its height; negative mirrors it */
    float strength;       /* 1 whole; toward 0 it frays away */
    float opacity;        /* a pixel of opacity a is drawn with a * opacity / (1 - a * opacity_nearer) */
    float opacity_nearer; /* a cloud that is changing places is listed twice; this is its other copy's share */
    float shadow_height;  /* cloud units above its base up to which it lies in its neighbours' shadow */
    float density;        /* multiplies its optical depth */
    float development;    /* 0 for a heap, 1 for a tower or a flank, and 2 for a storm, which has frozen */
    float mistiness;      /* 0 to 1: how far its edge has been feathered */
    float distortion;     /* cloud units by which the noise bends it */
    float churn;          /* how far the noise has risen through it, in periods; wraps at 1 */
    float lowest;         /* cloud units up its plane below which it is left out; a pose's outline keeps to this */
} billow_cloud;

typedef struct billow_posed_view {
    int view;            /* index into the shape's views */
    float from_plane[6]; /* the view's x is [0] x + [1] y + [2], and its y is [3] x + [4] y + [5] */
    float light[3];      /* the light's direction in the shape's frame */
} billow_posed_view;

/* A flat polygon, whose point (x, y) lies in the direction `direction + size * (x * across + y * up)`. */
typedef struct billow_pose {
    float across[3], up[3];
    float outline[8]; /* it holds the points whose x, x + y, y, y - x, -x, -x - y, -y and x - y are at most these */
    billow_posed_view views[2];
    float morph;        /* from the first view toward the second, 0 to 1; at 0 the second is unused */
    float noise_origin; /* where this cloud reads the noise, in periods */
} billow_pose;

/* ---- Sheets ---- */

typedef enum billow_pattern_name {
    BILLOW_PATTERN_NOISE = 0, /* its last channel is a smooth swell. Billboards read it too */
    BILLOW_PATTERN_LUMPS = 1, /* the last channel of these two is the value, blurred */
    BILLOW_PATTERN_CELLS = 2,
    BILLOW_PATTERN_FIBRES = 3, /* the value alone */
    BILLOW_PATTERN_COUNT = 4
} billow_pattern_name;

/* A square that tiles. A texel's bytes are a normally distributed value, its slopes along x and y, and one more; 0 and
 * 255 are 3 deviations out. */
typedef struct billow_pattern {
    int side;     /* a power of two */
    int channels; /* 4, or 1 */
    const uint8_t *texels;
} billow_pattern;

/* A level slab of cloud. src/core/formulas/sheet_opacity.h turns these into its opacity. */
typedef struct billow_sheet {
    bool present;
    billow_pattern_name pattern; /* of its shape; the grain and the swell are read from the noise */
    float to_shape[2][3], to_grain[2][3], to_swell[2][3]; /* from (x, z, 1) to periods */
    float shape_weight, grain_weight, swell_weight;
    float threshold;               /* deviations */
    float thickness;               /* metres */
    float optical_depth;           /* straight up, where the field is 1 past the threshold */
    float veil;                    /* the opacity of an even top, which closes its last gaps */
    float slices;                  /* a whole number */
    float relief;                  /* 1, or 0 if its pattern has no slopes */
    float bend;                    /* periods of the shape for each deviation of the swell */
    float rolls;                   /* deviations by which long waves run through its field */
    float calm;                    /* 0 to 1: how far waves, and not eddies, shape its underside once it is closed */
    float halo;                    /* 0 to 1: how far its ice is of the even prisms that make one */
    float opacity, opacity_nearer; /* as a cloud's: a layer that is crossing another is listed twice */
    float closure;                 /* the share of the sky that it covers */
} billow_sheet;

/* ---- Layers ---- */

typedef struct billow_layer_light {
    float sunlit; /* the share of the direct light that the clouds above let through */
    float from_sky[3], from_ground[3];
} billow_layer_light;

/* Draw its sheet, then its clouds in order. */
typedef struct billow_frame_layer {
    float above_eye;
    float height;     /* above the ground, as shadows have it: it does not ease upward with the eye */
    bool follows_eye; /* counted and placed clouds, which shade the whole world alike */
    billow_sheet sheet;
    billow_layer_light sheet_light, cloud_light;
    int first_cloud, cloud_count;
    double travel[2]; /* metres along x and z: how far the wind has carried it, less how far the eye has gone */
} billow_frame_layer;

/* ---- A look's controls of all clouds, which cloud_style.glsl applies ---- */

typedef struct billow_cloud_style {
    float lit[3], shade[3];
    float saturation, contrast;
    float hardness, softness; /* 0 to 1; one of them is 0 */
    float rim;
    float steps, stepped; /* how many flat tones, and how far toward them from 0 to 1 */
} billow_cloud_style;

/* ---- Precipitation and lightning ---- */

#define BILLOW_MAX_SHOWERS 256

/* A column that hangs from a cloud. src/core/formulas/shower_shape.h gives its shape. */
typedef struct billow_shower {
    uint32_t id;
    float x, z, radius; /* of its top */
    float top, height;  /* of the cloud's base: above the eye, and above the ground */
    float lean[2];      /* along x and z, for each metre down */
    float strength;     /* 0 to 1, as it comes and goes */
    float rate;         /* millimetres an hour at the top of its axis */
    float reach;        /* how far down it gets before it has dried */
    float fallen;       /* periods by which its streaks have sunk; wraps at 1 */
} billow_shower;

typedef struct billow_frame_precipitation {
    float shares[BILLOW_PRECIPITATION_KINDS]; /* they add up to 1 */
    float steady;                             /* millimetres an hour, everywhere below the ceiling */
    float ceiling;                            /* above the eye */
    float at_eye, extinction;                 /* the rate there, showers included, and what that takes a metre */
    float wind[2];                            /* near the ground, along x and z */
    double blown[2];                          /* metres that it has carried the air */
    double loop;                              /* seconds after which the sky repeats, or 0 */
    float drops;                              /* as the look has it */
    int shower_count;
    billow_shower showers[BILLOW_MAX_SHOWERS]; /* farthest first */
} billow_frame_precipitation;

typedef struct billow_flash {
    float brightness, branches; /* of the main channel and of the rest, 0 to about 1. With 0 there is no flash */
    uint32_t id, cloud;         /* which shapes its bolt; and the id of its cloud, unless that is a deck */
    bool to_ground;
    float base[3], height; /* the place on the cloud's base that it is over, and how far that is above the ground */
    float radius;          /* of the cloud that glows */
    float radiance[3];     /* of that */
    float ambient[3];      /* what it adds to the mean radiance of the sky */
} billow_flash;

/* ---- The air ---- */

/* A table of RGB floats. A coordinate of 0 or 1 means the middle of the first or last entry. */
typedef struct billow_table {
    int width, height;
    const float *rgb;
    uint32_t revision; /* changes when the values do */
} billow_table;

typedef struct billow_air {
    /* x: sqrt((1 - cos of the azimuth from the sun) / 2); y: as light/clear_sky.h says. Without fog, the sky's radiance
     * is `sky` plus `aureole` times the haze's phase function about the light. Below the horizon, that sum is the
     * colour that the ground fades into. */
    billow_table sky, aureole;
    /* What is left of direct light. x: (signed sqrt(sin of its elevation there) + 0.6) / 1.6; y: sqrt(height / 60 km)
     */
    billow_table sunlight;
    float light_direction[3]; /* the sun, or at night the moon */
    float light_colour[3];    /* above the air */
    float afterglow[3];       /* twilight from the light's side, which adds to the direct light on clouds */
    float sun_direction[3];
    float ground[3];
    float fog_colour[3], fog_aureole[3];                            /* as the tables, for fog too deep to see through */
    float gas_extinction[3], haze_extinction[3], fog_extinction[3]; /* per metre, at the ground */
    float gas_height, haze_height, fog_height;                      /* over which each thins by a factor of e */
    float eye_height;
    float horizon_sine; /* of its elevation: 0 or less */
    float shade;        /* how much darker the air is under the clouds than above them, 0 to 1 */
    float closure;      /* how far `sky` has turned into the underside of a closed deck, 0 to 1 */
    billow_cloud_style style;
    float picture_tint[3]; /* multiplies the radiance of clouds that are drawn as photographed; 1 by day */
} billow_air;

/* ---- Beyond the air ---- */

enum { BILLOW_BODY_COUNT = BILLOW_MOON + 1 };

/* The sun, the planet or the moon. Its own axes are `across`, `up` and the way to the eye, and its unit is its radius.
 */
typedef struct billow_disc {
    float direction[3], across[3], up[3];
    float radius;     /* over its distance */
    float flattening; /* its height over its width, which refraction lessens */
    float solid;      /* the radius within which it hides what is behind it */
    float opacity;
    float radiance[3]; /* of a face, before the air; of the sun with no picture, as the eye has it */
    float night_side;  /* against its day side; for the sun, the corona */
    float glare[3], glare_width;
    float to_sun[3];
    float earth_shadow[3], umbra, penumbra; /* a middle and two radii */
    float facing[2];                        /* the longitude and the latitude of its middle */
    float bands, rings;
} billow_disc;

typedef struct billow_heavens {
    billow_disc discs[BILLOW_BODY_COUNT];
    float star_axes[3][3]; /* of the equator of J2000 */
    float starlight[3];    /* on a card that faces a star of magnitude 0, before the air */
    float milky_way[3];    /* radiance of its brightest part */
    float refraction;      /* against that at sea level */
} billow_heavens;

/* A square in sRGB, multiplied by its alpha. */
typedef struct billow_body_picture {
    int side; /* 0 if there is none */
    uint8_t *rgba;
    uint32_t revision;
    float hue[3]; /* its luminance is 1 */
    float solid;  /* the radius of a circle that has its area, against half its side */
} billow_body_picture;

typedef struct billow_frame {
    uint32_t update_count;
    double time;
    billow_world world;
    double eye[3];         /* from the world's origin at ground level, in the sky's frame */
    float eye_velocity[3]; /* since the update before, which only the smear of drops shows; 0 after a jump */
    const billow_sprites *sprites;
    uint32_t sprites_revision; /* changes when they do */
    bool has_pictures;         /* among its sprites */
    bool as_photographed;      /* those show their own colours */
    billow_pattern patterns[BILLOW_PATTERN_COUNT];
    billow_air air;
    billow_frame_precipitation precipitation;
    billow_flash flash;
    float shafts; /* their strength, from the look */
    billow_heavens heavens;
    billow_body_picture body_pictures[BILLOW_BODY_COUNT];
    int layer_count;
    billow_frame_layer layers[BILLOW_MAX_FRAME_LAYERS]; /* highest first */
    int cloud_count;
    const billow_cloud *clouds;
    /* If reachable, a layer by cover has no cloud, and a sheet that is not present: it is one of these. */
    bool reachable;
    int volume_count;
    const struct cloud_volume *volumes; /* highest first */
    billow_pattern plan, billows;
    float sea;                /* from 0 to 1, how far the ground under them is water */
    float region;             /* from 0 to 1, the part of the land's pattern that this seed flies over */
    float mean_transmittance; /* of direct light, over the land */
} billow_frame;

/* As of the latest update. It lives as long as the sky. */
const billow_frame *billow_sky_frame(const billow_sky *sky);

/* Lays out one of this sky's clouds. It depends on the cloud's direction and never on where the camera looks; so it
 * serves shadows too. */
billow_pose billow_sky_pose(const billow_sky *sky, const billow_cloud *cloud);

/* Calls `visit` for each cloud of the layers by cover whose shadow may fall within `reach` metres, along x and z, of
 * `middle`. `cloud` lies toward the light at a distance of 1, so its size is in metres, and `shadow` is where the
 * shadow of its origin falls. Both places are on the ground, as x and z from the eye; the clouds do not depend on the
 * eye. */
typedef void billow_shadow_visitor(const billow_cloud *cloud, const float shadow[2], void *user);
void billow_sky_visit_shadows(const billow_sky *sky, const float middle[2], float reach, billow_shadow_visitor *visit,
                              void *user);

/* What counted and placed clouds let through of the light. They follow the eye, and so shade the whole world alike. */
float billow_sky_followers_transmittance(const billow_sky *sky);

/* No part of the cloud is farther from its origin than this many cloud units. For culling. */
float billow_sky_cloud_radius(const billow_sky *sky, const billow_cloud *cloud);

/* In cloud units. */
typedef struct billow_cloud_extent {
    float radius; /* as above */
    float top;    /* its pose reaches no higher in the picture */
    float height; /* of its body */
} billow_cloud_extent;

billow_cloud_extent billow_sky_cloud_extent(const billow_sky *sky, const billow_cloud *cloud);

#endif
