find_program(BILLOW_GLAD glad NO_CMAKE_FIND_ROOT_PATH DOC "The glad 2 generator")

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(table --api gl:core=3.3,gles2=3.0 --merge --extensions GL_ARB_clip_control,GL_ARB_draw_buffers_blend c --mx)
if(NOT EXISTS ${generated}/src/gl.c OR NOT table STREQUAL BILLOW_GENERATED_TABLE)
    execute_process(COMMAND ${BILLOW_GLAD} --quiet --reproducible --out-path ${generated} ${table} RESULT_VARIABLE failure)
    if(failure)
        message(FATAL_ERROR "Billow needs glad 2 to generate its table of GL functions. Install python3-glad (Debian, "
            "Ubuntu) or run `pip install glad2`, or set BILLOW_GLAD to the program. Running ${BILLOW_GLAD} gave: ${failure}")
    endif()
    set(BILLOW_GENERATED_TABLE "${table}" CACHE INTERNAL "")
endif()

billow_add_library(billow-gl)
target_link_libraries(billow-gl PUBLIC billow)

billow_publish(billow-gl gl ${generated}/include ${generated})
if(BILLOW_CAN_SHARE)
    target_link_libraries(billow-gl-shared PUBLIC billow-shared)
endif()
