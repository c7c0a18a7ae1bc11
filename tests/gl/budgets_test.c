/* What a renderer keeps on the GPU for a frame of 1920 by 1080, with the built-in clouds and a shadow map. */
#include "gl/support/stage.h"

/* The finished sky is kept in bytes for a display, and in half floats for HDR. */
static void assert_within_budget(billow_gl_quality quality, double megabytes) {
    billow_sky *sky = sky_showing(preset("scattered"));
    billow_gl_options options = billow_gl_defaults();
    options.quality = quality;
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
    assert_within_budget(billow_gl_defaults().quality, 160);
}

TEST(low_quality_takes_32_mb_at_most) {
    assert_within_budget(BILLOW_QUALITY_LOW, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_quality_takes_160_mb_at_most),
        cmocka_unit_test(low_quality_takes_32_mb_at_most),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
