# For find_package(billow). The libraries are static, or shared if the project sets BUILD_SHARED_LIBS.
include(${CMAKE_CURRENT_LIST_DIR}/billow-targets.cmake)

foreach(billow_library billow gl vulkan sprite-tools)
    if(TARGET billow::${billow_library} OR NOT TARGET billow::${billow_library}-static)
        continue()
    elseif(BUILD_SHARED_LIBS AND TARGET billow::${billow_library}-shared)
        add_library(billow::${billow_library} ALIAS billow::${billow_library}-shared)
    else()
        add_library(billow::${billow_library} ALIAS billow::${billow_library}-static)
    endif()
endforeach()
