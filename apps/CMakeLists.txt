enable_language(CXX) # for the viewer's panel
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

# A library of the C files in a folder. Unlike those in src, it sees the public headers only.
function(billow_add_app_library folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
    add_library(billow-${folder} STATIC ${sources})
    billow_configure(billow-${folder})
    target_include_directories(billow-${folder} PUBLIC ${PROJECT_SOURCE_DIR}/apps)
    target_compile_definitions(billow-${folder} PRIVATE _POSIX_C_SOURCE=200809L)
    target_link_libraries(billow-${folder} PUBLIC billow ${ARGN})
endfunction()

pkg_check_modules(APP_LIBRARIES REQUIRED IMPORTED_TARGET popt cglm glib-2.0)
pkg_check_modules(VULKAN_LOADER REQUIRED IMPORTED_TARGET vulkan)
billow_add_app_library(headless billow-gl billow-vulkan OpenGL::OpenGL OpenGL::EGL PkgConfig::VULKAN_LOADER
    PkgConfig::APP_LIBRARIES)
billow_add_app_library(landscape billow-gl OpenGL::OpenGL PkgConfig::APP_LIBRARIES)
file(GLOB shaders CONFIGURE_DEPENDS landscape/shaders/*)
foreach(shader ${shaders})
    get_filename_component(name ${shader} NAME)
    string(MAKE_C_IDENTIFIER billow_land_${name} name)
    billow_embed(billow-landscape ${name} ${shader} -DSHADER=ON)
endforeach()
billow_add_app_library(common billow-landscape billow-bake)

pkg_check_modules(VIEWER_LIBRARIES REQUIRED IMPORTED_TARGET imgui glfw3)
billow_add_app_library(viewer billow-common PkgConfig::VIEWER_LIBRARIES ${CMAKE_DL_LIBS})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS command/*.c)
add_executable(billow-command ${sources})
billow_configure(billow-command)
set_target_properties(billow-command PROPERTIES OUTPUT_NAME billow RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(billow-command PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(billow-command PRIVATE billow-viewer billow-headless PkgConfig::JANSSON)
