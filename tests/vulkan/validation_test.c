/* The other tests count on the layers' silence. This one leaves out a barrier, and passes only if they speak. */
#include "headless/vulkan_context.h"
#include "support/check.h"

int main(void) {
    billow_context context;
    assert_ok(billow_context_open(&context, NULL, NULL, &(billow_error){0}));
    VkDevice device = context.handles.device;
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    vkCreateBuffer(device, &info, NULL, &buffer);
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    billow_context_allocate(&context, &needs, 0, &memory);
    vkBindBufferMemory(device, buffer, memory, 0);
    /* In two submissions, as a hazard between frames would be. */
    for (uint32_t value = 0; value < 2; value++) {
        vkCmdFillBuffer(billow_context_begin(&context), buffer, 0, info.size, value);
        billow_context_submit(&context);
    }
    vkDeviceWaitIdle(device);
    vkDestroyBuffer(device, buffer, NULL);
    vkFreeMemory(device, memory, NULL);
    billow_context_close(&context);
    return 0;
}
