# Run with -P. Writes OUTPUT, a C file that defines the bytes of INPUT as NAME, with a zero after them, and NAME_size.
# A SHADER loses its #include lines, which only C needs.
if(SHADER)
    file(READ ${INPUT} text)
    string(REGEX REPLACE "\n#include[^\n]*" "\n" text "${text}")
    string(HEX "${text}" hex)
else()
    file(READ ${INPUT} hex HEX)
endif()
string(LENGTH "${hex}" digits)
math(EXPR size "${digits} / 2")
string(REPEAT "." 64 row)
string(REGEX REPLACE "${row}" "\\0\n" hex "${hex}")
string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${hex}")
file(WRITE ${OUTPUT}
    "#include <stddef.h>\nconst unsigned char ${NAME}[] = {\n${bytes}0};\nconst size_t ${NAME}_size = ${size};\n")
