/* Shadows, billow_sky_transmittance and the picture agree. */
#include "gl/support/stage.h"

#include "core/world.h"

/* Metres: the map's width, and that of the patch of ground that is looked at. */
#define MAP_WIDTH 12000.0f
#define PATCH_WIDTH 8000.0f

static picture ground, other;

static float3 ground_point(float3 middle, int x, int y) {
    float3 offset = {(float)(2 * x + 1) / WIDTH - 1, 0, (float)(2 * y + 1) / HEIGHT - 1};
    return add_scaled3(middle, offset, PATCH_WIDTH / 2);
}

/* The lower a layer, the smaller its clouds are against a texel. */
static bool has_small_detail(const billow_sky *sky) {
    const billow_frame *frame = billow_sky_frame(sky);
    return frame->layers[frame->layer_count - 1].height < 1000;
}

/* A level patch, shaded by a host's shader with billow_cloud_shadow. */
static void shade_ground(const billow_sky *sky, billow_gl *gl, float3 middle, picture *taken) {
    static GLuint program;
    const billow_world *world = &billow_sky_frame(sky)->world;
    const float units = (float)(1 / world->metres_per_unit);
    billow_gl_shadows shadows;
    assert_ok(billow_gl_draw_shadows(gl, MAP_WIDTH * units, has_small_detail(sky) ? 1152 : 640, &shadows, NULL));
    program =
        program ? program
                : use_screen_program("uniform sampler2D shadows; uniform mat4 mapping; uniform mat3 ground;"
                                     "in vec2 place; out vec4 pixel;"
                                     "void main() {"
                                     "    pixel = vec4(billow_cloud_shadow(shadows, mapping, ground * vec3(place, 1)));"
                                     "}");
    double centre[3];
    world_point(sky, middle, centre);
    float axes[9] = {[6] = (float)centre[0], (float)centre[1], (float)centre[2]};
    store3(axes, scale3(load3(world->east), units * PATCH_WIDTH / 2));
    store3(axes + 3, scale3(load3(world->north), -units * PATCH_WIDTH / 2));
    glUniformMatrix3fv(glGetUniformLocation(program, "ground"), 1, GL_FALSE, axes);
    glUniformMatrix4fv(glGetUniformLocation(program, "mapping"), 1, GL_FALSE, shadows.mapping);
    glBindTexture(GL_TEXTURE_2D, shadows.texture);
    begin_picture(BILLOW_TARGET_BYTES);
    draw_triangle();
    read_picture(BILLOW_TARGET_BYTES, taken);
}

static void assert_query_agrees(billow_sky *sky, billow_gl *gl, float3 middle, float eye_height) {
    enum { STRIDE = 6, SAMPLES = WIDTH * HEIGHT / (STRIDE * STRIDE) };
    stand_at(sky, 77, add3(middle, (float3){300, eye_height, -500}));
    shade_ground(sky, gl, middle, &ground);
    float error = 0;
    float lit = 0;
    for (int y = 0; y < HEIGHT; y += STRIDE) {
        for (int x = 0; x < WIDTH; x += STRIDE) {
            double point[3];
            float through = NAN;
            world_point(sky, ground_point(middle, x, y), point);
            assert_ok(billow_sky_transmittance(sky, point, &through, NULL));
            error += fabsf(through - ground.pixels[y][x][0]) / SAMPLES;
            lit += through / SAMPLES;
        }
    }
    assert_between(lit, 0.03, 0.97);
    /* The map is filtered, and the query is not. Unrelated patterns would be about 0.45 apart. */
    assert_between(error, 0, has_small_detail(sky) ? 0.08 : 0.03);
}

TEST(the_map_agrees_with_the_query) {
    const billow_weather weathers[] = {one_layer(BILLOW_CUMULUS, 0.3f, 1400),   one_layer(BILLOW_CUMULUS, 0.3f, 150),
                                       one_layer(BILLOW_CONGESTUS, 0.2f, 1200), preset("broken"),
                                       one_layer(BILLOW_STRATUS, 0.5f, 600),    one_layer(BILLOW_CIRRUS, 0.5f, 9000)};
    const double suns[] = {90, 56, 35, 12};
    for (int i = 0; i < COUNT_OF(weathers) * COUNT_OF(suns); i++) {
        billow_sky *sky = sky_showing(weathers[i / COUNT_OF(suns)]);
        put_sun(sky, 100 * i, suns[i % COUNT_OF(suns)]);
        assert_query_agrees(sky, shared_renderer(BILLOW_QUALITY_MEDIUM), (float3){-4e4f, 0, 7e4f}, i % 3 ? 1000 : 30);
    }
}

TEST(it_agrees_where_the_shadow_of_a_tower_is_cut_short) {
    for (int i = 0; i < 4; i++) {
        billow_sky *sky = sky_showing(one_layer(i % 2 ? BILLOW_CUMULONIMBUS : BILLOW_CONGESTUS, 0.2f, 1200));
        put_sun(sky, 130, i % 2 ? 15 : 25);
        assert_query_agrees(sky, shared_renderer(BILLOW_QUALITY_MEDIUM), (float3){i / 2 ? 6e3f : -3e3f, 0, 0}, 30);
    }
}

TEST(it_agrees_on_a_hill_in_a_z_up_world_in_feet) {
    billow_sky *sky = create_sky_in_feet();
    billow_gl *gl = create_renderer(sky, billow_gl_defaults());
    assert_query_agrees(sky, gl, (float3){9000, 400, 2000}, 30);
    billow_gl_destroy(gl);
    billow_sky_destroy(sky);
}

/* Of the pixels round one. A shadow's edge is not quite where each eye on the ground sees its cloud's. */
static float light_round(int pixel) {
    float sum = 0;
    for (int i = 0; i < 9; i++) {
        sum += ground.pixels[pixel / WIDTH + i / 3 - 1][(pixel + 2 * (i % 3 - 1) + WIDTH) % WIDTH][0] / 9;
    }
    return sum;
}

TEST(standing_in_a_shadow_the_sun_is_behind_a_cloud) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_gl *gl = shared_renderer(BILLOW_QUALITY_REFERENCE);
    put_sun(sky, 140, 42);
    shade_ground(sky, gl, splat3(0), &ground);
    int tried[2] = {0};
    int agreed[2] = {0};
    /* Twice over the picture, as full shade is rare. */
    for (int step = 0; step < 2 * WIDTH * HEIGHT; step += 307) {
        const int i = WIDTH + step % (WIDTH * (HEIGHT - 2));
        const float through = light_round(i);
        const bool shaded = through < 0.05f;
        if ((shaded || through > 0.9f) && tried[shaded] < 12) {
            stand_at(sky, 0, ground_point(splat3(0), i % WIDTH, i / WIDTH));
            shoot(gl, looking(140, 42, 40), pass_for(BILLOW_OUTPUT_OPACITY), &other);
            tried[shaded]++;
            agreed[shaded] += (other.pixels[HEIGHT / 2][WIDTH / 2][3] > 0.5f) == shaded;
        }
    }
    for (int shaded = 0; shaded < 2; shaded++) {
        assert_between(tried[shaded], 4, 12);
        assert_between(agreed[shaded], tried[shaded] - 1, tried[shaded]);
    }
}

TEST(shadows_do_not_slide_with_the_eye) {
    const float3 eyes[] = {{13, 2, 7}, {-1200, 2, 1100}, {0, 1000, 0}, {300, 6000, 0}};
    const billow_weather weathers[] = {preset("scattered"), one_layer(BILLOW_CUMULUS, 0.3f, 150),
                                       one_layer(BILLOW_STRATUS, 0.5f, 600)};
    for (int i = 0; i < 2 * COUNT_OF(weathers); i++) {
        billow_sky *sky = sky_showing(weathers[i / 2]);
        put_sun(sky, 230, i % 2 ? 12 : 60);
        shade_ground(sky, shared_renderer(BILLOW_QUALITY_MEDIUM), splat3(0), &ground);
        for (int eye = 0; eye < COUNT_OF(eyes); eye++) {
            stand_at(sky, 0, eyes[eye]);
            shade_ground(sky, shared_renderer(BILLOW_QUALITY_MEDIUM), splat3(0), &other);
            assert_alike(&ground, &other, 1, 40);
        }
    }
}

TEST(beyond_the_map_there_is_the_mean_and_counted_clouds_shade_all_alike) {
    billow_sky *sky = sky_showing(one_layer(BILLOW_CUMULUS, 0.3f, 1400));
    billow_gl *gl = shared_renderer(BILLOW_QUALITY_MEDIUM);
    shade_ground(sky, gl, (float3){5e4f, 0, 0}, &ground);
    assert_near(ground.pixels[0][0][0], 0.7, 0.02);
    sky = sky_showing(counted(1000));
    float darkest = 1;
    for (int azimuth = 0; azimuth < 360; azimuth += 60) {
        float through = NAN;
        put_sun(sky, azimuth, 25);
        assert_ok(billow_sky_transmittance(sky, NULL, &through, NULL));
        shade_ground(sky, gl, splat3(0), &ground);
        assert_near(ground.pixels[9][azimuth / 2][0], through, LEVEL);
        darkest = minf(darkest, through);
    }
    assert_between(darkest, 0, 0.5);
}

TEST(the_map_can_change_size_while_the_host_has_it_bound) {
    billow_gl *gl = shared_renderer(BILLOW_QUALITY_MEDIUM);
    billow_gl_shadows first;
    billow_gl_shadows second;
    assert_ok(billow_gl_draw_shadows(gl, 1000, 33, &first, NULL));
    glBindTexture(GL_TEXTURE_2D, first.texture);
    assert_ok(billow_gl_draw_shadows(gl, 1000, 1, &second, NULL));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(second.texture, first.texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_agrees_with_the_query),
        cmocka_unit_test(it_agrees_where_the_shadow_of_a_tower_is_cut_short),
        cmocka_unit_test(it_agrees_on_a_hill_in_a_z_up_world_in_feet),
        cmocka_unit_test(standing_in_a_shadow_the_sun_is_behind_a_cloud),
        cmocka_unit_test(shadows_do_not_slide_with_the_eye),
        cmocka_unit_test(beyond_the_map_there_is_the_mean_and_counted_clouds_shade_all_alike),
        cmocka_unit_test(the_map_can_change_size_while_the_host_has_it_bound),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
