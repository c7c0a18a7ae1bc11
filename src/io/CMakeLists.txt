pkg_check_modules(VIPS REQUIRED IMPORTED_TARGET GLOBAL vips libheif libtiff-4>=4.5)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_library(BILLOW_TINYEXR tinyexr REQUIRED)

billow_add_library(billow-io STATIC)
target_compile_definitions(billow-io PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(billow-io PUBLIC billow PRIVATE PkgConfig::VIPS PkgConfig::JANSSON ${BILLOW_TINYEXR})
