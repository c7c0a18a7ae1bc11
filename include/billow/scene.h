/* Scene files, and the flags that override them. Part of the billow-io library; docs/scene-files.md has the keys.
 * No pointer may be NULL but `error`, unless it says so. */
#ifndef BILLOW_SCENE_H
#define BILLOW_SCENE_H

#include "billow/files.h"
#include "billow/gl.h"

#define BILLOW_SCENE_VERSION 1
#define BILLOW_MAX_SCENE_BYTES (16 << 20)
#define BILLOW_MAX_PICTURE_SIDE 16384
#define BILLOW_MAX_PATH_BYTES 4096

typedef enum billow_sun_source {
    BILLOW_SUN_DEFAULT = 0,
    BILLOW_SUN_FIXED = 1,
    BILLOW_SUN_BY_CALENDAR = 2
} billow_sun_source;

typedef enum billow_projection {
    BILLOW_PERSPECTIVE = 0,
    BILLOW_EQUIRECT = 1,
    BILLOW_CUBEMAP = 2,
    BILLOW_ORTHOGRAPHIC = 3
} billow_projection;

typedef enum billow_scene_pass { BILLOW_PASS_COLOR = 0, BILLOW_PASS_ALPHA = 1 } billow_scene_pass;

/* Paths are absolute, or empty. */
typedef struct billow_scene {
    uint32_t seed;
    double time;
    billow_weather weather;
    billow_change *changes; /* by rising time; billow_scene_release frees them */
    int change_count;
    billow_sun_source sun_source;
    billow_bearing sun;
    billow_calendar calendar;
    billow_look art;
    billow_look_change art_changes[BILLOW_MAX_LOOK_CHANGES]; /* by rising time */
    int art_change_count, placed_count;
    billow_placed_cloud placed[BILLOW_MAX_PLACED_CLOUDS];
    billow_gl_backdrop backdrop;
    char clouds[BILLOW_MAX_PATH_BYTES];
    char panorama[BILLOW_MAX_PATH_BYTES];
    billow_panorama_span panorama_span;
    bool no_discs;
    char body_pictures[BILLOW_MOON + 1][BILLOW_MAX_PATH_BYTES]; /* by billow_body */

    int size[2];
    double eye[3];
    double velocity[3]; /* of the eye, from frame 0 on */
    double look[3];     /* yaw, pitch, roll */
    double fov;
    double view_height; /* metres, of an orthographic picture */
    billow_projection projection;
    billow_scene_pass pass;
    char heightmap[BILLOW_MAX_PATH_BYTES];
    double heightmap_width, heightmap_range[2]; /* zeros leave them to be guessed */
    bool landscape;                             /* a height map implies it */
    bool loop;                                  /* the frame after the last is the first */
    bool sixteen_bits;
    bool realtime;
    billow_gl_quality quality;
    int frames; /* 0 for a still */
    int first_frame;
    double fps;
    double speed; /* seconds of the sky's time to each second of film */
} billow_scene;

/* A flag as it was typed: its name without the dashes, and its text, which is NULL for a switch. Of one that is given
 * twice the last counts, but each `place` adds a cloud. */
typedef struct billow_flag {
    const char *name, *text;
} billow_flag;

/* The defaults, then the file (if `path` is not NULL), then the flags. */
BILLOW_API billow_status billow_scene_load(const char *path, const billow_flag *flags, int flag_count,
                                           billow_scene *scene, billow_error *error);
BILLOW_API void billow_scene_release(billow_scene *scene);

/* Writes a file that loads as the same scene. */
BILLOW_API billow_status billow_scene_save(const char *path, const billow_scene *scene, billow_error *error);

/* As JSON: the weather, as a scene file has it; the other settings but for paths; and the JSON Schema of scene files.
 * free() each. */
BILLOW_API char *billow_weather_json(const billow_weather *weather);
BILLOW_API char *billow_settings_json(const billow_scene *scene);
BILLOW_API char *billow_scene_schema(void);

/* ---- For a command line ---- */

typedef struct billow_option {
    char name[32];
    const char *argument; /* as help shows it; NULL for a switch */
    char help[232];
} billow_option;

typedef enum billow_option_group { BILLOW_SKY_OPTIONS = 0, BILLOW_PICTURE_OPTIONS = 1 } billow_option_group;

/* Describes a flag; false past the group's last. */
BILLOW_API bool billow_scene_option(billow_option_group group, int index, billow_option *option);

/* The likeliest meaning of a mistyped word, among a list that ends with NULL. */
BILLOW_API const char *billow_nearest_word(const char *word, const char *const *words);

#endif
