/* What a renderer keeps on the GPU for a frame of 1920 by 1080, with a shadow map. */
#include "billow/cut.h"
#include "gl/support/stage.h"
#include "support/composite.h"

/* Tall heaps, which take more room than flat ones. */
static void set_six_pictures(billow_sky *sky) {
    billow_sprites *sprites = billow_sprites_create(NULL, NULL);
    const composite scene = composite_blank(1200, 1200);
    composite_cloud(&scene, 600, 600, 540, 150, 1);
    assert_ok(billow_sprites_add_picture_as(sprites, &scene.image, BILLOW_SHAPE_HEAP, NULL));
    composite_release(&scene);
    const billow_shape *heap = billow_sprites_shape(sprites, 0);
    assert_between(heap->views[0].width, 1024, 1100);
    while (billow_sprites_count(sprites) < 6) {
        assert_ok(billow_sprites_add(sprites, heap, NULL));
    }
    assert_ok(billow_sky_set_sprites(sky, sprites, NULL));
    billow_sprites_destroy(sprites);
}

/* The finished sky is kept in bytes for a display, and in half floats for HDR. */
static void assert_within_budget(const billow_sky *sky, billow_gl_quality quality, double megabytes) {
    billow_gl_options options = billow_gl_defaults();
    options.quality = quality;
    options.soft_start = false;
    const billow_gl_pass passes[] = {billow_gl_pass_defaults(), pass_for(BILLOW_OUTPUT_HDR)};
    for (int i = 0; i < COUNT_OF(passes); i++) {
        billow_gl *gl = create_renderer(sky, options);
        billow_gl_shadows shadows;
        assert_ok(billow_gl_draw_shadows(gl, 24000, 512, &shadows, NULL));
        begin_picture(i ? BILLOW_TARGET_FLOATS : BILLOW_TARGET_BYTES);
        glViewport(0, 0, 1920, 1080);
        /* Toward a corner of the cube of patches, where a view takes the most of them. */
        const viewpoint camera = looking(45, 35, 60);
        draw_sky(gl, &camera, passes[i]);
        draw_sky(gl, &camera, passes[i]);
        const billow_gl_stats stats = billow_gl_statistics(gl);
        billow_gl_destroy(gl);
        print_message("%s: %.1f MB\n", i ? "HDR" : "display", (double)stats.gpu_bytes / 1e6);
        assert_between((double)stats.gpu_bytes / 1e6, megabytes / 4, megabytes);
        assert_int_equal(stats.billboards, 0); /* so the finished sky still fits */
    }
}

TEST(the_default_quality_takes_160_mb_at_most) {
    assert_within_budget(sky_showing(preset("scattered")), billow_gl_defaults().quality, 160);
}

TEST(low_quality_takes_32_mb_at_most) {
    assert_within_budget(sky_showing(preset("scattered")), BILLOW_QUALITY_LOW, 32);
}

TEST(six_pictures_of_1024_pixels_and_their_variations_keep_to_both_budgets) {
    billow_sky *sky = sky_showing(preset("paper"));
    set_six_pictures(sky);
    assert_within_budget(sky, BILLOW_QUALITY_LOW, 32);
    assert_within_budget(sky, billow_gl_defaults().quality, 160);
    assert_ok(billow_sky_set_sprites(sky, NULL, NULL));
}

static void shoot_first_tower(billow_sky *sky, picture *taken) {
    billow_placed_cloud cloud = billow_placed_cloud_defaults();
    cloud.shape = first_shape_of(sky, BILLOW_SHAPE_TOWER);
    cloud.bearing = (billow_bearing){0, 5};
    cloud.width = 30;
    cloud.at_once = true;
    assert_ok(billow_sky_place_cloud(sky, &cloud, 0, NULL, NULL));
    go_to(sky, 0);
    billow_renderer *renderer = renderer_of(sky, BILLOW_QUALITY_MEDIUM);
    shoot(renderer, looking(0, 15, 40), pass_for(BILLOW_OUTPUT_DISPLAY), taken);
    destroy_renderer(renderer);
}

TEST(a_tower_that_has_made_room_for_pictures_keeps_its_place_and_its_light) {
    static picture towers[2];
    const billow_weather clear = preset("clear");
    for (int crowded = 0; crowded < 2; crowded++) {
        billow_sky *sky = billow_sky_create(NULL, NULL);
        assert_ok(billow_sky_jump_weather(sky, &clear, NULL));
        if (crowded) {
            set_six_pictures(sky);
        }
        shoot_first_tower(sky, &towers[crowded]);
        billow_sky_destroy(sky);
    }
    assert_true(compare(&towers[0], &towers[1]).worst > 0);
    assert_alike(&towers[0], &towers[1], 0.2, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_quality_takes_160_mb_at_most),
        cmocka_unit_test(low_quality_takes_32_mb_at_most),
        cmocka_unit_test(six_pictures_of_1024_pixels_and_their_variations_keep_to_both_budgets),
        cmocka_unit_test(a_tower_that_has_made_room_for_pictures_keeps_its_place_and_its_light),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
