# A project of its own, because the core must be built anew by clang with coverage. scripts/fuzz drives it.
cmake_minimum_required(VERSION 3.21)
project(billow-fuzz LANGUAGES C)

set(BILLOW_SANITIZE ON CACHE BOOL "")
add_compile_options(-fsanitize=fuzzer-no-link)
add_subdirectory(../.. billow EXCLUDE_FROM_ALL)

# One program for each NAME_fuzz.c, named fuzz-NAME.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
foreach(source ${sources})
    string(REGEX REPLACE ".*/(.*)_fuzz\\.c" "fuzz-\\1" name ${source})
    add_executable(${name} ${source})
    billow_configure(${name})
    target_include_directories(${name} PRIVATE ../../src)
    target_link_libraries(${name} PRIVATE billow)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
