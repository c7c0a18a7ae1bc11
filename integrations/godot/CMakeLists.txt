# The add-on for Godot 4. Without Godot, only the files that do not need its header are compiled, as a check.
find_program(BILLOW_GODOT NAMES godot godot4 NO_CMAKE_FIND_ROOT_PATH DOC "Godot 4.4 or later, which writes its header")

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/(engine|extension)\\.c$")
add_library(billow-godot-node OBJECT ${sources})
billow_embed(billow-godot-node billow_godot_sky_shader ${CMAKE_CURRENT_SOURCE_DIR}/src/sky.gdshader -DSHADER=ON)
billow_configure(billow-godot-node)
set_target_properties(billow-godot-node PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_link_libraries(billow-godot-node PUBLIC billow-gl ${CMAKE_DL_LIBS})
if(NOT BILLOW_TESTS)
    set_target_properties(billow-godot-node PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(NOT BILLOW_GODOT)
    add_custom_target(billow-godot VERBATIM
        COMMAND ${CMAKE_COMMAND} -E echo "The add-on needs Godot 4.4 or later. Run CMake with -DBILLOW_GODOT=PROGRAM."
        COMMAND ${CMAKE_COMMAND} -E false)
    return()
endif()

set(header ${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h)
add_custom_command(OUTPUT ${header} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DGODOT=${BILLOW_GODOT} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_header.cmake)

# The names that addon/billow.gdextension lists.
string(TOLOWER ${CMAKE_SYSTEM_NAME} platform)
if(APPLE)
    set(platform macos)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
    string(APPEND platform .arm64)
else()
    string(APPEND platform .x86_64)
endif()

set(addon ${PROJECT_BINARY_DIR}/godot/addons/billow)
add_library(billow-godot-library MODULE EXCLUDE_FROM_ALL src/engine.c src/extension.c ${header})
billow_configure(billow-godot-library)
target_include_directories(billow-godot-library SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(billow-godot-library PRIVATE BILLOW_BUILDING_SHARED)
target_link_libraries(billow-godot-library PRIVATE billow-godot-node)
set_target_properties(billow-godot-library PROPERTIES C_VISIBILITY_PRESET hidden PREFIX "" OUTPUT_NAME billow.${platform}
    SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX} LIBRARY_OUTPUT_DIRECTORY $<1:${addon}/bin>)
if(MINGW)
    target_link_options(billow-godot-library PRIVATE -static-libgcc)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(billow-godot-library PRIVATE LINKER:--exclude-libs,ALL) # the game may have a Billow of its own
endif()

# Godot's shading language is not quite GLSL, so of billow_host_glsl it gets only the function that it needs.
set(host_glsl ${PROJECT_SOURCE_DIR}/src/shaders/host.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${host_glsl})
file(READ ${host_glsl} glsl)
string(REGEX MATCH "float billow_cloud_shadow\\([^\n]*\n( [^\n]*\n)*}" shadow_function "${glsl}")
configure_file(src/cloud_shadows.gdshaderinc.in cloud_shadows.gdshaderinc @ONLY)

add_custom_target(billow-godot DEPENDS billow-godot-library VERBATIM WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/godot
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_BINARY_DIR}/cloud_shadows.gdshaderinc ${addon}
    COMMAND ${CMAKE_COMMAND} -E copy ${BILLOW_NOTICES} ${addon}/LICENSE.txt
    COMMAND ${CMAKE_COMMAND} -E tar cf ${PROJECT_BINARY_DIR}/billow-godot.zip --format=zip addons)
