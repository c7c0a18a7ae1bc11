pkg_check_modules(VIPS REQUIRED IMPORTED_TARGET GLOBAL vips)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

billow_add_library(billow-io STATIC)
target_compile_definitions(billow-io PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(billow-io PUBLIC billow PRIVATE PkgConfig::VIPS PkgConfig::JANSSON)
