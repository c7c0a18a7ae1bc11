find_path(BILLOW_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED NO_CMAKE_FIND_ROOT_PATH)

billow_add_library(billow)
add_library(billow::billow ALIAS billow)
target_include_directories(billow SYSTEM PRIVATE ${BILLOW_STB_DIR})
if(NOT MSVC)
    target_link_libraries(billow PUBLIC m)
endif()

set(BILLOW_CLOUDS ${PROJECT_SOURCE_DIR}/assets/clouds.billow CACHE FILEPATH "The sprite set to build in")
billow_embed(billow billow_builtin_clouds ${BILLOW_CLOUDS})
foreach(pattern noise lumps cells fibres)
    billow_embed(billow billow_builtin_${pattern} ${PROJECT_SOURCE_DIR}/assets/patterns/${pattern}.jpg)
endforeach()
