#!/bin/bash
# Each header compiles alone as C99 and as C++, and so does the code in the manual.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I "$SOURCE/include")

for header in "$SOURCE"/include/billow/*.h; do
    "$CC" -std=c99 "${strict[@]}" -x c "$header"
    c++ -std=c++11 "${strict[@]}" -x c++ "$header"
done

# C++ must see the functions with C linkage, or its calls would find nothing.
write_game
c++ -I "$SOURCE/include" -x c++ game.c -x none "$BUILD/src/gl/libbillow-gl.a" "$BUILD/src/core/libbillow.a" -lglfw -lGL

# Each block of C becomes the body of a function, with the names from the ten lines in scope.
awk '
    BEGIN {
        print "#define GL_GLEXT_PROTOTYPES\n#include <billow/gl.h>\n#include <GLFW/glfw3.h>\n#include <stdio.h>"
        print "billow_sky *sky; billow_gl *gl; billow_error error; float view[16], projection[16];"
        print "double seconds, eye[3]; GLuint program, cubemap; int frame_number; billow_allocator my_allocator;"
        print "void my_log(const char *message, void *user);"
    }
    inside && $0 == "```" { inside = 0; print "}" }
    inside { print }
    $0 == "```c" { inside = 1; printf "void snippet_%d(void) {\n#line %d \"embedding.md\"\n", NR, NR + 1 }
' "$SOURCE/docs/embedding.md" >snippets.c
grep -q "^void snippet_" snippets.c
"$CC" -std=c11 "${strict[@]}" -Wno-unused-variable snippets.c

block docs/embedding.md glsl billow_cloud_shadow >shader
while read -r line; do
    grep -qF -- "$line" "$SOURCE/examples/lit_scene.c" || fail "examples/lit_scene.c does not have the line: $line"
done <shader
