#!/bin/bash
# The Debian package, unpacked in a scratch root, serves a game through CMake and through pkg-config.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$BUILD/CPackConfig.cmake" -B package
dpkg-deb --field package/billow_*.deb Depends | grep libc6 || fail "the package names no dependencies"
dpkg-deb --extract package/billow_*.deb root
prefix=$PWD/root/usr
# Only at the start of a path, or a checkout in /billow would match include/billow.
if grep -rlP "(^|[\\s\"';:=]|-[IL])(\\Q$SOURCE\\E|\\Q$BUILD\\E)" root --include='*.cmake' --include='*.pc'; then
    fail "the files above point back into the checkout"
fi

[[ -s $prefix/share/man/man1/billow.1 ]] || fail "the package has no man page"

# The README's two commands, run by the packaged program, with the film cut short.
take_photograph holiday.jpg 1
take_photograph garden.jpg 2
block README.md sh "billow cut" | sed -nE '/ render /s/--frames [0-9]+/--frames 2/; s|^build/billow|root/usr/bin/billow|p' >commands
bash -ex commands
[[ -s sky.mp4 ]] || fail "the README's commands made no film"

# links_shared PROGRAM
links_shared() {
    [[ $(objdump -p "$1") == *NEEDED*libbillow-gl.so* ]]
}

write_project find_package
for shared in OFF ON; do
    cmake -S . -B build -GNinja -DCMAKE_PREFIX_PATH="$prefix" -DBUILD_SHARED_LIBS=$shared
    cmake --build build
    [[ $(links_shared build/game && echo ON || echo OFF) == "$shared" ]] || fail "BUILD_SHARED_LIBS=$shared was ignored"
    draws_clouds find_package_shared_$shared build/game
done

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name billow.pc)")
export PKG_CONFIG_PATH
eval "$(block docs/embedding.md sh pkg-config)"
links_shared game || fail "pkg-config does not give the shared libraries"
draws_clouds pkg_config env LD_LIBRARY_PATH="$PKG_CONFIG_PATH/.." ./game

cmake -S "$prefix/share/doc/billow/examples" -B examples -GNinja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build examples --target example-minimal example-vulkan
read -ra flags < <(pkg-config --cflags --libs billow-vulkan vulkan glfw3 cglm)
"$CC" "$prefix/share/doc/billow/examples/vulkan.c" "${flags[@]}" -lm -o vulkan
draws_clouds pkg_config_vulkan env LD_LIBRARY_PATH="$PKG_CONFIG_PATH/.." ./vulkan

# The manual's painted cloud needs no library but ours and libm.
cat >painted.c <<END
#include <billow/billow.h>
#include <billow/cut.h>
#include <string.h>
int main(void) {
billow_error error = {0};
billow_sky *sky = billow_sky_create(NULL, &error);
$(block docs/your-own-clouds.md c billow_sprites_add_picture)
return error.status;
}
END
read -ra flags < <(pkg-config --cflags --libs --static billow-sprite-tools)
"$CC" -static painted.c "${flags[@]}" -o painted
./painted
