find_path(BILLOW_VULKAN_HEADERS vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include Include
    DOC "The folder that holds vulkan/vulkan_core.h, of version 1.3 or later")
if(NOT EXISTS ${BILLOW_VULKAN_HEADERS}/vulkan/vulkan_core.h OR NOT BILLOW_GLSLANG)
    message(FATAL_ERROR "billow-vulkan needs Vulkan's headers and glslang. Install libvulkan-dev and glslang-tools "
        "(Debian, Ubuntu) or the Vulkan SDK, or set BILLOW_VULKAN_HEADERS and BILLOW_GLSLANG.")
endif()

billow_add_library(billow-vulkan)
billow_embed_spirv(billow-vulkan)
target_link_libraries(billow-vulkan PUBLIC billow)
target_include_directories(billow-vulkan SYSTEM INTERFACE $<BUILD_INTERFACE:${BILLOW_VULKAN_HEADERS}>)

billow_publish(billow-vulkan vulkan ${BILLOW_VULKAN_HEADERS})
if(BILLOW_CAN_SHARE)
    target_link_libraries(billow-vulkan-shared PUBLIC billow-shared)
endif()
