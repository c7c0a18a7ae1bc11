#!/bin/bash
# Vulkan draws what OpenGL draws, with no OpenGL driver, and says what it lacks.
source "$(dirname "$0")/support.sh"

# alike FILE ARGUMENT...
alike() {
    billow render "${@:2}" -o "gl-$1"
    __EGL_VENDOR_LIBRARY_FILENAMES=/absent billow render "${@:2}" --device vulkan -o "$1"
    between "$(difference "gl-$1" "$1")" 0 0.2
}

alike night.png --preset mackerel --sun 0,-20 --size 160x90
alike cached.png --preset broken --sun 0,2 --realtime --size 160x90
alike sunward.png --look 200,30 --size 64x36 # the disc and the shafts have each crashed lavapipe
alike aloft.png --reachable --preset scattered --eye 0,3500,0 --look 0,-15 --size 128x72
alike flown.png --reachable --preset scattered --eye 0,3500,0 --look 0,-15 --size 480x270 --realtime --quality low
alike whole.png --cover 0.4 --projection equirect --size 128x64
alike dome.png --preset paper --backdrop dome --panorama whole.png --size 160x90
between "$(difference night.png cached.png)" 10 255

billow bench --json --only paper --frames 2 --device vulkan >bench.json
same "$(jq '(.renderer | test("Vulkan")) and (.cases[0] | .device_ms > 0 and .dome_ms > 0 and .shaders_ms > 0)' bench.json)" true

VK_ICD_FILENAMES=/absent exits 1 mesa-vulkan-drivers render --device vulkan -o none.png
for api in gl vulkan; do
    billow bench --json --only lit-scene --frames 1 --quality low --device $api --gpu LLVM >bench.json
    same "$(jq '(.renderer | test("llvmpipe")) and .game[0].resolution > 0.3' bench.json)" true
    exits 2 llvmpipe bench --device $api --gpu abacus
done
VK_ICD_FILENAMES=/absent exits 1 mesa-vulkan-drivers bench --device vulkan
exits 2 "gl or vulkan" render --device metal -o none.png
exits 2 "--device gl" render --device vulkan --landscape -o none.png
[[ ! -e none.png ]] || fail "a refusal left a picture"
