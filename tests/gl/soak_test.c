/* A long game, in which memory may not grow. BILLOW_SOAK_FRAMES=100000 runs the full length. */
#include "gl/support/textures.h"
#include "support/invariants.h"
#include "support/ration.h"

#include <limits.h>
#include <malloc.h>

/* Every round makes the same kinds of call, so after the first two the driver has compiled all that it needs. */
enum { ROUND_FRAMES = 250, WARM_ROUNDS = 2, USUAL_FRAMES = 4 * ROUND_FRAMES };
enum { VIEWPORT_WIDTH = 32, VIEWPORT_HEIGHT = 18, SMALL_PIXELS = 8 };

#define FRAME_SECONDS 0.05
/* The driver's own pools settle by less than this. In the full run, it is under a byte for each frame. */
#define SLACK_BYTES 65536

typedef struct game {
    billow_sky *sky;
    billow_gl *gl;
    GLuint cubemap;
    uint32_t random;
    billow_cloud_id cloud;
} game;

typedef struct holdings {
    int blocks, gl_objects;
    size_t gpu_bytes;
    size_t heap_bytes; /* of the whole process: a software driver keeps its textures and buffers there too */
} holdings;

static ration memory = {.until_refusal = -1};

/* Always under the same sky, since the driver holds on to the buffers of the latest frames. */
static holdings take_stock(const game *self) {
    const billow_weather weather = counted(10);
    const viewpoint camera = looking(0, 25, 60);
    assert_ok(billow_sky_jump_weather(self->sky, &weather, NULL));
    for (int frame = 0; frame < 4; frame++) {
        go_to(self->sky, frame * 1000);
        draw_sky(self->gl, &camera, billow_gl_pass_defaults());
        glFinish();
    }
    const struct mallinfo2 heap = mallinfo2();
    return (holdings){memory.held, count_gl_objects(), billow_gl_statistics(self->gl).gpu_bytes,
                      heap.uordblks + heap.hblkhd};
}

static billow_weather next_weather(game *self) {
    billow_weather weather = random_weather(&self->random, 2);
    for (int i = 0; i < weather.layer_count; i++) {
        weather.layers[i].count /= 16;
    }
    return weather;
}

static void start_timeline(game *self) {
    const billow_weather start = next_weather(self);
    const billow_change change = {billow_sky_frame(self->sky)->time, 2, next_weather(self)};
    assert_ok(billow_sky_set_timeline(self->sky, &start, &change, 1, NULL));
}

static void reload(game *self) {
    static uint8_t bytes[1 << 14];
    assert_ok(billow_sky_load(self->sky, bytes, billow_sky_save(self->sky, bytes, sizeof bytes), NULL));
}

static void replace_cloud(game *self) {
    const billow_placed_cloud cloud = billow_placed_cloud_defaults();
    assert_ok(self->cloud ? billow_sky_remove_cloud(self->sky, self->cloud, 0, NULL) : BILLOW_OK);
    assert_ok(billow_sky_place_cloud(self->sky, &cloud, 0, &self->cloud, NULL));
}

static void direct_the_sky(game *self, int frame_in_round) {
    if (frame_in_round == 0) {
        start_timeline(self);
        reload(self);
    } else if (frame_in_round % 50 == 0) {
        const billow_weather weather = next_weather(self);
        change_weather(self->sky, weather, random_between(&self->random, 0, 4));
        replace_cloud(self);
        assert_invariants(self->sky);
    }
}

static void draw_frame(game *self, long frame) {
    const double time = (double)frame * FRAME_SECONDS;
    const viewpoint camera = looking(time * 9, 25, 60);
    stand_at(self->sky, time, (float3){(float)time * 30, 2, 0});
    draw_sky(self->gl, &camera, billow_gl_pass_defaults());
    if (frame % 10 == 0) {
        billow_gl_shadows shadows;
        assert_ok(billow_gl_draw_shadows(self->gl, 8000, SMALL_PIXELS, &shadows, NULL));
        assert_ok(billow_gl_draw_environment(self->gl, self->cubemap, SMALL_PIXELS, (int)(frame / 10 % 6), NULL, NULL));
    }
    glFlush();
}

static game start_game(void) {
    billow_sky_options sky_options = billow_sky_defaults();
    billow_gl_options gl_options = billow_gl_defaults();
    billow_calendar day_a_round = billow_calendar_defaults();
    sky_options.allocator = gl_options.allocator = allocator_of(&memory);
    day_a_round.rate = 86400 / (ROUND_FRAMES * FRAME_SECONDS);
    game self = {.sky = billow_sky_create(&sky_options, NULL), .cubemap = make_cubemap(SMALL_PIXELS), .random = 1};
    assert_ok(billow_sky_set_calendar(self.sky, &day_a_round, NULL));
    self.gl = create_renderer(self.sky, gl_options);
    begin_picture(BILLOW_TARGET_BYTES);
    glViewport(0, 0, VIEWPORT_WIDTH, VIEWPORT_HEIGHT);
    return self;
}

TEST(changing_weather_takes_no_more_memory_as_it_goes_on) {
    const long frames = number_from_environment("BILLOW_SOAK_FRAMES", USUAL_FRAMES);
    assert_in_range(frames, (WARM_ROUNDS + 1) * ROUND_FRAMES, LONG_MAX);
    game self = start_game();
    holdings warm = {0};
    holdings now = {0};
    for (long round = 0; round < frames / ROUND_FRAMES; round++) {
        for (int frame = 0; frame < ROUND_FRAMES; frame++) {
            draw_frame(&self, round * ROUND_FRAMES + frame);
            direct_the_sky(&self, frame);
        }
        now = take_stock(&self);
        warm = round < WARM_ROUNDS ? now : warm;
        assert_int_equal(now.blocks, warm.blocks);
        assert_int_equal(now.gl_objects, warm.gl_objects);
        assert_in_range(now.gpu_bytes, 0, warm.gpu_bytes + SLACK_BYTES);
    }
    print_message("After %ld frames: %zu bytes on the GPU, and %zu on the heap against %zu when warm\n", frames,
                  now.gpu_bytes, now.heap_bytes, warm.heap_bytes);
    assert_in_range(now.heap_bytes, 0, warm.heap_bytes + SLACK_BYTES);
    billow_gl_destroy(self.gl);
    billow_sky_destroy(self.sky);
    assert_int_equal(memory.held, 0);
}

int main(void) {
    /* Mesa's threads queue megabytes of work, more or less by chance, which would hide a small leak. */
    setenv("LP_NUM_THREADS", "0", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changing_weather_takes_no_more_memory_as_it_goes_on),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
