#!/bin/bash
# The add-on, unzipped into a new project: in the editor, with no device, and under Compatibility and Forward+.
# shellcheck source=tests/hosts/common.sh
source "$(dirname "$0")/common.sh"

"$SOURCE/scripts/install" build xvfb xauth imagemagick unzip clang-tidy
unpack_unstable
printf '#!/bin/bash\nexec %s "$@"\n' "$(printf '%q ' "${run_unstable[@]}" "$unstable/usr/bin/godot")" >"$pictures/godot"
chmod +x "$pictures/godot"

build_here billow-command
cmake -S "$SOURCE" -B "$BUILD" -DBILLOW_GODOT="$pictures/godot" --log-level=WARNING
build_here billow-godot
clang-tidy --quiet -p "$BUILD" "$SOURCE"/integrations/godot/src/{engine,extension}.c # which CI has no header for

unzip -q "$BUILD/billow-godot.zip"
cp -r "$SOURCE"/tests/hosts/godot/. .
block docs/godot.md gdscript 'func _ready' >manual.gd
sky=(--look "30,20" --fov 60 --time 40 --eye "0,2,0" --sun "200,40" --size 320x180)
"$BUILD/billow" render "${sky[@]}" --realtime -o reference.hdr
"$BUILD/billow" info "${sky[@]}" >reference.json
printf '[remap]\nimporter="keep"\n' >reference.hdr.import

# Godot keeps its settings and its compiled shaders there.
export XDG_DATA_HOME=$pictures/godot-home XDG_CONFIG_HOME=$pictures/godot-home PICTURES=$pictures

# run_godot NAME OPTION...: it must print "passed", and no error but those that its script announces.
run_godot() {
    with_display "$pictures/godot" --path . --audio-driver Dummy --quit-after 3000 "${@:2}" 2>&1 | tee log ||
        fail "Godot ended in failure: $1"
    grep -qx passed log || fail "$1 did not pass"
    diff <(sed -n 's/^expecting //p' log) <(grep -E '^(SCRIPT |SHADER )?ERROR|leaked' log | sed -E 's/^ERROR: BillowSky: (\w+).*/\1/') ||
        fail "$1 gave other errors than were expected"
}

compatibility=(--rendering-method gl_compatibility --rendering-driver opengl3)
run_godot "the editor" --editor "${compatibility[@]}" --resolution 1280x720 addons/billow/sample/sample.tscn
unzip -qo "$BUILD/billow-godot.zip" # the editor has saved over the sample
run_godot "a server" --headless --script properties.gd
run_godot Compatibility "${compatibility[@]}" --script pictures.gd
run_godot Forward+ --rendering-method forward_plus --rendering-driver vulkan --script pictures.gd
shows_clouds "$pictures/godot-gl_compatibility.png" || fail "the sample shows no clouds under Compatibility"
shows_clouds "$pictures/godot-forward_plus.png" || fail "the sample shows no clouds under Forward+"
