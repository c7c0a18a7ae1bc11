/* Short ways to set up a sky and ask it things. Each fails the test if the sky refuses. */
#ifndef BILLOW_TESTS_SKIES_H
#define BILLOW_TESTS_SKIES_H

#include "core/frame.h"
#include "core/maths.h"
#include "core/weather_samples.h"

/* Expects `call`, which passes `&error`, to be refused with a message that has `word` in it. */
#define assert_refused(call, word)                                                                                     \
    do {                                                                                                               \
        billow_error error = {0};                                                                                      \
        assert_int_equal(call, BILLOW_BAD_INPUT);                                                                      \
        assert_mentions(error.message, word);                                                                          \
    } while (0)

billow_weather preset(const char *name);
billow_weather counted(int count);
billow_weather becalmed(billow_weather weather);

/* The program's one sky, which is slow to make, put back to its defaults and showing `weather` at time 0. */
billow_sky *sky_showing(billow_weather weather);

/* Makes it reachable, and updates it at time 0 and at the origin. */
billow_sky *within_reach(billow_sky *sky);

/* The program's one sky, reachable, with its eye here. */
billow_sky *flying_at(billow_weather weather, float3 eye);

/* A cmocka group teardown. */
int destroy_shared_sky(void **state);

/* A new sky whose world has +Y east, +Z up and +X north, which is left-handed, and is in feet from 300 below ground. */
billow_sky *create_sky_in_feet(void);

/* Where a point of the default world lies in this sky's. */
void world_point(const billow_sky *sky, float3 metres, double point[3]);

void go_to(billow_sky *sky, double time);
void stand_at(billow_sky *sky, double time, float3 metres);
void change_weather(billow_sky *sky, billow_weather weather, double seconds);

/* Also updates, at the same time and at the origin. */
void put_sun(billow_sky *sky, double azimuth, double elevation);

/* The index of the sky's first shape of this kind. */
int first_shape_of(const billow_sky *sky, billow_shape_kind kind);
billow_shape_kind kind_of(const billow_sky *sky, const billow_cloud *cloud);

float opacity_toward(const billow_sky *sky, float3 direction);

/* One of `count` directions that share out the sky above 10 degrees evenly. */
float3 spread_direction(int index, int count);

#endif
