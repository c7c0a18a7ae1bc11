find_path(BILLOW_STB_DIR stb_image.h PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH DOC "The folder that holds stb_image.h")
if(NOT EXISTS ${BILLOW_STB_DIR}/stb_image.h)
    message(FATAL_ERROR "Billow needs stb_image.h to unpack its clouds. Install libstb-dev (Debian, Ubuntu), or get it "
        "from https://github.com/nothings/stb and set BILLOW_STB_DIR to its folder.")
endif()

billow_add_library(billow)
target_link_libraries(billow PUBLIC ${BILLOW_LIBM})

set(BILLOW_CLOUDS ${PROJECT_SOURCE_DIR}/assets/clouds.billow CACHE FILEPATH "The sprite set to build in")
billow_embed(billow billow_builtin_clouds ${BILLOW_CLOUDS})
foreach(pattern noise lumps cells fibres)
    billow_embed(billow billow_builtin_${pattern} ${PROJECT_SOURCE_DIR}/assets/patterns/${pattern}.jpg)
endforeach()

billow_publish(billow billow ${BILLOW_STB_DIR})
