# What `cmake --install` copies. Every path in it is relative, so the tree works wherever it is put.
include(CMakePackageConfigHelpers)

function(billow_install_library library description requires)
    set(targets ${library})
    if(BILLOW_CAN_SHARE)
        list(APPEND targets ${library}-shared)
    endif()
    install(TARGETS ${targets} EXPORT billow-targets)
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/library.pc.in ${library}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

billow_install_library(billow "${PROJECT_DESCRIPTION}" "")
billow_install_library(billow-gl "Draws Billow's sky with OpenGL 3.3 or OpenGL ES 3.0" "billow = ${PROJECT_VERSION}")
billow_install_library(billow-sprite-tools "Cuts clouds out of photographs, for Billow" "billow = ${PROJECT_VERSION}")
install(FILES ${BILLOW_PUBLIC_HEADERS} include/billow/cut.h integrations/raylib/billow/raylib.h
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/billow)
if(TARGET billow-vulkan)
    billow_install_library(billow-vulkan "Draws Billow's sky with Vulkan" "billow = ${PROJECT_VERSION}")
    install(FILES include/billow/vulkan.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/billow)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/billow)
install(EXPORT billow-targets NAMESPACE billow:: DESTINATION ${package_folder})
write_basic_package_version_file(billow-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/billow-config.cmake ${PROJECT_BINARY_DIR}/billow-config-version.cmake DESTINATION ${package_folder})

install(FILES ${BILLOW_NOTICES} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(BILLOW_TOOLS)
    add_custom_command(OUTPUT billow.1 DEPENDS billow-command cmake/manual.sh VERBATIM
        COMMAND ${PROJECT_SOURCE_DIR}/cmake/manual.sh $<TARGET_FILE:billow-command> billow.1)
    add_custom_target(billow-manual ALL DEPENDS billow.1)
    install(TARGETS billow-command)
    install(FILES ${PROJECT_BINARY_DIR}/billow.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
