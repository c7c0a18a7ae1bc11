/* A draw list into a command buffer. All that can fail comes first. Between calls, every texture can be sampled. */
#include "backends/vulkan/backend.h"

/* An arena starts with room for a usual frame. Larger uploads get a buffer that lasts only for their frame. */
enum { FIRST_ARENA_BYTES = 256 << 10, FIRST_ARENA_SETS = 64, LARGEST_ARENA_UPLOAD = 128 << 10 };

typedef struct image_use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} image_use;

static const image_use unused = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};
static const image_use sampled = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                  VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                  VK_ACCESS_SHADER_READ_BIT};
static const image_use copied_to = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_ACCESS_TRANSFER_WRITE_BIT};
static const image_use drawn_to = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                   VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                   VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};

static void change_use(billow_vulkan *self, const recording *job, const texture *used, image_use from, image_use to) {
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .image = used->image};
    barrier.srcAccessMask = from.access;
    barrier.dstAccessMask = to.access;
    barrier.oldLayout = from.layout;
    barrier.newLayout = to.layout;
    barrier.subresourceRange =
        (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, used->shape.levels, 0, used->shape.faces};
    self->CmdPipelineBarrier(job->commands, from.stages, to.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static size_t aligned(size_t bytes) {
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t append(buffer *to, const void *data, size_t bytes) {
    const size_t start = to->bytes_used;
    assert(start + bytes <= to->bytes);
    memcpy((char *)to->memory.mapped + start, data, bytes);
    to->bytes_used += aligned(bytes);
    return start;
}

/* Makes the room that the list needs. `staging` gets the buffer for its uploads. */
static VkResult reserve(billow_vulkan *self, const billow_draw_list *list, buffer **staging) {
    if (!self->mesh) {
        const size_t vertex_bytes = list->vertex_count * sizeof(float[2]);
        const size_t index_bytes = list->index_count * sizeof(uint16_t);
        TRY(billow_vulkan_make_buffer(self, aligned(vertex_bytes) + index_bytes, 0, &self->mesh));
        append(self->mesh, list->vertices, vertex_bytes);
        append(self->mesh, list->indices, index_bytes);
    }
    size_t uploaded = 0;
    for (int i = 0; i < list->upload_count; i++) {
        uploaded += aligned(list->uploads[i].bytes);
    }
    if (uploaded > LARGEST_ARENA_UPLOAD) {
        TRY(billow_vulkan_make_buffer(self, uploaded, 0, staging));
        retire(self, *staging);
    }
    const buffer *arena = self->frame->arena;
    const size_t bytes = (arena ? arena->bytes_used : 0) + aligned(list->data_bytes) + (*staging ? 0 : uploaded);
    const int sets = 1 + (arena ? arena->sets_used : 0) + list->draw_count;
    /* So that growth soon ends, a short part gets room to spare, and every frame's arena follows the largest. */
    const size_t had_bytes = self->arena_bytes ? self->arena_bytes : FIRST_ARENA_BYTES;
    const int had_sets = self->arena_sets ? self->arena_sets : FIRST_ARENA_SETS;
    const size_t wanted_bytes = bytes > had_bytes ? bytes + bytes / 2 : had_bytes;
    const int wanted_sets = sets > had_sets ? 2 * sets : had_sets;
    if (!arena || arena->bytes < wanted_bytes || arena->set_count < wanted_sets) {
        TRY(billow_vulkan_make_buffer(self, wanted_bytes, wanted_sets, &self->frame->arena));
        self->arena_bytes = wanted_bytes;
        self->arena_sets = wanted_sets;
    }
    *staging = *staging ? *staging : self->frame->arena;
    return VK_SUCCESS;
}

/* Replaces all that differ, or none. */
static VkResult renew_textures(billow_vulkan *self, const recording *job) {
    const texture *cubemap = self->textures[OWN_TEXTURES + BILLOW_TARGET_CUBEMAP];
    billow_texture shapes[TEXTURE_COUNT] = {cubemap && !job->cubemap.format ? cubemap->shape : job->cubemap,
                                            {BILLOW_FORMAT_RGBA8, 1, 1, 1, 1, 0}};
    memcpy(shapes + OWN_TEXTURES, job->list->textures, BILLOW_MAX_TEXTURES * sizeof *shapes);
    texture *fresh[TEXTURE_COUNT] = {0};
    VkResult result = VK_SUCCESS;
    for (int i = 0; !result && i < TEXTURE_COUNT; i++) {
        if (shapes[i].format && !has_shape(self->textures[i], &shapes[i])) {
            result = billow_vulkan_make_texture(self, &shapes[i], &fresh[i]);
        }
    }
    for (int i = 0; i < TEXTURE_COUNT; i++) {
        if (result) {
            retire(self, fresh[i]);
        } else if (fresh[i] || !shapes[i].format) {
            retire(self, self->textures[i]);
            self->textures[i] = fresh[i];
        }
        if (!result && fresh[i]) {
            change_use(self, job, fresh[i], unused, sampled);
        }
    }
    return result;
}

static void record_upload(billow_vulkan *self, const recording *job, int index, buffer *staging) {
    const billow_upload *upload = &job->list->uploads[index];
    const texture *filled = self->textures[OWN_TEXTURES + upload->texture];
    size_t start = append(staging, billow_planner_pixels(self->planner, index), upload->bytes);
    VkBufferImageCopy levels[MAX_LEVELS];
    for (int level = 0; level < filled->shape.levels; level++) {
        const billow_rectangle *area = &upload->area;
        const VkExtent3D size = {area->width >> level ? area->width >> level : 1,
                                 area->height >> level ? area->height >> level : 1, 1};
        const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, level, upload->face, 1};
        levels[level] = (VkBufferImageCopy){start, 0, 0, layer, {area->x >> level, area->y >> level, 0}, size};
        start += (size_t)size.width * size.height * (filled->shape.format == BILLOW_FORMAT_R8 ? 1 : 4);
    }
    self->CmdCopyBufferToImage(job->commands, staging->handle, filled->image, copied_to.layout, filled->shape.levels,
                               levels);
}

/* A list's uploads never overlap, so each texture needs one barrier before them all and one after. */
static void record_uploads(billow_vulkan *self, const recording *job, buffer *staging) {
    const texture *filled[BILLOW_MAX_TEXTURES] = {0};
    for (int i = 0; i < job->list->upload_count; i++) {
        const int number = job->list->uploads[i].texture;
        if (!filled[number]) {
            filled[number] = self->textures[OWN_TEXTURES + number];
            change_use(self, job, filled[number], sampled, copied_to);
        }
        record_upload(self, job, i, staging);
    }
    for (int number = 0; number < BILLOW_MAX_TEXTURES; number++) {
        if (filled[number]) {
            change_use(self, job, filled[number], copied_to, sampled);
        }
    }
}

/* Gives nothing for a pipeline of the host's target, if this call has none. */
static VkResult find_pipeline(billow_vulkan *self, const recording *job, int index, VkPipeline *found) {
    const billow_pipeline *wanted = &job->list->pipelines[index];
    const billow_texture_format format = wanted->target ? wanted->target : job->cubemap.format;
    return format || job->target
               ? billow_vulkan_find_pipeline(self, wanted, format, format ? NULL : job->target, job->list->depth, found)
               : VK_SUCCESS;
}

static void record_draw(billow_vulkan *self, const recording *job, const billow_draw *draw, size_t data_start) {
    buffer *arena = self->frame->arena;
    const VkDescriptorSet sets[SET_COUNT] = {arena->sets[0], arena->sets[++arena->sets_used]};
    VkDescriptorImageInfo images[BILLOW_SLOT_COUNT];
    for (int slot = 0; slot < BILLOW_SLOT_COUNT; slot++) {
        const billow_binding *bound = &draw->bindings[slot];
        if (bound->texture == BILLOW_SCENE_DEPTH_TEXTURE) {
            images[slot] = (VkDescriptorImageInfo){self->samplers[BILLOW_SAMPLER_CLAMP], VK_NULL_HANDLE,
                                                   VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL};
            memcpy(&images[slot].imageView, &job->list->scene_depth, sizeof job->list->scene_depth);
            continue;
        }
        const texture *read = self->textures[OWN_TEXTURES + bound->texture];
        VkImageView view = read->from_level[bound->texture == BILLOW_NO_TEXTURE ? 0 : bound->level];
        images[slot] = (VkDescriptorImageInfo){self->samplers[bound->sampler], view, sampled.layout};
    }
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = sets[1], .pImageInfo = images};
    write.descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    write.descriptorCount = BILLOW_SLOT_COUNT;
    self->UpdateDescriptorSets(self->device, 1, &write, 0, NULL);
    uint32_t blocks[BILLOW_BLOCK_COUNT];
    for (int i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        blocks[i] = (uint32_t)data_start + draw->blocks[i];
    }
    VkPipeline pipeline = VK_NULL_HANDLE;
    find_pipeline(self, job, draw->pipeline, &pipeline);
    assert(pipeline);
    self->CmdBindPipeline(job->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    self->CmdBindDescriptorSets(job->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->layout, 0, SET_COUNT, sets,
                                BILLOW_BLOCK_COUNT, blocks);
    if (job->list->pipelines[draw->pipeline].primitive == BILLOW_PRIMITIVE_MESH) {
        self->CmdDrawIndexed(job->commands, draw->count, draw->instances, draw->first_index, 0, 0);
    } else {
        self->CmdDraw(job->commands, draw->count, draw->instances, 0, 0);
    }
}

static void record_open_pass(billow_vulkan *self, const recording *job, const billow_render_pass *pass, size_t data) {
    const float far_depth = job->list->depth == BILLOW_DEPTH_FAR_IS_ZERO ? 0 : 1;
    const VkRect2D none = {.extent = {INT32_MAX, INT32_MAX}};
    const bool is_cropped = memcmp(&job->camera->scissor, &(VkRect2D){0}, sizeof none) != 0;
    self->CmdSetScissor(job->commands, 0, 1, is_cropped ? &job->camera->scissor : &none);
    for (int i = 0; i < pass->draw_count; i++) {
        const billow_draw *draw = &job->list->draws[pass->first_draw + i];
        if (i == 0 || draw->has_depth != draw[-1].has_depth) {
            VkViewport ranged = job->camera->viewport;
            ranged.minDepth = draw->has_depth ? 0 : far_depth;
            ranged.maxDepth = draw->has_depth ? 1 : far_depth;
            self->CmdSetViewport(job->commands, 0, 1, &ranged);
        }
        record_draw(self, job, draw, data);
    }
    self->CmdSetViewport(job->commands, 0, 1, &job->camera->viewport);
}

static void record_own_pass(billow_vulkan *self, const recording *job, const billow_render_pass *pass, size_t data) {
    const texture *target = self->textures[OWN_TEXTURES + pass->target];
    const billow_rectangle all =
        pass->clears ? (billow_rectangle){0, 0, target->shape.width, target->shape.height} : pass->area;
    VkClearValue clear;
    memcpy(clear.color.float32, pass->clear_colour, sizeof pass->clear_colour);
    VkRenderPassBeginInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .clearValueCount = 1, &clear};
    info.renderPass = self->render_passes[target->shape.format][pass->clears];
    info.framebuffer = target->framebuffers[pass->face];
    info.renderArea = (VkRect2D){{all.x, all.y}, {all.width, all.height}};
    change_use(self, job, target, sampled, drawn_to);
    self->CmdBeginRenderPass(job->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    for (int i = 0; i < pass->draw_count; i++) {
        const billow_draw *draw = &job->list->draws[pass->first_draw + i];
        const billow_rectangle part = draw->viewport;
        self->CmdSetViewport(job->commands, 0, 1, &(VkViewport){part.x, part.y, part.width, part.height, 0, 1});
        self->CmdSetScissor(job->commands, 0, 1, &(VkRect2D){{part.x, part.y}, {part.width, part.height}});
        record_draw(self, job, draw, data);
    }
    self->CmdEndRenderPass(job->commands);
    change_use(self, job, target, drawn_to, sampled);
}

VkResult billow_vulkan_build_pipelines(billow_vulkan *self, const recording *job) {
    for (int i = 0; i < job->list->pipeline_count; i++) {
        TRY(find_pipeline(self, job, i, &(VkPipeline){0}));
    }
    return VK_SUCCESS;
}

VkResult billow_vulkan_record(billow_vulkan *self, const recording *job) {
    const billow_draw_list *list = job->list;
    assert(!job->target || !list->upload_count);
    TRY(billow_vulkan_build_pipelines(self, job));
    buffer *staging = NULL;
    TRY(reserve(self, list, &staging));
    TRY(job->target ? VK_SUCCESS : renew_textures(self, job));
    record_uploads(self, job, staging);
    const size_t data = list->data_bytes ? append(self->frame->arena, list->data, list->data_bytes) : 0;
    self->CmdBindVertexBuffers(job->commands, 0, 1, &self->mesh->handle, &(VkDeviceSize){0});
    self->CmdBindIndexBuffer(job->commands, self->mesh->handle, aligned(list->vertex_count * sizeof(float[2])),
                             VK_INDEX_TYPE_UINT16);
    for (const billow_render_pass *pass = list->passes; pass < list->passes + list->pass_count; pass++) {
        (pass->target == BILLOW_TARGET_OPEN_PASS ? record_open_pass : record_own_pass)(self, job, pass, data);
    }
    return VK_SUCCESS;
}
