/* Layers with a cover: anchored in the world. */
#include "core/sightings.h"

#include "core/formulas/sprite_opacity.h"

#define STEP 0.1

static billow_weather usual(int type, float cover) {
    return one_layer((billow_cloud_type)type, cover, billow_layer_defaults((billow_cloud_type)type).base);
}

/* One sky holds too few groups of clouds to be typical, so this is the mean over places far apart. */
static float measured_cover(billow_weather weather, int places) {
    enum { RAYS = 48 };
    billow_sky *sky = sky_showing(weather);
    float sum = 0;
    for (int place = 0; place < places; place++) {
        stand_at(sky, 0, (float3){91700.0f * (float)place, 2, 37300.0f * (float)place});
        for (int ray = 0; ray < RAYS; ray++) {
            sum += opacity_toward(sky, spread_direction(ray, RAYS));
        }
    }
    return sum / (float)(places * RAYS);
}

TEST(the_cover_is_what_was_asked_for) {
    const float covers[] = {0.1f, 0.3f, 0.5f, 0.75f, 0.9f};
    float worst = 0;
    for (int type = 0; billow_cloud_type_name(type); type++) {
        print_message("%-14s", billow_cloud_type_name(type));
        for (int i = 0; i < COUNT_OF(covers); i++) {
            float measured = measured_cover(usual(type, covers[i]), 48);
            print_message("  %.2f: %.3f", covers[i], measured);
            worst = maxf(worst, fabsf(measured - covers[i]));
        }
        print_message("\n");
    }
    assert_between(worst, 0, 0.06);
}

static float cover_of_one_sky(const billow_sky *sky) {
    enum { RAYS = 160 };
    float sum = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        sum += opacity_toward(sky, spread_direction(ray, RAYS));
    }
    return sum / RAYS;
}

/* A user sees one sky, and not the mean of many. */
TEST(each_sky_has_about_the_cover_that_was_asked_for_at_any_base) {
    enum { SKIES = 8 };
    const float covers[] = {0.2f, 0.45f, 0.75f};
    float worst_typical = 0;
    float worst = 0;
    for (int type = 0; billow_cloud_type_name(type); type++) {
        const float usual_base = usual(type, 0).layers[0].base;
        const float bases[] = {type == BILLOW_CIRRUS ? 1000 : 200, type == BILLOW_CIRRUS ? 3000 : 400, usual_base};
        print_message("%-14s", billow_cloud_type_name(type));
        for (int base = 0; base < COUNT_OF(bases); base++) {
            float squares = 0;
            float farthest = 0;
            for (int i = 0; i < SKIES * COUNT_OF(covers); i++) {
                const float asked = covers[i % COUNT_OF(covers)];
                billow_sky *sky = sky_showing(one_layer((billow_cloud_type)type, asked, bases[base]));
                stand_at(sky, 7000.0 * i, (float3){0, 2, 43100.0f * (float)i});
                const float error = cover_of_one_sky(sky) - asked;
                squares += square(error) / (float)(SKIES * COUNT_OF(covers));
                farthest = fabsf(error) > fabsf(farthest) ? error : farthest;
            }
            print_message("  %4.0f m: %.3f RMS, %+.2f at most", bases[base], sqrtf(squares), farthest);
            worst_typical = maxf(worst_typical, sqrtf(squares));
            worst = maxf(worst, fabsf(farthest));
        }
        print_message("\n");
    }
    assert_between(worst_typical, 0, 0.1);
    assert_between(worst, 0, 0.25);
}

static void assert_stands_at_base(const billow_frame *frame, float base) {
    assert_near(frame->layers[0].height, base, 0.01 * base);
    assert_near(frame->layers[0].above_eye, base - 2, 0.01 * base);
    int near_base = 0;
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        const float away = cloud->distance * hypotf(cloud->direction[0], cloud->direction[2]);
        const float height = 2 + cloud->distance * cloud->direction[1] + square(away) / (2 * BILLOW_EARTH_RADIUS);
        assert_near(height, cloud->height, 0.01 * base);
        /* Scraps float above a layer, and scud hangs beneath. */
        assert_between(height, 0.65 * base, 1.35 * base);
        near_base += within(height, 0.75 * base, 1.25 * base);
    }
    assert_between(near_base, 0.9 * frame->cloud_count, frame->cloud_count);
}

TEST(a_layer_stands_at_its_base_whatever_the_size_of_its_clouds) {
    const float bases[] = {100, 300, 1400, 5000};
    const float sizes[] = {0.25f, 1, 4};
    billow_look look = billow_look_defaults();
    for (int type = 0; billow_cloud_type_name(type); type++) {
        for (int i = 0; i < COUNT_OF(bases) * COUNT_OF(sizes); i++) {
            billow_sky *sky = sky_showing(one_layer((billow_cloud_type)type, 0.6f, bases[i / COUNT_OF(sizes)]));
            look.cloud_size = sizes[i % COUNT_OF(sizes)];
            assert_ok(billow_sky_set_look(sky, &look, NULL));
            stand_at(sky, 0, (float3){0, 2, 0});
            assert_stands_at_base(billow_sky_frame(sky), bases[i / COUNT_OF(sizes)]);
        }
    }
}

/* One that faced the eye would turn about the zenith, and seem to stand still there. */
TEST(a_broad_cloud_lies_level_before_it_reaches_overhead) {
    billow_sky *sky = sky_showing(usual(BILLOW_CUMULUS, 0.5f));
    billow_look look = billow_look_defaults();
    look.cloud_size = 4;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    int broad = 0;
    for (int place = 0; place < 100; place++) {
        stand_at(sky, 0, (float3){91700.0f * (float)place, 2, 0});
        const billow_frame *frame = billow_sky_frame(sky);
        for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
            if (cloud->size > 1.6f && within(cloud->direction[1], 0.5, 0.7)) {
                assert_near(billow_sky_pose(sky, cloud).up[1], 0, 1e-3);
                broad++;
            }
        }
    }
    assert_in_range(broad, 5, 1000);
}

/* A low side view that lay down would bring its top toward the eye, which smears it like a zoom. */
TEST(the_top_of_a_low_heap_is_not_much_nearer_than_its_base) {
    billow_sky *sky = sky_showing(usual(BILLOW_CUMULUS, 0.5f));
    float nearest = 1;
    for (int place = 0; place < 100; place++) {
        stand_at(sky, 0, (float3){91700.0f * (float)place, 2, 0});
        const billow_frame *frame = billow_sky_frame(sky);
        for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
            if (cloud->direction[1] < 0.45f && cloud->size > 0.3f) {
                const billow_pose pose = billow_sky_pose(sky, cloud);
                nearest = minf(nearest, 1 + cloud->size * dot3(load3(pose.up), load3(cloud->direction)));
            }
        }
    }
    assert_between(nearest, 0.45, 0.9);
}

static bool is_tower(const billow_sky *sky, const billow_cloud *cloud) {
    return kind_of(sky, cloud) == BILLOW_SHAPE_TOWER;
}

TEST(neighbouring_towers_differ_in_shape) {
    billow_sky *sky = sky_showing(usual(BILLOW_CONGESTUS, 0.3f));
    int pairs = 0;
    int twins = 0;
    for (int place = 0; place < 60; place++) {
        stand_at(sky, 0, (float3){91700.0f * (float)place, 2, 0});
        const billow_frame *frame = billow_sky_frame(sky);
        for (const billow_cloud *a = frame->clouds; a < frame->clouds + frame->cloud_count; a++) {
            for (const billow_cloud *b = frame->clouds; is_tower(sky, a) && b < a; b++) {
                const float3 apart =
                    sub3(scale3(load3(a->direction), a->distance), scale3(load3(b->direction), b->distance));
                const bool neighbours = a->id != b->id && is_tower(sky, b) && length3(apart) < 9000;
                pairs += neighbours;
                twins += neighbours && a->shape == b->shape;
            }
        }
    }
    /* By chance, a fifth would be. */
    assert_between((double)twins / pairs, 0, 0.1);
}

TEST(unlike_towers_stand_before_each_storm_and_few_storms_are_ghosts) {
    billow_sky *sky = sky_showing(usual(BILLOW_CUMULONIMBUS, 0.25f));
    int storms = 0;
    int ghosts = 0;
    for (int place = 0; place < 60; place++) {
        stand_at(sky, 0, (float3){91700.0f * (float)place, 2, 0});
        const billow_frame *frame = billow_sky_frame(sky);
        for (const billow_cloud *storm = frame->clouds; storm < frame->clouds + frame->cloud_count; storm++) {
            if (kind_of(sky, storm) != BILLOW_SHAPE_ANVIL || storm->opacity_nearer > 0) {
                continue;
            }
            storms++;
            ghosts += storm->opacity < 0.8f;
            for (int flank = 1; flank <= 3; flank++) {
                assert_int_equal(storm[flank].flank, flank);
                assert_true(is_tower(sky, &storm[flank]));
                assert_between(storm[flank].distance / storm->distance, 0.7, 1);
                assert_int_not_equal(storm[flank].shape, storm[flank % 3 + 1].shape);
            }
        }
    }
    assert_in_range(storms, 200, 2000);
    assert_between((double)ghosts / storms, 0, 0.2);
}

TEST(small_clouds_are_mistier_than_large_ones_and_days_differ) {
    billow_sky *sky = sky_showing(usual(BILLOW_CUMULUS, 0.3f));
    float driest = 1;
    float dampest = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        billow_sky_set_seed(sky, seed);
        go_to(sky, 0);
        const billow_frame *frame = billow_sky_frame(sky);
        float sums[2] = {0};
        float counts[2] = {0};
        for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
            const bool large = cloud->size * cloud->distance > 450;
            const bool near = cloud->direction[1] > 0.2f;
            sums[large] += near ? cloud->mistiness : 0;
            counts[large] += near ? 1 : 0;
            assert_true(cloud->direction[1] > 0.05f || (cloud->mistiness > 0.5f && cloud->density < 0.25f));
        }
        assert_between(sums[0] / counts[0] - sums[1] / counts[1], 0.25, 0.8);
        driest = minf(driest, sums[1] / counts[1]);
        dampest = maxf(dampest, sums[1] / counts[1]);
    }
    assert_between(dampest - driest, 0.08, 0.4);
}

/* How much the noise changes going across a cloud's top, against going up it. */
static float change_across(const billow_frame *frame, billow_shape_kind kind) {
    const billow_cloud *cloud = frame->clouds;
    while (billow_sprites_shape(frame->sprites, cloud->shape)->kind != kind) {
        assert_true(++cloud < frame->clouds + frame->cloud_count);
    }
    const float places[3][2] = {{1.1f, 1.1f}, {1.11f, 1.1f}, {1.1f, 1.11f}};
    float changes[3] = {0};
    for (int i = 0; i < 500; i++) {
        const cloud_weathering weathering = {cloud->distortion, cloud->mistiness, 0, (float)i / 500,
                                             cloud->development};
        float grains[3];
        for (int k = 0; k < 3; k++) {
            grains[k] =
                bend_place(frame->patterns[BILLOW_PATTERN_NOISE], places[k][0], places[k][1], weathering, 0, false)
                    .grain;
            changes[k] += fabsf(grains[k] - grains[0]);
        }
    }
    return changes[1] / changes[2];
}

TEST(a_storm_is_torn_into_fibres_and_a_tower_into_rags) {
    const billow_frame *frame = billow_sky_frame(sky_showing(usual(BILLOW_CUMULONIMBUS, 0.3f)));
    assert_between(change_across(frame, BILLOW_SHAPE_ANVIL), 0.2, 0.6);
    assert_between(change_across(frame, BILLOW_SHAPE_TOWER), 0.7, 1.2);
}

TEST(far_heaps_are_flatter_than_near_ones) {
    const billow_sky *sky = sky_showing(usual(BILLOW_CUMULUS, 0.3f));
    const billow_frame *frame = billow_sky_frame(sky);
    float sums[2] = {0};
    float counts[2] = {0};
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        const bool far = cloud->direction[1] < 0.06f;
        if (kind_of(sky, cloud) == BILLOW_SHAPE_HEAP && (far || cloud->direction[1] > 0.3f)) {
            sums[far] += fabsf(cloud->stretch);
            counts[far]++;
        }
    }
    assert_between(sums[1] / counts[1] / (sums[0] / counts[0]), 0.55, 0.75);
}

TEST(cumulus_crowds_toward_the_horizon) {
    enum { PLACES = 8, RAYS = 120 };
    billow_sky *sky = sky_showing(usual(BILLOW_CUMULUS, 0.3f));
    float low = 0;
    for (int place = 0; place < PLACES; place++) {
        stand_at(sky, 0, (float3){50e3f * (float)place, 0, 0});
        for (int ray = 0; ray < RAYS; ray++) {
            low += opacity_toward(sky, direction_of(360.0 * ray / RAYS, 2 + ray % 4)) / (PLACES * RAYS);
        }
    }
    assert_between(low, 0.36, 0.8);
}

/* The share of a side of its bounding box that a view's cloud runs along. Sides 0 and 1 are rows; 2 and 3, columns. */
static float straight_share(const billow_view *view, int side) {
    const int lines = side < 2 ? view->height : view->width;
    const int length = side < 2 ? view->width : view->height;
    int longest = 0;
    for (int i = 0, met = 0; i < lines && met < 3; i++) {
        const int line = side % 2 ? lines - 1 - i : i;
        int cloudy = 0;
        for (int j = 0; j < length; j++) {
            cloudy +=
                view->planes[BILLOW_OPTICAL_DEPTH][side < 2 ? line * view->width + j : j * view->width + line] > 50;
        }
        met += met || cloudy;
        longest = cloudy > longest ? cloudy : longest;
    }
    return (float)longest / (float)length;
}

TEST(no_heap_overhead_shows_the_edge_of_the_grid_that_it_grew_in) {
    const billow_sprites *sprites = billow_sky_sprites(sky_showing(preset("fair")));
    for (int i = 0; i < 4 * billow_sprites_count(sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(sprites, i / 4);
        if (shape->kind == BILLOW_SHAPE_HEAP) {
            assert_between(straight_share(&shape->views[shape->view_count - 1], i % 4), 0.001, 0.13);
        }
    }
}

TEST(no_cover_is_clear_and_full_cover_has_no_gap) {
    enum { RAYS = 300 };
    for (int type = 0; billow_cloud_type_name(type); type++) {
        assert_near(measured_cover(usual(type, 0), 1), 0, 0);
        billow_sky *sky = sky_showing(usual(type, 1));
        for (int ray = 0; ray < RAYS; ray++) {
            assert_between(opacity_toward(sky, spread_direction(ray, RAYS)), 0.98, 1);
        }
    }
}

TEST(a_base_of_zero_and_an_eye_above_the_layer_still_leave_it_overhead) {
    for (int type = 0; billow_cloud_type_name(type); type++) {
        billow_sky *sky = sky_showing(one_layer((billow_cloud_type)type, 0.6f, 0));
        const billow_frame *frame = billow_sky_frame(sky);
        const float heights[] = {-500, 0, 3000, 50000};
        for (int i = 0; i < COUNT_OF(heights); i++) {
            stand_at(sky, 0, (float3){0, heights[i], 0});
            assert_between(frame->layers[0].above_eye, 20, 10000);
            for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
                assert_between(cloud->direction[1], 0, 1);
                assert_between(cloud->size, 0, 4);
            }
        }
        assert_near(measured_cover(one_layer((billow_cloud_type)type, 0.6f, 0), 16), 0.6, 0.25);
    }
}

TEST(climbing_through_a_layer_is_smooth) {
    billow_sky *sky = sky_showing(preset("scattered"));
    watch climb = {0};
    for (int metres = 0; metres < 2000; metres += 10) {
        stand_at(sky, 0, (float3){0, (float)metres, 0});
        watch_update(&climb, sky);
    }
    end_watch(&climb);
    assert_between(climb.degrees, 0.01, 1);
    assert_between(climb.fade, 0, 0.15);
}

TEST(walking_gives_true_parallax) {
    billow_sky *sky = sky_showing(preset("scattered"));
    sightings before = {0};
    sightings after = {0};
    sight(sky, &before);
    stand_at(sky, 0, (float3){300, 0, 0});
    sight(sky, &after);
    int kept = 0;
    for (const billow_cloud *cloud = before.clouds; cloud < before.clouds + before.count; cloud++) {
        const billow_cloud *later = find_cloud(&after, cloud);
        if (later) {
            assert_near(later->direction[0] * later->distance, cloud->direction[0] * cloud->distance - 300, 0.1);
            kept++;
        }
    }
    assert_between(kept, 0.9 * before.count + 10, before.count);
    free(before.clouds);
    free(after.clouds);
}

/* Changes the weather at once, and again before that has settled. Sheets are not in the list of clouds, so they are
 * watched along rays, with no wind. */
static void assert_nothing_pops(billow_weather from, billow_weather to, billow_weather last) {
    enum { RAYS = 40, STEPS = 36, INTERRUPTION = 12 };
    billow_sky *sky = sky_showing(becalmed(from));
    watch run = {0};
    float opacities[RAYS];
    float sharpest = 0;
    for (int step = 0; step < STEPS; step++) {
        go_to(sky, step * STEP);
        watch_update(&run, sky);
        if (step == 1 || step == INTERRUPTION) {
            change_weather(sky, becalmed(step == 1 ? to : last), 0);
        }
        float change = 0;
        for (int ray = 0; ray < RAYS; ray++) {
            float opacity = opacity_toward(sky, spread_direction(ray, RAYS));
            change += step ? fabsf(opacity - opacities[ray]) / RAYS : 0;
            opacities[ray] = opacity;
        }
        sharpest = maxf(sharpest, change);
    }
    end_watch(&run);
    assert_between(run.fade, 0, 0.2);
    assert_between(run.swelling, 0, 0.15);
    assert_between(sharpest, 0.01, 0.2);
}

TEST(no_cloud_pops_in_any_change) {
    for (int type = 0; billow_cloud_type_name(type); type++) {
        assert_nothing_pops(usual(type, 0), usual(type, 1), usual(type, 0.3f));
        assert_nothing_pops(usual(type, 1), usual((type + 1) % (BILLOW_CIRRUS + 1), 0.5f), counted(100));
    }
}

TEST(a_sudden_change_of_base_or_wind_moves_no_cloud_at_once) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_weather other = preset("scattered");
    other.layers[0].base += 1000;
    other.wind = (billow_wind){90, 30};
    watch run = {0};
    watch_for(&run, sky, STEP, STEP);
    change_weather(sky, other, 0);
    watch_for(&run, sky, 3, STEP);
    end_watch(&run);
    assert_between(run.degrees, 0.01, 2);
    assert_between(run.fade, 0, 0.12);
}

TEST(clouds_form_and_dissolve_gradually_as_time_and_the_eye_run) {
    for (int type = BILLOW_CUMULUS; type <= BILLOW_STRATOCUMULUS; type++) {
        billow_sky *sky = sky_showing(usual(type, type == BILLOW_STRATOCUMULUS ? 1 : 0.5f));
        watch run = {0};
        for (int second = 0; second < 120; second++) {
            stand_at(sky, second, (float3){0, 2, 30.0f * (float)second});
            watch_update(&run, sky);
        }
        end_watch(&run);
        assert_between(run.arrivals, 10, 10000);
        assert_between(run.departures, 10, 10000);
        assert_between(run.fade, 0, 0.25);
    }
}

TEST(it_is_as_smooth_after_three_years_and_10000_km) {
    const double frame_time = 1.0 / 60;
    billow_sky *sky = sky_showing(with_layer(one_layer(BILLOW_CUMULUS, 0.3f, 1400), BILLOW_ALTOCUMULUS, 0.4f, 4000));
    const billow_frame *frame = billow_sky_frame(sky);
    watch run = {0};
    float place = 0;
    float first_shift = 0;
    for (int step = 0; step < 30; step++) {
        const double eye[3] = {1e7 + step * 0.02, 2, -1e7};
        assert_ok(billow_sky_update(sky, THREE_YEARS + step * frame_time, eye, NULL));
        watch_update(&run, sky);
        /* The sheet moves by the same amount in every frame. */
        float shift = remainderf(frame->layers[0].sheet.to_shape[0][2] - place, 1);
        place = frame->layers[0].sheet.to_shape[0][2];
        first_shift = step <= 1 ? shift : first_shift;
        assert_near(shift, first_shift, 3e-7);
    }
    end_watch(&run);
    /* The wind carries a cloud 0.13 metres in a frame, at 1,400 metres or more. */
    assert_between(run.degrees, 0.001, 0.006);
    assert_between(run.fade, 0, 0.005);
}

TEST(the_sky_is_a_function_of_seed_time_and_eye_whatever_came_before) {
    const float3 eye = {1234, 30, -987};
    uint32_t random = 5;
    for (int trial = 0; trial < 12; trial++) {
        billow_weather weather = random_weather(&random, BILLOW_MAX_LAYERS);
        billow_sky *sky = sky_showing(weather);
        stand_at(sky, 500, eye);
        const uint32_t first = fingerprint(sky);
        billow_look look = billow_look_defaults();
        look.cloud_size = 2;
        assert_ok(billow_sky_set_look(sky, &look, NULL));
        billow_sky_set_seed(sky, 77);
        put_sun(sky, 10, -20);
        change_weather(sky, random_weather(&random, BILLOW_MAX_LAYERS), 0);
        stand_at(sky, 9000, (float3){5e4f, 900, 0});
        sky = sky_showing(weather);
        stand_at(sky, 700, add3(eye, splat3(2000)));
        assert_int_not_equal(fingerprint(sky), first);
        stand_at(sky, 500, eye);
        assert_int_equal(fingerprint(sky), first);
    }
}

TEST(another_seed_gives_other_clouds) {
    billow_sky *sky = sky_showing(preset("scattered"));
    watch run = {0};
    watch_update(&run, sky);
    billow_sky_set_seed(sky, 2);
    go_to(sky, 0);
    watch_update(&run, sky);
    end_watch(&run);
    assert_int_equal(run.arrivals, billow_sky_billboard_count(sky));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cover_is_what_was_asked_for),
        cmocka_unit_test(each_sky_has_about_the_cover_that_was_asked_for_at_any_base),
        cmocka_unit_test(a_layer_stands_at_its_base_whatever_the_size_of_its_clouds),
        cmocka_unit_test(a_broad_cloud_lies_level_before_it_reaches_overhead),
        cmocka_unit_test(the_top_of_a_low_heap_is_not_much_nearer_than_its_base),
        cmocka_unit_test(neighbouring_towers_differ_in_shape),
        cmocka_unit_test(unlike_towers_stand_before_each_storm_and_few_storms_are_ghosts),
        cmocka_unit_test(small_clouds_are_mistier_than_large_ones_and_days_differ),
        cmocka_unit_test(a_storm_is_torn_into_fibres_and_a_tower_into_rags),
        cmocka_unit_test(far_heaps_are_flatter_than_near_ones),
        cmocka_unit_test(cumulus_crowds_toward_the_horizon),
        cmocka_unit_test(no_heap_overhead_shows_the_edge_of_the_grid_that_it_grew_in),
        cmocka_unit_test(no_cover_is_clear_and_full_cover_has_no_gap),
        cmocka_unit_test(a_base_of_zero_and_an_eye_above_the_layer_still_leave_it_overhead),
        cmocka_unit_test(climbing_through_a_layer_is_smooth),
        cmocka_unit_test(walking_gives_true_parallax),
        cmocka_unit_test(no_cloud_pops_in_any_change),
        cmocka_unit_test(a_sudden_change_of_base_or_wind_moves_no_cloud_at_once),
        cmocka_unit_test(clouds_form_and_dissolve_gradually_as_time_and_the_eye_run),
        cmocka_unit_test(it_is_as_smooth_after_three_years_and_10000_km),
        cmocka_unit_test(the_sky_is_a_function_of_seed_time_and_eye_whatever_came_before),
        cmocka_unit_test(another_seed_gives_other_clouds),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
