/* Any value, to any function of the renderer. tests/packaging/symbols_test.sh sees that no function is left out. */
#include "support/arguments.h"
#include "support/ration.h"
#include "vulkan/support/host.h"

#include <float.h>

enum { LONGEST_SIDE = 1 << 20 };

static billow_sky *sky;
static billow_vulkan *vulkan;
static host_pass target;
static billow_vulkan_shadows shadows;
static billow_vulkan_texture cubemap;

/* The arguments of every call. */
static struct values {
    billow_vulkan *vulkan;
    const billow_sky *sky;
    billow_vulkan_device device, *device_given;
    billow_vulkan_options options;
    void *commands; /* only whether it is NULL counts */
    billow_pass pass;
    viewpoint seen;
    billow_vulkan_camera camera, *camera_given;
    billow_vulkan_target target, *target_given;
    billow_image faces[6], *images;
    float shadow_width;
    int pixels, face;
    billow_vulkan_shadows *shadows;
    billow_vulkan_texture *cubemap;
} the;

static struct {
    picture shown;
    billow_vulkan_shadows shadows;
    billow_vulkan_texture cubemap;
} before;

/* Clouds over a photograph, so that the picture shows all that the renderer holds. */
static void show_all(picture *taken) {
    billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    pass.backdrop = BILLOW_BACKDROP_DOME;
    shoot_frame(vulkan, &target, looking(0, 30, 50), pass, taken);
}

static void reset(void) {
    static uint8_t orange[4] = {250, 120, 20, 255};
    static uint8_t blue[4] = {20, 60, 200, 255};
    the = (struct values){.vulkan = vulkan,
                          .sky = sky,
                          .device = context.handles,
                          .device_given = &the.device,
                          .options = billow_vulkan_defaults(),
                          .commands = &the,
                          .pass = pass_for(BILLOW_OUTPUT_DISPLAY),
                          .seen = looking(0, 30, 50),
                          .camera = whole_view(&the.seen),
                          .camera_given = &the.camera,
                          .target = target.target,
                          .target_given = &the.target,
                          .images = the.faces,
                          .shadow_width = 5000,
                          .pixels = 8,
                          .shadows = &shadows,
                          .cubemap = &cubemap};
    for (int face = 0; face < COUNT_OF(the.faces); face++) {
        the.faces[face] = (billow_image){1, 1, orange};
    }
    assert_ok(billow_vulkan_set_panorama(vulkan, &(billow_image){1, 1, blue}, NULL));
    show_all(&before.shown);
    before.shadows = shadows;
    before.cubemap = cubemap;
}

static void assert_device_is_sound(void) {
    assert_ok(vkDeviceWaitIdle(context.handles.device));
    assert_ok(context.failure);
}

static void assert_unchanged(void) {
    static picture now;
    assert_true(shadows.texture.view == before.shadows.texture.view && cubemap.view == before.cubemap.view);
    show_all(&now);
    assert_near(compare(&now, &before.shown).worst, 0, 0);
}

static billow_status create(billow_error *error) {
    billow_vulkan *made = billow_vulkan_create(the.sky, the.device_given, &the.options, error);
    const billow_status status = status_of_making(made, error);
    billow_vulkan_destroy(made);
    return status;
}

static VkCommandBuffer begin(void) {
    VkCommandBuffer commands = billow_context_begin(&context);
    billow_vulkan_begin_frame(vulkan);
    return the.commands ? commands : NULL;
}

static billow_status submitted(billow_status status) {
    billow_context_submit(&context);
    return status;
}

static billow_status draw(billow_error *error) {
    VkCommandBuffer commands = begin();
    begin_pass(context.commands[context.frame], &target);
    const billow_status status =
        billow_vulkan_draw(the.vulkan, commands, the.target_given, the.camera_given, &the.pass, error);
    end_pass(context.commands[context.frame], &target);
    return submitted(status);
}

CALL(prepare, submitted(billow_vulkan_prepare(the.vulkan, begin(), the.camera_given, &the.pass, error)))
CALL(compile, billow_vulkan_compile(the.vulkan, the.target_given, &the.pass, error))
CALL(set_panorama, billow_vulkan_set_panorama(the.vulkan, the.images, error))
CALL(set_faces, billow_vulkan_set_faces(the.vulkan, the.images, error))
CALL(draw_shadows,
     submitted(billow_vulkan_draw_shadows(the.vulkan, begin(), the.shadow_width, the.pixels, the.shadows, error)))
CALL(draw_environment, submitted(billow_vulkan_draw_environment(the.vulkan, begin(), the.pixels, the.face, &the.pass,
                                                                the.cubemap, error)))

/* The planner checks the rest of a pass and of the matrices, for every back end alike. */
#define RECORDING POINTER(the.vulkan), POINTER(the.commands)
#define PASS NUMBER(the.pass.output, 0, BILLOW_OUTPUT_OPACITY, "output"), RESERVED(the.pass)
#define CAMERA                                                                                                         \
    POINTER(the.camera_given), POINTER(the.camera.view), POINTER(the.camera.projection), RESERVED(the.camera),         \
        AT_MOST_WITHIN(the.camera.viewport.width, 1, LONGEST_SIDE, "viewport"),                                        \
        AT_MOST_WITHIN(the.camera.viewport.x, -LONGEST_SIDE, LONGEST_SIDE, "viewport"),                                \
        AT_MOST_WITHIN(the.camera.viewport.y, -LONGEST_SIDE, LONGEST_SIDE, "viewport"),                                \
        AT_MOST_WITHIN(the.camera.scissor.offset.x, 0, 2 * LONGEST_SIDE - 1, "scissor"),                               \
        AT_MOST_WITHIN(the.camera.scissor.extent.height, 0, 2 * LONGEST_SIDE - 1, "scissor")
#define IMAGE(image, widest)                                                                                           \
    POINTER(the.images), POINTER((image).rgba), AT_MOST_WITHIN((image).width, 1, widest, "sides")

TEST(to_each_call_that_can_refuse) {
    const call calls[] = {
        {create,
         {POINTER(the.sky), POINTER(the.device_given), POINTER(the.device.loader), POINTER(the.device.instance),
          POINTER(the.device.physical_device), POINTER(the.device.device),
          NUMBER(the.options.quality, BILLOW_QUALITY_LOW, BILLOW_QUALITY_REFERENCE, "quality"),
          NUMBER(the.options.frames_in_flight, 1, BILLOW_VULKAN_MAX_FRAMES, "frames_in_flight"),
          RESERVED(the.options)}},
        {prepare, {RECORDING, CAMERA, PASS}},
        {draw,
         {RECORDING, CAMERA, PASS, POINTER(the.target_given), AT_MOST_WITHIN(the.target.samples, 1, 64, "samples"),
          RESERVED(the.target)}},
        {compile, {POINTER(the.vulkan), POINTER(the.target_given), PASS, RESERVED(the.target)}},
        {set_panorama, {POINTER(the.vulkan), IMAGE(the.faces[0], canvas->max_texture)}},
        {set_faces, {POINTER(the.vulkan), IMAGE(the.faces[5], canvas->max_cubemap)}},
        {draw_shadows,
         {RECORDING, NUMBER(the.shadow_width, 1, 1e6, "metres"), AT_MOST_WITHIN(the.pixels, 1, 4096, "pixels"),
          POINTER(the.shadows)}},
        {draw_environment,
         {RECORDING, AT_MOST_WITHIN(the.pixels, 1, canvas->max_cubemap, "pixels"),
          NUMBER(the.face, BILLOW_ALL_FACES, 5, "face"), PASS, POINTER(the.cubemap)}}};
    try_every_argument(calls, COUNT_OF(calls), (trial_hooks){reset, assert_unchanged, assert_device_is_sound});
}

TEST(what_a_range_cannot_say_is_refused_too_and_null_gives_nothing) {
    reset();
    the.options.allocator.allocate = allocate_rationed;
    assert_refused(create(&error), "allocator");
    the.options = billow_vulkan_defaults();
    the.options.device_allocator.release = (void (*)(const billow_vulkan_memory *, void *))(void (*)(void))abort;
    assert_refused(create(&error), "device allocator");
    const float heights[] = {0, -0.5f, NAN, FLT_MAX};
    for (int i = 0; i < COUNT_OF(heights); i++) {
        the.camera.viewport.height = heights[i];
        assert_refused(draw(&error), "viewport");
    }
    the.target.samples = 3;
    assert_refused(draw(&error), "samples");
    the.target = (billow_vulkan_target){.samples = 1};
    assert_refused(draw(&error), "format");
    billow_vulkan_destroy(NULL);
    billow_vulkan_begin_frame(NULL);
    assert_int_equal(billow_vulkan_statistics(NULL).gpu_bytes, 0);
    assert_unchanged();
}

TEST(a_step_that_is_left_out_is_named) {
    reset();
    go_to(sky, 0);
    assert_refused(draw(&error), "prepare");
    VkCommandBuffer commands = begin();
    for (int i = 0; i < BILLOW_VULKAN_MAX_CALLS; i++) {
        assert_ok(billow_vulkan_prepare(vulkan, commands, &the.camera, NULL, NULL));
    }
    assert_refused(submitted(billow_vulkan_prepare(vulkan, commands, &the.camera, NULL, &error)), "begin_frame");
    assert_unchanged();
}

static int open_renderer(void **state) {
    const int status = open_host(state);
    billow_vulkan_options options = billow_vulkan_defaults();
    options.quality = BILLOW_QUALITY_REFERENCE;
    sky = sky_showing(counted(20));
    vulkan = create_vulkan(sky, options);
    make_pass(&target);
    return status;
}

static int close_renderer(void **state) {
    destroy_vulkan(vulkan);
    destroy_pass(&target);
    return close_host(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(to_each_call_that_can_refuse),
        cmocka_unit_test(what_a_range_cannot_say_is_refused_too_and_null_gives_nothing),
        cmocka_unit_test(a_step_that_is_left_out_is_named),
    };
    return cmocka_run_group_tests(tests, open_renderer, close_renderer);
}
