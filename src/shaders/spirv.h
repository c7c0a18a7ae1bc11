/* The shaders as SPIR-V for Vulkan 1.0, in a target that billow_embed_spirv has given them to. */
#ifndef BILLOW_SHADERS_SPIRV_H
#define BILLOW_SHADERS_SPIRV_H

#include <stddef.h>
#include <stdint.h>

typedef struct billow_spirv {
    const uint32_t *words;
    size_t bytes;
} billow_spirv;

/* By shader, and then by billow_stage. */
extern const billow_spirv billow_spirv_shaders[][2];

#endif
