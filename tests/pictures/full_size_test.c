/* The caches at the size of a real screen, where clouds cross many pixels and a view takes dozens of patches. */
#include "pictures/support/stage.h"

enum { ACROSS = 1280, DOWN = 720, BLOCK = 8, FRAMES = 20 };

typedef uint8_t screen[DOWN][ACROSS][4];
static screen cached, exact, cloudless;

static void read_screen(billow_renderer *renderer, const viewpoint *camera, billow_pass pass, screen taken) {
    draw_sky(renderer, camera, pass);
    assert_ok(canvas->read(canvas, taken, &(billow_error){0}));
}

/* In levels of green: over all pixels, and of the block whose mean differs most. */
static void compare_screens(screen a, screen b, float *mean, float *worst_block) {
    *mean = *worst_block = 0;
    for (int block = 0; block < ACROSS * DOWN / (BLOCK * BLOCK); block++) {
        int sum = 0;
        int absolute = 0;
        for (int i = 0; i < BLOCK * BLOCK; i++) {
            const int x = block % (ACROSS / BLOCK) * BLOCK + i % BLOCK;
            const int y = block / (ACROSS / BLOCK) * BLOCK + i / BLOCK;
            sum += a[y][x][1] - b[y][x][1];
            absolute += abs(a[y][x][1] - b[y][x][1]);
        }
        *mean += (float)absolute / (ACROSS * DOWN);
        *worst_block = maxf(*worst_block, (float)abs(sum) / (BLOCK * BLOCK));
    }
}

TEST(a_turning_camera_under_a_running_sky_shows_the_reference) {
    const char *const names[] = {"scattered", "mackerel"};
    assert_ok(canvas->begin(canvas, (billow_canvas_shape){.width = ACROSS, .height = DOWN}, &(billow_error){0}));
    for (int i = 0; i < COUNT_OF(names); i++) {
        billow_sky *sky = sky_showing(preset(names[i]));
        billow_renderer *renderer = renderer_of(sky, BILLOW_QUALITY_MEDIUM);
        billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
        viewpoint camera;
        for (int frame = 0; frame < FRAMES; frame++) {
            camera = looking(0.5 * frame, 25, 60);
            go_to(sky, frame / 30.0);
            draw_sky(renderer, &camera, pass);
        }
        read_screen(renderer, &camera, pass, cached);
        assert_between(statistics_of(renderer).overdraw, 1, 1.5); /* so it came from the mosaic */
        destroy_renderer(renderer);
        read_screen(shared_renderer(BILLOW_QUALITY_REFERENCE), &camera, pass, exact);
        pass.clouds = false;
        read_screen(shared_renderer(BILLOW_QUALITY_REFERENCE), &camera, pass, cloudless);
        float mean = 0;
        float worst_block = 0;
        compare_screens(cloudless, exact, &mean, &worst_block);
        assert_between(mean, 10, 255);
        compare_screens(cached, exact, &mean, &worst_block);
        print_message("%s: %.2f levels a pixel, and %.1f in the worst block\n", names[i], mean, worst_block);
        assert_between(mean, 0, 2.2); /* filtering twice softens a fine sheet by most of this */
        assert_between(worst_block, 0, 14);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turning_camera_under_a_running_sky_shows_the_reference),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
