#include "vulkan/support/host.h"

#include "core/support.h"

billow_context context;

static const VkRect2D everything = {.extent = {WIDTH, HEIGHT}};

int open_host(void **state) {
    VkPhysicalDeviceVulkan13Features newer = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                              .dynamicRendering = VK_TRUE};
    const VkPhysicalDeviceFeatures2 features = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &newer, {.independentBlend = VK_TRUE}};
    billow_error error;
    if (billow_context_open(&context, NULL, &features, &error)) {
        fail_msg("%s", error.message);
    }
    return open_stage(state);
}

int close_host(void **state) {
    assert_ok(context.failure);
    billow_context_close(&context);
    return close_stage(state);
}

billow_vulkan *create_vulkan(const billow_sky *sky, billow_vulkan_options options) {
    billow_error error;
    billow_vulkan *vulkan = billow_vulkan_create(sky, &context.handles, &options, &error);
    if (!vulkan) {
        fail_msg("%s", error.message);
    }
    return vulkan;
}

void destroy_vulkan(billow_vulkan *vulkan) {
    assert_ok(vkDeviceWaitIdle(context.handles.device));
    billow_vulkan_destroy(vulkan);
}

static VkImageLayout layout_of(const billow_attachment *image) {
    return image->aspects == VK_IMAGE_ASPECT_COLOR_BIT ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                                       : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
}

static void make_render_pass(host_pass *pass) {
    const billow_attachment *images[] = {&pass->colour, &pass->second_colour, &pass->depth, &pass->resolved};
    VkAttachmentDescription described[COUNT_OF(images)];
    VkAttachmentReference uses[COUNT_OF(images)];
    VkImageView views[COUNT_OF(images)];
    uint32_t count = 0;
    for (int i = 0; i < COUNT_OF(images); i++) {
        const VkImageLayout layout = layout_of(images[i]);
        uses[i] = (VkAttachmentReference){images[i]->image ? count : VK_ATTACHMENT_UNUSED, layout};
        described[count] =
            (VkAttachmentDescription){0, images[i]->format, images[i]->samples, .initialLayout = layout, layout};
        views[count] = images[i]->view;
        count += images[i]->image != VK_NULL_HANDLE;
    }
    const VkSubpassDescription subpasses[] = {{0},
                                              {.colorAttachmentCount = 1 + pass->has_second_colour,
                                               .pColorAttachments = uses,
                                               .pResolveAttachments = pass->resolved.image ? &uses[3] : NULL,
                                               .pDepthStencilAttachment = &uses[2]}};
    const VkRenderPassCreateInfo info = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0,   count, described, 1 + pass->is_second_subpass,
        &subpasses[!pass->is_second_subpass],      0,    NULL};
    assert_ok(vkCreateRenderPass(context.handles.device, &info, NULL, &pass->target.render_pass));
    const VkFramebufferCreateInfo framebuffer = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, NULL, 0, pass->target.render_pass, count, views, WIDTH, HEIGHT, 1};
    assert_ok(vkCreateFramebuffer(context.handles.device, &framebuffer, NULL, &pass->framebuffer));
}

static billow_attachment attachment_of(VkFormat format, VkSampleCountFlagBits samples, VkImageAspectFlags aspects) {
    billow_attachment made = {format, everything.extent, samples, .aspects = aspects};
    if (format) {
        billow_attachment_create(&context, &made);
    }
    return made;
}

void make_pass(host_pass *pass) {
    const VkFormat colour = pass->colour_format ? pass->colour_format : VK_FORMAT_R8G8B8A8_UNORM;
    const VkFormat second = pass->has_second_colour ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_UNDEFINED;
    const VkSampleCountFlagBits samples = pass->samples ? pass->samples : VK_SAMPLE_COUNT_1_BIT;
    const bool has_stencil = pass->depth_format == VK_FORMAT_D24_UNORM_S8_UINT;
    pass->colour = attachment_of(colour, samples, VK_IMAGE_ASPECT_COLOR_BIT);
    pass->second_colour = attachment_of(second, samples, VK_IMAGE_ASPECT_COLOR_BIT);
    pass->depth = attachment_of(pass->depth_format, samples,
                                VK_IMAGE_ASPECT_DEPTH_BIT | (has_stencil ? VK_IMAGE_ASPECT_STENCIL_BIT : 0));
    pass->resolved = attachment_of(samples > 1 ? colour : VK_FORMAT_UNDEFINED, 1, VK_IMAGE_ASPECT_COLOR_BIT);
    pass->target = (billow_vulkan_target){.subpass = pass->is_second_subpass,
                                          .colour_formats = {colour, second},
                                          .depth_format = pass->depth_format,
                                          .stencil_format = has_stencil ? pass->depth_format : VK_FORMAT_UNDEFINED,
                                          .samples = samples};
    if (!pass->is_dynamic) {
        make_render_pass(pass);
    }
}

void destroy_pass(host_pass *pass) {
    assert_ok(vkDeviceWaitIdle(context.handles.device));
    vkDestroyFramebuffer(context.handles.device, pass->framebuffer, NULL);
    vkDestroyRenderPass(context.handles.device, pass->target.render_pass, NULL);
    billow_attachment_destroy(&context, &pass->colour);
    billow_attachment_destroy(&context, &pass->second_colour);
    billow_attachment_destroy(&context, &pass->depth);
    billow_attachment_destroy(&context, &pass->resolved);
}

static VkRenderingAttachmentInfo rendering_into(const billow_attachment *image) {
    return (VkRenderingAttachmentInfo){VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL, image->view,
                                       .imageLayout = layout_of(image)};
}

static void begin_rendering(VkCommandBuffer commands, const host_pass *pass) {
    VkRenderingAttachmentInfo colours[] = {rendering_into(&pass->colour), rendering_into(&pass->second_colour)};
    colours[0].resolveMode = pass->resolved.image ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE;
    colours[0].resolveImageView = pass->resolved.view;
    colours[0].resolveImageLayout = colours[0].imageLayout;
    const VkRenderingAttachmentInfo depth = rendering_into(&pass->depth);
    const VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  NULL,
                                  0,
                                  everything,
                                  1,
                                  0,
                                  1 + pass->has_second_colour,
                                  colours,
                                  pass->depth_format ? &depth : NULL,
                                  pass->target.stencil_format ? &depth : NULL};
    vkCmdBeginRendering(commands, &info);
}

void begin_pass(VkCommandBuffer commands, const host_pass *pass) {
    /* Only for the attachments, so that it does not make up for a barrier that the back end lacks. */
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                                        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                                     VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, stages, stages, 0, 1, &barrier, 0, NULL, 0, NULL);
    if (pass->is_dynamic) {
        begin_rendering(commands, pass);
    } else {
        const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                            NULL,
                                            pass->target.render_pass,
                                            pass->framebuffer,
                                            everything,
                                            0,
                                            NULL};
        vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    }
    if (pass->is_second_subpass) {
        vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
    }
    const VkClearRect all = {everything, 0, 1};
    for (uint32_t i = 0; i <= pass->has_second_colour; i++) {
        vkCmdClearAttachments(commands, 1, &(VkClearAttachment){VK_IMAGE_ASPECT_COLOR_BIT, .colorAttachment = i}, 1,
                              &all);
    }
    if (pass->depth_format) {
        const VkClearAttachment far = {pass->depth.aspects, .clearValue.depthStencil.depth = pass->far_depth};
        vkCmdClearAttachments(commands, 1, &far, 1, &all);
    }
}

void end_pass(VkCommandBuffer commands, const host_pass *pass) {
    (pass->is_dynamic ? vkCmdEndRendering : vkCmdEndRenderPass)(commands);
}

/* Of a finite number that is not negative. */
static float from_half(uint16_t bits) {
    const int exponent = bits >> 10;
    return ldexpf((float)((bits & 1023) + (exponent ? 1024 : 0)), (exponent ? exponent : 1) - 25);
}

void read_attachment(const billow_attachment *colour, picture *taken) {
    static union {
        uint16_t halves[HEIGHT * WIDTH * 4];
        uint8_t bytes[HEIGHT * WIDTH * 4];
    } read;
    const bool has_halves = colour->format == VK_FORMAT_R16G16B16A16_SFLOAT;
    billow_context_read(&context, colour->image, layout_of(colour), 0, colour->size, has_halves ? 8 : 4, &read);
    assert_ok(context.failure);
    for (int i = 0; i < HEIGHT * WIDTH * 4; i++) {
        taken->pixels[i / 4 / WIDTH][i / 4 % WIDTH][i % 4] =
            has_halves ? from_half(read.halves[i]) : read.bytes[i] * LEVEL;
    }
}

billow_vulkan_camera whole_view(const viewpoint *seen) {
    return (billow_vulkan_camera){seen->view, seen->projection, .viewport = {0, 0, WIDTH, HEIGHT, 0, 1}};
}

billow_status record_sky(billow_vulkan *vulkan, VkCommandBuffer commands, const host_pass *target, viewpoint seen,
                         billow_pass pass, billow_error *error) {
    const billow_vulkan_camera camera = whole_view(&seen);
    billow_status status = billow_vulkan_prepare(vulkan, commands, &camera, &pass, error);
    begin_pass(commands, target);
    status = status ? status : billow_vulkan_draw(vulkan, commands, &target->target, &camera, &pass, error);
    end_pass(commands, target);
    return status;
}

void shoot_frame(billow_vulkan *vulkan, const host_pass *target, viewpoint seen, billow_pass pass, picture *taken) {
    VkCommandBuffer commands = billow_context_begin(&context);
    billow_vulkan_begin_frame(vulkan);
    assert_ok(record_sky(vulkan, commands, target, seen, pass, NULL));
    billow_context_submit(&context);
    read_attachment(&target->colour, taken);
}
