# The ways in which Billow leaves this tree: installed, as a Debian package, and as a single source file.

# The headers of the core and the renderer, which also make the single file's.
set(BILLOW_PUBLIC_HEADERS base.h astronomy.h weather.h sprites.h sky.h pass.h draw_list.h billow.h gl.h)
list(TRANSFORM BILLOW_PUBLIC_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/billow/)

set(BILLOW_NOTICES ${PROJECT_BINARY_DIR}/notices.txt)
file(READ LICENSE licence)
configure_file(cmake/notices.txt.in ${BILLOW_NOTICES} @ONLY)

set(pair ${PROJECT_BINARY_DIR}/single-file)
set(sources $<TARGET_PROPERTY:billow,SOURCES> $<TARGET_PROPERTY:billow-gl,SOURCES>)
set(third_party $<TARGET_PROPERTY:billow,BILLOW_THIRD_PARTY> $<TARGET_PROPERTY:billow-gl,BILLOW_THIRD_PARTY>)
add_custom_command(OUTPUT ${pair}/billow.c ${pair}/billow.h VERBATIM
    DEPENDS billow billow-gl cmake/single_file.cmake cmake/private_names.cmake ${BILLOW_NOTICES}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${pair} -DROOT=${PROJECT_SOURCE_DIR} -DNOTICES=${BILLOW_NOTICES}
        "-DHEADERS=${BILLOW_PUBLIC_HEADERS}" "-DSOURCES=${sources}" "-DTHIRD_PARTY=${third_party}"
        -P ${PROJECT_SOURCE_DIR}/cmake/single_file.cmake)
add_custom_target(billow-single-file DEPENDS ${pair}/billow.c ${pair}/billow.h)

if(BILLOW_INSTALL AND NOT BILLOW_SANITIZE)
    include(cmake/install.cmake)
    if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
        include(cmake/debian.cmake)
    endif()
endif()
