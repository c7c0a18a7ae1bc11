/* billow_haze in a host's shader, the queries and the picture agree, from any height. */
#include "gl/support/stage.h"

#include "core/light/aerial.h"

static picture taken;

/* All round, from the nadir to the zenith, finest at the level. */
static float3 ray_of_pixel(int x, int y) {
    const float rise = (float)(2 * y + 1) / HEIGHT - 1;
    return direction_of(180 * ((2.0 * x + 1) / WIDTH - 1), 90 * rise * fabsf(rise));
}

/* A grey surface in each direction, so many metres away. */
static void draw_surfaces(const billow_sky *sky, GLuint program, float metres) {
    const billow_world *world = &billow_sky_frame(sky)->world;
    const float units = metres / (float)world->metres_per_unit;
    const billow_haze_uniforms haze = billow_sky_haze_uniforms(sky);
    float axes[9];
    store3(axes, scale3(load3(world->east), units));
    store3(axes + 3, scale3(load3(world->up), units));
    store3(axes + 6, scale3(load3(world->north), units));
    glUniformMatrix3fv(glGetUniformLocation(program, "axes"), 1, GL_FALSE, axes);
    glUniform4fv(glGetUniformLocation(program, "haze"), BILLOW_HAZE_VECTORS, (const float *)haze.vectors);
    begin_picture(BILLOW_TARGET_FLOATS);
    draw_triangle();
    read_picture(BILLOW_TARGET_FLOATS, &taken);
}

static float mean_error_of_surfaces(const billow_sky *sky, float height, float metres) {
    enum { STRIDE = 4, SAMPLES = WIDTH * HEIGHT / (STRIDE * STRIDE) };
    float error = 0;
    for (int y = 0; y < HEIGHT; y += STRIDE) {
        for (int x = 0; x < WIDTH; x += STRIDE) {
            double point[3];
            billow_aerial_perspective found;
            world_point(sky, add_scaled3((float3){0, height, 0}, ray_of_pixel(x, y), metres), point);
            assert_ok(billow_sky_aerial_perspective(sky, point, &found, NULL));
            const float3 asked = add_scaled3(load3(found.glow), load3(found.through), 0.1f);
            error += length3(sub3(load3(taken.pixels[y][x]), asked)) / length3(asked) / SAMPLES;
        }
    }
    return error;
}

static void set_scene(billow_sky *sky, int scene, float height) {
    billow_weather weather = preset("clear");
    weather.visibility = scene % 4 == 3 ? 600 : 50e3f;
    assert_ok(billow_sky_jump_weather(sky, &weather, NULL));
    put_sun(sky, 70 * scene, scene % 2 ? 40 : 3);
    stand_at(sky, 0, (float3){0, height, 0});
}

static const float heights[] = {2, 1500, 11e3f};

TEST(the_shader_agrees_with_the_query_in_any_world_and_precision) {
    const GLuint program = use_host_program_at(
        "mediump",
        "out highp vec2 place;"
        "void main() {"
        "    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;"
        "    gl_Position = vec4(place, 0, 1);"
        "}",
        "uniform highp vec4 haze[BILLOW_HAZE_VECTORS]; uniform highp mat3 axes;"
        "in highp vec2 place; out vec4 pixel;"
        "void main() {"
        "    highp float turn = 3.14159265 * place.x, rise = 1.57079633 * place.y * abs(place.y);"
        "    vec3 through, glow;"
        "    billow_haze(haze, axes * vec3(sin(turn) * cos(rise), sin(rise), cos(turn) * cos(rise)), through, glow);"
        "    pixel = vec4(0.1 * through + glow, 1);"
        "}");
    billow_sky *sky = create_sky_in_feet();
    for (int i = 0; i < 12; i++) {
        set_scene(sky, i, heights[i % 3]);
        const float metres = i < 6 ? 60e3f : 1200;
        draw_surfaces(sky, program, metres);
        assert_between(mean_error_of_surfaces(sky, heights[i % 3], metres), 0, 0.04);
    }
    billow_sky_destroy(sky);
}

TEST(the_sky_and_the_ground_are_drawn_as_the_queries_have_them) {
    billow_sky *sky = sky_showing(preset("clear"));
    const billow_air *air = &billow_sky_frame(sky)->air;
    for (int i = 0; i < 8; i++) {
        const float height = heights[1 + i / 4];
        set_scene(sky, i, height);
        const viewpoint camera = looking(70 * i + 100, -20, 60);
        shoot(shared_renderer(BILLOW_QUALITY_REFERENCE), camera, pass_for(BILLOW_OUTPUT_HDR), &taken);
        float error = 0;
        for (int y = 0; y < HEIGHT; y++) {
            const float3 ray = ray_at(&camera, WIDTH / 2, y);
            float3 asked = billow_haze_colour(air, ray);
            if (ray.y < 2 * air->horizon_sine) {
                const billow_aerial_perspective found = billow_air_before(air, scale3(ray, height / -ray.y));
                asked = add3(mul3(load3(air->ground), load3(found.through)), load3(found.glow));
            }
            error += length3(sub3(load3(taken.pixels[y][WIDTH / 2]), asked)) / length3(asked) / HEIGHT;
        }
        assert_between(error, 0, 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shader_agrees_with_the_query_in_any_world_and_precision),
        cmocka_unit_test(the_sky_and_the_ground_are_drawn_as_the_queries_have_them),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
