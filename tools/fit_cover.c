/* Measures the cover of many skies of each type, and prints core/field/cover_fit.c. */
#include "core/field/cover_fit.h"
#include "core/field/occlusion.h"
#include "core/field/sheet.h"
#include "core/random.h"
#include "core/sky_object.h"

enum { SKIES = 144, SEEDS = 6, RAYS = 32, ROUNDS = 3, SHEET_RAYS = 4000 };

/* This stands in for the library's own table, so that each round measures the round before's. */
static cover_fit fits[CLOUD_TYPE_COUNT];

const cover_fit *billow_cover_fit(billow_cloud_type type) {
    return &fits[type];
}

/* Evenly over the sky above 10 degrees. */
static float3 ray_numbered(int index, int count, float turn) {
    const float sine = mix(sinf(10 * DEGREE_F), 1, ((float)index + 0.5f) / (float)count);
    return direction_of(137.508 * index + 360 * turn, asinf(sine) / DEGREE);
}

static void show_layer(billow_sky *sky, billow_cloud_type type, float cover, float base, int day) {
    billow_weather weather = billow_weather_defaults();
    weather.layers[weather.layer_count++] = billow_layer_defaults(type);
    weather.layers[0].cover = cover;
    weather.layers[0].base = base > 0 ? base : weather.layers[0].base;
    /* A new seed takes far longer than a new time. */
    sky->settings.seed = (uint32_t)day / (SKIES / SEEDS);
    billow_sky_jump_weather(sky, &weather, NULL);
    billow_sky_update(sky, 5000.0 * day, NULL, NULL);
}

static float billboard_cover(billow_sky *sky, billow_cloud_type type, float cover) {
    float sum = 0;
    for (int day = 0; day < SKIES; day++) {
        /* Sizes go by octaves of the base, so the days are spread over one. */
        show_layer(sky, type, cover, billow_layer_defaults(type).base * exp2f((float)(day % 6) / 6 - 0.5f), day);
        billow_frame_layer billboards = sky->frame.layers[0];
        billboards.sheet.present = false;
        for (int i = 0; i < RAYS; i++) {
            const float3 ray = ray_numbered(i, RAYS, unit_float(scramble((uint32_t)day)));
            sum += 1 - billow_layer_transmittance(&sky->frame, sky->shapes, &billboards, ray);
        }
    }
    return sum / (SKIES * RAYS);
}

static void fit_billboards(billow_sky *sky, billow_cloud_type type) {
    float *gains = fits[type].area_gain;
    for (int i = 1; i < FITTED_COVERS; i++) {
        const float cover = (float)i / (FITTED_COVERS - 1);
        const float wanted = billow_billboard_cover(billow_recipe_for(type), cover);
        gains[i] = i > 1 ? gains[i - 1] : 1;
        for (int round = 0; wanted > 0 && round < ROUNDS; round++) {
            gains[i] = clamp(gains[i] * logf(1 - wanted) / logf(1 - billboard_cover(sky, type, cover)), 0.3f, 4);
        }
    }
    gains[0] = gains[1];
}

static float closing_for(const billow_frame *frame, const sheet_recipe *made_of, float cover) {
    billow_sheet sheet = frame->layers[0].sheet;
    sheet.closure = cover;
    float bounds[2] = {0, 1};
    for (int halving = 0; halving < 10; halving++) {
        const float closing = (bounds[0] + bounds[1]) / 2;
        billow_close_sheet(&sheet, made_of, closing);
        uint32_t random = 1;
        float sum = 0;
        for (int i = 0; i < SHEET_RAYS; i++) {
            float from[2];
            from[0] = random_between(&random, -5e5f, 5e5f);
            from[1] = random_between(&random, -5e5f, 5e5f);
            sum += billow_sheet_opacity(frame, &sheet, from, frame->layers[0].height, ray_numbered(i, SHEET_RAYS, 0));
        }
        bounds[sum / SHEET_RAYS > cover] = closing;
    }
    return (bounds[0] + bounds[1]) / 2;
}

static void fit_sheet(billow_sky *sky, billow_cloud_type type) {
    const sheet_recipe *made_of = &billow_recipe_for(type)->sheet;
    for (int grainy = 0; grainy < 2; grainy++) {
        float *closings = fits[type].closing[grainy];
        show_layer(sky, type, 1, grainy ? 0.2f * made_of->cell_size : 0, 1);
        for (int i = 1; i < FITTED_COVERS - 1; i++) {
            closings[i] = closing_for(&sky->frame, made_of, (float)i / (FITTED_COVERS - 1));
        }
        /* The first entry is never reached: below half a step, a sheet fades. */
        closings[0] = 2 * closing_for(&sky->frame, made_of, 0.5f / (FITTED_COVERS - 1)) - closings[1];
        closings[FITTED_COVERS - 1] = 1;
    }
}

static void print_row(const float row[FITTED_COVERS], const char *after) {
    for (int i = 0; i < FITTED_COVERS; i++) {
        printf("%s%.3ff", i ? ", " : "{", (double)row[i]);
    }
    printf("}%s", after);
}

int main(void) {
    billow_error error;
    billow_sky *sky = billow_sky_create(NULL, &error);
    if (!sky) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("/* Written by tools/fit_cover.c. */\n#include \"core/field/cover_fit.h\"\n\n"
           "static const cover_fit fits[CLOUD_TYPE_COUNT] = {\n");
    for (int type = 0; type < CLOUD_TYPE_COUNT; type++) {
        fit_billboards(sky, (billow_cloud_type)type);
        fit_sheet(sky, (billow_cloud_type)type);
        printf("/* %s */\n{", billow_cloud_type_name(type));
        print_row(fits[type].area_gain, ",\n{");
        print_row(fits[type].closing[0], ",\n");
        print_row(fits[type].closing[1], "}},\n");
    }
    printf("};\n\nconst cover_fit *billow_cover_fit(billow_cloud_type type) {\nreturn &fits[type];\n}\n");
    billow_sky_destroy(sky);
    return 0;
}
