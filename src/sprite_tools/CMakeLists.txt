find_package(OpenMP REQUIRED COMPONENTS C)

billow_add_library(billow-sprite-tools STATIC)
target_link_libraries(billow-sprite-tools PUBLIC billow-io PRIVATE OpenMP::OpenMP_C PkgConfig::VIPS)
