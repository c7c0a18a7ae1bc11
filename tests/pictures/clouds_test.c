/* How clouds are drawn: their opacity, their edges, the outputs, and time passing. */
#include "pictures/support/stage.h"

/* In levels. Aliasing gives up to 10, and two clouds that change places in one frame give 80. */
#define LARGEST_JOLT 28

static picture taken, other;

static billow_renderer *reference(void) {
    return shared_renderer(BILLOW_QUALITY_REFERENCE);
}

enum { STRIDE = 6, SAMPLES = WIDTH * HEIGHT / (STRIDE * STRIDE) };

static float queried_cover(const billow_sky *sky, const viewpoint *camera) {
    float cover = 0;
    for (int i = 0; i < SAMPLES; i++) {
        cover += opacity_toward(sky, ray_at(camera, i * STRIDE % WIDTH, i * STRIDE / WIDTH * STRIDE)) / SAMPLES;
    }
    return cover;
}

/* At a moment with both cloud and gaps in view, so that neither an empty picture nor a full one would pass. */
static void assert_query_matches_picture(billow_weather weather, double elevation) {
    billow_sky *sky = sky_showing(weather);
    const viewpoint camera = looking(40, elevation, elevation < 80 ? 24 : 60);
    float queried = 0;
    for (int moment = 1; queried < 0.15f || queried > 0.85f; moment++) {
        assert_in_range(moment, 1, 200);
        stand_at(sky, 321 * moment, (float3){500, 40, 0});
        queried = queried_cover(sky, &camera);
    }
    shoot(reference(), camera, pass_for(BILLOW_OUTPUT_OPACITY), &taken);
    float error = 0;
    float cover = 0;
    for (int y = 0; y < HEIGHT; y += STRIDE) {
        for (int x = 0; x < WIDTH; x += STRIDE) {
            error += fabsf(opacity_toward(sky, ray_at(&camera, x, y)) - taken.pixels[y][x][3]) / SAMPLES;
            cover += taken.pixels[y][x][3] / SAMPLES;
        }
    }
    /* The picture is filtered, and the query is not. */
    assert_between(error, 0, 0.09);
    assert_near(cover, queried, 0.04);
}

TEST(the_opacity_query_agrees_with_the_picture_of_billboards) {
    for (int elevation = 18; elevation <= 90; elevation += 36) {
        assert_query_matches_picture(counted(400), elevation);
        assert_query_matches_picture(one_layer(BILLOW_CUMULUS, 0.5f, 1400), elevation);
        assert_query_matches_picture(one_layer(BILLOW_CUMULONIMBUS, 0.5f, 1400), elevation);
    }
}

TEST(the_opacity_query_agrees_with_the_picture_of_sheets) {
    for (int elevation = 26; elevation <= 90; elevation += 32) {
        assert_query_matches_picture(one_layer(BILLOW_STRATUS, 0.5f, 600), elevation);
        assert_query_matches_picture(preset("mackerel"), elevation);
        assert_query_matches_picture(one_layer(BILLOW_CIRRUS, 0.5f, 9000), elevation);
    }
}

/* Over nothing, a pixel divided by its alpha is the cloud's own colour, which a fringe would darken at the edges.
 * Each edge is set against the body beside it, since one cloud may be duller than another. */
TEST(edges_have_no_dark_fringe) {
    put_sun(sky_showing(preset("paper")), 180, 50);
    billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    pass.backdrop = BILLOW_BACKDROP_NONE;
    for (int quality = BILLOW_QUALITY_LOW; quality <= BILLOW_QUALITY_REFERENCE; quality += 3) {
        shoot(shared_renderer(quality), looking(0, 22, 36), pass, &taken);
        float ratios = 0;
        float count = 0;
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            const float *rgba = taken.pixels[pixel / WIDTH][pixel % WIDTH];
            assert_between(rgba[1], 0, rgba[3] + 2 * LEVEL);
            if (rgba[3] > 0.08f) {
                assert_between(rgba[1] / rgba[3], 0.3, 2);
            }
            for (int step = -1; step <= 1; step += 2) {
                const int row = pixel / WIDTH + step;
                const float *body = within(row, 0, HEIGHT - 1) ? taken.pixels[row][pixel % WIDTH] : rgba;
                if (rgba[3] > 0.08f && rgba[3] <= 0.4f && body[3] > 0.4f) {
                    ratios += (rgba[1] / rgba[3]) / (body[1] / body[3]);
                    count++;
                }
            }
        }
        assert_between(count, 100, WIDTH * HEIGHT);
        assert_between(ratios / count, 0.92, 1.3);
    }
}

TEST(outlines_show_and_statistics_count) {
    billow_sky *sky = sky_showing(preset("paper"));
    billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    shoot(reference(), looking(0, 25, 60), pass, &taken);
    billow_stats stats = statistics_of(reference());
    assert_between(stats.billboards, 10, billow_sky_billboard_count(sky) / 2.0);
    assert_between(stats.draw_calls, 2, 4);
    assert_between(stats.overdraw, 0.05, 3);
    pass.outlines = true;
    shoot(reference(), looking(0, 25, 60), pass, &other);
    assert_between(compare(&taken, &other).mean, 1, 100);
}

/* Motion changes a pixel at a steady rate, so its second difference in time is small. A pop or a swap is a step, which
 * shows there at its full size. Returns the largest, in levels, over a patch. */
static float largest_jolt(billow_sky *sky, viewpoint camera, int frames, double step) {
    static picture film[3];
    float largest = 0;
    for (int frame = 0; frame < frames; frame++) {
        go_to(sky, frame * step);
        shoot(reference(), camera, pass_for(BILLOW_OUTPUT_DISPLAY), &film[frame % 3]);
        for (int i = 0; frame >= 2 && i < WIDTH * HEIGHT * 4; i++) {
            const int y = i / (WIDTH * 4);
            const int x = i / 4 % WIDTH;
            other.pixels[y][x][i % 4] =
                2 * film[(frame - 1) % 3].pixels[y][x][i % 4] - film[(frame - 2) % 3].pixels[y][x][i % 4];
        }
        float jolt = frame >= 2 ? compare(&film[frame % 3], &other).worst_patch : 0;
        largest = maxf(largest, jolt);
    }
    return largest;
}

static billow_sky *windy_sky(billow_weather weather) {
    weather.wind = (billow_wind){330, 8};
    billow_sky *sky = sky_showing(weather);
    put_sun(sky, 80, 25);
    return sky;
}

TEST(nothing_pops_or_swaps_in_a_time_lapse) {
    assert_between(largest_jolt(windy_sky(one_layer(BILLOW_CUMULUS, 0.55f, 1400)), looking(0, 26, 40), 100, 0.5), 0,
                   LARGEST_JOLT);
    assert_between(largest_jolt(windy_sky(counted(500)), looking(0, 24, 40), 60, 0.25), 0, LARGEST_JOLT);
}

TEST(nothing_pops_swaps_or_spins_overhead) {
    assert_between(largest_jolt(windy_sky(one_layer(BILLOW_CUMULUS, 0.55f, 1400)), looking(0, 90, 100), 100, 0.5), 0,
                   LARGEST_JOLT);
}

/* From the moment that a deck closes, what lies above it is no longer drawn. */
TEST(nothing_pops_as_a_deck_closes_or_opens) {
    const billow_weather decks[] = {with_layer(one_layer(BILLOW_STRATUS, 0.9f, 800), BILLOW_ALTOCUMULUS, 0.5f, 4000),
                                    with_layer(one_layer(BILLOW_STRATUS, 1, 800), BILLOW_ALTOCUMULUS, 0.5f, 4000)};
    for (int from = 0; from < 2; from++) {
        billow_sky *sky = sky_showing(becalmed(decks[from]));
        put_sun(sky, 10, 25);
        change_weather(sky, becalmed(decks[1 - from]), 4);
        assert_between(largest_jolt(sky, looking(0, 15, 50), 64, 0.1), 0, 6);
    }
}

TEST(layers_whose_bases_cross_do_not_swap_at_once) {
    const float bases[2] = {1450, 1650};
    billow_weather weathers[2];
    for (int i = 0; i < 2; i++) {
        weathers[i] =
            becalmed(with_layer(one_layer(BILLOW_CUMULUS, 0.4f, bases[i]), BILLOW_STRATOCUMULUS, 0.7f, bases[1 - i]));
    }
    billow_sky *sky = sky_showing(weathers[0]);
    put_sun(sky, 80, 25);
    change_weather(sky, weathers[1], 8);
    assert_between(largest_jolt(sky, looking(0, 26, 40), 80, 0.1), 0, LARGEST_JOLT);
}

/* Cloud units from where a ray meets a cloud's plane to the nearest side of its polygon. */
static float margin_at(const billow_cloud *cloud, const billow_pose *pose, float3 ray) {
    float3 origin = load3(cloud->direction);
    float3 up = load3(pose->up);
    float3 normal = cross3(load3(pose->across), up);
    float3 met = scale3(sub3(scale3(ray, dot3(origin, normal) / dot3(ray, normal)), origin), 1 / cloud->size);
    float x = dot3(met, load3(pose->across));
    float y = dot3(met, up) / dot3(up, up);
    const float reaches[4] = {x, x + y, y, y - x};
    float margin = INFINITY;
    for (int i = 0; i < 4; i++) {
        margin = minf(margin, minf(pose->outline[i] - reaches[i], pose->outline[i + 4] + reaches[i]));
    }
    return margin;
}

TEST(no_polygon_cuts_its_cloud) {
    billow_sky *sky = sky_showing(counted(1));
    float most_opaque = 0;
    for (int moment = 0; moment < 300; moment++) {
        go_to(sky, moment * 700.0);
        const billow_cloud *cloud = billow_sky_frame(sky)->clouds;
        const billow_pose pose = billow_sky_pose(sky, cloud);
        const float3 toward = load3(cloud->direction);
        const viewpoint camera =
            looking(atan2f(toward.x, -toward.z) / DEGREE, asinf(toward.y) / DEGREE, 2 * atanf(cloud->size) / DEGREE);
        shoot(reference(), camera, pass_for(BILLOW_OUTPUT_OPACITY), &other);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            float opacity = other.pixels[i / WIDTH][i % WIDTH][3];
            if (opacity > most_opaque && margin_at(cloud, &pose, ray_at(&camera, i % WIDTH, i / WIDTH)) < 0.004f) {
                most_opaque = opacity;
            }
        }
    }
    assert_between(most_opaque, 0, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_opacity_query_agrees_with_the_picture_of_billboards),
        cmocka_unit_test(the_opacity_query_agrees_with_the_picture_of_sheets),
        cmocka_unit_test(edges_have_no_dark_fringe),
        cmocka_unit_test(no_polygon_cuts_its_cloud),
        cmocka_unit_test(outlines_show_and_statistics_count),
        cmocka_unit_test(nothing_pops_or_swaps_in_a_time_lapse),
        cmocka_unit_test(nothing_pops_swaps_or_spins_overhead),
        cmocka_unit_test(nothing_pops_as_a_deck_closes_or_opens),
        cmocka_unit_test(layers_whose_bases_cross_do_not_swap_at_once),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
