/* Draws a sky with the host's Vulkan device, of version 1.0 or later. It needs no feature and no extension.
 *
 * Billow only records. It has no queue and never waits. Submit all that it records to one graphics queue, in the order
 * of the calls. A call that fails records nothing. Afterwards, bind your own pipeline, sets and buffers again. */
#ifndef BILLOW_VULKAN_H
#define BILLOW_VULKAN_H

#include "billow/billow.h"
#include "billow/pass.h"

#include <vulkan/vulkan_core.h>

typedef struct billow_vulkan billow_vulkan;

typedef struct billow_vulkan_device {
    PFN_vkGetInstanceProcAddr loader; /* Billow does not link to Vulkan */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
} billow_vulkan_device;

typedef struct billow_vulkan_memory {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; /* the byte at `offset`, if host-visible memory was asked for */
    void *handle; /* the allocator's own, such as a VmaAllocation */
} billow_vulkan_memory;

/* Both functions, or neither for one vkAllocateMemory to each image and buffer. Images have optimal tiling and ask for
 * device-local memory. Buffers ask for host-visible, coherent memory, which must stay mapped. */
typedef struct billow_vulkan_allocator {
    VkResult (*allocate)(const VkMemoryRequirements *requirements, VkMemoryPropertyFlags properties,
                         billow_vulkan_memory *memory, void *user);
    void (*release)(const billow_vulkan_memory *memory, void *user);
    void *user;
} billow_vulkan_allocator;

#define BILLOW_VULKAN_MAX_FRAMES 8

typedef struct billow_vulkan_options {
    billow_quality quality;
    int frames_in_flight; /* 3; from 1 to BILLOW_VULKAN_MAX_FRAMES. More than the host has is safe, and fewer is not */
    billow_allocator allocator;
    billow_vulkan_allocator device_allocator;
    const VkAllocationCallbacks *callbacks; /* NULL, or for every Vulkan object; they must outlive the renderer */
    VkPipelineCache pipeline_cache;         /* optional; so must this */
    billow_logger logger;
    /* true: the first picture is coarse and comes twice as soon, the next 30 draws sharpen it, and the shaders of
     * storms wait for rain. Turn it off for a still, behind a loading screen, or if you draw only on demand. */
    bool soft_start;
    uint32_t reserved[15];
} billow_vulkan_options;

BILLOW_API billow_vulkan_options billow_vulkan_defaults(void);

/* The sky and the device must outlive the renderer. `options` may be NULL. */
BILLOW_API billow_vulkan *billow_vulkan_create(const billow_sky *sky, const billow_vulkan_device *device,
                                               const billow_vulkan_options *options, billow_error *error);

/* The device must have finished all that was recorded, or be lost. */
BILLOW_API void billow_vulkan_destroy(billow_vulkan *vulkan);

/* ---- A frame: begin it, prepare each camera outside any render pass, and draw each inside one ---- */

/* So many calls may record in one frame. */
#define BILLOW_VULKAN_MAX_CALLS 256

/* Says that the device has finished the frame that began `frames_in_flight` calls ago, whose memory is then reused. */
BILLOW_API void billow_vulkan_begin_frame(billow_vulkan *vulkan);

/* The matrices are column-major, and may flip y. The view's translation and the near and far planes matter only to
 * what can stand before the scene, such as reachable clouds. */
typedef struct billow_vulkan_camera {
    const float *view, *projection;
    VkViewport viewport; /* as for the host's own scene; its height may be negative */
    VkRect2D scissor;    /* all zeros for none */
    uint32_t reserved[8];
} billow_vulkan_camera;

/* Records the uploads and the off-screen passes that are due. Call it after the sky's update. `pass` may be NULL. */
BILLOW_API billow_status billow_vulkan_prepare(billow_vulkan *vulkan, VkCommandBuffer commands,
                                               const billow_vulkan_camera *camera, const billow_pass *pass,
                                               billow_error *error);

#define BILLOW_VULKAN_MAX_COLOURS 8

/* The pass that the host has open. Fill in the formats for a render pass too. */
typedef struct billow_vulkan_target {
    VkRenderPass render_pass; /* VK_NULL_HANDLE for dynamic rendering */
    uint32_t subpass;
    /* Up to the first that is VK_FORMAT_UNDEFINED. Only the first is written, so a second needs `independentBlend`. */
    VkFormat colour_formats[BILLOW_VULKAN_MAX_COLOURS];
    VkFormat depth_format, stencil_format; /* VK_FORMAT_UNDEFINED for none */
    VkSampleCountFlagBits samples;
    uint32_t reserved[8];
} billow_vulkan_target;

/* Adds the sky to the open pass, at the far plane, and writes no depth. It is cheapest after the opaque scene. It
 * leaves the camera's viewport and scissor set. The first draw into a new target builds its pipelines. */
BILLOW_API billow_status billow_vulkan_draw(billow_vulkan *vulkan, VkCommandBuffer commands,
                                            const billow_vulkan_target *target, const billow_vulkan_camera *camera,
                                            const billow_pass *pass, billow_error *error);

/* Optional, for a loading screen. Builds every pipeline that this kind of pass, and shadows, can need in any weather.
 * Give the sky its own pictures and its style first, as those have other shaders. There is no projection here, so the
 * pass has to say if depth is reversed. `pass` may be NULL. */
BILLOW_API billow_status billow_vulkan_compile(billow_vulkan *vulkan, const billow_vulkan_target *target,
                                               const billow_pass *pass, billow_error *error);

/* `gpu_bytes` leaves out the mapped buffers of the frames in flight, which are in host-visible memory. */
BILLOW_API billow_stats billow_vulkan_statistics(const billow_vulkan *vulkan);

/* ---- Photographs for the dome and the box, as in billow/gl.h. They are copied, and the next prepare uploads them ----
 */

BILLOW_API billow_status billow_vulkan_set_panorama(billow_vulkan *vulkan, const billow_image *panorama,
                                                    billow_error *error);
BILLOW_API billow_status billow_vulkan_set_faces(billow_vulkan *vulkan, const billow_image faces[6],
                                                 billow_error *error);

/* ---- The clouds' effect on the scene. Record these outside any render pass ---- */

/* The renderer's own, with one level. It is left in VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, ready for vertex and
 * fragment shaders, and may be copied from if it is put back so. A call with another size or format replaces it; the
 * old one lasts until that call's frame has finished. */
typedef struct billow_vulkan_texture {
    VkImage image;
    VkImageView view;
    VkFormat format;
} billow_vulkan_texture;

typedef struct billow_vulkan_shadows {
    billow_vulkan_texture
        texture;       /* red is the share of direct light that gets through; sample it linear and clamped */
    float mapping[16]; /* for billow_cloud_shadow, in billow_host_glsl */
    uint32_t reserved[8];
} billow_vulkan_shadows;

/* Brings the shadows up to date on a square around the eye, `width` world units and `pixels` texels across. */
BILLOW_API billow_status billow_vulkan_draw_shadows(billow_vulkan *vulkan, VkCommandBuffer commands, float width,
                                                    int pixels, billow_vulkan_shadows *shadows, billow_error *error);

/* Redraws one face or BILLOW_ALL_FACES of a cubemap that is looked up with a world direction. A new cubemap gets all
 * six. It holds half floats for linear and HDR output, and bytes otherwise. `pass` may be NULL. */
BILLOW_API billow_status billow_vulkan_draw_environment(billow_vulkan *vulkan, VkCommandBuffer commands, int pixels,
                                                        int face, const billow_pass *pass,
                                                        billow_vulkan_texture *cubemap, billow_error *error);

#endif
