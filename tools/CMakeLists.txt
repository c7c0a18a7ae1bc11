# Programs that fit run-time constants. The build's `refit` target runs them all, and they rewrite their source files.
foreach(name cover sheet slab volume)
    add_executable(fit-${name} fit_${name}.c)
    billow_configure(fit-${name})
    target_include_directories(fit-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fit-${name} PRIVATE billow-bake)
endforeach()
target_sources(fit-sheet PRIVATE sheet_tracer.c network.c)
find_package(OpenMP REQUIRED COMPONENTS C)
target_link_libraries(fit-sheet PRIVATE OpenMP::OpenMP_C)
target_sources(fit-volume PRIVATE volume_tracer.c network.c)
add_custom_target(refit VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src/core
    COMMAND fit-cover > field/cover_fit.c
    COMMAND fit-slab > formulas/slab_fit.h
    COMMAND fit-sheet > ../shaders/sheet_fit.glsl
    COMMAND fit-volume > ../shaders/volume_fit.glsl
    COMMAND clang-format -i field/cover_fit.c formulas/slab_fit.h)
