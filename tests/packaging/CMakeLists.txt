# Billow as its users get it. These tests build other programs against it, which a sanitized library would not link into.
if(BILLOW_SANITIZE)
    return()
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)

add_custom_target(packaging-inputs ALL)
add_dependencies(packaging-inputs billow-single-file)

pkg_check_modules(WITNESS REQUIRED IMPORTED_TARGET glfw3 sdl2 opengl x11)
add_library(witness MODULE witness.c)
billow_configure(witness)
target_link_libraries(witness PRIVATE PkgConfig::WITNESS ${CMAKE_DL_LIBS})
target_compile_definitions(witness PRIVATE _GNU_SOURCE)

set(environment ${gl_environment} ${gles_environment} ${vulkan_environment}
    SOURCE=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR}
    WITNESS=$<TARGET_FILE:witness> CC=${CMAKE_C_COMPILER})
file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script ${scripts})
    string(REGEX REPLACE ".*/(.*)_test\\.sh" "packaging-\\1" name ${script})
    add_test(NAME ${name} COMMAND ${script})
    set_tests_properties(${name} PROPERTIES LABELS packaging ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
        TIMEOUT 900)
endforeach()
add_test(NAME packaging-private_names COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/private_names_test.cmake)
