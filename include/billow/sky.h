/* The sky object: set its weather and sun, update it once a frame, then draw it or ask it about light.
 *
 * Positions and directions are in the host's world, as `billow_world` describes it.
 * Calls that take a const sky may run on many threads at once; any other call needs that sky to itself. */
#ifndef BILLOW_SKY_H
#define BILLOW_SKY_H

#include "billow/astronomy.h"
#include "billow/sprites.h"
#include "billow/weather.h"

#define BILLOW_MAX_PLACED_CLOUDS 256
#define BILLOW_MAX_BODY_PICTURE_SIDE 2048
#define BILLOW_MAX_LOOK_CHANGES 32

typedef struct billow_sky billow_sky;

/* Any three unit vectors at right angles, of either hand. The default is +X east, +Y up, -Z north, in metres. */
typedef struct billow_world {
    float east[3], up[3], north[3];
    double metres_per_unit;
    double ground_height; /* world units along `up`; cloud bases count from here */
    uint32_t reserved[8];
} billow_world;

typedef struct billow_sky_options {
    uint32_t seed;
    billow_world world;
    const billow_sprites *sprites; /* as for billow_sky_set_sprites */
    billow_allocator allocator;
    uint32_t as_photographed; /* 1 starts the look so, which spares making variations on the pictures */
    uint32_t reserved[15];
} billow_sky_options;

BILLOW_API billow_sky_options billow_sky_defaults(void);

/* A sky with the `scattered` preset and an afternoon sun, updated to time 0 at the origin. `options` may be NULL. */
BILLOW_API billow_sky *billow_sky_create(const billow_sky_options *options, billow_error *error);
BILLOW_API void billow_sky_destroy(billow_sky *sky);

/* Brings the clouds and the light to `time`, as seen from `eye` (NULL for the origin). Time may pause, jump or run
 * backwards. Every setter below takes effect at the next update. Allocates nothing. */
BILLOW_API billow_status billow_sky_update(billow_sky *sky, double time, const double eye[3], billow_error *error);

/* ---- Weather ---- */

/* Moves smoothly from the weather at the latest update to `weather`. May interrupt another change, and may be called
 * every frame. Drops any timeline. */
BILLOW_API billow_status billow_sky_change_weather(billow_sky *sky, const billow_weather *weather, double seconds,
                                                   billow_error *error);

/* Shows `weather` at once, for a scene cut or a start. Drops any timeline. */
BILLOW_API billow_status billow_sky_jump_weather(billow_sky *sky, const billow_weather *weather, billow_error *error);

/* Jumps to a timeline that can be sought in: `start`, then the changes, which are copied and sorted by time. */
BILLOW_API billow_status billow_sky_set_timeline(billow_sky *sky, const billow_weather *start,
                                                 const billow_change *changes, int change_count, billow_error *error);

/* The weather at the time of the latest update, counting any setter since, lowest layer first. In mid-change, its
 * largest layers at their passing values. */
BILLOW_API billow_weather billow_sky_weather(const billow_sky *sky);

/* ---- Sun and moon ---- */

/* Fixes the sun. A bright moon stands across the sky from it. */
BILLOW_API billow_status billow_sky_set_sun(billow_sky *sky, billow_bearing sun, billow_error *error);

typedef struct billow_calendar {
    double unix_time; /* the date when the sky's time is 0 */
    double rate;      /* seconds of date to each second of the sky's time */
    double latitude, longitude;
    uint32_t reserved[4];
} billow_calendar;

/* Noon at Greenwich on the June solstice of 2000, at real speed. */
BILLOW_API billow_calendar billow_calendar_defaults(void);

/* Lets the sun, moon and stars move as time runs. They are drawn where refraction puts them. */
BILLOW_API billow_status billow_sky_set_calendar(billow_sky *sky, const billow_calendar *calendar, billow_error *error);

/* Geometric, and with the look's moon if it places one. */
BILLOW_API billow_almanac billow_sky_almanac(const billow_sky *sky);

/* From the farthest to the nearest. */
typedef enum billow_body { BILLOW_SUN = 0, BILLOW_PLANET = 1, BILLOW_MOON = 2 } billow_body;

/* Copies a picture to show in place of a body's face; NULL brings the face back. Its longer side spans the body's
 * width. It has no phases, and the body's light takes its hue. This does not wait: it repeats the latest update. */
BILLOW_API billow_status billow_sky_set_body_picture(billow_sky *sky, billow_body body, const billow_image *image,
                                                     billow_error *error);

/* ---- Art direction ---- */

typedef struct billow_look {
    float exposure;   /* stops on top of the automatic exposure, -20 to 20 */
    float tint[3];    /* multiplies all light, 0 to 16 */
    float cloud_size; /* factor, 0.25 to 4; changing it lays out cover layers anew */
    float ground[3];  /* albedo below the horizon, 0 to 1; it also lights the clouds' bases */
    /* Clouds from pictures keep their own colours, outline and opacity, which dusk and night only tint and dim. No
     * built-in shape is drawn among them. */
    bool as_photographed;
    /* In steady weather the clouds repeat after this long, forming and dissolving within it. 0 never repeats; up to
     * 1,000,000. Changing it lays out the clouds anew. */
    float loop_seconds;
    /* In place of the automatic exposure, in the units of billow_light's: about 3 for a sunny day. 0 is automatic; up
     * to 10,000,000. The stops of `exposure` still apply. */
    float fixed_exposure;
    float shafts; /* factor on light shafts and on the clouds' shadows in the air, 0 to 3 */
    float drops;  /* opacity of the rain and snow about the camera, 0 to 1: 0 under a roof, or to draw your own */
    /* Lightning flashes at most so often in any second, 0 to 5. 0 shows none, and the default of 3 is
     * what WCAG 2.3.1 allows. */
    float flash_limit;
    /* Layers by cover stand between their true bases and tops, where the eye can fly into and over them, and they hide
     * the host's scene. Off, as by default, clouds stay out of reach. See docs/flight.md. */
    bool reachable;

    /* -- The air -- */
    /* Overhead by day, linear, 0 to 1; only its hue and saturation count. Zeros leave the air its own colour. */
    float sky_color[3];
    float air_thickness; /* against the earth's, 0.02 to 8: thinner is darker, and thicker has redder sunsets */
    /* A painted gradient, for a sun that is high, on the horizon and far below it. Each is the linear colour that the
     * display shows, 0 to 1. Zeros leave that part of the sky as it is. */
    float day_zenith[3], day_horizon[3], day_glow[3];
    float sunset_zenith[3], sunset_horizon[3], sunset_glow[3];
    float night_zenith[3], night_horizon[3], night_glow[3];

    /* -- The clouds -- */
    float cloud_lit_color[3], cloud_shade_color[3]; /* multiply their lit and their shaded parts, 0 to 4 */
    float cloud_saturation;                         /* of the colours that the light gives them, 0 to 3 */
    float cloud_contrast;                           /* between their lit and shaded parts, 0 to 4 */
    float cloud_softness;                           /* of their edges: -1 is cut out, 0 natural, and 1 misty */
    float cloud_rim;                                /* extra light along the edges that the sun reaches, 0 to 4 */
    float cloud_steps; /* flat tones, for a drawn look: 2 to 8, or 0 for none. Anything between counts as 2 */

    /* -- The sun, the moon and the stars -- */
    /* A colour, 0 to 4, and a brightness multiply the disc and all of its light. A size leaves the amount of light as
     * it is. An opacity of 0 hides the disc and leaves its light. */
    float sun_size; /* factor, 0.1 to 50 */
    float sun_color[3];
    float sun_brightness; /* 0.01 to 16 */
    float sun_opacity;    /* 0 to 1 */
    float moon[2];        /* its azimuth and elevation; at 0, 0 the sun or the calendar places it */
    float moon_size;      /* factor, 0.1 to 100 */
    float moon_color[3];
    float moon_brightness; /* 0 to 16 */
    float moon_opacity;    /* 0 to 1 */
    float planet[2];       /* the azimuth and elevation of a second moon or a planet; at 0, 0 there is none */
    float planet_size;     /* degrees across, 0.1 to 60 */
    float planet_color[3];
    float planet_brightness; /* 0 to 16; at 1, a full one gives a full moon's light */
    float planet_bands;      /* from 0 for craters to 1 for belts of cloud */
    float planet_rings;      /* their opacity, 0 to 1 */
    float planet_tilt;       /* degrees clockwise, -180 to 180 */
    float star_brightness;   /* 0 to 100, with the Milky Way's */

    uint32_t reserved[16];
} billow_look;

BILLOW_API billow_look billow_look_defaults(void);

/* `natural` and the other named looks, for menus and files; NULL past the last. */
BILLOW_API const char *billow_style_name(int index);

/* Sets all that a look says of the air, the clouds, the sun, the moon and the stars. Its other fields stay. */
BILLOW_API billow_status billow_look_apply_style(billow_look *look, const char *name, billow_error *error);

/* Shows `look` at once. Drops any change or timeline of the look. */
BILLOW_API billow_status billow_sky_set_look(billow_sky *sky, const billow_look *look, billow_error *error);

/* Moves smoothly from the look at the latest update, as billow_sky_change_weather does. What would lay out the clouds
 * anew changes at once. */
BILLOW_API billow_status billow_sky_change_look(billow_sky *sky, const billow_look *look, double seconds,
                                                billow_error *error);

/* From time `at`, the sky takes `over` seconds to reach `look`. */
typedef struct billow_look_change {
    double at, over;
    billow_look look;
} billow_look_change;

/* Jumps to a timeline that can be sought in: `start`, then the changes, which are copied and sorted by time. */
BILLOW_API billow_status billow_sky_set_look_timeline(billow_sky *sky, const billow_look *start,
                                                      const billow_look_change *changes, int change_count,
                                                      billow_error *error);

/* The look at the time of the latest update, counting any setter since. In mid-change, its passing values. */
BILLOW_API billow_look billow_sky_look(const billow_sky *sky);

typedef enum billow_look_kind {
    BILLOW_LOOK_NUMBER = 0,  /* a float */
    BILLOW_LOOK_COLOR = 1,   /* three floats */
    BILLOW_LOOK_BEARING = 2, /* two floats: an azimuth, and an elevation, which the range is for */
    BILLOW_LOOK_SWITCH = 3   /* a bool */
} billow_look_kind;

/* Describes a field of billow_look. An editor or a binding that lists these gains those of later releases. */
typedef struct billow_look_control {
    const char *name;  /* of the field, and of its key in a scene file */
    const char *group; /* a heading for a panel; the fields of a group are listed together */
    const char *unit;  /* empty if it has none */
    const char *description;
    size_t offset;
    billow_look_kind kind;
    float minimum, maximum;
    bool logarithmic; /* it moves by ratios, and so should its slider */
    bool zero_is_off; /* all zeros leave the matter to nature */
} billow_look_control;

/* NULL past the last. */
BILLOW_API const billow_look_control *billow_look_control_at(int index);

/* Lays out all clouds anew. */
BILLOW_API void billow_sky_set_seed(billow_sky *sky, uint32_t seed);

/* Copies a set. Each kind of shape in it replaces the built-in shapes of that kind; NULL brings those back. This one
 * does not wait: it repeats the latest update. */
BILLOW_API billow_status billow_sky_set_sprites(billow_sky *sky, const billow_sprites *sprites, billow_error *error);

/* The shapes in use: the host's first, in their order, then the built-in ones, then the sky's variations on the host's
 * pictures. While the look is as_photographed those are not made; they are added when it ends, or a sky is loaded.
 * The built-in ones are packed: see billow_view. Valid until the shapes are set again. */
BILLOW_API const billow_sprites *billow_sky_sprites(const billow_sky *sky);

/* ---- The host's own clouds: they travel with the viewer, in front of the layers ---- */

typedef struct billow_placed_cloud {
    billow_bearing bearing; /* of the middle of its base */
    float width;            /* degrees, 0.1 to 120 */
    int shape;              /* index into billow_sky_sprites */
    bool mirrored;
    bool at_once; /* whole from the first frame, with no fade: for a scene cut or a start */
    uint32_t reserved[8];
} billow_placed_cloud;

/* Never 0, and never used twice by one sky. Loading a sky brings back its ids, and its count of them. */
typedef uint32_t billow_cloud_id;

BILLOW_API billow_placed_cloud billow_placed_cloud_defaults(void);

/* These start at the time of the latest update. A fade takes at least two seconds. */
BILLOW_API billow_status billow_sky_place_cloud(billow_sky *sky, const billow_placed_cloud *cloud, double fade_seconds,
                                                billow_cloud_id *id, billow_error *error);
BILLOW_API billow_status billow_sky_move_cloud(billow_sky *sky, billow_cloud_id id, billow_bearing bearing, float width,
                                               double seconds, billow_error *error);
BILLOW_API billow_status billow_sky_remove_cloud(billow_sky *sky, billow_cloud_id id, double fade_seconds,
                                                 billow_error *error);

/* ---- Light for the host, as of the latest update ---- */

/* The luminance, in cd/m2, of a white card that faces the sun above the air, where it gives 128,000 lux. */
#define BILLOW_SUNLIT_NITS 40744.0f

/* Exposed like the picture: a matte surface has radiance albedo * (direct * cos * transmittance + ambient), in the
 * units of the renderer's HDR output. */
typedef struct billow_light {
    float direction[3];            /* toward the sun, or at night the moon */
    float direct[3];               /* its colour at the eye, before clouds */
    float ambient[3];              /* skylight on a surface that faces up, clouds included */
    float harmonics[9][3];         /* see billow_light_ambient */
    float haze[3];                 /* mean colour of the horizon; billow_sky_haze gives it by direction */
    float haze_density;            /* per world unit, at the eye: at distance d, exp(-density * d) is left */
    float exposure;                /* what was applied, in units where the sun gives 1 above the air */
    float nits;                    /* cd/m2 that a radiance of 1 stands for: BILLOW_SUNLIT_NITS over the exposure */
    float direct_lux, ambient_lux; /* `direct` on a surface that faces it, and `ambient` */
    float angular_radius;          /* degrees, of what gives the direct light: for the softness of shadows */
    uint32_t reserved[12];
} billow_light;

BILLOW_API billow_light billow_sky_light(const billow_sky *sky);

/* Skylight on a surface with unit normal (x, y, z): the sum of `harmonics`, which have their constants and the cosine
 * lobe folded in, times 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy. */
BILLOW_API void billow_light_ambient(const billow_light *light, const float normal[3], float colour[3]);

/* The colour that far terrain fades into, in that direction. */
BILLOW_API billow_status billow_sky_haze(const billow_sky *sky, const float direction[3], float colour[3],
                                         billow_error *error);

/* A surface shows as its radiance times `through`, plus `glow`. */
typedef struct billow_aerial_perspective {
    float through[3], glow[3];
} billow_aerial_perspective;

/* The haze and fog between the eye and a point, each at its own height. Clouds are not counted. */
BILLOW_API billow_status billow_sky_aerial_perspective(const billow_sky *sky, const double point[3],
                                                       billow_aerial_perspective *found, billow_error *error);

#define BILLOW_HAZE_VECTORS 48

/* The same for a shader: an array of vec4 for billow_haze, in billow_host_glsl. Its layout is that function's own. */
typedef struct billow_haze_uniforms {
    float vectors[BILLOW_HAZE_VECTORS][4];
} billow_haze_uniforms;

BILLOW_API billow_haze_uniforms billow_sky_haze_uniforms(const billow_sky *sky);

/* Opacity of the clouds from the eye, before haze. */
BILLOW_API billow_status billow_sky_opacity(const billow_sky *sky, const float direction[3], float *opacity,
                                            billow_error *error);

/* The share of the direct light that the clouds let through to a point (NULL for the eye). */
BILLOW_API billow_status billow_sky_transmittance(const billow_sky *sky, const double point[3], float *transmittance,
                                                  billow_error *error);

/* How much reachable cloud dims a ray at a point, for each world unit: 0 in clear air, and about 0.1 a metre in the
 * heart of a cumulus. Clouds that are out of reach have none. */
BILLOW_API billow_status billow_sky_density(const billow_sky *sky, const double point[3], float *density,
                                            billow_error *error);

/* The share of a thing's contrast that reaches from one point to another, through reachable cloud and the air. Under
 * about 0.05 it cannot be made out. */
BILLOW_API billow_status billow_sky_visibility(const billow_sky *sky, const double from[3], const double to[3],
                                               float *visibility, billow_error *error);

/* Over the whole sky. */
BILLOW_API int billow_sky_billboard_count(const billow_sky *sky);

/* ---- Precipitation and lightning, as of the latest update ---- */

typedef struct billow_precipitation {
    billow_precipitation_kind kind;          /* of which most falls */
    float rate;                              /* millimetres of water an hour; 0 where it is dry */
    float rates[BILLOW_PRECIPITATION_KINDS]; /* of each kind, which add up to that */
    float velocity[3];                       /* of that kind's drops or flakes, in world units a second */
    uint32_t reserved[8];
} billow_precipitation;

/* What falls at a point (NULL for the eye). Showers are known out to some ten kilometres from the eye. */
BILLOW_API billow_status billow_sky_precipitation(const billow_sky *sky, const double point[3],
                                                  billow_precipitation *falling, billow_error *error);

#define BILLOW_STRIKE_NOTICE 3600 /* seconds */

typedef struct billow_strike {
    bool found;         /* if not, the rest is 0 */
    bool to_ground;     /* it has a bolt; any other stays in its cloud */
    double time;        /* at which its flash starts */
    double position[3]; /* where it meets the ground, or the base of its cloud */
    float azimuth;      /* from the eye */
    float distance;     /* metres from the eye; its thunder takes a second for every 343 */
    uint32_t reserved[8];
} billow_strike;

/* The first strike that starts later than `after`, by up to BILLOW_STRIKE_NOTICE, if the weather keeps its course. Ask
 * again with its time for the next. The look's flash_limit does not alter them, so thunder can stay without flashes. */
BILLOW_API billow_status billow_sky_next_strike(const billow_sky *sky, double after, billow_strike *strike,
                                                billow_error *error);

/* For a time-lapse: says how many of the sky's seconds pass in one of the viewer's, so that flash_limit holds for those
 * too. It starts at 1, is at most 1e12 either way, and is not saved. */
BILLOW_API billow_status billow_sky_set_pace(billow_sky *sky, double pace, billow_error *error);

/* ---- Saved games and late joiners ---- */

/* Writes the seed, the weather with its changes, the sun, the look and the placed clouds with their ids, the same on
 * any machine. Returns the bytes needed, and writes nothing if `capacity` is less. The sprites stay the host's to keep.
 */
BILLOW_API size_t billow_sky_save(const billow_sky *sky, void *bytes, size_t capacity);

/* Until the next update, billow_sky_weather gives the weather at the moment of saving, and a change of weather waits:
 * it starts at that update's time. */
BILLOW_API billow_status billow_sky_load(billow_sky *sky, const void *bytes, size_t size, billow_error *error);

#endif
