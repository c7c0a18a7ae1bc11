/* Attachments, and reading them back. */
#include "headless/vulkan_context.h"

#include <string.h>

#define ANY_STAGE VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
#define ANY_ACCESS (VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)

void billow_context_barrier(VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT, ANY_ACCESS};
    vkCmdPipelineBarrier(commands, ANY_STAGE, ANY_STAGE | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void change_layout(VkCommandBuffer commands, VkImage image, VkImageSubresourceRange part, VkImageLayout from,
                          VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          NULL,
                                          VK_ACCESS_MEMORY_WRITE_BIT,
                                          ANY_ACCESS,
                                          from,
                                          to,
                                          0,
                                          0,
                                          image,
                                          part};
    vkCmdPipelineBarrier(commands, ANY_STAGE, ANY_STAGE, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void billow_attachment_create(billow_context *self, billow_attachment *made) {
    VkDevice device = self->handles.device;
    const bool is_colour = made->aspects == VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageCreateInfo image = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = made->format,
        .extent = {made->size.width, made->size.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = made->samples,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 (is_colour ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)};
    if (self->failure || !billow_context_note(self, vkCreateImage(device, &image, NULL, &made->image))) {
        return;
    }
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, made->image, &needs);
    const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = made->image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = made->format,
                                        .subresourceRange = {made->aspects, 0, 1, 0, 1}};
    const VkMemoryPropertyFlags local = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (billow_context_note(self, billow_context_allocate(self, &needs, local, &made->memory)) &&
        billow_context_note(self, vkBindImageMemory(device, made->image, made->memory, 0))) {
        billow_context_note(self, vkCreateImageView(device, &view, NULL, &made->view));
    }
    VkCommandBuffer commands = billow_context_begin(self);
    if (commands) {
        change_layout(commands, made->image, view.subresourceRange, VK_IMAGE_LAYOUT_UNDEFINED,
                      is_colour ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        billow_context_submit(self);
    }
}

void billow_attachment_destroy(billow_context *self, billow_attachment *old) {
    vkDestroyImageView(self->handles.device, old->view, NULL);
    vkDestroyImage(self->handles.device, old->image, NULL);
    vkFreeMemory(self->handles.device, old->memory, NULL);
    *old = (billow_attachment){0};
}

void billow_context_read(billow_context *self, VkImage image, VkImageLayout layout, int layer, VkExtent2D size,
                         size_t pixel_bytes, void *pixels) {
    VkDevice device = self->handles.device;
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = pixel_bytes * size.width * size.height,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    if (self->failure || !billow_context_note(self, vkCreateBuffer(device, &info, NULL, &buffer))) {
        return;
    }
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    const VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    void *mapped = NULL;
    if (billow_context_note(self, billow_context_allocate(self, &needs, visible, &memory)) &&
        billow_context_note(self, vkBindBufferMemory(device, buffer, memory, 0))) {
        billow_context_note(self, vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    }
    VkCommandBuffer commands = billow_context_begin(self);
    if (commands) {
        const VkImageSubresourceRange part = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, layer, 1};
        const VkBufferImageCopy all = {0, 0, 0, {part.aspectMask, 0, layer, 1}, {0}, {size.width, size.height, 1}};
        change_layout(commands, image, part, layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1, &all);
        change_layout(commands, image, part, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, layout);
        billow_context_barrier(commands);
        billow_context_submit(self);
    }
    if (billow_context_note(self, vkQueueWaitIdle(self->queue)) && mapped) {
        memcpy(pixels, mapped, info.size);
    }
    vkDestroyBuffer(device, buffer, NULL);
    vkFreeMemory(device, memory, NULL);
}
