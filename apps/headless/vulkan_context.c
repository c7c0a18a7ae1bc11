#include "headless/vulkan_context.h"

#include "common/fail.h"

#include <glib.h>

enum { MAX_DEVICES = 16, MAX_QUEUE_FAMILIES = 16 };

bool billow_context_note(billow_context *self, VkResult result) {
    self->failure = self->failure ? self->failure : MIN(result, VK_SUCCESS);
    return !self->failure;
}

billow_status billow_context_status(const billow_context *self, billow_error *error) {
    if (self->failure == VK_ERROR_OUT_OF_HOST_MEMORY || self->failure == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        return FAIL(error, BILLOW_OUT_OF_MEMORY, "the Vulkan device is out of memory");
    }
    return self->failure ? FAIL(error, BILLOW_FAILED, "the Vulkan device failed with VkResult %d", self->failure)
                         : BILLOW_OK;
}

/* Returns its queue family that can draw, or -1 if there is no such device. */
static int choose_device(billow_context *self, const char *name, GString *others) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    int chosen = -1;
    int best_rank = -1;
    if (vkEnumeratePhysicalDevices(self->handles.instance, &count, devices) < VK_SUCCESS) {
        return chosen;
    }
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
        uint32_t family_count = MAX_QUEUE_FAMILIES;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        vkGetPhysicalDeviceQueueFamilyProperties(devices[i], &family_count, families);
        if (name && !g_str_match_string(name, properties.deviceName, FALSE)) {
            g_string_append_printf(others, "%s\"%s\"", others->len ? ", " : "", properties.deviceName);
            continue;
        }
        const int rank = (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) +
                         (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
        for (uint32_t family = 0; rank > best_rank && family < family_count; family++) {
            if (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) {
                self->handles.physical_device = devices[i];
                self->properties = properties;
                chosen = (int)family;
                best_rank = rank;
            }
        }
    }
    return chosen;
}

static void make_frames(billow_context *self, uint32_t family) {
    VkDevice device = self->handles.device;
    vkGetDeviceQueue(device, family, 0, &self->queue);
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family};
    if (billow_context_note(self, vkCreateCommandPool(device, &pool, NULL, &self->pool))) {
        const VkCommandBufferAllocateInfo buffers = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, self->pool,
                                                     VK_COMMAND_BUFFER_LEVEL_PRIMARY, BILLOW_CONTEXT_FRAMES};
        billow_context_note(self, vkAllocateCommandBuffers(device, &buffers, self->commands));
    }
    for (int i = 0; i < BILLOW_CONTEXT_FRAMES; i++) {
        const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT};
        billow_context_note(self, vkCreateFence(device, &fence, NULL, &self->fences[i]));
    }
}

billow_status billow_context_open(billow_context *self, const char *name, const VkPhysicalDeviceFeatures2 *features,
                                  billow_error *error) {
    *self = (billow_context){.handles.loader = vkGetInstanceProcAddr};
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "billow",
                                           .apiVersion = features ? VK_API_VERSION_1_3 : VK_API_VERSION_1_0};
    const VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    const VkResult result = vkCreateInstance(&instance, NULL, &self->handles.instance);
    if (result && result != VK_ERROR_INCOMPATIBLE_DRIVER) {
        return FAIL(error, BILLOW_FAILED, "Vulkan did not start (VkResult %d); try --device gl", result);
    }
    g_autoptr(GString) others = g_string_new(NULL);
    const int family = result ? -1 : choose_device(self, name, others);
    if (family < 0 && others->len) {
        return REFUSE(error, "--gpu: no device is called \"%.40s\"; there is %s", name, others->str);
    }
    if (family < 0) {
        return FAIL(error, BILLOW_FAILED,
                    "there is no Vulkan driver that can draw; with no graphics card, install mesa-vulkan-drivers");
    }
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, family, 1, &(float){1}};
    const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features, .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue};
    if (billow_context_note(self,
                            vkCreateDevice(self->handles.physical_device, &device, NULL, &self->handles.device))) {
        make_frames(self, family);
    }
    return billow_context_status(self, error);
}

/* The instance stays: destroying it unloads the driver, whose one-off allocations then look like leaks. */
void billow_context_close(billow_context *self) {
    VkDevice device = self->handles.device;
    if (device) {
        vkDeviceWaitIdle(device);
        for (int i = 0; i < BILLOW_CONTEXT_FRAMES; i++) {
            vkDestroyFence(device, self->fences[i], NULL);
        }
        vkDestroyCommandPool(device, self->pool, NULL);
        vkDestroyDevice(device, NULL);
    }
}

VkCommandBuffer billow_context_begin(billow_context *self) {
    self->frame = (self->frame + 1) % BILLOW_CONTEXT_FRAMES;
    const VkCommandBufferBeginInfo once = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                           VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL};
    const VkFence *fence = &self->fences[self->frame];
    const bool began = !self->failure &&
                       billow_context_note(self, vkWaitForFences(self->handles.device, 1, fence, true, UINT64_MAX)) &&
                       billow_context_note(self, vkBeginCommandBuffer(self->commands[self->frame], &once));
    return began ? self->commands[self->frame] : NULL;
}

void billow_context_submit(billow_context *self) {
    const VkSubmitInfo batch = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, &self->commands[self->frame]};
    if (!self->failure && billow_context_note(self, vkEndCommandBuffer(self->commands[self->frame])) &&
        billow_context_note(self, vkResetFences(self->handles.device, 1, &self->fences[self->frame]))) {
        billow_context_note(self, vkQueueSubmit(self->queue, 1, &batch, self->fences[self->frame]));
    }
}

VkResult billow_context_allocate(const billow_context *self, const VkMemoryRequirements *needs,
                                 VkMemoryPropertyFlags flags, VkDeviceMemory *memory) {
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(self->handles.physical_device, &types);
    for (uint32_t type = 0; type < types.memoryTypeCount; type++) {
        if ((needs->memoryTypeBits >> type & 1) && !(flags & ~types.memoryTypes[type].propertyFlags)) {
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, type};
            return vkAllocateMemory(self->handles.device, &info, NULL, memory);
        }
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}
