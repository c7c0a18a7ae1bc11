# Run with -P. Has the program GODOT write gdextension_interface.h into the current folder.
execute_process(COMMAND ${GODOT} --headless --version OUTPUT_VARIABLE said RESULT_VARIABLE failure ERROR_QUIET)
string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${said}")
if(NOT version)
    message(FATAL_ERROR "${GODOT} does not give a version as Godot does: ${failure} ${said}")
elseif(version VERSION_LESS 4.4)
    message(FATAL_ERROR "The add-on needs Godot 4.4 or later, and ${GODOT} is Godot ${version}.")
endif()
execute_process(COMMAND ${GODOT} --headless --dump-gdextension-interface OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
