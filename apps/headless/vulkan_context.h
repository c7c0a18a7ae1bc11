/* Vulkan with no display: a device, its queue, a ring of frames, and images to draw into and read. */
#ifndef BILLOW_APPS_VULKAN_CONTEXT_H
#define BILLOW_APPS_VULKAN_CONTEXT_H

#include "billow/vulkan.h"

enum { BILLOW_CONTEXT_FRAMES = 3 };

typedef struct billow_context {
    billow_vulkan_device handles;
    VkPhysicalDeviceProperties properties;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands[BILLOW_CONTEXT_FRAMES];
    VkFence fences[BILLOW_CONTEXT_FRAMES];
    int frame;
    VkResult failure; /* the first. From then on, the calls below do nothing */
} billow_context;

/* On the fastest kind of device that has this `name`, which may be NULL. It has Vulkan 1.0 and no features, or with
 * `features`, 1.3 and those. Close it whether or not this fails. `error` must not be NULL. */
billow_status billow_context_open(billow_context *self, const char *name, const VkPhysicalDeviceFeatures2 *features,
                                  billow_error *error);
void billow_context_close(billow_context *self);

/* Keeps `result` if it is the first failure, and says whether there has been none. */
bool billow_context_note(billow_context *self, VkResult result);
billow_status billow_context_status(const billow_context *self, billow_error *error);

/* Waits for the oldest frame, and starts recording in its place. NULL after a failure. */
VkCommandBuffer billow_context_begin(billow_context *self);
void billow_context_submit(billow_context *self);

/* The host's way to get memory of the first type that suits. */
VkResult billow_context_allocate(const billow_context *self, const VkMemoryRequirements *needs,
                                 VkMemoryPropertyFlags flags, VkDeviceMemory *memory);

/* Between frames it is in the layout of an attachment. */
typedef struct billow_attachment {
    VkFormat format;
    VkExtent2D size;
    VkSampleCountFlagBits samples;
    VkImageAspectFlags aspects;
    VkImage image; /* these three are made by billow_attachment_create */
    VkImageView view;
    VkDeviceMemory memory;
} billow_attachment;

void billow_attachment_create(billow_context *self, billow_attachment *made);
void billow_attachment_destroy(billow_context *self, billow_attachment *old);

/* All that was recorded before is done, and can be seen, before all that follows. */
void billow_context_barrier(VkCommandBuffer commands);

/* Waits, and copies out one layer of a colour image that is in `layout` and stays so. */
void billow_context_read(billow_context *self, VkImage image, VkImageLayout layout, int layer, VkExtent2D size,
                         size_t pixel_bytes, void *pixels);

#endif
