/* Fits the light of sheets to a path tracer, and prints shaders/sheet_fit.glsl. */
#include "core/formulas/sheet_surroundings.h"
#include "core/random.h"
#include "core/sky_object.h"

#include "network.h"
#include "sheet_tracer.h"

enum { SKIES = 160, RAYS = 900, PATHS = 12, SUNS_OF_A_RAY = 6, TRIAL_SKIES = 12, TRIAL_RAYS = 50, TRIAL_PATHS = 200 };
/* The first suns are spread evenly over the sky, and so add up to its light. The others are near the horizon. */
enum { HIGH_SUNS = 34 };
enum { INPUTS = offsetof(sheet_surroundings, sun_depth) / sizeof(float) };

static traced_sheet any_sheet(billow_sky *sky, uint32_t *random) {
    static const billow_cloud_type types[] = {BILLOW_STRATOCUMULUS, BILLOW_STRATOCUMULUS, BILLOW_STRATOCUMULUS,
                                              BILLOW_ALTOCUMULUS,   BILLOW_ALTOCUMULUS,   BILLOW_STRATUS,
                                              BILLOW_CUMULUS,       BILLOW_CUMULONIMBUS};
    billow_weather weather = billow_weather_defaults();
    billow_layer *layer = &weather.layers[weather.layer_count++];
    *layer = billow_layer_defaults(types[(int)(random_unit(random) * COUNT_OF(types))]);
    layer->cover = minf(random_between(random, layer->type <= BILLOW_CUMULONIMBUS ? 0.65f : 0.25f, 1.1f), 1);
    layer->base *= random_between(random, 0.6f, 1.3f);
    sky->settings.seed = scramble(*random) % 4;
    billow_sky_jump_weather(sky, &weather, NULL);
    billow_sky_update(sky, 1e6 * random_unit(random), NULL, NULL);
    traced_sheet traced = {.frame = &sky->frame, .sheet = sky->frame.layers[0].sheet, .gap = layer->base};
    /* So that it still holds when a recipe is changed a little. */
    traced.sheet.optical_depth *= exp2f(random_between(random, -0.6f, 0.8f));
    traced.sheet.thickness *= exp2f(random_between(random, -0.3f, 0.4f));
    traced.along = direction_of(90, 7 + 78 * square(random_unit(random)));
    traced.along.z = 0;
    const float turn = random_between(random, 0, 360);
    for (int i = 0; i < TRACED_SUNS; i++) {
        const float sine =
            i < HIGH_SUNS ? ((float)i + random_unit(random)) / HIGH_SUNS : random_between(random, -0.2f, 0.15f);
        traced.suns[i] = direction_of(turn + 137.508 * i, asinf(sine) / DEGREE);
    }
    return traced;
}

/* The tracer leaves out the first bounce's forward peak, which is about half of it and comes straight from the sky. */
static float sky_share_of(const sunlight *radiance, float depth) {
    float share = 0.5f * forward_glow(1, depth) / forward_glow(1, 0);
    for (int i = 0; i < HIGH_SUNS; i++) {
        share += 2 * radiance->from[i] / HIGH_SUNS;
    }
    return share;
}

/* Returns how many it wrote: none for a ray that meets next to nothing. */
static int trace_ray(const traced_sheet *traced, int paths, uint32_t *random, example *examples) {
    const billow_pattern *patterns = traced->frame->patterns;
    billow_sheet unveiled = traced->sheet;
    unveiled.veil = 0;
    sunlight radiance;
    const sheet_ray ray = billow_trace_sheet_ray(traced, paths, random, &radiance);
    const sheet_sight seen = march_sheet(unveiled, patterns[unveiled.pattern], ray, unveiled.slices);
    if (seen.through > 0.97f) {
        return 0;
    }
    const float3 way = normalize3((float3){traced->shear, 1, 0});
    for (int i = 0; i < SUNS_OF_A_RAY; i++) {
        const int sun = (int)(random_unit(random) * TRACED_SUNS);
        const sheet_surroundings around =
            sheet_surroundings_of(unveiled, patterns[unveiled.pattern], patterns[BILLOW_PATTERN_NOISE], ray, seen,
                                  traced->along, traced->suns[sun], dot3(way, traced->suns[sun]));
        examples[i] = (example){.outputs = {radiance.from[sun], sky_share_of(&radiance, seen.depth)}};
        memcpy(examples[i].inputs, &around, sizeof(float[INPUTS]));
    }
    return SUNS_OF_A_RAY;
}

typedef struct example_list {
    example *examples;
    int count;
} example_list;

static billow_status trace_skies(billow_sky *sky, int skies, int rays, int paths, example_list *list,
                                 billow_error *error) {
    uint32_t random = scramble((uint32_t)skies);
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < skies; i++) {
        traced_sheet traced = any_sheet(sky, &random);
        status = billow_sheet_tracer_start(&traced, error);
        for (int ray = 0; !status && ray < rays; ray++) {
            list->count += trace_ray(&traced, paths, &random, list->examples + list->count);
        }
        billow_sheet_tracer_release(&traced);
    }
    return status;
}

int main(void) {
    static example examples[SKIES * RAYS * SUNS_OF_A_RAY];
    static example trials[TRIAL_SKIES * TRIAL_RAYS * SUNS_OF_A_RAY];
    example_list shown = {.examples = examples};
    example_list unseen = {.examples = trials};
    billow_error error;
    billow_sky *sky = billow_sky_create(NULL, &error);
    if (!sky || trace_skies(sky, SKIES, RAYS, PATHS, &shown, &error) ||
        trace_skies(sky, TRIAL_SKIES, TRIAL_RAYS, TRIAL_PATHS, &unseen, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    billow_sky_destroy(sky);
    static network fitted = {.widths = {INPUTS, 12, 8, NETWORK_OUTPUTS}};
    billow_network_train(&fitted, examples, shown.count);
    printf("// Written by tools/fit_sheet.c. On skies that it was not fitted to, the root of the sunlight is off by "
           "%.3f RMS.\nvec2 fitted_light(sheet_surroundings around) {\n    vec4 a0 = around.sunward, a1 = "
           "around.depths, a2 = around.place, a3 = around.angles, a4 = around.slopes;\n",
           (double)billow_network_error(&fitted, trials, unseen.count));
    billow_network_print(&fitted);
    printf("}\n");
    return 0;
}
