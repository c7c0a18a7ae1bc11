/* The shadows of layers by cover: on the ground, and on one another's clouds. */
#include "support/skies.h"

#include "core/random.h"

static float transmittance_at(const billow_sky *sky, float3 metres) {
    float through = NAN;
    assert_ok(billow_sky_transmittance(sky, (const double[3]){metres.x, metres.y, metres.z}, &through, NULL));
    return through;
}

static float3 ground_point(int index) {
    uint32_t random = scramble((uint32_t)index);
    const float x = random_between(&random, -9000, 9000);
    return (float3){x, 0, random_between(&random, -9000, 9000)};
}

static void assert_shadows_stay(billow_sky *sky) {
    enum { POINTS = 120 };
    const float3 eyes[] = {{0, 1000, 0}, {4000, 2, -7000}, {-900, 6000, 300}, {6e4f, 30, 2e4f}};
    float first[POINTS];
    float lit = 0;
    for (int i = 0; i < POINTS; i++) {
        first[i] = transmittance_at(sky, ground_point(i));
        lit += first[i] / POINTS;
    }
    assert_between(lit, 0.01, 0.97);
    for (int eye = 0; eye < COUNT_OF(eyes); eye++) {
        stand_at(sky, 0, eyes[eye]);
        for (int i = 0; i < POINTS; i++) {
            assert_near(transmittance_at(sky, ground_point(i)), first[i], 0.005);
        }
    }
}

TEST(the_shadow_at_a_point_is_the_same_wherever_the_eye_is) {
    const double suns[] = {88, 50, 20, 7};
    for (int type = 0; billow_cloud_type_name(type); type++) {
        const float bases[] = {billow_layer_defaults((billow_cloud_type)type).base, 300};
        for (int i = 0; i < COUNT_OF(suns) * COUNT_OF(bases); i++) {
            billow_sky *sky = sky_showing(one_layer((billow_cloud_type)type, 0.35f, bases[i / COUNT_OF(suns)]));
            put_sun(sky, 70 * i, suns[i % COUNT_OF(suns)]);
            assert_shadows_stay(sky);
        }
    }
}

TEST(a_point_in_shadow_sees_a_cloud_before_the_sun) {
    enum { POINTS = 60 };
    const double suns[] = {70, 35, 25, 15};
    for (int type = 0; billow_cloud_type_name(type); type++) {
        for (int sun = 0; sun < COUNT_OF(suns); sun++) {
            billow_sky *sky = sky_showing(
                one_layer((billow_cloud_type)type, 0.4f, billow_layer_defaults((billow_cloud_type)type).base));
            put_sun(sky, 130, suns[sun]);
            float error = 0;
            for (int i = 0; i < POINTS; i++) {
                stand_at(sky, 0, ground_point(i));
                error += fabsf(1 - opacity_toward(sky, direction_of(130, suns[sun])) -
                               transmittance_at(sky, ground_point(i))) /
                         POINTS;
            }
            /* A shadow has each cloud as it looks from that shadow's middle. Unrelated patterns are about 0.45 apart.
             */
            assert_between(error, 0, billow_sky_frame(sky)->cloud_count ? 0.25 : 0.005);
        }
    }
}

/* Of each of the frame's clouds, as share_shaded leaves it. */
static bool shaded_by_neighbour[BILLOW_MAX_FRAME_CLOUDS];

/* The share of the clouds that are shaded higher up than they are under a sun overhead, which no neighbour can hide.
 * Below 13 degrees, clouds that are not listed would shade them too. */
static double share_shaded(billow_sky *sky, double sun_elevation) {
    static float own_shade[BILLOW_MAX_FRAME_CLOUDS];
    const billow_frame *frame = billow_sky_frame(sky);
    put_sun(sky, 250, 90);
    for (int i = 0; i < frame->cloud_count; i++) {
        own_shade[i] = frame->clouds[i].shadow_height;
    }
    put_sun(sky, 250, sun_elevation);
    int shaded = 0;
    for (int i = 0; i < frame->cloud_count; i++) {
        shaded += shaded_by_neighbour[i] = frame->clouds[i].shadow_height > own_shade[i];
    }
    return (double)shaded / frame->cloud_count;
}

TEST(clouds_shade_each_other_more_as_the_sun_sinks_and_as_they_crowd) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_CUMULUS, 0.45f, 1400));
    const double at_noon = share_shaded(sky, 75);
    const double at_evening = share_shaded(sky, 13);
    const double when_few = share_shaded(sky_showing(one_layer(BILLOW_CUMULUS, 0.05f, 1400)), 13);
    assert_between(at_evening, 0.2, 0.95);
    assert_between(at_noon, 0, at_evening / 2);
    assert_between(when_few, 0, at_evening / 2);
}

static float3 offset_of(const billow_cloud *cloud) {
    return scale3(load3(cloud->direction), cloud->distance);
}

TEST(a_shaded_cloud_has_a_neighbour_between_it_and_the_sun) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_CUMULUS, 0.08f, 1400));
    const billow_frame *frame = billow_sky_frame(sky);
    const billow_cloud *end = frame->clouds + frame->cloud_count;
    assert_between(share_shaded(sky, 25), 0.001, 1);
    for (const billow_cloud *cloud = frame->clouds; cloud < end; cloud++) {
        bool explained = !shaded_by_neighbour[cloud - frame->clouds];
        for (const billow_cloud *other = frame->clouds; !explained && other < end; other++) {
            const float3 apart = sub3(offset_of(other), offset_of(cloud));
            const float unit = other->size * other->distance;
            explained = other->id != cloud->id && within(dot3(apart, direction_of(250, 0)), 0, 5 * unit) &&
                        fabsf(dot3(apart, direction_of(340, 0))) < unit;
        }
        assert_true(explained);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shadow_at_a_point_is_the_same_wherever_the_eye_is),
        cmocka_unit_test(a_point_in_shadow_sees_a_cloud_before_the_sun),
        cmocka_unit_test(clouds_shade_each_other_more_as_the_sun_sinks_and_as_they_crowd),
        cmocka_unit_test(a_shaded_cloud_has_a_neighbour_between_it_and_the_sun),
    };
    return cmocka_run_group_tests(tests, NULL, destroy_shared_sky);
}
