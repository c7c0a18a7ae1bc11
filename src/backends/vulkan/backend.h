/* What the files of the Vulkan back end share. It carries out draw lists, and knows nothing of clouds. */
#ifndef BILLOW_BACKENDS_VULKAN_BACKEND_H
#define BILLOW_BACKENDS_VULKAN_BACKEND_H

#include "billow/draw_list.h"
#include "billow/vulkan.h"
#include "core/checks.h"

#include <assert.h>

/* clang-format off */
#define DEVICE_FUNCTIONS(F) \
    F(AllocateDescriptorSets) F(AllocateMemory) F(BindBufferMemory) F(BindImageMemory) F(CmdBeginRenderPass) \
    F(CmdBindDescriptorSets) F(CmdBindIndexBuffer) F(CmdBindPipeline) F(CmdBindVertexBuffers) F(CmdCopyBufferToImage) \
    F(CmdDraw) F(CmdDrawIndexed) F(CmdEndRenderPass) F(CmdPipelineBarrier) F(CmdSetScissor) F(CmdSetViewport) \
    F(CreateBuffer) F(CreateDescriptorPool) F(CreateDescriptorSetLayout) F(CreateFramebuffer) F(CreateImage) \
    F(CreateGraphicsPipelines) F(CreateImageView) F(CreatePipelineLayout) F(CreateRenderPass) F(CreateSampler) \
    F(CreateShaderModule) F(DestroyBuffer) F(DestroyDescriptorPool) F(DestroyDescriptorSetLayout) F(DestroyImage) \
    F(DestroyFramebuffer) F(DestroyImageView) F(DestroyPipeline) F(DestroyPipelineLayout) F(DestroyRenderPass) \
    F(DestroySampler) F(DestroyShaderModule) F(FreeMemory) F(GetBufferMemoryRequirements) \
    F(GetImageMemoryRequirements) F(MapMemory) F(UpdateDescriptorSets)
/* clang-format on */
#define DECLARE_FUNCTION(name) PFN_vk##name name;

/* These need `self`. TRY returns a failure's VkResult. */
#define CREATE(kind, info, made) self->Create##kind(self->device, info, self->options.callbacks, made)
#define DESTROY(kind, object) self->Destroy##kind(self->device, object, self->options.callbacks)
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const VkResult failure = (call);                                                                               \
        if (failure) {                                                                                                 \
            return failure;                                                                                            \
        }                                                                                                              \
    } while (0)
#define INFO(kind) VK_STRUCTURE_TYPE_##kind##_CREATE_INFO

/* Two textures come before the planner's: the environment, and a blank one for the slots that a shader leaves out. */
enum { OWN_TEXTURES = 2, TEXTURE_COUNT = OWN_TEXTURES + BILLOW_MAX_TEXTURES };
_Static_assert(OWN_TEXTURES + BILLOW_TARGET_CUBEMAP == 0 && OWN_TEXTURES + BILLOW_NO_TEXTURE == 1, "in order");
enum { MAX_LEVELS = 21, FACE_COUNT = 6, FORMAT_COUNT = BILLOW_FORMAT_RGB9_E5 + 1, KEPT_TARGETS = 16 };
enum { BLOCK_SET, TEXTURE_SET, SET_COUNT };
enum { ALIGNMENT = 256 }; /* the most that a device may ask of a uniform block */

/* The start of whatever a frame in flight may still be using after it is replaced. */
typedef struct resource {
    void (*destroy)(billow_vulkan *self, struct resource *destroyed);
    struct resource *next_retired;
} resource;

typedef struct texture {
    resource base;
    billow_texture shape;
    billow_vulkan_memory memory;
    VkImage image;
    VkImageView from_level[MAX_LEVELS], faces[FACE_COUNT];
    VkFramebuffer framebuffers[FACE_COUNT];
} texture;

/* Mapped bytes and descriptor sets, which are handed out in order. Set 0 points the uniform blocks at the bytes. */
typedef struct buffer {
    resource base;
    billow_vulkan_memory memory;
    VkBuffer handle;
    VkDescriptorPool pool;
    size_t bytes, bytes_used;
    int set_count, sets_used;
    VkDescriptorSet sets[];
} buffer;

typedef struct target_pipelines {
    resource base;
    billow_vulkan_target target;
    billow_depth depth;
    uint64_t last_used;
    VkPipeline by_id[BILLOW_MAX_PIPELINES];
} target_pipelines;

typedef struct frame_slot {
    buffer *arena;
    resource *retired;
    int calls;
} frame_slot;

struct billow_vulkan {
    DEVICE_FUNCTIONS(DECLARE_FUNCTION)
    VkDevice device;
    VkPhysicalDeviceMemoryProperties memory_types;
    billow_vulkan_options options;
    billow_planner *planner;
    VkSampler samplers[BILLOW_SAMPLER_COUNT];
    VkDescriptorSetLayout set_layouts[SET_COUNT];
    VkPipelineLayout layout;
    VkRenderPass render_passes[FORMAT_COUNT][2]; /* by whether they clear */
    target_pipelines *targets[KEPT_TARGETS];
    uint64_t lookups;
    texture *textures[TEXTURE_COUNT];
    buffer *mesh; /* vertices, then indices */
    frame_slot frames[BILLOW_VULKAN_MAX_FRAMES], *frame;
    size_t arena_bytes; /* of the largest arena so far */
    int arena_sets;
};

static inline VkFormat format_of(billow_texture_format format) {
    static const VkFormat formats[] = {VK_FORMAT_UNDEFINED, VK_FORMAT_R8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                       VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32};
    return formats[format];
}

static inline bool has_shape(const texture *held, const billow_texture *shape) {
    return held && !memcmp(&held->shape, shape, sizeof *shape);
}

/* Destroys a resource, or NULL, once the current frame has finished. */
static inline void retire(billow_vulkan *self, void *replaced) {
    if (replaced) {
        ((resource *)replaced)->next_retired = self->frame->retired;
        self->frame->retired = replaced;
    }
}

/* On failure these leave `made` as it was. Otherwise they retire what it held. */
VkResult billow_vulkan_make_texture(billow_vulkan *self, const billow_texture *shape, texture **made);
VkResult billow_vulkan_make_buffer(billow_vulkan *self, size_t bytes, int set_count, buffer **made);

/* The samplers, layouts and render passes that every pipeline and texture shares. */
VkResult billow_vulkan_make_layouts(billow_vulkan *self);

/* Builds the pipeline unless it is there. A NULL `target` stands for one of our own textures, of that format. */
VkResult billow_vulkan_find_pipeline(billow_vulkan *self, const billow_pipeline *wanted, billow_texture_format format,
                                     const billow_vulkan_target *target, billow_depth depth, VkPipeline *found);

/* A list, and what the host's call adds to it. */
typedef struct recording {
    const billow_draw_list *list;
    VkCommandBuffer commands;
    const billow_vulkan_target *target; /* these two are for the open pass */
    const billow_vulkan_camera *camera;
    billow_texture cubemap; /* for BILLOW_TARGET_CUBEMAP */
} recording;

VkResult billow_vulkan_build_pipelines(billow_vulkan *self, const recording *job);

/* Records all of the list, or nothing. */
VkResult billow_vulkan_record(billow_vulkan *self, const recording *job);

#endif
