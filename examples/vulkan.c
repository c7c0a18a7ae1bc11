/* A moving sky in a GLFW window, with Vulkan 1.3: dynamic rendering, and two frames in flight. Billow's part is in
 * `record_frame` and `main`. The rest is the swapchain that any Vulkan program has. */
#include <billow/vulkan.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_IN_FLIGHT = 2, MAX_LISTED = 16 };

#define COLOUR_FORMAT VK_FORMAT_B8G8R8A8_UNORM
#define COLOUR_STAGE VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT
#define ONE_IMAGE ((VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1})
#define CHECK(call) check(call, #call)

typedef struct frame {
    VkCommandBuffer commands;
    VkSemaphore acquired;
    VkFence finished;
} frame;

static struct {
    GLFWwindow *window;
    VkInstance instance;
    VkSurfaceKHR surface;
    VkPhysicalDevice gpu;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    frame frames[FRAMES_IN_FLIGHT];
    VkSwapchainKHR swapchain;
    VkExtent2D size;
    uint32_t image_count;
    VkImage images[MAX_LISTED];
    VkImageView views[MAX_LISTED];
    VkSemaphore drawn[MAX_LISTED];
} host;

static const VkSemaphoreCreateInfo plain_semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};

static void check(VkResult result, const char *call) {
    if (result < VK_SUCCESS) {
        fprintf(stderr, "%s gave %d\n", call, result);
        exit(EXIT_FAILURE);
    }
}

/* Takes the first device that can draw to the window, and returns the queue family that does. */
static uint32_t choose_gpu(void) {
    VkPhysicalDevice gpus[MAX_LISTED];
    uint32_t gpu_count = MAX_LISTED;
    CHECK(vkEnumeratePhysicalDevices(host.instance, &gpu_count, gpus));
    for (uint32_t i = 0; i < gpu_count; i++) {
        VkQueueFamilyProperties families[MAX_LISTED];
        uint32_t family_count = MAX_LISTED;
        vkGetPhysicalDeviceQueueFamilyProperties(gpus[i], &family_count, families);
        for (uint32_t family = 0; family < family_count; family++) {
            VkBool32 presents = VK_FALSE;
            CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(gpus[i], family, host.surface, &presents));
            if (presents && (families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
                host.gpu = gpus[i];
                return family;
            }
        }
    }
    fputs("No Vulkan device can draw to the window\n", stderr);
    exit(EXIT_FAILURE);
}

static void open_device(void) {
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    instance.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&instance.enabledExtensionCount);
    CHECK(vkCreateInstance(&instance, NULL, &host.instance));
    CHECK(glfwCreateWindowSurface(host.instance, host.window, NULL, &host.surface));

    const uint32_t family = choose_gpu();
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, family, 1, &(float){1}};
    const VkPhysicalDeviceVulkan13Features features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                       .dynamicRendering = VK_TRUE};
    const char *const swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo device = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queue, 0, NULL, 1, &swapchains, NULL};
    CHECK(vkCreateDevice(host.gpu, &device, NULL, &host.device));
    vkGetDeviceQueue(host.device, family, 0, &host.queue);

    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family};
    CHECK(vkCreateCommandPool(host.device, &pool, NULL, &host.pool));
    const VkCommandBufferAllocateInfo buffer = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, host.pool,
                                                VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT};
    for (frame *each = host.frames; each < host.frames + FRAMES_IN_FLIGHT; each++) {
        CHECK(vkAllocateCommandBuffers(host.device, &buffer, &each->commands));
        CHECK(vkCreateSemaphore(host.device, &plain_semaphore, NULL, &each->acquired));
        CHECK(vkCreateFence(host.device, &fence, NULL, &each->finished));
    }
}

static void drop_swapchain(void) {
    vkDeviceWaitIdle(host.device);
    for (uint32_t i = 0; i < host.image_count; i++) {
        vkDestroyImageView(host.device, host.views[i], NULL);
        vkDestroySemaphore(host.device, host.drawn[i], NULL);
    }
    vkDestroySwapchainKHR(host.device, host.swapchain, NULL);
    host.swapchain = VK_NULL_HANDLE;
    host.image_count = 0;
}

static void make_swapchain(VkExtent2D size) {
    VkSurfaceCapabilitiesKHR surface;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(host.gpu, host.surface, &surface));
    host.size = surface.currentExtent.width == UINT32_MAX ? size : surface.currentExtent;
    const VkSwapchainCreateInfoKHR swapchain = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                                .surface = host.surface,
                                                .minImageCount = surface.minImageCount,
                                                .imageFormat = COLOUR_FORMAT,
                                                .imageExtent = host.size,
                                                .imageArrayLayers = 1,
                                                .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                                .preTransform = surface.currentTransform,
                                                .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                                .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    CHECK(vkCreateSwapchainKHR(host.device, &swapchain, NULL, &host.swapchain));
    host.image_count = MAX_LISTED;
    CHECK(vkGetSwapchainImagesKHR(host.device, host.swapchain, &host.image_count, host.images));
    for (uint32_t i = 0; i < host.image_count; i++) {
        const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                            NULL,
                                            0,
                                            host.images[i],
                                            VK_IMAGE_VIEW_TYPE_2D,
                                            COLOUR_FORMAT,
                                            {0},
                                            ONE_IMAGE};
        CHECK(vkCreateImageView(host.device, &view, NULL, &host.views[i]));
        CHECK(vkCreateSemaphore(host.device, &plain_semaphore, NULL, &host.drawn[i]));
    }
}

static void close_device(void) {
    drop_swapchain();
    for (frame *each = host.frames; each < host.frames + FRAMES_IN_FLIGHT; each++) {
        vkDestroySemaphore(host.device, each->acquired, NULL);
        vkDestroyFence(host.device, each->finished, NULL);
    }
    vkDestroyCommandPool(host.device, host.pool, NULL);
    vkDestroyDevice(host.device, NULL);
    vkDestroySurfaceKHR(host.instance, host.surface, NULL);
    vkDestroyInstance(host.instance, NULL);
}

/* Waits until the frame's command buffer is free, and begins it. False if there is no image to draw into. */
static bool begin_frame(const frame *now, uint32_t *image) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(host.window, &width, &height);
    if (!width || !height) { /* a minimised window has no pixels */
        return false;
    }
    if (!host.swapchain || host.size.width != (uint32_t)width || host.size.height != (uint32_t)height) {
        drop_swapchain();
        make_swapchain((VkExtent2D){width, height});
    }
    CHECK(vkWaitForFences(host.device, 1, &now->finished, VK_TRUE, UINT64_MAX));
    const VkResult acquiring =
        vkAcquireNextImageKHR(host.device, host.swapchain, UINT64_MAX, now->acquired, VK_NULL_HANDLE, image);
    if (acquiring == VK_ERROR_OUT_OF_DATE_KHR) {
        drop_swapchain();
        return false;
    }
    CHECK(acquiring);
    const VkCommandBufferBeginInfo plain = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(now->commands, &plain));
    return true;
}

static void end_frame(const frame *now, uint32_t image) {
    const VkPipelineStageFlags stage = COLOUR_STAGE;
    const VkSubmitInfo batch = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, 1, &now->acquired, &stage, 1, &now->commands, 1, &host.drawn[image]};
    CHECK(vkEndCommandBuffer(now->commands));
    CHECK(vkResetFences(host.device, 1, &now->finished));
    CHECK(vkQueueSubmit(host.queue, 1, &batch, now->finished));
    const VkPresentInfoKHR shown = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, NULL, 1, &host.drawn[image], 1, &host.swapchain, &image, NULL};
    if (vkQueuePresentKHR(host.queue, &shown) != VK_SUCCESS) {
        drop_swapchain();
    }
}

static void change_layout(VkCommandBuffer commands, uint32_t image, VkImageLayout from, VkImageLayout to) {
    const VkAccessFlags writing = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    const VkAccessFlags blending = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | writing;
    const VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, NULL, writing, blending, from, to, 0, 0, host.images[image], ONE_IMAGE};
    vkCmdPipelineBarrier(commands, COLOUR_STAGE, COLOUR_STAGE, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static void record_frame(billow_sky *sky, billow_vulkan *vulkan, VkCommandBuffer commands, uint32_t image,
                         billow_error *error) {
    const float width = (float)host.size.width;
    const float height = (float)host.size.height;
    mat4 view;
    mat4 projection;
    glm_rotate_make(view, glm_rad(-22), GLM_XUP); /* north, and a little up */
    glm_perspective(glm_rad(55), width / height, 0.1f, 100, projection);
    projection[1][1] *= -1; /* Vulkan's y runs down */
    const billow_vulkan_camera camera = {(float *)view, (float *)projection, .viewport = {0, 0, width, height, 0, 1}};

    /* Before the pass */
    billow_vulkan_begin_frame(vulkan);
    const bool is_prepared = !billow_sky_update(sky, glfwGetTime(), NULL, error) &&
                             !billow_vulkan_prepare(vulkan, commands, &camera, NULL, error);

    const VkRenderingAttachmentInfo colour = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = host.views[image],
                                              .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo pass = {
        VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0, {{0, 0}, host.size}, 1, 0, 1, &colour, NULL, NULL};
    change_layout(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, colour.imageLayout);
    vkCmdBeginRendering(commands, &pass);

    /* In the pass, after your opaque scene */
    const billow_vulkan_target target = {.colour_formats = {COLOUR_FORMAT}, .samples = VK_SAMPLE_COUNT_1_BIT};
    if (is_prepared) {
        billow_vulkan_draw(vulkan, commands, &target, &camera, NULL, error);
    }

    vkCmdEndRendering(commands);
    change_layout(commands, image, colour.imageLayout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

int main(void) {
    if (glfwInit() && glfwVulkanSupported()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        host.window = glfwCreateWindow(960, 540, "Billow", NULL, NULL);
    }
    if (!host.window) {
        fputs("There is no display, or no Vulkan\n", stderr);
        return EXIT_FAILURE;
    }
    open_device();

    billow_error error = {0};
    const billow_vulkan_device device = {vkGetInstanceProcAddr, host.instance, host.gpu, host.device};
    billow_vulkan_options options = billow_vulkan_defaults();
    options.frames_in_flight = FRAMES_IN_FLIGHT;
    billow_sky *sky = billow_sky_create(NULL, &error);
    billow_vulkan *vulkan = sky ? billow_vulkan_create(sky, &device, &options, &error) : NULL;

    for (unsigned count = 0; !error.status && !glfwWindowShouldClose(host.window); glfwPollEvents()) {
        const frame *now = &host.frames[count % FRAMES_IN_FLIGHT];
        uint32_t image = 0;
        if (begin_frame(now, &image)) {
            record_frame(sky, vulkan, now->commands, image, &error);
            end_frame(now, image);
            count++;
        }
    }

    if (error.status) {
        fprintf(stderr, "%s\n", error.message);
    }
    vkDeviceWaitIdle(host.device);
    billow_vulkan_destroy(vulkan);
    billow_sky_destroy(sky);
    close_device();
    glfwTerminate();
    return error.status != BILLOW_OK;
}
