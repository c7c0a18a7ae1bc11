# The native side of the web build. wasm/ is a project of its own, for Emscripten; scripts/build-web builds both.
add_executable(shrink-clouds small_set/shrink_clouds.c)
billow_configure(shrink-clouds)
target_link_libraries(shrink-clouds PRIVATE billow-io PkgConfig::VIPS)
add_executable(shrink-pattern small_set/shrink_pattern.c)
billow_configure(shrink-pattern)
target_link_libraries(shrink-pattern PRIVATE PkgConfig::VIPS)

# Never built: it gives clang-tidy and editors the flags for these files.
file(GLOB bindings wasm/*.c)
add_library(web-bindings OBJECT ${bindings})
billow_configure(web-bindings)
target_include_directories(web-bindings SYSTEM PRIVATE $<TARGET_PROPERTY:billow-gl,BILLOW_THIRD_PARTY> ${BILLOW_STB_DIR})
target_include_directories(web-bindings PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)

# For wgsl/translate.js.
billow_translate_shaders(${CMAKE_CURRENT_BINARY_DIR}/spirv spv spirv)
add_custom_target(web-spirv DEPENDS ${spirv})
