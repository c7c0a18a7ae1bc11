/* Any value, to any function of the planner. tests/packaging/symbols_test.sh sees that no function is left out. */
#include "render/support/model_device.h"
#include "support/arguments.h"
#include "support/ration.h"

#include <float.h>
#include <limits.h>

static model_device *device;

/* The arguments of every call. */
static struct values {
    billow_planner *planner;
    const billow_sky *sky;
    billow_planner_options options;
    billow_pass pass;
    shot shot;
    billow_camera camera;
    const billow_camera *viewer;
    billow_image image;
    const billow_image *images;
    float shadow_width;
    int count, pixels, face;
} the;

static size_t gpu_bytes_before;

static void set_arguments_right(void) {
    static uint8_t orange[4] = {250, 120, 20, 255};
    the = (struct values){.planner = device->planner,
                          .sky = device->sky,
                          .options = billow_planner_defaults(),
                          .pass = billow_pass_defaults(),
                          .shot = aimed(0, 30, 50, 320, 180),
                          .camera = {the.shot.view, the.shot.projection, 320, 180},
                          .viewer = &the.camera,
                          .image = {1, 1, orange},
                          .images = &the.image,
                          .shadow_width = 5000,
                          .count = 1,
                          .pixels = 8};
    assert_ok(billow_planner_set_photograph(the.planner, the.images, 1, NULL));
    show(device, the.shot);
    show(device, the.shot);
    gpu_bytes_before = billow_planner_statistics(the.planner).gpu_bytes;
}

static void assert_unchanged(void) {
    const shot usual = aimed(0, 30, 50, 320, 180);
    assert_int_equal(billow_planner_statistics(device->planner).gpu_bytes, gpu_bytes_before);
    assert_true(is_prepared(device, usual));
    assert_int_equal(show(device, usual).draw_calls, 1);
}

static void assert_sound(void) {
    assert_between(show(device, aimed(0, 30, 50, 320, 180)).overdraw, 1, 100);
}

static billow_status create(billow_error *error) {
    billow_planner *made = billow_planner_create(the.sky, &the.options, error);
    const billow_status status = status_of_making(made, error);
    billow_planner_destroy(made);
    return status;
}

static billow_status status_of(const billow_draw_list *list, const billow_error *error) {
    if (list) {
        carry_out(device, list);
    }
    return status_of_making(list, error);
}

CALL(set_photograph, billow_planner_set_photograph(the.planner, the.images, the.count, error))
CALL(plan_shaders, status_of(billow_plan_shaders(the.planner, &the.pass, error), error))
CALL(plan_uploads, status_of(billow_plan_uploads(the.planner, error), error))
CALL(plan_shadows, status_of(billow_plan_shadows(the.planner, the.shadow_width, the.pixels, error), error))
CALL(plan_environment, status_of(billow_plan_environment(the.planner, the.pixels, the.face, &the.pass, error), error))
CALL(plan_prepare, status_of(billow_plan_prepare(the.planner, the.viewer, &the.pass, error), error))
CALL(plan_draw, status_of(billow_plan_draw(the.planner, the.viewer, &the.pass, error), error))

#define PASS                                                                                                           \
    NUMBER(the.pass.output, 0, BILLOW_OUTPUT_OPACITY, "output"),                                                       \
        NUMBER(the.pass.backdrop, 0, BILLOW_BACKDROP_NONE, "backdrop"),                                                \
        NUMBER(the.pass.depth, 0, BILLOW_DEPTH_IGNORED, "depth"),                                                      \
        NUMBER(the.pass.disc_limit, 0, BILLOW_NO_DISC_LIMIT, "disc_limit"),                                            \
        NUMBER(the.pass.budget, 0, 1000, "budget"), NUMBER(the.pass.tone_values[3], -FLT_MAX, FLT_MAX, "tone_values"), \
        RESERVED(the.pass)
#define CAMERA                                                                                                         \
    POINTER(the.planner), POINTER(the.viewer), POINTER(the.camera.view), POINTER(the.camera.projection),               \
        NUMBER(the.camera.width, 1, 1 << 20, "viewport"), NUMBER(the.camera.height, 1, 1 << 20, "viewport"),           \
        AT_MOST_WITHIN(the.shot.view[0], -FLT_MAX, FLT_MAX, "element 0 of the view")

TEST(to_each_call_that_can_refuse) {
    const call calls[] = {
        {create,
         {POINTER(the.sky), NUMBER(the.options.quality, BILLOW_QUALITY_LOW, BILLOW_QUALITY_REFERENCE, "quality"),
          NUMBER(the.options.device.largest_texture, 256, 1 << 20, "largest_texture"),
          NUMBER(the.options.device.largest_cubemap, 256, 1 << 20, "largest_cubemap"),
          NUMBER(the.options.device.block_alignment, 1, 256, "block_alignment"), RESERVED(the.options.device),
          RESERVED(the.options)}},
        {set_photograph,
         {POINTER(the.planner), POINTER(the.images), POINTER(the.image.rgba), NUMBER(the.count, 1, 1, "images"),
          AT_MOST_WITHIN(the.image.width, 1, MODEL_LARGEST_TEXTURE, "sides")}},
        {plan_shaders, {POINTER(the.planner), PASS}},
        {plan_uploads, {POINTER(the.planner)}},
        {plan_shadows,
         {POINTER(the.planner), NUMBER(the.shadow_width, 1, 1e6, "metres"), NUMBER(the.pixels, 1, 4096, "pixels")}},
        {plan_environment,
         {POINTER(the.planner), NUMBER(the.pixels, 1, MODEL_LARGEST_TEXTURE, "pixels"),
          NUMBER(the.face, BILLOW_ALL_FACES, 5, "face"), PASS}},
        {plan_prepare, {CAMERA, PASS}},
        {plan_draw, {CAMERA, PASS}}};
    try_every_argument(calls, COUNT_OF(calls), (trial_hooks){set_arguments_right, assert_unchanged, assert_sound});
}

TEST(null_and_a_wrong_index_give_nothing) {
    const int wrong[] = {INT_MIN, -1, INT_MAX};
    set_arguments_right();
    billow_planner_destroy(NULL);
    billow_planner_submit(NULL);
    billow_planner_submit(the.planner); /* with no list */
    assert_int_equal(billow_planner_statistics(NULL).gpu_bytes, 0);
    assert_false(billow_planner_is_prepared(NULL, the.viewer, NULL));
    assert_false(billow_planner_is_prepared(the.planner, NULL, NULL));
    assert_null(billow_planner_pixels(NULL, 0));
    assert_null(billow_planner_pixels(the.planner, 0));
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        assert_null(billow_planner_pixels(the.planner, wrong[i]));
        assert_null(billow_shader_name(wrong[i]));
        assert_int_equal(billow_shader_glsl(wrong[i], BILLOW_STAGE_VERTEX, BILLOW_GLSL_330, NULL).count, 0);
        assert_int_equal(billow_shader_glsl(0, (billow_stage)wrong[i], BILLOW_GLSL_330, NULL).count, 0);
        assert_int_equal(billow_shader_glsl(0, BILLOW_STAGE_VERTEX, (billow_glsl)wrong[i], NULL).count, 0);
    }
    the.options.device.block_alignment = 48;
    assert_refused(create(&error), "power of two");
    the.options = billow_planner_defaults();
    the.options.allocator.allocate = allocate_rationed;
    assert_refused(create(&error), "allocator");
    assert_unchanged();
}

static int open_device(void **state) {
    (void)state;
    device = model_create(sky_showing(preset("broken")), model_options(BILLOW_QUALITY_MEDIUM));
    return 0;
}

static int close_device(void **state) {
    model_destroy(device);
    return destroy_shared_sky(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(to_each_call_that_can_refuse),
        cmocka_unit_test(null_and_a_wrong_index_give_nothing),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
