#include "support/skies.h"

#include "core/world.h"

static billow_sky *shared_sky;
static billow_bearing default_sun;

billow_weather preset(const char *name) {
    billow_weather weather;
    assert_ok(billow_weather_from_preset(name, &weather, NULL));
    return weather;
}

billow_weather counted(int count) {
    billow_weather weather = preset("paper");
    weather.layers[0].count = count;
    return weather;
}

billow_weather becalmed(billow_weather weather) {
    weather.wind.speed = 0;
    return weather;
}

billow_sky *sky_showing(billow_weather weather) {
    if (!shared_sky) {
        shared_sky = billow_sky_create(NULL, NULL);
        assert_non_null(shared_sky);
        default_sun = billow_sky_almanac(shared_sky).sun;
    }
    const billow_look look = billow_look_defaults();
    billow_sky_set_seed(shared_sky, billow_sky_defaults().seed);
    assert_ok(billow_sky_set_look(shared_sky, &look, NULL));
    assert_ok(billow_sky_set_sun(shared_sky, default_sun, NULL));
    assert_ok(billow_sky_jump_weather(shared_sky, &weather, NULL));
    go_to(shared_sky, 0);
    return shared_sky;
}

int destroy_shared_sky(void **state) {
    (void)state;
    billow_sky_destroy(shared_sky);
    shared_sky = NULL;
    return 0;
}

billow_sky *create_sky_in_feet(void) {
    billow_sky_options options = billow_sky_defaults();
    options.world = (billow_world){
        .east = {0, 1, 0}, .up = {0, 0, 1}, .north = {1, 0, 0}, .metres_per_unit = 0.3048, .ground_height = 300};
    billow_sky *sky = billow_sky_create(&options, NULL);
    assert_non_null(sky);
    assert_near(billow_sky_frame(sky)->eye[1], -300 * 0.3048, 1e-9);
    stand_at(sky, 0, splat3(0));
    return sky;
}

void world_point(const billow_sky *sky, float3 metres, double point[3]) {
    const billow_world *world = &billow_sky_frame(sky)->world;
    float turned[3];
    store3(turned, direction_to_world(world, metres));
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = turned[axis] / world->metres_per_unit + world->up[axis] * world->ground_height;
    }
}

void stand_at(billow_sky *sky, double time, float3 metres) {
    double eye[3];
    world_point(sky, metres, eye);
    assert_ok(billow_sky_update(sky, time, eye, NULL));
}

void go_to(billow_sky *sky, double time) {
    stand_at(sky, time, splat3(0));
}

billow_sky *within_reach(billow_sky *sky) {
    billow_look look = billow_sky_look(sky);
    look.reachable = true;
    assert_ok(billow_sky_set_look(sky, &look, NULL));
    go_to(sky, 0);
    return sky;
}

billow_sky *flying_at(billow_weather weather, float3 eye) {
    billow_sky *sky = within_reach(sky_showing(weather));
    stand_at(sky, 0, eye);
    return sky;
}

void change_weather(billow_sky *sky, billow_weather weather, double seconds) {
    assert_ok(billow_sky_change_weather(sky, &weather, seconds, NULL));
}

void put_sun(billow_sky *sky, double azimuth, double elevation) {
    assert_ok(billow_sky_set_sun(sky, (billow_bearing){azimuth, elevation}, NULL));
    go_to(sky, billow_sky_frame(sky)->time);
}

int first_shape_of(const billow_sky *sky, billow_shape_kind kind) {
    int shape = 0;
    while (billow_sprites_shape(billow_sky_sprites(sky), shape)->kind != kind) {
        shape++;
    }
    return shape;
}

billow_shape_kind kind_of(const billow_sky *sky, const billow_cloud *cloud) {
    return billow_sprites_shape(billow_sky_sprites(sky), cloud->shape)->kind;
}

float opacity_toward(const billow_sky *sky, float3 direction) {
    float ray[3];
    float opacity = NAN;
    store3(ray, direction);
    assert_ok(billow_sky_opacity(sky, ray, &opacity, NULL));
    return opacity;
}

float3 spread_direction(int index, int count) {
    const double golden_angle = 137.50776;
    const double lowest = sin(10 * DEGREE);
    return direction_of(index * golden_angle, asin(lowest + (1 - lowest) * (index + 0.5) / count) / DEGREE);
}
