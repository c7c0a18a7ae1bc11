#!/bin/bash
# The MinGW build, installed with its DLLs, under Wine: its example draws, and a sky saved on Linux is the same sky.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

"$SOURCE/scripts/install" build gcc-mingw-w64-x86-64-win32 wine wine64 xvfb xauth xdotool imagemagick
mingw=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc)
install_libraries windows "${mingw[@]}"
cmake -S usr/share/doc/billow/examples -B examples -GNinja --log-level=WARNING "${mingw[@]}" \
    -DCMAKE_PREFIX_PATH="$PWD/usr" -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS="-Wall -Wextra -Werror"
cmake --build examples
cp examples/win32.exe usr/bin
x86_64-w64-mingw32-gcc -O2 -I usr/include "$SOURCE/tests/hosts/cross/same_clouds.c" usr/lib/libbillow.a -o same_clouds.exe

export WINEPREFIX=$scratch/prefix WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT # that of this prefix alone

write_native_skies
DISPLAY='' wine same_clouds.exe check skies.bin
wineserver --wait # or its desktop would stay without a display
with_display "$SOURCE/tests/hosts/watch_window.sh" "$pictures/wine.png" wine usr/bin/win32.exe
