# Run with -P. Writes OUTPUT, a C file that defines the bytes of INPUT as NAME, with a zero after them, and NAME_size.
file(READ ${INPUT} hex HEX)
file(SIZE ${INPUT} size)
string(REPEAT "." 64 row)
string(REGEX REPLACE "${row}" "\\0\n" hex "${hex}")
string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${hex}")
file(WRITE ${OUTPUT}
    "#include <stddef.h>\nconst unsigned char ${NAME}[] = {\n${bytes}0};\nconst size_t ${NAME}_size = ${size};\n")
