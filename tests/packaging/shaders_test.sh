#!/bin/bash
# The target billow-shaders translates every shader, with a host's tone curve, and binds as docs/renderers.md says.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

echo 'vec3 host_display(vec3 radiance, vec4 values) { return radiance * values.x; }' >curve.glsl
cmake -S "$SOURCE" -B build -GNinja -DBILLOW_TOOLS=OFF -DBILLOW_TONE_CURVE="$PWD/curve.glsl"
cmake --build build --target billow-shaders
cd build/shaders

names=$(grep -oP '^\{"\K\w+' ../src/core/generated/shader_table.h)
(($(wc -w <<<"$names") >= 40)) || fail "too few shaders are listed: $names"
for name in $names; do
    for stage in vert frag; do
        [[ -s $name.$stage.spv && -s $name.$stage.metal ]] || fail "$name.$stage is not translated"
        glslangValidator -D -V --quiet -S $stage -e main -o checked.spv "$name.$stage.hlsl" ||
            fail "$name.$stage.hlsl is not valid HLSL"
    done
done

has() {
    grep -qE "$2" "$1" || fail "$1 lacks $2"
}
has sheet_display.frag.hlsl 'host_display'
has sheet_display.frag.hlsl 'cbuffer billow_block2 : register\(b2\)'
has sheet_display.frag.hlsl 'billow_texture2 : register\(t2\)'
has sheet_display.frag.hlsl 'billow_texture2_sampler : register\(s2\)'
has sheet_display.vert.hlsl 'grid : TEXCOORD0'
has sheet_display.frag.metal 'billow_block2& \w+ \[\[buffer\(2\)\]\]'
has sheet_display.frag.metal 'billow_texture2 \[\[texture\(2\)\]\]'
has sheet_display.frag.metal 'billow_texture2Smplr \[\[sampler\(2\)\]\]'
has sheet_display.vert.metal 'grid \[\[attribute\(0\)\]\]'
