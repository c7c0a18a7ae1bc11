pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support})
billow_configure(test-support)
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-support PUBLIC _POSIX_C_SOURCE=200809L FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(test-support PUBLIC billow-bake PkgConfig::CMOCKA)

# Mesa offers more than we may use, so it is held to the least that each API promises.
set(gl_environment MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
set(gles_environment MESA_GLES_VERSION_OVERRIDE=3.0)

# Vulkan runs on lavapipe, under the validation layers. They report a fault but do not change the exit status.
file(GLOB lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json)
list(JOIN lavapipe : lavapipe)
set(vulkan_environment VK_ICD_FILENAMES=${lavapipe} VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
    VK_LAYER_SETTINGS_PATH=${CMAKE_CURRENT_SOURCE_DIR}/vulkan/vk_layer_settings.txt
    LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/vulkan/known_leaks.txt)
set(vulkan_fault "Validation (Error|Warning)")

# One program, FOLDER-NAME, for each FOLDER/NAME_test.c, linked with FOLDER/support/*.c and the libraries after LINK.
# With APIS, it runs once for each, which it finds in BILLOW_TEST_API.
function(billow_add_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;APIS")
    set(libraries test-support ${arg_LINK})
    file(GLOB helpers CONFIGURE_DEPENDS ${folder}/support/*.c)
    if(helpers)
        add_library(${folder}-test-support STATIC ${helpers})
        billow_configure(${folder}-test-support)
        target_link_libraries(${folder}-test-support PUBLIC ${libraries})
        set(libraries ${folder}-test-support)
    endif()
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
    foreach(source ${sources})
        string(REGEX REPLACE ".*/(.*)_test\\.c" "${folder}-\\1" name ${source})
        add_executable(${name} ${source})
        billow_configure(${name})
        target_link_libraries(${name} PRIVATE ${libraries})
        if(NOT arg_APIS)
            add_test(NAME ${name} COMMAND ${name})
        endif()
        foreach(api ${arg_APIS})
            add_test(NAME ${name}-as-${api} COMMAND ${name})
            set_property(TEST ${name}-as-${api} PROPERTY ENVIRONMENT BILLOW_TEST_API=${api} ${${api}_environment})
        endforeach()
    endforeach()
endfunction()

billow_add_tests(core)
billow_add_tests(render)
billow_add_tests(io LINK PkgConfig::VIPS)
find_package(OpenMP REQUIRED COMPONENTS C)
billow_add_tests(sprite_tools LINK OpenMP::OpenMP_C)
if(BILLOW_SANITIZE) # the vulkan folder takes the back end through the sanitizers, in far less time
    billow_add_tests(pictures LINK billow-headless APIS gl gles)
else()
    billow_add_tests(pictures LINK billow-headless APIS gl gles vulkan)
endif()
billow_add_tests(gl LINK pictures-test-support APIS gl gles)
billow_add_tests(vulkan LINK pictures-test-support APIS vulkan)
billow_add_tests(landscape LINK billow-landscape)
add_subdirectory(packaging)

pkg_check_modules(DROP_LIBRARIES REQUIRED IMPORTED_TARGET x11 glib-2.0)
add_executable(drop-files command/drop_files.c)
billow_configure(drop-files)
target_link_libraries(drop-files PRIVATE PkgConfig::DROP_LIBRARIES)

# Each command/NAME_test.sh drives the command as a user does.
file(GLOB scripts CONFIGURE_DEPENDS command/*_test.sh)
foreach(script ${scripts})
    string(REGEX REPLACE ".*/(.*)_test\\.sh" "command-\\1" name ${script})
    add_test(NAME ${name} COMMAND ${script} $<TARGET_FILE:billow-command>)
    set_property(TEST ${name} PROPERTY ENVIRONMENT ${gl_environment} ${vulkan_environment})
endforeach()

# GCC 12's leak checker can misjudge the thread-local storage of a library loaded at run time, and then crashes.
get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)
set_property(TEST ${tests} PROPERTY FAIL_REGULAR_EXPRESSION ${vulkan_fault})
set_tests_properties(vulkan-validation-as-vulkan PROPERTIES FAIL_REGULAR_EXPRESSION ""
    PASS_REGULAR_EXPRESSION "${vulkan_fault}: . SYNC-HAZARD")
