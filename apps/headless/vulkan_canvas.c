/* Each draw is a frame of its own. The picture lies bottom row first, as OpenGL's does, so both are dithered alike. */
#include "headless/canvas.h"

#include "common/fail.h"
#include "headless/vulkan_context.h"

#include <glib.h>

typedef struct vulkan_target {
    billow_attachment colour;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
} vulkan_target;

typedef struct vulkan_canvas {
    billow_canvas base;
    billow_context context;
    vulkan_target targets[BILLOW_TARGET_FLOATS + 1];
    billow_canvas_shape shape;
    VkQueryPool timer; /* made by the first timed draw */
} vulkan_canvas;

/* Vulkan's functions have no place for a context of ours. */
static gint64 compile_microseconds;

static VkResult build_timed(VkDevice device, VkPipelineCache cache, uint32_t count,
                            const VkGraphicsPipelineCreateInfo *infos, const VkAllocationCallbacks *callbacks,
                            VkPipeline *pipelines) {
    compile_microseconds -= g_get_monotonic_time();
    const VkResult result = vkCreateGraphicsPipelines(device, cache, count, infos, callbacks, pipelines);
    compile_microseconds += g_get_monotonic_time();
    return result;
}

static PFN_vkVoidFunction timing_device_loader(VkDevice device, const char *name) {
    return strcmp(name, "vkCreateGraphicsPipelines") ? vkGetDeviceProcAddr(device, name)
                                                     : (PFN_vkVoidFunction)build_timed;
}

static PFN_vkVoidFunction timing_loader(VkInstance instance, const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") ? vkGetInstanceProcAddr(instance, name)
                                               : (PFN_vkVoidFunction)timing_device_loader;
}

static double compile_seconds(void) {
    return (double)compile_microseconds / G_USEC_PER_SEC;
}

static billow_renderer *create_renderer(billow_canvas *canvas, const billow_sky *sky, billow_quality quality,
                                        billow_error *error) {
    billow_vulkan_device device = ((vulkan_canvas *)canvas)->context.handles;
    device.loader = canvas->is_timed ? timing_loader : device.loader;
    billow_vulkan_options options = billow_vulkan_defaults();
    options.quality = quality;
    options.soft_start = canvas->starts_softly;
    options.frames_in_flight = BILLOW_CONTEXT_FRAMES;
    return billow_vulkan_create(sky, &device, &options, error);
}

static void destroy_renderer(billow_canvas *canvas, billow_renderer *renderer) {
    vkQueueWaitIdle(((vulkan_canvas *)canvas)->context.queue);
    billow_vulkan_destroy(renderer);
}

static billow_status set_photograph(billow_renderer *renderer, const billow_image *images, int count,
                                    billow_error *error) {
    return (count > 1 ? billow_vulkan_set_faces : billow_vulkan_set_panorama)(renderer, images, error);
}

static billow_stats statistics(const billow_renderer *renderer) {
    return billow_vulkan_statistics(renderer);
}

static void destroy_target(billow_context *context, vulkan_target *target) {
    vkQueueWaitIdle(context->queue);
    vkDestroyFramebuffer(context->handles.device, target->framebuffer, NULL);
    target->framebuffer = VK_NULL_HANDLE;
    billow_attachment_destroy(context, &target->colour);
}

static void remake(billow_context *context, vulkan_target *target, VkFormat format, VkExtent2D size) {
    VkDevice device = context->handles.device;
    destroy_target(context, target);
    target->colour = (billow_attachment){format, size, VK_SAMPLE_COUNT_1_BIT, .aspects = VK_IMAGE_ASPECT_COLOR_BIT};
    billow_attachment_create(context, &target->colour);
    const VkAttachmentReference first = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentDescription kept = {
        .format = format, .samples = VK_SAMPLE_COUNT_1_BIT, .initialLayout = first.layout, .finalLayout = first.layout};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &first};
    /* Only as wide as the canvas needs, so that it does not make up for a barrier that the back end lacks. */
    const VkSubpassDependency after_last_draw = {.srcSubpass = VK_SUBPASS_EXTERNAL,
                                                 .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                                 .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                                 .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                                 .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                                                                  VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    const VkRenderPassCreateInfo pass = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, NULL, 0, 1, &kept, 1, &subpass, 1, &after_last_draw};
    if (!target->render_pass) {
        billow_context_note(context, vkCreateRenderPass(device, &pass, NULL, &target->render_pass));
    }
    const VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 NULL,
                                                 0,
                                                 target->render_pass,
                                                 1,
                                                 &target->colour.view,
                                                 size.width,
                                                 size.height,
                                                 1};
    if (!context->failure) {
        billow_context_note(context, vkCreateFramebuffer(device, &framebuffer, NULL, &target->framebuffer));
    }
}

static void begin_pass(VkCommandBuffer commands, const vulkan_target *target) {
    const VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, target->render_pass,
                                        target->framebuffer, .renderArea.extent = target->colour.size};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

static billow_status begin(billow_canvas *canvas, billow_canvas_shape shape, billow_error *error) {
    vulkan_canvas *self = (vulkan_canvas *)canvas;
    vulkan_target *target = &self->targets[shape.format];
    const VkExtent2D size = {shape.width, shape.height};
    self->shape = shape;
    if (size.width != target->colour.size.width || size.height != target->colour.size.height) {
        const VkFormat format =
            shape.format == BILLOW_TARGET_BYTES ? VK_FORMAT_R8G8B8A8_UNORM : VK_FORMAT_R32G32B32A32_SFLOAT;
        VkFormatProperties abilities;
        vkGetPhysicalDeviceFormatProperties(self->context.handles.physical_device, format, &abilities);
        if (!(abilities.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT)) {
            return FAIL(error, BILLOW_FAILED, "this picture needs blending in floats, which the Vulkan device lacks");
        }
        remake(&self->context, target, format, size);
    }
    VkCommandBuffer commands = billow_context_begin(&self->context);
    if (commands) {
        begin_pass(commands, target);
        vkCmdClearAttachments(commands, 1, &(VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}, 1,
                              &(VkClearRect){.rect.extent = size, .layerCount = 1});
        vkCmdEndRenderPass(commands);
        billow_context_submit(&self->context);
    }
    return billow_context_status(&self->context, error);
}

static billow_status draw(billow_canvas *canvas, billow_renderer *renderer, const float view[16],
                          const float projection[16], const billow_pass *pass, billow_error *error) {
    vulkan_canvas *self = (vulkan_canvas *)canvas;
    billow_context *context = &self->context;
    if (canvas->is_timed && !self->timer && context->properties.limits.timestampComputeAndGraphics) {
        const VkQueryPoolCreateInfo two = {
            VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, NULL, 0, VK_QUERY_TYPE_TIMESTAMP, 2, 0};
        billow_context_note(context, vkCreateQueryPool(context->handles.device, &two, NULL, &self->timer));
    }
    VkCommandBuffer commands = billow_context_begin(context);
    if (!commands) {
        return billow_context_status(context, error);
    }
    if (self->timer) {
        vkCmdResetQueryPool(commands, self->timer, 0, 2);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, self->timer, 0);
    }
    const vulkan_target *target = &self->targets[self->shape.format];
    const billow_vulkan_target open = {target->render_pass, 0, {target->colour.format}, .samples = 1};
    const int *size = canvas->viewport[0] ? canvas->viewport : (int[2]){self->shape.width, self->shape.height};
    const billow_vulkan_camera camera = {view, projection, .viewport = {0, 0, size[0], size[1], 0, 1}};
    billow_vulkan_begin_frame(renderer);
    billow_status status = billow_vulkan_prepare(renderer, commands, &camera, pass, error);
    begin_pass(commands, target);
    status = status ? status : billow_vulkan_draw(renderer, commands, &open, &camera, pass, error);
    vkCmdEndRenderPass(commands);
    if (self->timer) {
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, self->timer, 1);
    }
    billow_context_submit(context);
    return status ? status : billow_context_status(context, error);
}

static billow_status draw_maps(billow_canvas *canvas, billow_renderer *renderer, int face, billow_error *error) {
    billow_context *context = &((vulkan_canvas *)canvas)->context;
    VkCommandBuffer commands = billow_context_begin(context);
    billow_vulkan_shadows shadows;
    billow_vulkan_texture cubemap;
    billow_vulkan_begin_frame(renderer);
    const bool failed =
        commands &&
        (billow_vulkan_draw_shadows(renderer, commands, BILLOW_SHADOW_METRES, BILLOW_SHADOW_PIXELS, &shadows, error) ||
         billow_vulkan_draw_environment(renderer, commands, BILLOW_CUBEMAP_PIXELS, face, NULL, &cubemap, error));
    billow_context_submit(context);
    return failed ? error->status : billow_context_status(context, error);
}

static double finish(billow_canvas *canvas) {
    vulkan_canvas *self = (vulkan_canvas *)canvas;
    billow_context *context = &self->context;
    uint64_t ticks[2] = {0};
    if (billow_context_note(context, vkQueueWaitIdle(context->queue)) && self->timer) {
        vkGetQueryPoolResults(context->handles.device, self->timer, 0, 2, sizeof ticks, ticks, sizeof *ticks,
                              VK_QUERY_RESULT_64_BIT);
    }
    return (double)(ticks[1] - ticks[0]) * context->properties.limits.timestampPeriod * 1e-9;
}

static billow_status read_rows(billow_canvas *canvas, void *pixels, billow_error *error) {
    vulkan_canvas *self = (vulkan_canvas *)canvas;
    const billow_attachment *colour = &self->targets[self->shape.format].colour;
    const size_t bytes = billow_canvas_row_bytes(self->shape);
    billow_context_read(&self->context, colour->image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, 0, colour->size,
                        bytes / self->shape.width, pixels);
    char *spare = g_malloc(bytes);
    for (char *top = pixels, *bottom = top + (self->shape.height - 1) * bytes; top < bottom;
         top += bytes, bottom -= bytes) {
        memcpy(spare, top, bytes);
        memcpy(top, bottom, bytes);
        memcpy(bottom, spare, bytes);
    }
    g_free(spare);
    return billow_context_status(&self->context, error);
}

static void close_canvas(billow_canvas *canvas) {
    vulkan_canvas *self = (vulkan_canvas *)canvas;
    for (size_t i = 0; i < G_N_ELEMENTS(self->targets); i++) {
        destroy_target(&self->context, &self->targets[i]);
        vkDestroyRenderPass(self->context.handles.device, self->targets[i].render_pass, NULL);
    }
    vkDestroyQueryPool(self->context.handles.device, self->timer, NULL);
    billow_context_close(&self->context);
    g_free(self);
}

billow_canvas *billow_vulkan_canvas_open(const char *name, billow_error *error) {
    billow_context context;
    if (billow_context_open(&context, name, NULL, error)) {
        billow_context_close(&context);
        return NULL;
    }
    const VkPhysicalDeviceLimits *limits = &context.properties.limits;
    const uint32_t drawable = MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    vulkan_canvas *self = g_new0(vulkan_canvas, 1);
    self->context = context;
    self->base = (billow_canvas){.max_side = (int)MIN(drawable, limits->maxImageDimension2D),
                                 .max_texture = (int)MIN(drawable, limits->maxImageDimension2D),
                                 .max_cubemap = (int)MIN(drawable, limits->maxImageDimensionCube),
                                 .create_renderer = create_renderer,
                                 .destroy_renderer = destroy_renderer,
                                 .set_photograph = set_photograph,
                                 .statistics = statistics,
                                 .begin = begin,
                                 .draw = draw,
                                 .draw_maps = draw_maps,
                                 .finish = finish,
                                 .read = read_rows,
                                 .compile_seconds = compile_seconds,
                                 .close = close_canvas};
    snprintf(self->base.device_name, sizeof self->base.device_name, "%.240s, Vulkan", context.properties.deviceName);
    return &self->base;
}
