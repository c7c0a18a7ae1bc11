#!/bin/bash
# The raylib example and the manual's program, built against an installed Billow, draw moving clouds.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

"$SOURCE/scripts/install" build xvfb xauth xdotool imagemagick clang-tidy
unpack_unstable
build_here billow-{shared,gl-shared,vulkan-shared,sprite-tools-shared,manual}
cmake --install "$BUILD" --prefix "$PWD/usr" >/dev/null

# raylib's headers alone, as the rest there are of a later C library.
mkdir headers
cp "$unstable"/usr/include/{raylib,rlgl}.h headers
read -ra billow < <(PKG_CONFIG_PATH=$(dirname "$(find "$PWD/usr" -name billow.pc)") pkg-config --cflags --libs billow-gl)
flags=(-isystem headers -Wall -Wextra -Wpedantic -Wshadow -Werror)

c++ -std=c++11 -fsyntax-only "${flags[@]}" -I usr/include -x c++ usr/include/billow/raylib.h
clang-tidy --quiet --header-filter=integrations "$SOURCE/examples/raylib.c" -- -isystem "$PWD/headers" \
    -I "$SOURCE/include" -I "$SOURCE/integrations/raylib"

cp usr/share/doc/billow/examples/raylib.c example.c
block docs/raylib.md c LoadBillowSky >manual.c
for program in example manual; do
    cc -std=c99 "${flags[@]}" $program.c "${billow[@]}" -Wl,-rpath,"$(dirname "$(find "$PWD/usr" -name libbillow.so)")" \
        "$unstable_libraries/libraylib.so" -Wl,--allow-shlib-undefined,--no-as-needed -lbillow -o $program
    with_display "$SOURCE/tests/hosts/watch_window.sh" "$pictures/raylib-$program.png" "${run_unstable[@]}" ./$program |
        tee log
    if grep WARNING log; then
        fail "raylib warns of the above"
    fi
done
