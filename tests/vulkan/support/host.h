/* A game that draws with Vulkan 1.3, beside the stage. */
#ifndef BILLOW_TESTS_VULKAN_HOST_H
#define BILLOW_TESTS_VULKAN_HOST_H

#include "headless/vulkan_context.h"
#include "pictures/support/stage.h"

/* cmocka group fixtures, between which there are a stage and a context. */
int open_host(void **state);
int close_host(void **state);
extern billow_context context;

billow_vulkan *create_vulkan(const billow_sky *sky, billow_vulkan_options options);

/* Waits first. */
void destroy_vulkan(billow_vulkan *vulkan);

/* A pass of WIDTH by HEIGHT. Zeros give a render pass with one RGBA8 attachment. */
typedef struct host_pass {
    bool is_dynamic;
    bool has_second_colour;
    bool is_second_subpass;
    VkFormat colour_format, depth_format;
    VkSampleCountFlagBits samples;
    float far_depth;

    billow_vulkan_target target; /* the rest is made by make_pass */
    billow_attachment colour, second_colour, depth, resolved;
    VkFramebuffer framebuffer;
} host_pass;

void make_pass(host_pass *pass);
void destroy_pass(host_pass *pass);

/* Clears it to transparent black, at its far depth. */
void begin_pass(VkCommandBuffer commands, const host_pass *pass);
void end_pass(VkCommandBuffer commands, const host_pass *pass);

/* Row 0 of the picture is row 0 of the image. */
void read_attachment(const billow_attachment *colour, picture *taken);

/* The whole of a pass, the same way up as the stage has it. */
billow_vulkan_camera whole_view(const viewpoint *seen);

/* Prepares, and draws in a pass of its own. */
billow_status record_sky(billow_vulkan *vulkan, VkCommandBuffer commands, const host_pass *target, viewpoint seen,
                         billow_pass pass, billow_error *error);

/* The same as a whole frame, which is then read. */
void shoot_frame(billow_vulkan *vulkan, const host_pass *target, viewpoint seen, billow_pass pass, picture *taken);

#endif
