# Billow's tests build these. With Billow installed, this folder also builds alone.
cmake_minimum_required(VERSION 3.21)
project(billow-examples LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
    find_package(billow REQUIRED)
endif()

function(add_example name)
    add_executable(example-${name} ${name}.c)
    set_target_properties(example-${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example-${name} PRIVATE ${ARGN} m)
    if(COMMAND billow_configure)
        billow_configure(example-${name})
    endif()
endfunction()

if(WIN32)
    add_example(win32 billow::gl opengl32 gdi32)
    return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(EXAMPLE_GLFW REQUIRED IMPORTED_TARGET glfw3 cglm)
pkg_check_modules(EXAMPLE_SDL REQUIRED IMPORTED_TARGET sdl2 glesv2 cglm)

foreach(name minimal changing_weather own_photographs lit_scene flight)
    add_example(${name} billow::gl PkgConfig::EXAMPLE_GLFW OpenGL::OpenGL)
endforeach()
add_example(sdl_gles billow::gl PkgConfig::EXAMPLE_SDL)

pkg_check_modules(EXAMPLE_VULKAN IMPORTED_TARGET vulkan)
if(TARGET billow::vulkan AND EXAMPLE_VULKAN_FOUND)
    add_example(vulkan billow::vulkan PkgConfig::EXAMPLE_GLFW PkgConfig::EXAMPLE_VULKAN)
endif()

pkg_check_modules(EXAMPLE_RAYLIB QUIET IMPORTED_TARGET raylib>=6)
if(PROJECT_IS_TOP_LEVEL AND EXAMPLE_RAYLIB_FOUND)
    add_example(raylib billow::gl PkgConfig::EXAMPLE_RAYLIB)
endif()
