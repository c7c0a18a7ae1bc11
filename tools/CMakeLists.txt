# Programs that fit run-time constants. The build's `refit` target runs them all, and they rewrite their source files.
foreach(name cover slab volume)
    add_executable(fit-${name} fit_${name}.c)
    billow_configure(fit-${name})
    target_include_directories(fit-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fit-${name} PRIVATE billow-bake)
endforeach()
target_sources(fit-volume PRIVATE volume_tracer.c network.c)
add_custom_target(refit VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src/core
    COMMAND fit-cover > field/cover_fit.c
    COMMAND fit-slab > formulas/slab_fit.h
    COMMAND fit-volume > ../shaders/volume_fit.glsl
    COMMAND clang-format -i field/cover_fit.c formulas/slab_fit.h)
