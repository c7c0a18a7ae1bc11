/* The renderer as a guest of the host's device: frames in flight, no waiting, and the host's memory. */
#include "support/ration.h"
#include "vulkan/support/host.h"

#define SEEN looking(0, 25, 50)

static picture taken, expected;
static host_pass targets[BILLOW_CONTEXT_FRAMES];

static billow_pass over_a_dome(void) {
    billow_pass pass = pass_for(BILLOW_OUTPUT_DISPLAY);
    pass.backdrop = BILLOW_BACKDROP_DOME;
    return pass;
}

/* Every frame replaces all that it can: the uniforms, the air, the photograph, the shadows and the cubemap. */
static void record_busy_frame(billow_vulkan *vulkan, VkCommandBuffer commands, int frame) {
    uint8_t rgba[8 * 4];
    memset(rgba, 30 * frame, sizeof rgba);
    billow_sky *sky = sky_showing(preset(frame % 2 ? "broken" : "paper"));
    put_sun(sky, 50 * frame, 60 - 9 * frame);
    billow_vulkan_begin_frame(vulkan);
    assert_ok(billow_vulkan_set_panorama(vulkan, &(billow_image){1 + frame, 1, rgba}, NULL));
    assert_ok(billow_vulkan_draw_shadows(vulkan, commands, 5000, 8 + frame, &(billow_vulkan_shadows){0}, NULL));
    assert_ok(billow_vulkan_draw_environment(vulkan, commands, 4 + frame, 0, NULL, &(billow_vulkan_texture){0}, NULL));
    const billow_pass pass = frame % 3 ? pass_for(BILLOW_OUTPUT_DISPLAY) : over_a_dome();
    assert_ok(
        record_sky(vulkan, commands, &targets[frame % BILLOW_CONTEXT_FRAMES], looking(40 * frame, 25, 50), pass, NULL));
}

/* The device starts on each group of frames only once all of them are recorded, which is as late as it can be. */
TEST(frames_in_flight_are_the_frames_drawn_one_at_a_time) {
    enum { FRAMES = 2 * BILLOW_CONTEXT_FRAMES };
    static picture one_at_a_time[FRAMES];
    billow_vulkan_options options = billow_vulkan_defaults();
    options.quality = BILLOW_QUALITY_LOW;
    options.frames_in_flight = 1;
    billow_vulkan *vulkan = create_vulkan(sky_showing(preset("clear")), options);
    for (int frame = 0; frame < FRAMES; frame++) {
        record_busy_frame(vulkan, billow_context_begin(&context), frame);
        billow_context_submit(&context);
        read_attachment(&targets[frame % BILLOW_CONTEXT_FRAMES].colour, &one_at_a_time[frame]);
        assert_between(frame ? compare(&one_at_a_time[frame], &one_at_a_time[frame - 1]).mean : 255, 5, 255);
    }
    destroy_vulkan(vulkan);
    options.frames_in_flight = BILLOW_CONTEXT_FRAMES;
    vulkan = create_vulkan(sky_showing(preset("clear")), options);
    for (int first = 0; first < FRAMES; first += BILLOW_CONTEXT_FRAMES) {
        for (int i = 0; i < BILLOW_CONTEXT_FRAMES; i++) {
            record_busy_frame(vulkan, billow_context_begin(&context), first + i);
        }
        for (int i = 0; i < BILLOW_CONTEXT_FRAMES; i++) {
            context.frame = (context.frame + 1) % BILLOW_CONTEXT_FRAMES;
            billow_context_submit(&context);
        }
        for (int i = 0; i < BILLOW_CONTEXT_FRAMES; i++) {
            read_attachment(&targets[i].colour, &taken);
            assert_near(compare(&taken, &one_at_a_time[first + i]).worst, 0, 0);
        }
    }
    destroy_vulkan(vulkan);
}

static const char *withheld;

static void assert_cannot_wait(const char *name) {
    if (strstr(name, "Wait") || strstr(name, "Queue") || strstr(name, "Fence") || strstr(name, "Query")) {
        fail_msg("the renderer asks for %s", name);
    }
}

static PFN_vkVoidFunction watchful_device_loader(VkDevice device, const char *name) {
    assert_cannot_wait(name);
    return withheld && !strcmp(name, withheld) ? NULL : vkGetDeviceProcAddr(device, name);
}

static PFN_vkVoidFunction watchful_loader(VkInstance instance, const char *name) {
    assert_cannot_wait(name);
    return strcmp(name, "vkGetDeviceProcAddr") ? vkGetInstanceProcAddr(instance, name)
                                               : (PFN_vkVoidFunction)watchful_device_loader;
}

TEST(it_loads_nothing_that_could_wait_and_names_what_it_lacks) {
    const billow_sky *sky = sky_showing(preset("clear"));
    billow_vulkan_device device = context.handles;
    device.loader = watchful_loader;
    billow_vulkan *vulkan = billow_vulkan_create(sky, &device, NULL, NULL);
    assert_non_null(vulkan);
    billow_vulkan_destroy(vulkan);
    billow_error error;
    withheld = "vkCmdDraw";
    assert_null(billow_vulkan_create(sky, &device, NULL, &error));
    assert_int_equal(error.status, BILLOW_FAILED);
    assert_mentions(error.message, withheld);
}

static VkDeviceSize latest_mapped_bytes;

/* As a pool does, it gives a part of a larger block. */
static VkResult allocate_on_device(const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags,
                                   billow_vulkan_memory *memory, void *user) {
    memory->handle = allocate_rationed(1, user);
    if (!memory->handle) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    latest_mapped_bytes = flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT ? needs->size : latest_mapped_bytes;
    memory->offset = 64 * needs->alignment;
    const VkMemoryRequirements block = {memory->offset + needs->size, needs->alignment, needs->memoryTypeBits};
    assert_ok(billow_context_allocate(&context, &block, flags, &memory->memory));
    return flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT
               ? vkMapMemory(context.handles.device, memory->memory, memory->offset, needs->size, 0, &memory->mapped)
               : VK_SUCCESS;
}

static void release_on_device(const billow_vulkan_memory *memory, void *user) {
    vkFreeMemory(context.handles.device, memory->memory, NULL);
    release_rationed(memory->handle, user);
}

static billow_vulkan_options rationed(ration *memory) {
    billow_vulkan_options options = billow_vulkan_defaults();
    options.quality = BILLOW_QUALITY_LOW;
    options.allocator = allocator_of(memory);
    options.device_allocator = (billow_vulkan_allocator){allocate_on_device, release_on_device, memory};
    return options;
}

static billow_status try_frame(billow_vulkan *vulkan) {
    billow_error error = {0};
    VkCommandBuffer commands = billow_context_begin(&context);
    billow_vulkan_begin_frame(vulkan);
    const billow_status status = record_sky(vulkan, commands, targets, SEEN, pass_for(BILLOW_OUTPUT_DISPLAY), &error);
    billow_context_submit(&context);
    assert_int_equal(error.status, status);
    return status;
}

TEST(any_allocation_may_be_refused_and_nothing_leaks) {
    const billow_sky *sky = sky_showing(preset("clear"));
    int refused = 0;
    for (bool is_done = false; !is_done; refused++) {
        ration memory = {.until_refusal = refused};
        const billow_vulkan_options options = rationed(&memory);
        billow_error error = {0};
        billow_vulkan *vulkan = billow_vulkan_create(sky, &context.handles, &options, &error);
        const billow_status status = vulkan ? try_frame(vulkan) : error.status;
        is_done = memory.until_refusal >= 0;
        assert_int_equal(status, is_done ? BILLOW_OK : BILLOW_OUT_OF_MEMORY);
        destroy_vulkan(vulkan);
        assert_int_equal(memory.held, 0);
    }
    assert_between(refused, 20, 100);
}

TEST(frames_that_were_refused_memory_leave_no_mark) {
    ration memory = {.until_refusal = -1};
    billow_vulkan *vulkan = create_vulkan(sky_showing(preset("paper")), rationed(&memory));
    int attempts = 0;
    do {
        assert_between(attempts, 0, 100);
        memory.until_refusal = attempts++;
    } while (try_frame(vulkan));
    assert_between(attempts, 10, 100);
    read_attachment(&targets->colour, &taken);
    destroy_vulkan(vulkan);
    shoot(shared_renderer(BILLOW_QUALITY_LOW), SEEN, pass_for(BILLOW_OUTPUT_DISPLAY), &expected);
    assert_alike(&taken, &expected, 0.1, 5);
}

static int driver_allocations;

static void *allocate_for_driver(void *user, size_t size, size_t alignment, VkSystemAllocationScope scope) {
    (void)user, (void)scope;
    driver_allocations++;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void *reallocate_for_driver(void *user, void *old, size_t size, size_t alignment,
                                   VkSystemAllocationScope scope) {
    (void)user, (void)alignment, (void)scope;
    return realloc(old, size);
}

static void release_for_driver(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(a_running_sky_allocates_nothing_and_keeps_no_room_for_uploads) {
    enum { WARM_UP = 4 * BILLOW_CONTEXT_FRAMES, FRAMES = 90 };
    billow_sky *sky = sky_showing(preset("scattered"));
    change_weather(sky, preset("storm"), 20);
    ration memory = {.until_refusal = -1};
    const VkAllocationCallbacks callbacks = {NULL, allocate_for_driver, reallocate_for_driver, release_for_driver, NULL,
                                             NULL};
    billow_vulkan_options options = rationed(&memory);
    options.callbacks = &callbacks;
    billow_vulkan *vulkan = create_vulkan(sky, options);
    int granted = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        granted = frame <= WARM_UP ? memory.granted + driver_allocations : granted;
        go_to(sky, frame * 0.25);
        VkCommandBuffer commands = billow_context_begin(&context);
        billow_vulkan_begin_frame(vulkan);
        assert_ok(billow_vulkan_draw_shadows(vulkan, commands, 5000, 16, &(billow_vulkan_shadows){0}, NULL));
        assert_ok(
            billow_vulkan_draw_environment(vulkan, commands, 8, frame % 6, NULL, &(billow_vulkan_texture){0}, NULL));
        assert_ok(record_sky(vulkan, commands, targets, looking(3 * frame, 25, 50), billow_pass_defaults(), NULL));
        billow_context_submit(&context);
    }
    assert_between(driver_allocations, 1, 1e6);
    assert_int_equal(memory.granted + driver_allocations, granted);
    assert_between(memory.held, 1, memory.granted - 2);
    destroy_vulkan(vulkan);
}

/* As in gl/budgets_test.c. */
TEST(it_keeps_to_the_budgets_of_gpu_memory) {
    const viewpoint seen = looking(45, 35, 60);
    const billow_vulkan_camera camera = {
        seen.view, seen.projection, {0, 0, 1920, 1080, 0, 1}, .scissor.extent = {8, 8}};
    const billow_pass pass = pass_for(BILLOW_OUTPUT_HDR);
    for (int is_low = 0; is_low < 2; is_low++) {
        ration memory = {.until_refusal = -1};
        billow_vulkan_options options = rationed(&memory);
        options.quality = is_low ? BILLOW_QUALITY_LOW : billow_vulkan_defaults().quality;
        billow_vulkan *vulkan = create_vulkan(sky_showing(preset("scattered")), options);
        for (int frame = 0; frame < BILLOW_CONTEXT_FRAMES; frame++) {
            VkCommandBuffer commands = billow_context_begin(&context);
            billow_vulkan_begin_frame(vulkan);
            assert_ok(billow_vulkan_draw_shadows(vulkan, commands, 24000, 512, &(billow_vulkan_shadows){0}, NULL));
            assert_ok(billow_vulkan_prepare(vulkan, commands, &camera, &pass, NULL));
            begin_pass(commands, targets);
            assert_ok(billow_vulkan_draw(vulkan, commands, &targets->target, &camera, &pass, NULL));
            end_pass(commands, targets);
            billow_context_submit(&context);
        }
        const double megabytes = (double)billow_vulkan_statistics(vulkan).gpu_bytes / 1e6;
        destroy_vulkan(vulkan);
        print_message("%.1f MB, and %.1f mapped for a frame\n", megabytes, (double)latest_mapped_bytes / 1e6);
        assert_between((double)latest_mapped_bytes / 1e6, 0.25, 2);
        assert_between(megabytes, is_low ? 8 : 40, is_low ? 32 : 160);
    }
}

static int open_targets(void **state) {
    const int status = open_host(state);
    for (int i = 0; i < COUNT_OF(targets); i++) {
        make_pass(&targets[i]);
    }
    return status;
}

static int close_targets(void **state) {
    for (int i = 0; i < COUNT_OF(targets); i++) {
        destroy_pass(&targets[i]);
    }
    return close_host(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_in_flight_are_the_frames_drawn_one_at_a_time),
        cmocka_unit_test(it_loads_nothing_that_could_wait_and_names_what_it_lacks),
        cmocka_unit_test(any_allocation_may_be_refused_and_nothing_leaks),
        cmocka_unit_test(frames_that_were_refused_memory_leave_no_mark),
        cmocka_unit_test(a_running_sky_allocates_nothing_and_keeps_no_room_for_uploads),
        cmocka_unit_test(it_keeps_to_the_budgets_of_gpu_memory),
    };
    return cmocka_run_group_tests(tests, open_targets, close_targets);
}
