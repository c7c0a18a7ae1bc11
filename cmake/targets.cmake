include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

# The language level, warnings and sanitizers that every target of ours shares.
function(billow_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        return()
    endif()
    # Fused multiply-adds would round differently from one machine to the next.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wundef -Wformat=2 -Wfloat-conversion -Wcast-qual
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${BILLOW_STRICT}>:-Werror>)
    if(BILLOW_STRICT OR BILLOW_SANITIZE)
        target_compile_options(${target} PRIVATE -UNDEBUG)
    endif()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wno-float-conversion) # its own isfinite sets this off
    endif()
    if(BILLOW_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC ${sanitizers})
    endif()
endfunction()

# A static library of all the C files below the current folder.
function(billow_add_library target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    add_library(${target} STATIC ${sources})
    billow_configure(${target})
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Compiles a file into a target under `name`. Further arguments go to embed.cmake, which says how.
function(billow_embed target name input)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.c)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${input} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUT=${input} -DOUTPUT=${output} ${ARGN} -P ${script})
    target_sources(${target} PRIVATE ${output})
endfunction()
