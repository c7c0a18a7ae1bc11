# Programs that fit run-time constants. The build's `refit` target runs both, and they rewrite their source files.
foreach(name cover slab)
    add_executable(fit-${name} fit_${name}.c)
    billow_configure(fit-${name})
    target_include_directories(fit-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fit-${name} PRIVATE billow-bake)
endforeach()
add_custom_target(refit VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src/core
    COMMAND fit-cover > field/cover_fit.c
    COMMAND fit-slab > formulas/slab_fit.h
    COMMAND clang-format -i field/cover_fit.c formulas/slab_fit.h)
