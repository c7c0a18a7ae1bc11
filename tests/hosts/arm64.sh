#!/bin/bash
# On arm64, under qemu: the core's tests pass, and a sky saved on this machine is the same sky.
# The longer tests take minutes each there. BILLOW_ARM64_TESTS is a regular expression for those to run.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

"$SOURCE/scripts/install" build qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
unpack arm64-cmocka bookworm arm64 libcmocka-dev
cmocka=$pictures/arm64-cmocka
qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu cortex-a72) # the default signs each pointer, which is slow

cmake -S "$SOURCE/tests/hosts/cross" -B "$pictures/arm64" -GNinja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$(IFS=';' && echo "${qemu[*]}")" -DBILLOW_STRICT=ON \
    -DCMOCKA_HEADERS="$cmocka/usr/include" -DCMOCKA_LIBRARY="$cmocka/usr/lib/aarch64-linux-gnu/libcmocka.so"
cmake --build "$pictures/arm64"

write_native_skies
"${qemu[@]}" "$pictures/arm64/same_clouds" check skies.bin
ctest --test-dir "$pictures/arm64" --output-on-failure --no-tests=error --parallel "$(nproc)" \
    --tests-regex "${BILLOW_ARM64_TESTS:-.}"
