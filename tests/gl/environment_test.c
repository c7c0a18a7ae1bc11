/* The sky in a host's cubemap. */
#include "gl/support/textures.h"

enum { PIXELS = 128 };

static picture reflected, direct;

/* Looks the cubemap up along each pixel's ray, as a host's mirror would. */
static void view_cubemap(GLuint cubemap, const viewpoint *camera, picture *taken) {
    static GLuint program;
    program = program
                  ? program
                  : use_screen_program("uniform samplerCube sky; uniform mat4 view; uniform vec2 zoom;"
                                       "in vec2 place; out vec4 pixel;"
                                       "void main() { pixel = texture(sky, vec3(place / zoom, -1) * mat3(view)); }");
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniform2f(glGetUniformLocation(program, "zoom"), camera->projection[0], camera->projection[5]);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cubemap);
    begin_picture(BILLOW_TARGET_BYTES);
    draw_triangle();
    read_picture(BILLOW_TARGET_BYTES, taken);
}

static void assert_cubemap_matches_views(const billow_sky *sky, billow_gl *gl) {
    static const billow_bearing views[] = {{45, 25}, {225, 25}, {130, 90}, {310, -45}};
    const billow_gl_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    const GLuint cubemap = make_cubemap(PIXELS);
    assert_ok(billow_gl_draw_environment(gl, cubemap, PIXELS, BILLOW_ALL_FACES, &pass, NULL));
    for (int i = 0; i < COUNT_OF(views); i++) {
        const viewpoint camera = in_world_of(sky, looking(views[i].azimuth, views[i].elevation, 80));
        view_cubemap(cubemap, &camera, &reflected);
        shoot(gl, camera, pass, &direct);
        assert_alike(&reflected, &direct, 4, 60);
    }
    glDeleteTextures(1, &cubemap);
}

TEST(the_cubemap_matches_views) {
    const billow_sky *sky = sky_showing(with_layer(preset("scattered"), BILLOW_CIRRUS, 0.3f, 9000));
    assert_cubemap_matches_views(sky, shared_renderer(BILLOW_QUALITY_MEDIUM));
}

TEST(it_matches_views_from_the_air) {
    const billow_sky *sky = flying_at(preset("scattered"), (float3){0, 3200, 0});
    assert_cubemap_matches_views(sky, shared_renderer(BILLOW_QUALITY_MEDIUM));
}

TEST(it_is_looked_up_with_the_hosts_own_directions) {
    billow_sky *sky = create_sky_in_feet();
    billow_gl *gl = create_renderer(sky, billow_gl_defaults());
    assert_cubemap_matches_views(sky, gl);
    billow_gl_destroy(gl);
    billow_sky_destroy(sky);
}

TEST(one_face_is_refreshed_at_a_time) {
    /* In GL's order. Each view lies within its face. */
    static const billow_bearing faces[6] = {{90, 0}, {270, 0}, {0, 90}, {0, -90}, {180, 0}, {0, 0}};
    billow_gl *gl = shared_renderer(BILLOW_QUALITY_MEDIUM);
    const GLuint cubemaps[3] = {make_cubemap(32), make_cubemap(32), make_cubemap(32)};
    for (int i = 0; i < 3; i++) {
        put_sun(sky_showing(preset("paper")), 0, i < 2 ? 60 : -4);
        assert_ok(billow_gl_draw_environment(gl, cubemaps[i], 32, BILLOW_ALL_FACES, NULL, NULL));
    }
    for (int refreshed = 0; refreshed < 6; refreshed++) {
        assert_ok(billow_gl_draw_environment(gl, cubemaps[0], 32, refreshed, NULL, NULL));
        for (int face = 0; face < 6; face++) {
            const viewpoint camera = looking(faces[face].azimuth, faces[face].elevation, 40);
            view_cubemap(cubemaps[0], &camera, &reflected);
            view_cubemap(cubemaps[face <= refreshed ? 2 : 1], &camera, &direct);
            assert_near(compare(&reflected, &direct).worst, 0, 0);
            view_cubemap(cubemaps[face <= refreshed ? 1 : 2], &camera, &direct);
            assert_between(compare(&reflected, &direct).mean, 2, 255);
        }
    }
    glDeleteTextures(3, cubemaps);
}

/* What the picture of the sky, without the sun, gives a white floor. */
static float3 light_on_floor(billow_gl *gl) {
    static const billow_bearing faces[] = {{0, 90}, {0, 0}, {90, 0}, {180, 0}, {270, 0}};
    billow_gl_pass pass = pass_for(BILLOW_OUTPUT_HDR);
    pass.discs = false;
    float3 sum = {0};
    for (int face = 0; face < COUNT_OF(faces); face++) {
        const viewpoint camera = looking(faces[face].azimuth, faces[face].elevation, 90);
        const float3 forward = direction_of(faces[face].azimuth, faces[face].elevation);
        shoot(gl, camera, pass, &direct);
        /* The square in the middle is a face of the cube. */
        for (int i = 0; i < HEIGHT * HEIGHT; i++) {
            const int x = (WIDTH - HEIGHT) / 2 + i % HEIGHT;
            const float3 ray = ray_at(&camera, x, i / HEIGHT);
            const float solid_angle = square(2.0f / HEIGHT) * powf(dot3(ray, forward), 3);
            sum = add_scaled3(sum, load3(direct.pixels[i / HEIGHT][x]), maxf(ray.y, 0) * solid_angle / PI_F);
        }
    }
    return sum;
}

/* The query knows how much cloud there is but not where, so this is the mean over some days. */
static float3 picture_over_query(const char *name, billow_look look, double sun) {
    enum { DAYS = 3 };
    float3 mean = {0};
    for (uint32_t seed = 1; seed <= DAYS; seed++) {
        billow_sky *sky = sky_showing(preset(name));
        billow_sky_set_seed(sky, seed);
        assert_ok(billow_sky_set_look(sky, &look, NULL));
        put_sun(sky, 140, sun);
        const float3 seen = light_on_floor(shared_renderer(BILLOW_QUALITY_REFERENCE));
        const billow_light light = billow_sky_light(sky);
        const float3 ratio = {seen.x / light.ambient[0], seen.y / light.ambient[1], seen.z / light.ambient[2]};
        mean = add_scaled3(mean, ratio, 1.0f / DAYS);
    }
    return mean;
}

TEST(the_ambient_light_is_what_the_picture_gives) {
    const char *const presets[] = {"clear", "scattered", "broken", "overcast", "cirrus", "mackerel", "storm"};
    const double suns[] = {55, 15, -3, -30};
    float worst[2] = {0};
    for (int i = 0; i < COUNT_OF(presets); i++) {
        print_message("%-10s", presets[i]);
        for (int sun = 0; sun < COUNT_OF(suns); sun++) {
            const float3 ratio = picture_over_query(presets[i], billow_look_defaults(), suns[sun]);
            print_message("  %3.0f: %.2f %.2f %.2f", suns[sun], ratio.x, ratio.y, ratio.z);
            const float apart = maxf(fabsf(ratio.x - 1), maxf(fabsf(ratio.y - 1), fabsf(ratio.z - 1)));
            assert_false(isnan(ratio.x + ratio.y + ratio.z));
            worst[i > 0] = maxf(worst[i > 0], apart);
        }
        print_message("\n");
    }
    assert_between(worst[0], 0, 0.05);
    assert_between(worst[1], 0, 0.3);
}

TEST(a_styles_ambient_light_is_what_its_picture_gives) {
    const char *const presets[] = {"scattered", "broken", "overcast"};
    const double suns[] = {45, 3, -30};
    float worst = 0;
    for (int i = 0; i < 3 * COUNT_OF(presets); i++) {
        print_message("%-9s %-10s", billow_style_name(1 + i / 3), presets[i % 3]);
        billow_look look = billow_look_defaults();
        assert_ok(billow_look_apply_style(&look, billow_style_name(1 + i / 3), NULL));
        for (int sun = 0; sun < COUNT_OF(suns); sun++) {
            const float3 ratio = picture_over_query(presets[i % 3], look, suns[sun]);
            print_message("  %3.0f: %.2f %.2f %.2f", suns[sun], ratio.x, ratio.y, ratio.z);
            assert_false(isnan(ratio.x + ratio.y + ratio.z));
            worst = maxf(worst, maxf(fabsf(ratio.x - 1), maxf(fabsf(ratio.y - 1), fabsf(ratio.z - 1))));
        }
        print_message("\n");
    }
    assert_between(worst, 0, 0.35);
}

TEST(the_ambient_light_follows_each_cloud_control_as_the_picture_does) {
    const char *const presets[] = {"broken", "overcast"};
    billow_look looks[5];
    for (int i = 0; i < COUNT_OF(looks); i++) {
        looks[i] = billow_look_defaults();
    }
    looks[0].cloud_contrast = 0.3f;
    looks[1].cloud_contrast = 3;
    looks[2].cloud_steps = 3;
    looks[3].cloud_lit_color[0] = 3;
    looks[4].cloud_shade_color[0] = 3;
    float worst = 0;
    for (int i = 0; i < COUNT_OF(presets); i++) {
        print_message("%-10s", presets[i]);
        for (int look = 0; look < COUNT_OF(looks); look++) {
            const float ratio = picture_over_query(presets[i], looks[look], 45).x;
            print_message("  %.2f", ratio);
            assert_false(isnan(ratio));
            worst = maxf(worst, fabsf(ratio - 1));
        }
        print_message("\n");
    }
    assert_between(worst, 0, 0.3);
}

TEST(the_ambient_light_of_a_moonless_night_counts_the_stars) {
    billow_sky *sky = sky_showing(preset("clear"));
    billow_calendar calendar = {.latitude = 46};
    assert_ok(billow_parse_date("2026-01-18T23:59Z", &calendar.unix_time, NULL));
    assert_ok(billow_sky_set_calendar(sky, &calendar, NULL));
    go_to(sky, 0);
    assert_near(light_on_floor(shared_renderer(BILLOW_QUALITY_REFERENCE)).y / billow_sky_light(sky).ambient[1], 1,
                0.07);
}

TEST(a_wrong_cubemap_is_refused_with_no_gl_error) {
    billow_gl *gl = shared_renderer(BILLOW_QUALITY_MEDIUM);
    GLuint empty = 0;
    glGenTextures(1, &empty);
    glBindTexture(GL_TEXTURE_CUBE_MAP, empty);
    billow_gl_shadows flat;
    assert_ok(billow_gl_draw_shadows(gl, 1000, 8, &flat, NULL));
    assert_refused(billow_gl_draw_environment(gl, flat.texture, 8, 0, NULL, &error), "cubemap");
    assert_refused(billow_gl_draw_environment(gl, empty, 8, 0, NULL, &error), "storage");
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cubemap_matches_views),
        cmocka_unit_test(it_matches_views_from_the_air),
        cmocka_unit_test(it_is_looked_up_with_the_hosts_own_directions),
        cmocka_unit_test(one_face_is_refreshed_at_a_time),
        cmocka_unit_test(the_ambient_light_is_what_the_picture_gives),
        cmocka_unit_test(a_styles_ambient_light_is_what_its_picture_gives),
        cmocka_unit_test(the_ambient_light_follows_each_cloud_control_as_the_picture_does),
        cmocka_unit_test(the_ambient_light_of_a_moonless_night_counts_the_stars),
        cmocka_unit_test(a_wrong_cubemap_is_refused_with_no_gl_error),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
