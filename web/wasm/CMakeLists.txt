# billow.wasm: the two libraries and their bindings. It has no Emscripten runtime; web/src is all of its JavaScript.
cmake_minimum_required(VERSION 3.21)
project(billow-web LANGUAGES C)

# A folder of its own, since the system's other headers are not for this target.
find_file(STB_RECT_PACK stb_rect_pack.h PATHS /usr/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(BILLOW_STB_DIR ${PROJECT_BINARY_DIR}/stb CACHE PATH "")
cmake_path(REPLACE_FILENAME STB_RECT_PACK stb_image_write.h OUTPUT_VARIABLE STB_IMAGE_WRITE)
file(COPY ${STB_RECT_PACK} ${STB_IMAGE_WRITE} DESTINATION ${BILLOW_STB_DIR})

add_subdirectory(../.. billow EXCLUDE_FROM_ALL)
# These hold up the page when it takes in pictures, and are three times slower if built for size.
set_source_files_properties(../../src/core/sprites/collage.c ../../src/core/sprites/piece.c
    ../../src/core/sprites/stock.c ../../src/core/sprites/grey_jpeg.c TARGET_DIRECTORY billow PROPERTIES COMPILE_OPTIONS -O3)
# These run in every frame. Debian's Emscripten turns inlining off, and each small vector then passes through memory.
foreach(file core/field/cover_layer core/field/neighbour_shadows core/field/population core/light/sky_colours
        render/camera render/change_meter render/pages render/patches)
    set_source_files_properties(../../src/${file}.c TARGET_DIRECTORY billow PROPERTIES COMPILE_OPTIONS -finline-functions)
endforeach()

add_executable(billow-web exchange.c gl_imports.c look_exports.c patterns.c planner_exports.c renderer_exports.c
    sky_exports.c weather_exports.c)
billow_configure(billow-web)
# The small patterns lie beside the small set.
foreach(pattern noise lumps cells fibres)
    cmake_path(REPLACE_FILENAME BILLOW_CLOUDS ${pattern}.jpg OUTPUT_VARIABLE file)
    billow_embed(billow-web web_small_${pattern} ${file})
endforeach()
set_target_properties(billow-web PROPERTIES OUTPUT_NAME billow SUFFIX .wasm)
target_include_directories(billow-web PRIVATE ../../src)
target_link_libraries(billow-web PRIVATE billow::gl)
# Emscripten would take our GL imports for undefined symbols. A real one stops the module from loading.
target_link_options(billow-web PRIVATE --no-entry -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=33554432
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)

# cut.wasm, which a page loads only when it cuts. There, time matters more than size.
add_executable(billow-cut exchange.c cut_exports.c grey_jpeg_out.c ../../src/io/sprite_pack.c)
billow_configure(billow-cut)
set_target_properties(billow-cut PROPERTIES OUTPUT_NAME cut SUFFIX .wasm)
target_include_directories(billow-cut PRIVATE ../../src)
target_include_directories(billow-cut SYSTEM PRIVATE ${BILLOW_STB_DIR})
target_compile_options(billow-cut PRIVATE -O3)
target_compile_options(billow-sprite-tools PRIVATE -O3)
target_link_libraries(billow-cut PRIVATE billow::sprite-tools)
target_link_options(billow-cut PRIVATE --no-entry -sALLOW_MEMORY_GROWTH
    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
