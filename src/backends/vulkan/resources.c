/* Images and buffers, with their memory. */
#include "backends/vulkan/backend.h"

static VkResult allocate_memory(billow_vulkan *self, const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags,
                                billow_vulkan_memory *memory) {
    const billow_vulkan_allocator *host = &self->options.device_allocator;
    if (host->allocate) {
        billow_vulkan_memory given = {0};
        TRY(host->allocate(needs, flags, &given, host->user));
        *memory = given;
        return given.mapped || !(flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) ? VK_SUCCESS : VK_ERROR_MEMORY_MAP_FAILED;
    }
    for (uint32_t type = 0; type < self->memory_types.memoryTypeCount; type++) {
        if ((needs->memoryTypeBits >> type & 1) && !(flags & ~self->memory_types.memoryTypes[type].propertyFlags)) {
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, type};
            TRY(self->AllocateMemory(self->device, &info, self->options.callbacks, &memory->memory));
            return flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT
                       ? self->MapMemory(self->device, memory->memory, 0, VK_WHOLE_SIZE, 0, &memory->mapped)
                       : VK_SUCCESS;
        }
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static void release_memory(billow_vulkan *self, const billow_vulkan_memory *memory) {
    const billow_vulkan_allocator *host = &self->options.device_allocator;
    if (!host->release) {
        self->FreeMemory(self->device, memory->memory, self->options.callbacks);
    } else if (memory->memory) {
        host->release(memory, host->user);
    }
}

static void destroy_texture(billow_vulkan *self, resource *destroyed) {
    const texture *old = (texture *)destroyed;
    for (int face = 0; face < FACE_COUNT; face++) {
        DESTROY(Framebuffer, old->framebuffers[face]);
        DESTROY(ImageView, old->faces[face]);
    }
    for (int level = 0; level < old->shape.levels; level++) {
        DESTROY(ImageView, old->from_level[level]);
    }
    DESTROY(Image, old->image);
    release_memory(self, &old->memory);
}

static VkResult fill_in_texture(billow_vulkan *self, texture *made) {
    const billow_texture *shape = &made->shape;
    const bool is_cube = shape->faces == FACE_COUNT;
    VkImageCreateInfo image = {INFO(IMAGE), .imageType = VK_IMAGE_TYPE_2D, .samples = VK_SAMPLE_COUNT_1_BIT};
    image.flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
    image.format = format_of(shape->format);
    image.extent = (VkExtent3D){shape->width, shape->height, 1};
    image.mipLevels = shape->levels;
    image.arrayLayers = shape->faces;
    image.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                  (shape->is_target ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    TRY(CREATE(Image, &image, &made->image));
    VkMemoryRequirements needs;
    self->GetImageMemoryRequirements(self->device, made->image, &needs);
    TRY(allocate_memory(self, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &made->memory));
    TRY(self->BindImageMemory(self->device, made->image, made->memory.memory, made->memory.offset));
    VkImageViewCreateInfo view = {INFO(IMAGE_VIEW), .image = made->image, .format = image.format};
    view.viewType = is_cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D;
    for (int level = 0; level < shape->levels; level++) {
        view.subresourceRange =
            (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, level, shape->levels - level, 0, shape->faces};
        TRY(CREATE(ImageView, &view, &made->from_level[level]));
    }
    view.viewType = VK_IMAGE_VIEW_TYPE_2D;
    for (int face = 0; shape->is_target && face < shape->faces; face++) {
        view.subresourceRange = (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, face, 1};
        TRY(CREATE(ImageView, &view, &made->faces[face]));
        VkRenderPass pass = self->render_passes[shape->format][0];
        const VkFramebufferCreateInfo info = {INFO(FRAMEBUFFER), NULL,          0, pass, 1, &made->faces[face],
                                              shape->width,      shape->height, 1};
        TRY(CREATE(Framebuffer, &info, &made->framebuffers[face]));
    }
    return VK_SUCCESS;
}

VkResult billow_vulkan_make_texture(billow_vulkan *self, const billow_texture *shape, texture **made) {
    assert(shape->levels <= MAX_LEVELS && shape->faces <= FACE_COUNT);
    texture *fresh = allocate(&self->options.allocator, sizeof *fresh, NULL);
    TRY(fresh ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY);
    *fresh = (texture){.base.destroy = destroy_texture, .shape = *shape};
    const VkResult result = fill_in_texture(self, fresh);
    retire(self, result ? fresh : *made);
    *made = result ? *made : fresh;
    return result;
}

static void destroy_buffer(billow_vulkan *self, resource *destroyed) {
    const buffer *old = (buffer *)destroyed;
    DESTROY(DescriptorPool, old->pool);
    DESTROY(Buffer, old->handle);
    release_memory(self, &old->memory);
}

/* They are all allocated now and rewritten as they are used, so that recording cannot fail. */
static VkResult make_sets(billow_vulkan *self, buffer *made) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, BILLOW_BLOCK_COUNT},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, made->set_count * BILLOW_SLOT_COUNT}};
    const VkDescriptorPoolCreateInfo pool = {INFO(DESCRIPTOR_POOL), NULL, 0, made->set_count, COUNT_OF(sizes), sizes};
    TRY(CREATE(DescriptorPool, &pool, &made->pool));
    for (int i = 0; i < made->set_count; i++) {
        const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, made->pool, 1,
                                                  &self->set_layouts[i ? TEXTURE_SET : BLOCK_SET]};
        TRY(self->AllocateDescriptorSets(self->device, &info, &made->sets[i]));
    }
    for (int i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        const VkDescriptorBufferInfo block = {made->handle, 0, BILLOW_BLOCK_BYTES(i)};
        const VkWriteDescriptorSet write = {
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, made->sets[0], i, 0, 1, sizes[0].type, NULL, &block, NULL};
        self->UpdateDescriptorSets(self->device, 1, &write, 0, NULL);
    }
    return VK_SUCCESS;
}

static VkResult fill_in_buffer(billow_vulkan *self, buffer *made) {
    VkBufferCreateInfo info = {INFO(BUFFER), .size = made->bytes};
    info.usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    TRY(CREATE(Buffer, &info, &made->handle));
    VkMemoryRequirements needs;
    self->GetBufferMemoryRequirements(self->device, made->handle, &needs);
    const VkMemoryPropertyFlags mapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    TRY(allocate_memory(self, &needs, mapped, &made->memory));
    TRY(self->BindBufferMemory(self->device, made->handle, made->memory.memory, made->memory.offset));
    return made->set_count ? make_sets(self, made) : VK_SUCCESS;
}

VkResult billow_vulkan_make_buffer(billow_vulkan *self, size_t bytes, int set_count, buffer **made) {
    buffer *fresh = allocate(&self->options.allocator, sizeof *fresh + set_count * sizeof(VkDescriptorSet), NULL);
    TRY(fresh ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY);
    *fresh = (buffer){.base.destroy = destroy_buffer, .bytes = bytes, .set_count = set_count};
    const VkResult result = fill_in_buffer(self, fresh);
    retire(self, result ? fresh : *made);
    *made = result ? *made : fresh;
    return result;
}
