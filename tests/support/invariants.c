#include "support/invariants.h"

#include "core/field/placed_clouds.h"
#include "support/skies.h"

#include <float.h>

/* A run of float fields, from `first` up to but not including `end`. */
#define assert_fields_between(object, first, end, low)                                                                 \
    check_floats(&(object)->first, (size_t)((const char *)&(object)->end - (const char *)&(object)->first), low,       \
                 #object "->" #first, __LINE__)
#define assert_finite(object, first, end) assert_fields_between(object, first, end, -FLT_MAX)
#define assert_not_negative(object, first, end) assert_fields_between(object, first, end, 0)
#define assert_finite_from(object, first)                                                                              \
    check_floats(&(object)->first, (size_t)((const char *)((object) + 1) - (const char *)&(object)->first), -FLT_MAX,  \
                 #object "->" #first, __LINE__)

static void check_floats(const void *start, size_t bytes, float low, const char *name, int line) {
    for (size_t at = 0; at < bytes; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)start + at, sizeof value);
        check_between(value, low, FLT_MAX, name, __FILE__, line);
    }
}

static void assert_sound_cloud(const billow_sky *sky, const billow_cloud *cloud) {
    const double rounding = 1e-4;
    assert_finite_from(cloud, direction);
    assert_non_null(billow_sprites_shape(billow_sky_sprites(sky), cloud->shape));
    assert_near(length3(load3(cloud->direction)), 1, rounding);
    assert_between(cloud->direction[1], 0, 1 + rounding);
    assert_between(cloud->distance, 1, FLT_MAX);
    assert_between(cloud->size, FLT_MIN, FLT_MAX);
    assert_between(cloud->strength, 0, 1 + rounding);
    assert_between(cloud->opacity, -rounding, 1 + rounding);
    assert_between(cloud->opacity + cloud->opacity_nearer, 0, 1 + rounding);
}

static void assert_sound_pose(const billow_sky *sky, const billow_cloud *cloud) {
    const billow_pose pose = billow_sky_pose(sky, cloud);
    assert_finite(&pose, across, views);
    assert_between(pose.morph, 0, 1);
    for (const billow_posed_view *view = pose.views; view < pose.views + 2; view++) {
        assert_in_range(view->view, 0, billow_sprites_shape(billow_sky_sprites(sky), cloud->shape)->view_count - 1);
        assert_finite(view, from_plane, light[2]);
    }
}

/* Clouds that are about as far as each other keep a fixed rank, and so do all that are overhead. But none is drawn over
 * one that is clearly nearer than any part of it. */
static void assert_far_to_near(const billow_sky *sky, const billow_frame_layer *layer) {
    const float clearly = 1.5f;
    const float overhead = layer->follows_eye ? 1.5f * layer->height : 2000;
    const billow_cloud *first = billow_sky_frame(sky)->clouds + layer->first_cloud;
    float nearest_so_far = FLT_MAX / clearly;
    for (const billow_cloud *cloud = first; cloud < first + layer->cloud_count; cloud++) {
        float away = cloud->distance * hypotf(cloud->direction[0], cloud->direction[2]);
        float radius = cloud->distance * cloud->size * billow_sky_cloud_radius(sky, cloud);
        assert_between(away - radius, -FLT_MAX, clearly * maxf(nearest_so_far, overhead));
        nearest_so_far = minf(nearest_so_far, away);
    }
}

/* The host's own clouds keep the order in which it placed them. */
static bool holds_placed_clouds(const billow_frame *frame, const billow_frame_layer *layer) {
    return layer == &frame->layers[frame->layer_count - 1] && layer->follows_eye && layer->height == PLACED_HEIGHT;
}

static void assert_sound_layers(const billow_sky *sky) {
    const billow_frame *frame = billow_sky_frame(sky);
    int listed = 0;
    assert_in_range(frame->layer_count, 0, BILLOW_MAX_FRAME_LAYERS);
    for (const billow_frame_layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        assert_between(layer->above_eye, 1, FLT_MAX);
        assert_between(layer->height, 1, FLT_MAX);
        assert_finite_from(&layer->sheet, to_shape);
        assert_not_negative(layer, sheet_light, first_cloud);
        assert_int_equal(layer->first_cloud, listed);
        listed += layer->cloud_count;
        if (!holds_placed_clouds(frame, layer)) {
            assert_far_to_near(sky, layer);
        }
    }
    assert_int_equal(listed, frame->cloud_count);
}

static void assert_sound_air(const billow_air *air) {
    const billow_table *tables[] = {&air->sky, &air->aureole, &air->sunlight};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        check_floats(tables[i]->rgb, sizeof(float[3]) * tables[i]->width * tables[i]->height, 0, "a table", __LINE__);
    }
    assert_finite_from(air, light_direction);
    assert_not_negative(air, ground, eye_height);
}

static void assert_sound_answers(const billow_sky *sky) {
    const billow_light light = billow_sky_light(sky);
    const billow_weather weather = billow_sky_weather(sky);
    const float slanting[3] = {0.6f, 0.64f, 0.48f};
    float through = NAN;
    float haze[3];
    assert_finite(&light, direction, reserved);
    assert_not_negative(&light, direct, harmonics);
    assert_not_negative(&light, haze, reserved);
    assert_ok(billow_weather_check(&weather, NULL));
    assert_between(billow_sky_almanac(sky).moon.elevation, -90, 90);
    assert_between(opacity_toward(sky, load3(slanting)), 0, 1);
    assert_ok(billow_sky_transmittance(sky, NULL, &through, NULL));
    assert_between(through, 0, 1);
    assert_ok(billow_sky_haze(sky, slanting, haze, NULL));
    check_floats(haze, sizeof haze, 0, "haze", __LINE__);
}

void assert_invariants(const billow_sky *sky) {
    /* Posing is dear, so each call tries a different share of the clouds. */
    const int posing_stride = 16;
    const billow_frame *frame = billow_sky_frame(sky);
    assert_in_range(frame->cloud_count, 0, BILLOW_MAX_FRAME_CLOUDS);
    for (int i = 0; i < frame->cloud_count; i++) {
        assert_sound_cloud(sky, &frame->clouds[i]);
        if ((i + frame->update_count) % posing_stride == 0) {
            assert_sound_pose(sky, &frame->clouds[i]);
        }
    }
    assert_between(frame->mean_transmittance, 0, 1);
    assert_sound_layers(sky);
    assert_sound_air(&frame->air);
    assert_sound_answers(sky);
}
