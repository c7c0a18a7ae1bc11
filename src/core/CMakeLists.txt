find_path(BILLOW_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED NO_CMAKE_FIND_ROOT_PATH)

billow_add_library(billow)
add_library(billow::billow ALIAS billow)
target_include_directories(billow SYSTEM PRIVATE ${BILLOW_STB_DIR})
if(NOT MSVC)
    target_link_libraries(billow PUBLIC m)
endif()
