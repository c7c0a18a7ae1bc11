/* The values of a look. These rows drive their defaults, checks, changes and saving, their keys and flags in a scene,
 * their controls in both panels and the JavaScript binding. docs/contributing.md says how to add one. */
#ifndef BILLOW_CORE_LOOK_VALUES_H
#define BILLOW_CORE_LOOK_VALUES_H

#include "billow/sky.h"

/* How a value moves in a change. */
enum {
    EVENLY = 0, /* a switch is on throughout, and fades by its presence */
    BY_RATIO = 1,
    AT_ONCE = 2,
    ZERO_IS_OFF = 4 /* on the way to or from all zeros it holds still, and fades by its presence */
};

/* Each row is a field of billow_look. A saved sky of a version before `since` gives it its default. Rows are saved in
 * this order, so those of a released version keep theirs. A bearing's range is its elevation's.
 *
 *    name, kind, minimum, maximum, (default), motion, since, unit, what its flag takes, description */
/* clang-format off */

/* What belongs to the host's world and camera, which a style leaves alone. */
#define SCENE_LOOK(ROW) \
    ROW(exposure, NUMBER, -20, 20, (0), EVENLY, 2, "stops", "STOPS", "on top of the automatic exposure (0)") \
    ROW(tint, COLOR, 0, 16, (1, 1, 1), EVENLY, 2, "", "R,G,B", "multiplies all light (1,1,1)") \
    ROW(cloud_size, NUMBER, 0.25f, 4, (1), AT_ONCE, 2, "", "FACTOR", "scales every cloud (1)") \
    ROW(ground, COLOR, 0, 1, (0.055f, 0.062f, 0.04f), EVENLY, 2, "", "R,G,B", "the albedo below the horizon") \
    ROW(as_photographed, SWITCH, 0, 1, (0), AT_ONCE, 2, "", "", \
        "clouds from pictures keep their own colours and outline") \
    ROW(loop_seconds, NUMBER, 0, 1e6f, (0), AT_ONCE | ZERO_IS_OFF | BY_RATIO, 3, "seconds", "SECONDS", \
        "in steady weather the clouds repeat after this long; 0 is never") \
    ROW(fixed_exposure, NUMBER, 0, 1e7f, (0), ZERO_IS_OFF | BY_RATIO, 3, "", "FACTOR", \
        "in place of the automatic exposure, which is about 3 by day; 0 is automatic") \
    ROW(shafts, NUMBER, 0, 3, (1), EVENLY, 3, "", "FACTOR", "the strength of light shafts and shadows in the air (1)") \
    ROW(drops, NUMBER, 0, 1, (1), EVENLY, 3, "", "0..1", "how much shows of the rain and snow near by (1)") \
    ROW(flash_limit, NUMBER, 0, 5, (3), AT_ONCE, 3, "a second", "N", \
        "the most flashes of lightning in any second; 0 shows none (3)") \
    ROW(reachable, SWITCH, 0, 1, (0), AT_ONCE, 3, "", "", \
        "layers by cover stand at their true heights, where the eye can fly into and over them") \
    /* end of SCENE_LOOK */

#define AIR_LOOK(ROW) \
    ROW(sky_color, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", \
        "the hue and saturation of the clear air overhead by day; 0,0,0 is natural") \
    ROW(air_thickness, NUMBER, 0.02f, 8, (1), BY_RATIO, 3, "", "FACTOR", \
        "thinner air is darker; thicker is paler, with redder sunsets (1)") \
    ROW(day_zenith, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", "paints the sky overhead by day") \
    ROW(day_horizon, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", "paints the sky along the horizon by day") \
    ROW(day_glow, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", "paints the sky toward the sun by day") \
    ROW(sunset_zenith, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", "paints the sky overhead at sunset") \
    ROW(sunset_horizon, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", \
        "paints the sky along the horizon at sunset") \
    ROW(sunset_glow, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", "paints the sky toward the sun at sunset") \
    ROW(night_zenith, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", "paints the sky overhead at night") \
    ROW(night_horizon, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", \
        "paints the sky along the horizon at night") \
    ROW(night_glow, COLOR, 0, 1, (0, 0, 0), ZERO_IS_OFF, 3, "", "R,G,B", "paints the sky toward the sun at night") \
    /* end of AIR_LOOK */

#define CLOUD_LOOK(ROW) \
    ROW(cloud_lit_color, COLOR, 0, 4, (1, 1, 1), EVENLY, 3, "", "R,G,B", "multiplies the lit parts of clouds (1,1,1)") \
    ROW(cloud_shade_color, COLOR, 0, 4, (1, 1, 1), EVENLY, 3, "", "R,G,B", \
        "multiplies the shaded parts of clouds (1,1,1)") \
    ROW(cloud_saturation, NUMBER, 0, 3, (1), EVENLY, 3, "", "FACTOR", \
        "of the colours that the light gives clouds, as at sunset (1)") \
    ROW(cloud_contrast, NUMBER, 0, 4, (1), EVENLY, 3, "", "FACTOR", "between the lit and shaded parts of clouds (1)") \
    ROW(cloud_softness, NUMBER, -1, 1, (0), EVENLY, 3, "", "-1..1", "of clouds' edges, from cut out to misty (0)") \
    ROW(cloud_rim, NUMBER, 0, 4, (0), EVENLY, 3, "", "0..4", "extra light along the edges that the sun reaches (0)") \
    ROW(cloud_steps, NUMBER, 0, 8, (0), ZERO_IS_OFF, 3, "", "N", "2 to 8 flat tones, for a drawn look; 0 is none") \
    /* end of CLOUD_LOOK */

#define DISC_LOOK(ROW) \
    ROW(sun_size, NUMBER, 0.1f, 50, (1), BY_RATIO, 3, "", "FACTOR", \
        "of the sun's disc, which gives the same light at any size (1)") \
    ROW(sun_color, COLOR, 0, 4, (1, 1, 1), EVENLY, 3, "", "R,G,B", "multiplies the sun and all of its light (1,1,1)") \
    ROW(sun_brightness, NUMBER, 0.01f, 16, (1), BY_RATIO, 3, "", "FACTOR", "of the sun and all of its light (1)") \
    ROW(sun_opacity, NUMBER, 0, 1, (1), EVENLY, 3, "", "0..1", "0 hides the sun's disc and leaves its light (1)") \
    ROW(moon, BEARING, -90, 90, (0, 0), ZERO_IS_OFF, 3, "degrees", "AZIMUTH,ELEVATION", \
        "places the moon; 0,0 leaves that to the sun or the date") \
    ROW(moon_size, NUMBER, 0.1f, 100, (1), BY_RATIO, 3, "", "FACTOR", "against the moon's true size (1)") \
    ROW(moon_color, COLOR, 0, 4, (1, 1, 1), EVENLY, 3, "", "R,G,B", "multiplies the moon and its light (1,1,1)") \
    ROW(moon_brightness, NUMBER, 0, 16, (1), EVENLY, 3, "", "FACTOR", "of the moon and its light (1)") \
    ROW(moon_opacity, NUMBER, 0, 1, (1), EVENLY, 3, "", "0..1", "0 hides the moon's disc and leaves its light (1)") \
    ROW(planet, BEARING, -90, 90, (0, 0), ZERO_IS_OFF, 3, "degrees", "AZIMUTH,ELEVATION", \
        "places a second moon or a planet; 0,0 is none") \
    ROW(planet_size, NUMBER, 0.1f, 60, (10), BY_RATIO, 3, "degrees", "DEGREES", \
        "the planet's width, without its rings (10)") \
    ROW(planet_color, COLOR, 0, 4, (1, 1, 1), EVENLY, 3, "", "R,G,B", "multiplies the planet and its light (1,1,1)") \
    ROW(planet_brightness, NUMBER, 0, 16, (1), EVENLY, 3, "", "FACTOR", \
        "at 1, a full planet gives a full moon's light (1)") \
    ROW(planet_bands, NUMBER, 0, 1, (1), EVENLY, 3, "", "0..1", \
        "from a cratered moon to a giant with belts of cloud (1)") \
    ROW(planet_rings, NUMBER, 0, 1, (0), EVENLY, 3, "", "0..1", "the opacity of the planet's rings (0)") \
    ROW(planet_tilt, NUMBER, -180, 180, (20), EVENLY, 3, "degrees", "DEGREES", \
        "how far the planet's pole leans clockwise (20)") \
    ROW(star_brightness, NUMBER, 0, 100, (1), EVENLY, 3, "", "FACTOR", "of the stars and the Milky Way (1)") \
    /* end of DISC_LOOK */

/* clang-format on */

#define STYLED_LOOK(ROW) AIR_LOOK(ROW) CLOUD_LOOK(ROW) DISC_LOOK(ROW)
#define LOOK_VALUES(ROW) SCENE_LOOK(ROW) STYLED_LOOK(ROW)

#define LOOK_INDEX(name, ...) LOOK_INDEX_OF_##name,
enum { LOOK_VALUES(LOOK_INDEX) LOOK_VALUE_COUNT };
#define SCENE_LOOK_INDEX(name, ...) SCENE_LOOK_INDEX_OF_##name,
enum { SCENE_LOOK(SCENE_LOOK_INDEX) SCENE_LOOK_COUNT };

#define MAX_LOOK_AZIMUTH 36000 /* degrees: a script that turns a moon need not wrap */
#define SHORTEST_LOOP 0.01     /* seconds; a shorter one is taken as this */

typedef struct look_row {
    billow_look_control control;
    float initial[3];
    int motion;
    uint32_t since;
} look_row;

extern const look_row billow_look_rows[LOOK_VALUE_COUNT];

/* Any kind of value as numbers. A switch is 0 or 1. */
static inline int look_part_count(const billow_look_control *control) {
    return control->kind == BILLOW_LOOK_COLOR ? 3 : control->kind == BILLOW_LOOK_BEARING ? 2 : 1;
}

static inline float get_look_part(const billow_look *look, const billow_look_control *control, int part) {
    const void *member = (const char *)look + control->offset;
    return control->kind == BILLOW_LOOK_SWITCH ? (float)*(const bool *)member : ((const float *)member)[part];
}

static inline void set_look_part(billow_look *look, const billow_look_control *control, int part, float value) {
    void *member = (char *)look + control->offset;
    if (control->kind == BILLOW_LOOK_SWITCH) {
        *(bool *)member = value != 0;
    } else {
        ((float *)member)[part] = value;
    }
}

/* Gives the rows from `first` on their defaults. */
void billow_reset_look_rows(billow_look *look, int first);
billow_status billow_look_check(const billow_look *look, billow_error *error);

#endif
