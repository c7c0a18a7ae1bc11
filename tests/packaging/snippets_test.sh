#!/bin/bash
# Each header compiles alone as C99 and as C++, and the C in the manual runs with no error.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

strict=(-Wall -Wextra -Wpedantic -Werror -I "$SOURCE/include")
libraries=("$BUILD/src/backends/gl/libbillow-gl.a" "$BUILD/src/sprite_tools/libbillow-sprite-tools.a"
    "$BUILD/src/core/libbillow.a" -lglfw -lGL -lm)

for header in "$SOURCE"/include/billow/*.h; do
    "$CC" -std=c99 -fsyntax-only "${strict[@]}" -x c "$header"
    c++ -std=c++11 -fsyntax-only "${strict[@]}" -x c++ "$header"
done

# C++ must see the functions with C linkage, or its calls would find nothing.
write_game
c++ -I "$SOURCE/include" -x c++ game.c -x none "${libraries[@]}"

awk '
    inside && $0 == "```" { inside = 0; print "}" }
    inside { print }
    $0 == "```c" && FILENAME !~ /(vulkan|raylib).md$/ {
        inside = 1
        printf "void snippet_%d(void) {\n#line %d \"%s\"\n", NR, FNR + 1, FILENAME
        list = list sprintf("{\"%s:%d\", snippet_%d}, ", FILENAME, FNR, NR)
    }
    END { print "const snippet snippets[] = {" list "{0}};" }
' "$SOURCE"/docs/*.md >snippets.inc
"$CC" -std=c11 "${strict[@]}" -Wno-unused-parameter -I . -o snippets -x c "$SOURCE/tests/packaging/snippets.c.in" \
    -x none "${libraries[@]}"
xvfb-run -a ./snippets >printed
refusal=$(grep cover printed) || fail "the refusal in docs/api.md was not printed"
grep -F "/* $refusal */" "$SOURCE/docs/api.md" || fail "docs/api.md does not quote the message: $refusal"

block docs/embedding.md glsl billow_cloud_shadow >shader
while read -r line; do
    grep -qF -- "$line" "$SOURCE/examples/lit_scene.c" || fail "examples/lit_scene.c does not have the line: $line"
done <shader

# These need a device and a swapchain, which the example has.
for text in billow_vulkan_create billow_vulkan_draw; do
    block docs/vulkan.md c $text >lines
    while read -r line; do
        grep -qF -- "$line" "$SOURCE/examples/vulkan.c" || fail "examples/vulkan.c does not have the line: $line"
    done <lines
done

uncommented_ten_lines() {
    block "$1" c billow_sky_create | grep -v '^/\*'
}
diff <(uncommented_ten_lines README.md) <(uncommented_ten_lines README.zh.md) || fail "the READMEs' ten lines differ"
