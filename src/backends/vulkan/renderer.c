/* The calls of billow/vulkan.h. Each checks its arguments, asks the planner for a list, and has it recorded. */
#include "backends/vulkan/backend.h"

#include <math.h>

enum { LONGEST_SIDE = 1 << 20 }; /* that the planner takes */

static billow_status report(VkResult result, billow_error *error) {
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        return FAIL(error, BILLOW_OUT_OF_MEMORY, "out of %s memory",
                    result == VK_ERROR_OUT_OF_HOST_MEMORY ? "host" : "device");
    }
    return result ? FAIL(error, BILLOW_FAILED, "Vulkan failed with VkResult %d", (int)result) : BILLOW_OK;
}

billow_vulkan_options billow_vulkan_defaults(void) {
    return (billow_vulkan_options){.quality = BILLOW_QUALITY_MEDIUM, .frames_in_flight = 3, .soft_start = true};
}

static billow_status check_host(const billow_vulkan_device *host, const billow_vulkan_options *options,
                                billow_error *error) {
    if (!host || !host->loader || !host->instance || !host->physical_device || !host->device) {
        return REFUSE(error, "the device, or its loader, instance or physical device, is NULL");
    }
    if (!within(options->frames_in_flight, 1, BILLOW_VULKAN_MAX_FRAMES)) {
        return REFUSE(error, "frames_in_flight must be 1 to %d, not %d", BILLOW_VULKAN_MAX_FRAMES,
                      options->frames_in_flight);
    }
    if (!options->device_allocator.allocate != !options->device_allocator.release) {
        return REFUSE(error, "a device allocator needs both `allocate` and `release`");
    }
    return check_allocator(&options->allocator, error) ? BILLOW_BAD_INPUT
                                                       : CHECK_RESERVED(options, "the options'", error);
}

#define LOAD_FROM_INSTANCE(name) PFN_vk##name name = (PFN_vk##name)host->loader(host->instance, "vk" #name)
#define LOAD_FUNCTION(name)                                                                                            \
    self->name = GetDeviceProcAddr ? (PFN_vk##name)GetDeviceProcAddr(host->device, "vk" #name) : NULL;                 \
    missing = self->name ? missing : "vk" #name;

static billow_status start(billow_vulkan *self, const billow_sky *sky, const billow_vulkan_device *host,
                           billow_error *error) {
    LOAD_FROM_INSTANCE(GetDeviceProcAddr);
    LOAD_FROM_INSTANCE(GetPhysicalDeviceProperties);
    LOAD_FROM_INSTANCE(GetPhysicalDeviceMemoryProperties);
    const char *missing = NULL;
    DEVICE_FUNCTIONS(LOAD_FUNCTION)
    if (missing || !GetPhysicalDeviceProperties || !GetPhysicalDeviceMemoryProperties) {
        return FAIL(error, BILLOW_FAILED, "the loader lacks %s", missing ? missing : "the physical device's functions");
    }
    self->device = host->device;
    VkPhysicalDeviceProperties properties;
    GetPhysicalDeviceProperties(host->physical_device, &properties);
    GetPhysicalDeviceMemoryProperties(host->physical_device, &self->memory_types);
    const VkPhysicalDeviceLimits *limits = &properties.limits;
    const double drawable = fmin(LONGEST_SIDE, fmin(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
    /* Every Vulkan device blends half floats, and filters all four formats. */
    const billow_device device = {(int)fmin(drawable, limits->maxImageDimension2D),
                                  (int)fmin(drawable, limits->maxImageDimensionCube),
                                  (int)limits->minUniformBufferOffsetAlignment, .draws_half_floats = true};
    const billow_planner_options options = {self->options.quality, device, self->options.allocator,
                                            .logger = self->options.logger, .soft_start = self->options.soft_start};
    self->planner = billow_planner_create(sky, &options, error);
    return self->planner ? report(billow_vulkan_make_layouts(self), error) : BILLOW_FAILED;
}

billow_vulkan *billow_vulkan_create(const billow_sky *sky, const billow_vulkan_device *device,
                                    const billow_vulkan_options *options, billow_error *error) {
    const billow_vulkan_options chosen = options ? *options : billow_vulkan_defaults();
    billow_vulkan *self = check_host(device, &chosen, error) ? NULL : allocate(&chosen.allocator, sizeof *self, error);
    if (!self) {
        return NULL;
    }
    self->options = chosen;
    self->frame = self->frames;
    if (start(self, sky, device, error)) {
        billow_vulkan_destroy(self);
        return NULL;
    }
    return self;
}

void billow_vulkan_begin_frame(billow_vulkan *vulkan) {
    if (!vulkan) {
        return;
    }
    frame_slot *frame = &vulkan->frames[(vulkan->frame - vulkan->frames + 1) % vulkan->options.frames_in_flight];
    while (frame->retired) {
        resource *old = frame->retired;
        frame->retired = old->next_retired;
        old->destroy(vulkan, old);
        release(&vulkan->options.allocator, old);
    }
    if (frame->arena) {
        frame->arena->bytes_used = frame->arena->sets_used = 0;
    }
    frame->calls = 0;
    vulkan->frame = frame;
}

static void destroy_objects(billow_vulkan *self) {
    retire(self, self->mesh);
    for (int i = 0; i < TEXTURE_COUNT; i++) {
        retire(self, self->textures[i]);
    }
    for (int i = 0; i < KEPT_TARGETS; i++) {
        retire(self, self->targets[i]);
    }
    for (int i = 0; i < self->options.frames_in_flight; i++) {
        retire(self, self->frames[i].arena);
        self->frames[i].arena = NULL;
    }
    for (int i = 0; i < self->options.frames_in_flight; i++) {
        billow_vulkan_begin_frame(self);
    }
    for (int i = 0; i < 2 * FORMAT_COUNT; i++) {
        DESTROY(RenderPass, self->render_passes[i / 2][i % 2]);
    }
    for (int i = 0; i < BILLOW_SAMPLER_COUNT; i++) {
        DESTROY(Sampler, self->samplers[i]);
    }
    DESTROY(PipelineLayout, self->layout);
    DESTROY(DescriptorSetLayout, self->set_layouts[BLOCK_SET]);
    DESTROY(DescriptorSetLayout, self->set_layouts[TEXTURE_SET]);
}

void billow_vulkan_destroy(billow_vulkan *vulkan) {
    if (vulkan) {
        if (vulkan->device) {
            destroy_objects(vulkan);
        }
        billow_planner_destroy(vulkan->planner);
        const billow_allocator allocator = vulkan->options.allocator;
        release(&allocator, vulkan);
    }
}

/* `operand` is the pointer that the call cannot do without. */
static billow_status check_call(const billow_vulkan *self, VkCommandBuffer commands, const void *operand,
                                const char *name, billow_error *error) {
    if (!self || !commands || !operand) {
        return REFUSE(error, "the %s is NULL", !self ? "renderer" : !commands ? "command buffer" : name);
    }
    if (self->frame->calls == BILLOW_VULKAN_MAX_CALLS) {
        return REFUSE(error, "a frame takes at most %d calls: start each with billow_vulkan_begin_frame",
                      BILLOW_VULKAN_MAX_CALLS);
    }
    return BILLOW_OK;
}

/* A NULL list was refused by the planner, for the reason in `refusal`. */
static billow_status carry_out(billow_vulkan *self, const recording *job, const billow_error *refusal,
                               billow_error *error) {
    const billow_status status = job->list ? report(billow_vulkan_record(self, job), error)
                                           : FAIL(error, refusal->status, "%s", refusal->message);
    if (!status) {
        billow_planner_submit(self->planner);
        self->frame->calls++;
    }
    return status;
}

/* Prepares if there is no target, and draws otherwise. */
static billow_status take_step(billow_vulkan *self, VkCommandBuffer commands, const billow_vulkan_target *target,
                               const billow_vulkan_camera *camera, const billow_pass *pass, billow_error *error) {
    if (check_call(self, commands, camera, "camera", error) || CHECK_RESERVED(camera, "the camera's", error)) {
        return BILLOW_BAD_INPUT;
    }
    const VkViewport *port = &camera->viewport;
    const float height = fabsf(port->height);
    if (!within(port->width, 1, LONGEST_SIDE) || !within(height, 1, LONGEST_SIDE) ||
        !within(port->x, -LONGEST_SIDE, LONGEST_SIDE) || !within(port->y, -LONGEST_SIDE, LONGEST_SIDE)) {
        return REFUSE(error, "the viewport needs sides of 1 to %d and a corner within that, not %g by %g at %g, %g",
                      LONGEST_SIDE, port->width, port->height, port->x, port->y);
    }
    const VkRect2D *crop = &camera->scissor;
    if (((uint32_t)crop->offset.x | (uint32_t)crop->offset.y | crop->extent.width | crop->extent.height) >=
        2 * LONGEST_SIDE) {
        return REFUSE(error, "the scissor's corner and sides must be 0 to %d", 2 * LONGEST_SIDE - 1);
    }
    const billow_camera seen = {camera->view, camera->projection, (int)port->width, (int)height};
    billow_pass completed = pass ? *pass : billow_pass_defaults();
    completed.scene_depth.flipped ^= port->height < 0;
    billow_error refusal;
    const billow_draw_list *list =
        (target ? billow_plan_draw : billow_plan_prepare)(self->planner, &seen, &completed, &refusal);
    return carry_out(self, &(recording){list, commands, target, .camera = camera}, &refusal, error);
}

billow_status billow_vulkan_prepare(billow_vulkan *vulkan, VkCommandBuffer commands, const billow_vulkan_camera *camera,
                                    const billow_pass *pass, billow_error *error) {
    return take_step(vulkan, commands, NULL, camera, pass, error);
}

static billow_status check_target(const billow_vulkan_target *target, billow_error *error) {
    if (!within(target->samples, 1, VK_SAMPLE_COUNT_64_BIT) || (target->samples & (target->samples - 1))) {
        return REFUSE(error, "the target's samples must be a power of two from 1 to 64, not %d", (int)target->samples);
    }
    return target->colour_formats[0] ? CHECK_RESERVED(target, "the target's", error)
                                     : REFUSE(error, "the target needs the format of its first colour attachment");
}

billow_status billow_vulkan_draw(billow_vulkan *vulkan, VkCommandBuffer commands, const billow_vulkan_target *target,
                                 const billow_vulkan_camera *camera, const billow_pass *pass, billow_error *error) {
    return check_call(vulkan, commands, target, "target", error) || check_target(target, error)
               ? BILLOW_BAD_INPUT
               : take_step(vulkan, commands, target, camera, pass, error);
}

billow_status billow_vulkan_compile(billow_vulkan *vulkan, const billow_vulkan_target *target, const billow_pass *pass,
                                    billow_error *error) {
    if (!vulkan || !target) {
        return REFUSE(error, "the renderer or the target is NULL");
    }
    if (check_target(target, error)) {
        return BILLOW_BAD_INPUT;
    }
    billow_error refusal;
    const recording job = {billow_plan_shaders(vulkan->planner, pass, &refusal), .target = target};
    return job.list ? report(billow_vulkan_build_pipelines(vulkan, &job), error)
                    : FAIL(error, refusal.status, "%s", refusal.message);
}

billow_stats billow_vulkan_statistics(const billow_vulkan *vulkan) {
    return billow_planner_statistics(vulkan ? vulkan->planner : NULL);
}

billow_status billow_vulkan_set_panorama(billow_vulkan *vulkan, const billow_image *panorama, billow_error *error) {
    return billow_planner_set_photograph(vulkan ? vulkan->planner : NULL, panorama, 1, error);
}

billow_status billow_vulkan_set_faces(billow_vulkan *vulkan, const billow_image faces[6], billow_error *error) {
    return billow_planner_set_photograph(vulkan ? vulkan->planner : NULL, faces, FACE_COUNT, error);
}

static billow_vulkan_texture lend(const billow_vulkan *self, int number) {
    const texture *lent = self->textures[OWN_TEXTURES + number];
    return (billow_vulkan_texture){lent->image, lent->from_level[0], format_of(lent->shape.format)};
}

billow_status billow_vulkan_draw_shadows(billow_vulkan *vulkan, VkCommandBuffer commands, float width, int pixels,
                                         billow_vulkan_shadows *shadows, billow_error *error) {
    if (check_call(vulkan, commands, shadows, "place for the shadows", error)) {
        return BILLOW_BAD_INPUT;
    }
    billow_error refusal;
    const recording job = {billow_plan_shadows(vulkan->planner, width, pixels, &refusal), .commands = commands};
    const billow_status status = carry_out(vulkan, &job, &refusal, error);
    if (!status) {
        *shadows = (billow_vulkan_shadows){.texture = lend(vulkan, job.list->shadow_texture)};
        memcpy(shadows->mapping, job.list->shadow_mapping, sizeof shadows->mapping);
    }
    return status;
}

billow_status billow_vulkan_draw_environment(billow_vulkan *vulkan, VkCommandBuffer commands, int pixels, int face,
                                             const billow_pass *pass, billow_vulkan_texture *cubemap,
                                             billow_error *error) {
    if (check_call(vulkan, commands, cubemap, "place for the cubemap", error)) {
        return BILLOW_BAD_INPUT;
    }
    const bool is_linear = pass && (pass->output == BILLOW_OUTPUT_LINEAR || pass->output == BILLOW_OUTPUT_HDR);
    const billow_texture shape = {is_linear ? BILLOW_FORMAT_RGBA16F : BILLOW_FORMAT_RGBA8, pixels, pixels, 1, 6, 1};
    const bool is_new = !has_shape(vulkan->textures[OWN_TEXTURES + BILLOW_TARGET_CUBEMAP], &shape);
    face = is_new && within(face, 0, FACE_COUNT - 1) ? BILLOW_ALL_FACES : face;
    billow_error refusal;
    const billow_draw_list *list = billow_plan_environment(vulkan->planner, pixels, face, pass, &refusal);
    const billow_status status = carry_out(vulkan, &(recording){list, commands, .cubemap = shape}, &refusal, error);
    if (!status) {
        *cubemap = lend(vulkan, BILLOW_TARGET_CUBEMAP);
    }
    return status;
}
