#!/bin/bash
# Each limit of docs/limits.md that the command can meet: taken at it, and refused by name past it, in little memory.
source "$(dirname "$0")/support.sh"

# The address sanitizer reserves far more address space than any cap would allow.
if ! grep -q __asan_init "$command"; then
    ulimit -v $((1 << 20))
    export VIPS_CONCURRENCY=2 OMP_NUM_THREADS=2 MALLOC_ARENA_MAX=2 # each thread reserves some too
fi

# refuses FIGURE ARGUMENT...: the message and the manual both give the limit.
refuses() {
    exits 2 "$@"
    grep -qwF -- "$1" <(tr -d , <"$repository/docs/limits.md") || fail "docs/limits.md lacks $1"
}

repeat() {
    jq -jn --arg text "$1" "\$text * $2"
}

for layers in 8 9; do
    jq -n "{layers: [range($layers) | {cover: 0.01}]}" >"$layers-layers.json"
done
same "$(billow info 8-layers.json | jq '.layers | length')" 8
refuses 8 info 9-layers.json

same "$(billow info --count 4096 | jq '.layers[0].count')" 4096
refuses 4096 info --count 4097

for changes in 10000 10001; do
    jq -n "{changes: [range($changes) | {at: (. * 20), weather: {visibility: (1000 + .)}}]}" >"$changes-changes.json"
done
same "$(billow info 10000-changes.json --time 1e6 | jq .visibility)" 10999
refuses 10000 info 10001-changes.json

repeat " " $(((16 << 20) - 2)) >long.json
printf '{}' >>long.json
exits 0 billboards info long.json
echo >>long.json
refuses "16 MB" info long.json

{ printf [ && repeat '{},' 5000000; } >crowded.json
refuses 2000000 info crowded.json

repeat [ 1000000 >deep.json
refuses 2048 info deep.json

report="EGLL 251250Z 24010KT 9999 SCT030 RMK "
exits 0 billboards info --metar "$report$(repeat X $((4096 - ${#report})))"
refuses 4096 info --metar "$report$(repeat X 4096)"
refuses 4095 info --clouds "$(repeat x 4096)"

refuses 16384 render --size 16385x1 -o sky.png
refuses 16384 render --size 4097x4097 --projection cubemap -o sky.png
refuses 16383 render --size 16384x1 -o sky.webp
refuses 8192 render --size 8193x1 --frames 1 -o sky.mp4
refuses 100000000 render --frames 100000001 -o sky.mp4
refuses 1165 render --frames 1166 -o sky.gif

# Headers alone: 16385 by 16384 pixels, and a file that never ends.
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 16385\n' >vast.hdr
refuses 268435456 cut vast.hdr -o clouds
refuses 268435456 info --heightmap vast.hdr
refuses 268435456 render --panorama vast.hdr -o sky.png
refuses "256 MB" info --clouds /dev/zero

mapfile -t names < <(seq 10001)
refuses 10000 cut "${names[@]}" -o clouds
refuses 256 bake --heaps 257 -o clouds
refuses 256 bake --heaps 250 --resolution 0.1 -o clouds # with the built-in clouds of the other kinds
refuses 46137344 bake --heaps 200 --resolution 1.5 -o clouds

mkdir pictures
convert -size 32x32 xc:none -fill white -draw "circle 16,16 16,6" puff.png
for number in $(seq 25); do
    ln puff.png "pictures/$number.png"
done
refuses 24 info --clouds pictures

[[ ! -e clouds && -z $(find . -name 'sky.*') ]] || fail "a refusal left files"
