/* Reachable layers on a screen with more pixels than rays, where the rays of several frames are gathered. */
#include "pictures/support/stage.h"

enum { ACROSS = 3 * WIDTH, DOWN = 3 * HEIGHT };

static picture exact, drawn;

/* Draws the whole screen, and keeps its middle. */
static void shoot_middle(billow_renderer *renderer, viewpoint camera, picture *taken) {
    static uint8_t screen[DOWN][ACROSS][4];
    assert_ok(canvas->begin(canvas, (billow_canvas_shape){.width = ACROSS, .height = DOWN}, &(billow_error){0}));
    draw_sky(renderer, &camera, pass_for(BILLOW_OUTPUT_DISPLAY));
    assert_ok(canvas->read(canvas, screen, &(billow_error){0}));
    for (int y = 0; y < HEIGHT; y++) {
        for (int i = 0; i < WIDTH * 4; i++) {
            const uint8_t level = screen[2 * HEIGHT - 1 - y][WIDTH + i / 4][i % 4];
            taken->pixels[y][i / 4][i % 4] = level * LEVEL;
        }
    }
}

static billow_sky *over_cumulus(void) {
    billow_sky *sky = flying_at(one_layer(BILLOW_CUMULUS, 0.6f, 1400), (float3){0, 4500, 0});
    put_sun(sky, 70, 25);
    return sky;
}

/* From the picture of a renderer that has no history. */
static float error_at_first(const billow_sky *sky, billow_quality quality, viewpoint camera, const picture *wanted) {
    static picture first;
    billow_renderer *renderer = renderer_of(sky, quality);
    shoot_middle(renderer, camera, &first);
    destroy_renderer(renderer);
    return compare(&first, wanted).mean;
}

/* After so many frames, the rays are where they began. */
static void turn_and_cut(billow_quality quality, int frames) {
    billow_sky *sky = over_cumulus();
    billow_renderer *renderer = shared_renderer(quality);
    static picture seen[2];
    viewpoint eyes[2];
    for (int frame = 0; frame < frames; frame++) {
        const float3 head = {0, 4500, -4.0f * (float)frame};
        stand_at(sky, frame / 60.0, head);
        for (int eye = 0; eye < 2; eye++) {
            /* As in a headset, each sees more to its own side. */
            const float side = eye ? 1 : -1;
            eyes[eye] = moved_to(looking(0.37 * frame, -20, 60), add3(head, (float3){0.032f * side, 0, 0}));
            eyes[eye].projection[8] = side * 24 / ACROSS;
            shoot_middle(renderer, eyes[eye], &seen[eye]);
        }
    }
    assert_between(statistics_of(renderer).resolution, 0.99, 1.01);
    for (int eye = 0; eye < 2; eye++) {
        shoot_middle(shared_renderer(BILLOW_QUALITY_REFERENCE), eyes[eye], &exact);
        const float gathered = compare(&seen[eye], &exact).mean;
        const float single = error_at_first(sky, quality, eyes[eye], &exact);
        print_message("%.2f levels a pixel, where one frame has %.2f\n", gathered, single);
        assert_between(gathered, 0, 0.97 * single);
    }
    /* The right eye's picture is the left's, 24 pixels along: a whole number of rays at either quality. */
    float apart = 0;
    for (int i = 0; i < HEIGHT * (WIDTH - 24); i++) {
        const int x = i / HEIGHT;
        apart += fabsf(seen[0].pixels[i % HEIGHT][x + 24][1] - seen[1].pixels[i % HEIGHT][x][1]) / LEVEL;
    }
    assert_between(apart / (HEIGHT * (WIDTH - 24)), 0, 0.5);

    stand_at(sky, frames / 60.0, (float3){9000, 4500, 5000});
    shoot_middle(renderer, looking(0, -20, 60), &drawn);
    assert_between(error_at_first(sky, quality, looking(0, -20, 60), &drawn), 0, 2.5);
}

TEST(each_eye_of_a_turning_flight_gets_sharper_and_a_cut_leaves_no_trace) {
    turn_and_cut(BILLOW_QUALITY_LOW, 9);
    turn_and_cut(BILLOW_QUALITY_MEDIUM, 8);
}

TEST(the_land_gets_sharper_too) {
    billow_sky *sky = flying_at(preset("clear"), (float3){0, 3000, 0});
    const viewpoint camera = looking(0, -40, 60);
    for (int frame = 0; frame < 18; frame++) {
        stand_at(sky, frame / 60.0, (float3){0, 3000, -4.0f * (float)frame});
        shoot_middle(shared_renderer(BILLOW_QUALITY_LOW), moved_to(camera, (float3){0, 3000, -4.0f * (float)frame}),
                     &drawn);
    }
    const viewpoint last = moved_to(camera, (float3){0, 3000, -68});
    shoot_middle(shared_renderer(BILLOW_QUALITY_REFERENCE), last, &exact);
    assert_between(compare(&drawn, &exact).mean, 0, 0.8 * error_at_first(sky, BILLOW_QUALITY_LOW, last, &exact));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_eye_of_a_turning_flight_gets_sharper_and_a_cut_leaves_no_trace),
        cmocka_unit_test(the_land_gets_sharper_too),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
