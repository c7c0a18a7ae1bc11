/* Fits the light of reachable layers to a path tracer, and prints shaders/volume_fit.glsl. */
#include "network.h"
#include "volume_tracer.h"

#include "core/formulas/volume_surroundings.h"
#include "core/random.h"
#include "core/sky_object.h"
#include "sprite_tools/bake/scattering.h"

enum { EXAMPLES = 120000, PATHS = 3, TRIALS = 400, TRIAL_PATHS = 96, RAYS_IN_A_SKY = 50, STRATA = 3 };
enum { INPUTS = offsetof(volume_surroundings, sun_depth) / sizeof(float) };

static traced_layer any_layer(billow_sky *sky, uint32_t *random) {
    static const billow_cloud_type types[] = {
        BILLOW_CUMULUS,      BILLOW_CUMULUS,       BILLOW_CUMULUS,       BILLOW_CONGESTUS, BILLOW_CONGESTUS,
        BILLOW_CUMULONIMBUS, BILLOW_STRATOCUMULUS, BILLOW_STRATOCUMULUS, BILLOW_STRATUS,   BILLOW_ALTOCUMULUS};
    billow_weather weather = billow_weather_defaults();
    weather.layers[weather.layer_count++] = billow_layer_defaults(types[scramble(++*random) % COUNT_OF(types)]);
    weather.layers[0].cover = minf(random_between(random, 0.15f, 1.15f), 1);
    billow_sky_jump_weather(sky, &weather, NULL);
    billow_sky_update(sky, 1e6 * random_unit(random), NULL, NULL);
    return (traced_layer){.volume = sky->frame.volumes[0], .plan = sky->frame.plan, .billows = sky->frame.billows};
}

/* Mostly from above or among the clouds, and near the level. False if the ray meets none. */
static bool trace_example(traced_layer layer, int paths, uint32_t *random, example *traced) {
    const float low = random_unit(random);
    layer.sun = direction_of(random_between(random, 0, 360), 85 * low * (0.25f + 0.75f * low));
    float3 from = {0, layer.volume.base + layer.volume.thickness * clamp(random_between(random, -0.5f, 2.2f), 0, 1), 0};
    from.x = random_between(random, -1e5f, 1e5f);
    from.z = random_between(random, -1e5f, 1e5f);
    float3 ray = any_direction(random);
    ray.y *= random_between(random, 0.15f, 1);
    ray = normalize3(ray);

    /* As in the shader, it is lit at the mean of where it stops. Rays that stop in two clouds are left out. */
    float mean = 0;
    const float opacity = random_unit(random) < 0.3f ? 0.5f : 0.98f;
    for (int i = STRATA - 1; i >= 0 && !isinf(mean); i--) {
        mean += billow_metres_to_depth(&layer, from, ray, -logf(1 - opacity * ((float)i + 0.5f) / STRATA)) / STRATA;
    }
    if (isinf(mean)) {
        return false;
    }
    const float first = billow_metres_to_depth(&layer, from, ray, 0.05f);
    if (mean - first > 2.5f * layer.volume.relief + 100) {
        return false;
    }
    *traced = (example){0};
    for (int i = 0; i < paths; i++) {
        const float depth = -logf(1 - opacity * ((float)i + random_unit(random)) / (float)paths);
        const float metres = billow_metres_to_depth(&layer, from, ray, depth);
        const float3 place = add_scaled3(from, ray, isinf(metres) ? mean : metres);
        const traced_light light = billow_trace_volume_path(&layer, place, ray, random);
        traced->outputs[0] += light.direct / (float)paths;
        traced->outputs[1] += light.sky / (float)paths;
    }
    /* A far pixel is wide, and its samples are too. */
    const float blur = 120 * powf(random_unit(random), 4);
    const volume_surroundings around =
        surroundings_at(layer.volume, layer.plan, layer.billows, add_scaled3(from, ray, mean), ray, layer.sun, blur);
    memcpy(traced->inputs, &around, sizeof(float[INPUTS]));
    return true;
}

static void trace_examples(billow_sky *sky, example *examples, int count, int paths, uint32_t random) {
    for (int i = 0; i < count;) {
        const traced_layer layer = any_layer(sky, &random);
        for (const int last = i + (paths > PATHS ? 4 : RAYS_IN_A_SKY); i < count && i < last;) {
            i += trace_example(layer, paths, &random, &examples[i]);
        }
    }
}

int main(void) {
    billow_error error;
    billow_sky *sky = billow_sky_create(NULL, &error);
    if (!sky) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    billow_look look = billow_sky_look(sky);
    look.reachable = true;
    billow_sky_set_look(sky, &look, NULL);
    static example examples[EXAMPLES];
    static example trials[TRIALS];
    trace_examples(sky, examples, EXAMPLES, PATHS, 1);
    trace_examples(sky, trials, TRIALS, TRIAL_PATHS, 2);
    billow_sky_destroy(sky);

    static network fitted = {.widths = {INPUTS, 16, 12, NETWORK_OUTPUTS}};
    billow_network_train(&fitted, examples, EXAMPLES);
    printf("// Written by tools/fit_volume.c. On rays that it was not fitted to, the root of the sunlight is off by "
           "%.3f RMS.\nvec2 fitted_light(volume_surroundings around) {\n    vec4 a0 = around.near_sun, a1 = "
           "around.far_sun, a2 = around.depths, a3 = around.aside, a4 = around.place, a5 = around.angles;\n",
           (double)billow_network_error(&fitted, trials, TRIALS));
    billow_network_print(&fitted);
    printf("}\n");
    return 0;
}
