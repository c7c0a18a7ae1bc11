# Run with -P. Writes OUTPUT, a C file that defines the bytes of INPUT as NAME.
if(SHADER)
    # An array that ends in a zero, without the #include lines, which only C needs.
    file(READ ${INPUT} text)
    string(REGEX REPLACE "\n#include[^\n]*" "\n" text "${text}")
    string(HEX "${text}" hex)
    string(REPEAT "." 64 row)
    string(REGEX REPLACE "${row}" "\\0\n" hex "${hex}")
    string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${hex}")
    file(WRITE ${OUTPUT} "const unsigned char ${NAME}[] = {\n${bytes}0};\n")
    return()
endif()

# A pointer, and NAME_size. A compiler reads strings many times faster than numbers, but need not take one of more than
# 4,095 bytes. So each row of a table is a string that just fills it, with no room for its final zero.
set(row_bytes 4000)
file(SIZE ${INPUT} size)
file(WRITE ${OUTPUT} "#include <stddef.h>
#if (defined(__GNUC__) && __GNUC__ >= 15) || (defined(__clang__) && __clang_major__ >= 21)
#pragma GCC diagnostic ignored \"-Wunterminated-string-initialization\"
#endif
static const unsigned char ${NAME}_rows[][${row_bytes}] = {\n")
string(REPEAT "(..)" 8 eight_bytes)
set(escaped "")
foreach(i RANGE 1 8)
    string(APPEND escaped "\\\\x\\${i}")
endforeach()
foreach(offset RANGE 0 ${size} ${row_bytes})
    file(READ ${INPUT} hex HEX OFFSET ${offset} LIMIT ${row_bytes})
    string(LENGTH "${hex}" digits)
    math(EXPR padding "(16 - ${digits} % 16) % 16")
    string(REPEAT 0 ${padding} zeros)
    string(REGEX REPLACE "${eight_bytes}" "${escaped}" row "${hex}${zeros}")
    file(APPEND ${OUTPUT} "\"${row}\",\n")
endforeach()
file(APPEND ${OUTPUT} "};
const unsigned char *const ${NAME} = (const unsigned char *)${NAME}_rows;
const size_t ${NAME}_size = ${size};\n")
