find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

# A library of the C files in a folder. Unlike those in src, it sees the public headers only.
function(billow_add_app_library folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_library(billow-${folder} STATIC ${sources})
    billow_configure(billow-${folder})
    target_include_directories(billow-${folder} PUBLIC ${PROJECT_SOURCE_DIR}/apps)
    target_compile_definitions(billow-${folder} PRIVATE _POSIX_C_SOURCE=200809L)
    target_link_libraries(billow-${folder} PUBLIC billow ${ARGN})
endfunction()

billow_add_app_library(headless OpenGL::OpenGL OpenGL::EGL)
