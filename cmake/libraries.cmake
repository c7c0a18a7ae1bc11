# The libraries that a game links. Each is built static, which is what the tools and the tests use, and shared.
include(GNUInstallDirs)
option(BILLOW_INSTALL "Add Billow to the install target" ${PROJECT_IS_TOP_LEVEL})
get_property(BILLOW_CAN_SHARE GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)

if(NOT MSVC)
    set(BILLOW_LIBM m)
endif()

# It rises only when a release breaks compiled programs; see "Compatibility" in docs/api.md.
set(BILLOW_SOVERSION 1)

function(billow_add_shared_twin static)
    set(twin ${static}-shared)
    add_library(${twin} SHARED)
    billow_configure(${twin})
    set_target_properties(${twin} PROPERTIES OUTPUT_NAME ${static} C_VISIBILITY_PRESET hidden
        VERSION ${BILLOW_SOVERSION}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH} SOVERSION ${BILLOW_SOVERSION})
    get_target_property(public_headers ${static} INTERFACE_INCLUDE_DIRECTORIES)
    target_include_directories(${twin} INTERFACE ${public_headers})
    target_link_libraries(${twin} PRIVATE ${BILLOW_LIBM})
    if(WIN32)
        # Exports are marked in the objects, and a game that links the static library must not inherit them.
        get_target_property(sources ${static} SOURCES)
        target_sources(${twin} PRIVATE ${sources})
        target_compile_definitions(${twin} PRIVATE BILLOW_BUILDING_SHARED)
        target_include_directories(${twin} PRIVATE $<TARGET_PROPERTY:${static},INCLUDE_DIRECTORIES>)
        target_include_directories(${twin} SYSTEM PRIVATE ${ARGN})
        add_dependencies(${twin} ${static}) # which generates some of the sources
    else()
        target_sources(${twin} PRIVATE $<TARGET_OBJECTS:${static}>)
    endif()
    if(MINGW)
        target_link_options(${twin} PRIVATE -static-libgcc) # or a game would have to ship that DLL too
    elseif(MSVC)
        set_target_properties(${twin} PROPERTIES ARCHIVE_OUTPUT_NAME ${twin}) # both kinds end in .lib
    endif()
    if(NOT BILLOW_INSTALL)
        set_target_properties(${twin} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# Offers a finished static library as billow::NAME-static and billow::NAME-shared, and as billow::NAME whichever of
# those BUILD_SHARED_LIBS asks for. The other arguments are folders of third-party headers that its sources include.
function(billow_publish static name)
    target_include_directories(${static} SYSTEM PRIVATE ${ARGN})
    target_include_directories(${static} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(${static} PROPERTIES EXPORT_NAME ${name}-static BILLOW_THIRD_PARTY "${ARGN}")
    add_library(billow::${name}-static ALIAS ${static})
    set(chosen ${static})
    if(BILLOW_CAN_SHARE)
        billow_add_shared_twin(${static} ${ARGN})
        set_target_properties(${static}-shared PROPERTIES EXPORT_NAME ${name}-shared)
        add_library(billow::${name}-shared ALIAS ${static}-shared)
        if(BUILD_SHARED_LIBS)
            set(chosen ${static}-shared)
        endif()
    endif()
    add_library(billow::${name} ALIAS ${chosen})
endfunction()
