find_path(BILLOW_STB_DIR stb_rect_pack.h PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH
    DOC "The folder that holds stb_rect_pack.h")
if(NOT EXISTS ${BILLOW_STB_DIR}/stb_rect_pack.h)
    message(FATAL_ERROR "Billow needs stb_rect_pack.h. Install libstb-dev (Debian, Ubuntu), or get it "
        "from https://github.com/nothings/stb and set BILLOW_STB_DIR to its folder.")
endif()

billow_add_library(billow)
target_link_libraries(billow PUBLIC ${BILLOW_LIBM})

set(BILLOW_CLOUDS ${PROJECT_SOURCE_DIR}/assets/clouds.billow CACHE FILEPATH "The sprite set to build in")
billow_embed(billow billow_builtin_clouds ${BILLOW_CLOUDS})
foreach(pattern noise lumps cells fibres)
    billow_embed(billow billow_builtin_${pattern} ${PROJECT_SOURCE_DIR}/assets/patterns/${pattern}.jpg)
endforeach()
billow_embed(billow billow_builtin_stars ${PROJECT_SOURCE_DIR}/assets/night/stars.bin)
billow_embed(billow billow_builtin_moon ${PROJECT_SOURCE_DIR}/assets/night/moon.jpg)
billow_embed(billow billow_builtin_milky_way ${PROJECT_SOURCE_DIR}/assets/night/milky_way.jpg)

# The planner reads the sky's frame, which is not public, so it is in this library too.
file(GLOB planner CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/render/*.c)
target_sources(billow PRIVATE ${planner})
billow_embed_glsl(billow ${CMAKE_CURRENT_BINARY_DIR}/generated)
billow_offer_translations()

billow_publish(billow billow ${BILLOW_STB_DIR} ${CMAKE_CURRENT_BINARY_DIR}/generated)
