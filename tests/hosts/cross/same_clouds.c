/* A saved sky must give the same clouds on any machine. `write FILE` saves some skies, with what each then shows.
 * `check FILE`, on another machine, loads them and compares. Both machines are little-endian. */
#include <billow/billow.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIRECTIONS = 400, GROUND_POINTS = 16, MAX_SAVED_BYTES = 1 << 16 };

/* One step of an 8-bit picture. The machines' maths libraries round differently, so the last bits do differ. */
#define TOLERANCE (1 / 255.0)

typedef struct sight {
    int32_t billboards;
    float opacity[DIRECTIONS], sunlight[GROUND_POINTS], light[9];
} sight;

typedef struct record {
    uint32_t size;
    unsigned char saved[MAX_SAVED_BYTES];
    sight sights[2];
} record;

static billow_error error;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "FAILED: %s. %s\n", what, error.message);
        exit(1);
    }
}

/* Part of the way from one preset to the next, under a moving sun, with a placed cloud. */
static void direct(billow_sky *sky, int preset) {
    billow_weather from;
    billow_weather to;
    billow_calendar calendar = billow_calendar_defaults();
    calendar.rate = 60;
    billow_placed_cloud cloud = billow_placed_cloud_defaults();
    cloud.bearing = (billow_bearing){40.0 * preset, 25};
    billow_sky_set_seed(sky, 0xfffffff0U + 7U * (uint32_t)preset);
    require(!billow_weather_from_preset(billow_preset_name(preset), &from, &error) &&
                !billow_weather_from_preset(billow_preset_name(billow_preset_name(preset + 1) ? preset + 1 : 0), &to,
                                            &error) &&
                !billow_sky_jump_weather(sky, &from, &error) && !billow_sky_set_calendar(sky, &calendar, &error) &&
                !billow_sky_update(sky, 100, NULL, &error) && !billow_sky_change_weather(sky, &to, 300, &error) &&
                !billow_sky_place_cloud(sky, &cloud, 5, NULL, &error) && !billow_sky_update(sky, 130, NULL, &error),
            "a sky cannot be set up");
}

/* Soon after it was saved, and then months later and far away. */
static sight look_at(billow_sky *sky, int which) {
    const double eye[3] = {which ? 3.1e6 : 0, 2, which ? -4.7e5 : 0};
    require(!billow_sky_update(sky, which ? 1e7 : 160, eye, &error), "a sky cannot be updated");
    sight seen = {.billboards = billow_sky_billboard_count(sky)};
    for (int i = 0; i < DIRECTIONS; i++) {
        const int row = i / 20;
        const float direction[3] = {(float)(i % 20) - 9.5f, 3, (float)row - 9.5f};
        billow_sky_opacity(sky, direction, &seen.opacity[i], &error);
    }
    for (int i = 0; i < GROUND_POINTS; i++) {
        billow_sky_transmittance(sky, (double[]){eye[0] + 700 * i, 0, eye[2] - 300 * i}, &seen.sunlight[i], &error);
    }
    const billow_light light = billow_sky_light(sky);
    memcpy(seen.light, light.direction, sizeof light.direction);
    memcpy(seen.light + 3, light.direct, sizeof light.direct);
    memcpy(seen.light + 6, light.ambient, sizeof light.ambient);
    return seen;
}

static double largest_difference(const float *a, const float *b, int count) {
    double largest = 0;
    for (int i = 0; i < count; i++) {
        largest = isnan(a[i] - b[i]) ? INFINITY : fmax(largest, fabsf(a[i] - b[i]));
    }
    return largest;
}

static bool is_same(const char *name, const sight *here, const sight *there) {
    const double opacity = largest_difference(here->opacity, there->opacity, DIRECTIONS);
    const double sunlight = largest_difference(here->sunlight, there->sunlight, GROUND_POINTS);
    const double light = largest_difference(here->light, there->light, 9);
    printf("%-10s %5d billboards for %5d; off by %.1e in opacity, %.1e in shadow, %.1e in light\n", name,
           (int)here->billboards, (int)there->billboards, opacity, sunlight, light);
    return here->billboards == there->billboards && fmax(opacity, fmax(sunlight, light)) <= TOLERANCE;
}

int main(int count, char **arguments) {
    static record theirs;
    static record ours;
    require(count == 3, "usage: same_clouds write|check FILE");
    const bool writes = strcmp(arguments[1], "write") == 0;
    FILE *file = fopen(arguments[2], writes ? "wb" : "rb");
    billow_sky *sky = billow_sky_create(NULL, &error);
    require(file && sky, "no file, or no sky");
    bool all_same = true;
    for (int preset = 0; billow_preset_name(preset); preset++) {
        if (writes) {
            direct(sky, preset);
        } else {
            require(fread(&theirs, sizeof theirs, 1, file) == 1, "the file ends early");
            require(!billow_sky_load(sky, theirs.saved, theirs.size, &error), "a saved sky does not load");
        }
        ours.size = (uint32_t)billow_sky_save(sky, ours.saved, sizeof ours.saved);
        require(ours.size <= sizeof ours.saved, "a saved sky is too large");
        require(writes || (ours.size == theirs.size && memcmp(ours.saved, theirs.saved, ours.size) == 0),
                "a sky that is saved again has other bytes");
        for (int i = 0; i < 2; i++) {
            ours.sights[i] = look_at(sky, i);
            all_same &= writes || is_same(billow_preset_name(preset), &ours.sights[i], &theirs.sights[i]);
        }
        require(!writes || fwrite(&ours, sizeof ours, 1, file) == 1, "the file cannot be written");
    }
    billow_sky_destroy(sky);
    require(fclose(file) == 0 && all_same, "a saved sky gives other clouds here");
    return 0;
}
