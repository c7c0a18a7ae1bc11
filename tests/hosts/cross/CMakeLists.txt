# The core and its tests for another processor, with none of the libraries that the tools need.
cmake_minimum_required(VERSION 3.21)
project(billow-cross-tests LANGUAGES C)
enable_testing()

get_filename_component(root ../../.. ABSOLUTE)
add_subdirectory(${root} billow EXCLUDE_FROM_ALL)

# Two of the tests pack sprites and read packs, which here is done as the web build does it.
file(GLOB support CONFIGURE_DEPENDS ${root}/tests/support/*.c)
add_library(test-support STATIC ${support} read_pack.c ${root}/src/io/sprite_pack.c ${root}/web/wasm/grey_jpeg_out.c)
billow_configure(test-support)
target_include_directories(test-support PUBLIC ${root}/tests ${root}/src)
target_include_directories(test-support SYSTEM PUBLIC ${CMOCKA_HEADERS} ${BILLOW_STB_DIR})
target_compile_definitions(test-support PUBLIC _POSIX_C_SOURCE=200809L FIXTURES="${root}/tests/fixtures")
target_link_libraries(test-support PUBLIC billow::billow ${CMOCKA_LIBRARY})

file(GLOB sources CONFIGURE_DEPENDS ${root}/tests/core/*_test.c)
foreach(source ${sources})
    string(REGEX REPLACE ".*/(.*)_test\\.c" "core-\\1" name ${source})
    add_executable(${name} ${source})
    billow_configure(${name})
    target_link_libraries(${name} PRIVATE test-support)
    add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(same_clouds same_clouds.c)
billow_configure(same_clouds)
target_link_libraries(same_clouds PRIVATE billow::billow)
