/* Each step from the physics to the picture, against the one before: photons, the tracer, sprites and slabs. */
#include "support/skies.h"
#include "support/sprites.h"

#include "billow/bake.h"
#include "billow/sprite_files.h"
#include "core/formulas/display_curve.h"
#include "core/formulas/slab_fit.h"
#include "core/formulas/slab_light.h"
#include "sprite_tools/bake/camera.h"
#include "sprite_tools/bake/condense.h"
#include "sprite_tools/bake/slab.h"

static float display_levels(float radiance) {
    return 255 * display_of_radiance(radiance);
}

typedef struct squares {
    double sum, count;
} squares;

static void add_difference(squares *errors, float radiance, float other) {
    errors->sum += square(display_levels(radiance) - display_levels(other));
    errors->count++;
}

static void add_squares(squares *all, squares more) {
    all->sum += more.sum;
    all->count += more.count;
}

static double rms(squares errors) {
    return sqrt(errors.sum / errors.count);
}

/* One of `count` directions that share out the sphere evenly. */
static float3 even_direction(int index, int count) {
    return direction_of(137.508 * index, asin((2.0 * index + 1) / count - 1) / DEGREE);
}

/* ---- Slabs ---- */

static float3 scattered_by_droplet(float3 way, uint32_t *random) {
    const float g = DROPLET_MEAN_COSINE;
    const float cosine = (1 + g * g - square((1 - g * g) / (1 - g + 2 * g * random_unit(random)))) / (2 * g);
    const float sine = sqrtf(maxf(1 - square(cosine), 0));
    const float turn = random_between(random, 0, 2 * PI_F);
    const float3 aside = normalize3(cross3(way, fabsf(way.y) < 0.9f ? (float3){0, 1, 0} : (float3){1, 0, 0}));
    return normalize3(
        add_scaled3(add_scaled3(scale3(way, cosine), aside, sine * cosf(turn)), cross3(way, aside), sine * sinf(turn)));
}

/* As billow_trace_slab, with none of its short cuts: no voxels, and the whole phase function at every bounce. */
static sunlight follow_photons(float optical_depth, float3 sight) {
    enum { PHOTONS = 6000 };
    const float opacity = 1 - expf(-optical_depth / sight.y);
    float3 suns[TRACED_SUNS];
    for (int i = 0; i < TRACED_SUNS; i++) {
        suns[i] = billow_traced_sun(i);
    }
    sunlight radiance = {0};
    uint32_t random = 1;
    for (int photon = 0; photon < PHOTONS; photon++) {
        float3 way = sight;
        float height = -logf(1 - opacity * random_unit(&random)) * way.y;
        while (within(height, 0, optical_depth)) {
            for (int i = 0; i < TRACED_SUNS; i++) {
                const float through = suns[i].y > 0 ? expf((height - optical_depth) / suns[i].y) : 0;
                radiance.from[i] +=
                    0.25f * henyey_greenstein(DROPLET_MEAN_COSINE, dot3(way, suns[i])) * through / PHOTONS;
            }
            way = scattered_by_droplet(way, &random);
            height -= logf(1 - random_unit(&random)) * way.y;
        }
    }
    return radiance;
}

/* At depths and an elevation that the slab was not fitted on. */
TEST(a_traced_slab_matches_plain_photons_and_the_fitted_slab_matches_it) {
    const float depths[] = {0.25f, 0.8f, 2, 5, 13, 30};
    const slab_constants fit = {FITTED_SLAB};
    const float3 sight = direction_of(20, 32);
    squares all[2] = {0};
    for (int i = 0; i < COUNT_OF(depths); i++) {
        const sunlight plain = follow_photons(depths[i], sight);
        sunlight traced;
        assert_ok(billow_trace_slab(depths[i], sight, 6000, &traced, NULL));
        squares tracing = {0};
        squares fitting = {0};
        for (int index = 0; index < TRACED_SUNS; index++) {
            const float3 sun = billow_traced_sun(index);
            if (sun.y > 0) {
                add_difference(&tracing, traced.from[index], plain.from[index]);
                add_difference(&fitting, slab_radiance(fit, depths[i], sun.y, sight.y, dot3(sun, sight)),
                               traced.from[index]);
            }
        }
        print_message("depth %5.2f: the tracer is %.1f levels from photons, and the fit %.1f from the tracer\n",
                      depths[i], rms(tracing), rms(fitting));
        assert_between(rms(tracing), 0, 15);
        assert_between(rms(fitting), 0, 15);
        add_squares(&all[0], tracing);
        add_squares(&all[1], fitting);
    }
    assert_between(rms(all[0]), 0, 10);
    assert_between(rms(all[1]), 0, 10);
}

/* ---- Clouds ---- */

#define RESOLUTION 0.16f
/* A tracer's first suns are tried one by one, and the rest together stand for the sky and the ground. */
enum { TRIED_SUNS = 16, EVEN_SUNS = TRACED_SUNS - TRIED_SUNS };
enum { PACKING_QUALITY = 90 };

/* From 5 to 72 degrees up, and all round. */
static billow_bearing tried_sun(int index) {
    return (billow_bearing){17 + 137.508 * index, 5 + 4.5 * index};
}

static float3 sun_numbered(int index) {
    return index < TRIED_SUNS ? direction_of(tried_sun(index).azimuth, tried_sun(index).elevation)
                              : even_direction(index - TRIED_SUNS, EVEN_SUNS);
}

/* The first view of the first cloud of its kind, grown again as the baker grows it. */
static raw_view trace_again(billow_shape_kind kind, bool cached) {
    const kind_plan *plan = billow_plan_of_kind(kind);
    float finest = 0;
    for (int i = 0; i < plan->view_count; i++) {
        finest = maxf(finest, plan->views[i].pixels_per_unit);
    }
    const float detail = plan->varieties->detail;
    const uint32_t seed =
        hash_with(hash_with(scramble(billow_bake_defaults().seed), kind), 0) + plan->varieties->variant;
    volume cloud;
    assert_ok(billow_condense(plan->varieties, seed, 1 / (finest * detail * RESOLUTION), &cloud, NULL));
    float3 suns[TRACED_SUNS];
    for (int i = 0; i < TRACED_SUNS; i++) {
        suns[i] = sun_numbered(i);
    }
    tracer light;
    raw_view view = {.elevation = plan->views->elevation,
                     .pixel_size = 1 / (plan->views->pixels_per_unit * detail * RESOLUTION)};
    assert_ok(billow_tracer_start(&light, &cloud, suns, NULL));
    assert_ok(cached ? billow_tracer_cache_diffuse(&light, NULL) : BILLOW_OK);
    assert_ok(billow_trace_view(&light, 128, &view, NULL));
    billow_tracer_release(&light);
    billow_volume_release(&cloud);
    return view;
}

static float3 sight_of(const raw_view *view) {
    return direction_of(0, view->elevation);
}

/* Droplets absorb nothing, so under an even light from all round a cloud is as bright as that light. */
TEST(a_cloud_neither_gains_nor_loses_light) {
    for (int i = 0; i < 4; i++) {
        raw_view view = trace_again(i / 2 ? BILLOW_SHAPE_TOWER : BILLOW_SHAPE_HEAP, i % 2);
        double sum = 0;
        double opacities = 0;
        for (int pixel = 0; pixel < view.width * view.height; pixel++) {
            const float depth = view.optical_depth[pixel];
            for (int sun = TRIED_SUNS; depth > 0 && sun < TRACED_SUNS; sun++) {
                const float glow = forward_glow(dot3(sight_of(&view), sun_numbered(sun)), depth);
                /* A sun that lights a card to 1 brings a quarter of what such an even light does. */
                sum += (1 - expf(-depth)) * 4 * (view.light[pixel * TRACED_SUNS + sun] + glow) / EVEN_SUNS;
            }
            opacities += 1 - expf(-depth);
        }
        print_message("%s, %s: %.3f of an even light\n", i / 2 ? "tower" : "heap", i % 2 ? "cached" : "followed",
                      sum / opacities);
        billow_raw_view_release(&view);
        assert_near(sum / opacities, 1, 0.1);
    }
}

static billow_sprites *bake_and_pack(billow_shape_kind kind) {
    billow_bake_options options = billow_bake_defaults();
    memset(options.shape_counts, 0, sizeof options.shape_counts);
    options.shape_counts[kind] = 1;
    options.resolution = RESOLUTION;
    billow_sprites *baked = billow_bake(&options, NULL);
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(billow_sprites_pack(baked, PACKING_QUALITY, &bytes, &size, NULL));
    billow_sprites *unpacked = billow_sprites_unpack(bytes, size, NULL, NULL);
    billow_sprites_destroy(baked);
    free(bytes);
    return unpacked;
}

static float traced_sky_share(const float *light) {
    float sums[2] = {0};
    for (int sun = TRIED_SUNS; sun < TRACED_SUNS; sun++) {
        sums[sun >= TRIED_SUNS + EVEN_SUNS / 2] += light[sun];
    }
    return sums[1] / (sums[0] + sums[1]);
}

/* Both are lit by the sky's own sun, sky and ground, and seen against its blue. Clear pixels do not count. */
static void compare_under_sun(const billow_view *sprite, const raw_view *truth, int sun, squares *errors) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_CUMULUS, 0.2f, 1400));
    put_sun(sky, tried_sun(sun).azimuth, tried_sun(sun).elevation);
    const billow_light light = billow_sky_light(sky);
    const billow_layer_light *ambient = &billow_sky_frame(sky)->layers[0].cloud_light;
    const float3 toward = sun_numbered(sun);
    const float cosine = dot3(sight_of(truth), toward);
    float behind[3];
    assert_ok(billow_sky_haze(sky, (const float[3]){0, 0.3f, -1}, behind, NULL));
    for (int pixel = 0; pixel < truth->width * truth->height; pixel++) {
        if (truth->optical_depth[pixel] < 0.5f) {
            continue;
        }
        const int x = pixel % truth->width + (int)lroundf((truth->left - sprite->left) / truth->pixel_size);
        const int y = pixel / truth->width + (int)lroundf((truth->bottom - sprite->bottom) / truth->pixel_size);
        assert_true(within(x, 0, sprite->width - 1) && within(y, 0, sprite->height - 1));
        const float *traced = truth->light + pixel * TRACED_SUNS;
        const float depths[2] = {truth->optical_depth[pixel], optical_depth_at(sprite, x, y)};
        const float directs[2] = {traced[sun], relit(sprite, toward, x, y)};
        const float shares[2] = {traced_sky_share(traced), plane_value(sprite, BILLOW_SKY_SHARE, x, y)};
        for (int channel = 0; channel < 3; channel++) {
            float seen[2];
            for (int i = 0; i < 2; i++) {
                const float own = light.direct[channel] * (directs[i] + forward_glow(cosine, depths[i])) +
                                  mix(ambient->from_ground[channel], ambient->from_sky[channel], shares[i]);
                seen[i] = mix(own, behind[channel], expf(-depths[i]));
            }
            add_difference(errors, seen[0], seen[1]);
        }
    }
}

TEST(a_relit_sprite_is_within_10_levels_of_the_trace_at_suns_that_it_was_not_baked_for) {
    const billow_shape_kind kinds[] = {BILLOW_SHAPE_HEAP, BILLOW_SHAPE_TOWER};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        billow_sprites *sprites = bake_and_pack(kinds[i]);
        raw_view truth = trace_again(kinds[i], false);
        squares all = {0};
        double worst = 0;
        for (int sun = 0; sun < TRIED_SUNS; sun++) {
            squares errors = {0};
            compare_under_sun(billow_sprites_shape(sprites, 0)->views, &truth, sun, &errors);
            add_squares(&all, errors);
            worst = fmax(worst, rms(errors));
        }
        print_message("%s: %.1f levels RMS over %d suns, and %.1f at the worst\n",
                      billow_shape_kind_name((int)kinds[i]), rms(all), TRIED_SUNS, worst);
        billow_raw_view_release(&truth);
        billow_sprites_destroy(sprites);
        assert_between(rms(all), 0, 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_traced_slab_matches_plain_photons_and_the_fitted_slab_matches_it),
        cmocka_unit_test(a_cloud_neither_gains_nor_loses_light),
        cmocka_unit_test(a_relit_sprite_is_within_10_levels_of_the_trace_at_suns_that_it_was_not_baked_for),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
