/* Pipelines, kept for each target that they draw into, and the layouts that they share. */
#include "backends/vulkan/backend.h"
#include "shaders/spirv.h"

static VkResult make_sampler(billow_vulkan *self, billow_sampler kind) {
    const bool repeats = kind == BILLOW_SAMPLER_REPEAT_NEAREST_MIPMAP || kind == BILLOW_SAMPLER_REPEAT_LINEAR_MIPMAP;
    VkSamplerCreateInfo info = {INFO(SAMPLER), .magFilter = VK_FILTER_LINEAR, .minFilter = VK_FILTER_LINEAR};
    info.mipmapMode =
        kind >= BILLOW_SAMPLER_CLAMP_LINEAR_MIPMAP ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST;
    info.addressModeV = repeats ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    info.addressModeU = kind == BILLOW_SAMPLER_REPEAT_ACROSS ? VK_SAMPLER_ADDRESS_MODE_REPEAT : info.addressModeV;
    info.maxLod = kind >= BILLOW_SAMPLER_CLAMP_NEAREST_MIPMAP ? VK_LOD_CLAMP_NONE : 0;
    return CREATE(Sampler, &info, &self->samplers[kind]);
}

static VkResult make_set_layout(billow_vulkan *self, int set, VkDescriptorType type, int count) {
    VkDescriptorSetLayoutBinding bindings[BILLOW_BLOCK_COUNT + BILLOW_SLOT_COUNT];
    for (int i = 0; i < count; i++) {
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
    }
    const VkDescriptorSetLayoutCreateInfo info = {INFO(DESCRIPTOR_SET_LAYOUT), NULL, 0, count, bindings};
    return CREATE(DescriptorSetLayout, &info, &self->set_layouts[set]);
}

/* Barriers around it change the layout, as they do for an upload. */
static VkResult make_render_pass(billow_vulkan *self, billow_texture_format format, bool clears) {
    const VkAttachmentReference first = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkAttachmentDescription colour = {.format = format_of(format), .samples = VK_SAMPLE_COUNT_1_BIT};
    colour.loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD;
    colour.initialLayout = colour.finalLayout = first.layout;
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &first};
    const VkRenderPassCreateInfo info = {INFO(RENDER_PASS), NULL, 0, 1, &colour, 1, &subpass, 0, NULL};
    return CREATE(RenderPass, &info, &self->render_passes[format][clears]);
}

VkResult billow_vulkan_make_layouts(billow_vulkan *self) {
    for (int kind = 0; kind < BILLOW_SAMPLER_COUNT; kind++) {
        TRY(make_sampler(self, kind));
    }
    for (int format = BILLOW_FORMAT_R8; format <= BILLOW_FORMAT_RGBA16F; format++) {
        TRY(make_render_pass(self, format, false));
        TRY(make_render_pass(self, format, true));
    }
    TRY(make_set_layout(self, BLOCK_SET, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, BILLOW_BLOCK_COUNT));
    TRY(make_set_layout(self, TEXTURE_SET, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, BILLOW_SLOT_COUNT));
    const VkPipelineLayoutCreateInfo info = {INFO(PIPELINE_LAYOUT), NULL, 0, SET_COUNT, self->set_layouts, 0, NULL};
    return CREATE(PipelineLayout, &info, &self->layout);
}

static VkResult build_from(billow_vulkan *self, const billow_pipeline *wanted, target_pipelines *kept,
                           const VkPipelineShaderStageCreateInfo stages[2]) {
    static const VkPrimitiveTopology topologies[] = {
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
        VK_PRIMITIVE_TOPOLOGY_LINE_STRIP};
    const billow_vulkan_target *target = &kept->target;
    const uint32_t meshes = wanted->primitive == BILLOW_PRIMITIVE_MESH;
    const VkVertexInputBindingDescription stride = {0, 2 * sizeof(float), VK_VERTEX_INPUT_RATE_VERTEX};
    const VkVertexInputAttributeDescription attribute = {0, 0, VK_FORMAT_R32G32_SFLOAT, 0};
    const VkPipelineVertexInputStateCreateInfo input = {
        INFO(PIPELINE_VERTEX_INPUT_STATE), NULL, 0, meshes, &stride, meshes, &attribute};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {INFO(PIPELINE_INPUT_ASSEMBLY_STATE),
                                                             .topology = topologies[wanted->primitive]};
    const VkPipelineViewportStateCreateInfo view = {INFO(PIPELINE_VIEWPORT_STATE), NULL, 0, 1, NULL, 1, NULL};
    const VkPipelineRasterizationStateCreateInfo raster = {INFO(PIPELINE_RASTERIZATION_STATE), .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {INFO(PIPELINE_MULTISAMPLE_STATE),
                                                          .rasterizationSamples = target->samples};
    VkPipelineDepthStencilStateCreateInfo depth = {INFO(PIPELINE_DEPTH_STENCIL_STATE),
                                                   .depthTestEnable = kept->depth != BILLOW_DEPTH_IGNORED};
    depth.depthCompareOp =
        kept->depth == BILLOW_DEPTH_FAR_IS_ZERO ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL;
    const VkBlendFactor source = wanted->blend == BILLOW_BLEND_DARKEN ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE;
    const VkBlendFactor rest = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    const VkPipelineColorBlendAttachmentState colours[BILLOW_VULKAN_MAX_COLOURS] = {
        {wanted->blend != BILLOW_BLEND_NONE, source, rest, VK_BLEND_OP_ADD, source, rest, VK_BLEND_OP_ADD, 0xf}};
    VkPipelineColorBlendStateCreateInfo blend = {INFO(PIPELINE_COLOR_BLEND_STATE), .pAttachments = colours};
    while (blend.attachmentCount < BILLOW_VULKAN_MAX_COLOURS && target->colour_formats[blend.attachmentCount]) {
        blend.attachmentCount++;
    }
    const VkDynamicState set_later[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {INFO(PIPELINE_DYNAMIC_STATE), NULL, 0, 2, set_later};
    /* clang-format off */
    const VkPipelineRenderingCreateInfo formats = {INFO(PIPELINE_RENDERING), NULL, 0, blend.attachmentCount,
        target->colour_formats, target->depth_format, target->stencil_format};
    const VkGraphicsPipelineCreateInfo info = {INFO(GRAPHICS_PIPELINE), target->render_pass ? NULL : &formats, 0, 2,
        stages, &input, &assembly, NULL, &view, &raster, &samples, &depth, &blend, &dynamic, self->layout,
        target->render_pass, target->subpass, VK_NULL_HANDLE, 0};
    /* clang-format on */
    return self->CreateGraphicsPipelines(self->device, self->options.pipeline_cache, 1, &info, self->options.callbacks,
                                         &kept->by_id[wanted->id]);
}

static VkResult build(billow_vulkan *self, const billow_pipeline *wanted, target_pipelines *kept) {
    VkPipelineShaderStageCreateInfo stages[] = {
        {INFO(PIPELINE_SHADER_STAGE), .stage = VK_SHADER_STAGE_VERTEX_BIT, .pName = "main"},
        {INFO(PIPELINE_SHADER_STAGE), .stage = VK_SHADER_STAGE_FRAGMENT_BIT, .pName = "main"}};
    VkResult result = VK_SUCCESS;
    for (int stage = 0; !result && stage < COUNT_OF(stages); stage++) {
        const billow_spirv *code = &billow_spirv_shaders[wanted->shader][stage];
        const VkShaderModuleCreateInfo info = {INFO(SHADER_MODULE), NULL, 0, code->bytes, code->words};
        result = CREATE(ShaderModule, &info, &stages[stage].module);
    }
    result = result ? result : build_from(self, wanted, kept, stages);
    DESTROY(ShaderModule, stages[0].module);
    DESTROY(ShaderModule, stages[1].module);
    return result;
}

static void destroy_pipelines(billow_vulkan *self, resource *destroyed) {
    for (int id = 0; id < BILLOW_MAX_PIPELINES; id++) {
        DESTROY(Pipeline, ((target_pipelines *)destroyed)->by_id[id]);
    }
}

static bool serves(const target_pipelines *kept, const billow_vulkan_target *target, billow_depth depth) {
    const billow_vulkan_target *own = &kept->target;
    return kept->depth == depth && own->render_pass == target->render_pass && own->subpass == target->subpass &&
           !memcmp(own->colour_formats, target->colour_formats, sizeof own->colour_formats) &&
           own->depth_format == target->depth_format && own->stencil_format == target->stencil_format &&
           own->samples == target->samples;
}

/* A host may make a new render pass at each resize, so the target that has gone unused the longest gives way. */
static target_pipelines *pipelines_for(billow_vulkan *self, const billow_vulkan_target *target, billow_depth depth) {
    target_pipelines **oldest = self->targets;
    for (target_pipelines **each = self->targets; *oldest && each < self->targets + KEPT_TARGETS; each++) {
        if (*each && serves(*each, target, depth)) {
            return *each;
        }
        oldest = !*each || (*each)->last_used < (*oldest)->last_used ? each : oldest;
    }
    target_pipelines *fresh = allocate(&self->options.allocator, sizeof *fresh, NULL);
    if (fresh) {
        *fresh = (target_pipelines){.base.destroy = destroy_pipelines, .target = *target, .depth = depth};
        retire(self, *oldest);
        *oldest = fresh;
    }
    return fresh;
}

VkResult billow_vulkan_find_pipeline(billow_vulkan *self, const billow_pipeline *wanted, billow_texture_format format,
                                     const billow_vulkan_target *target, billow_depth depth, VkPipeline *found) {
    const billow_vulkan_target own = {self->render_passes[format][0], 0, {format_of(format)}, .samples = 1};
    target_pipelines *kept = pipelines_for(self, target ? target : &own, target ? depth : BILLOW_DEPTH_IGNORED);
    TRY(kept ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY);
    kept->last_used = ++self->lookups;
    TRY(kept->by_id[wanted->id] ? VK_SUCCESS : build(self, wanted, kept));
    *found = kept->by_id[wanted->id];
    return VK_SUCCESS;
}
