#!/bin/bash
# The libraries cross-compile with MinGW as a game's subdirectory, and link both statically and as DLLs.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

mingw=x86_64-w64-mingw32
ln -s "$SOURCE" billow
write_project add_subdirectory
cat >game.c <<'END'
#include <billow/gl.h>
int main(void) { return !billow_gl_create(billow_sky_create(NULL, NULL), NULL, NULL, NULL); }
END

# Both kinds come from the same build, in which only the game changes.
build_with_shared_libraries() {
    cmake -S . -B build -GNinja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$mingw-gcc -DBILLOW_STRICT=ON \
        -DBUILD_SHARED_LIBS="$1"
    cmake --build build
    $mingw-objdump -p build/game.exe >headers
}

build_with_shared_libraries OFF
if grep billow headers; then
    fail "a statically linked game imports or exports the names above"
fi
build_with_shared_libraries ON
grep "DLL Name: libbillow-gl.dll" headers || fail "the game does not use the DLL"

# check_dll PATH HEADERS...
check_dll() {
    $mingw-objdump -p "build/billow/src/$1" >headers
    diff <(declared_in "${@:2}") <(sed -nE '/Name Pointer\] Table/,/^$/s/^\s+\[.*[] ]//p' headers | sort) ||
        fail "$1 does not export what its headers declare"
    if grep "DLL Name" headers | grep -viE 'kernel32|msvcrt|libbillow'; then
        fail "$1 needs the DLLs above, which Windows lacks"
    fi
}
check_dll core/libbillow.dll "${core_headers[@]}" "${planner_headers[@]}"
check_dll backends/gl/libbillow-gl.dll gl
