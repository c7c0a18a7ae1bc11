#!/bin/bash
# For tests of the viewer, which run on a display of their own. All that it says goes into the file `said`.
if [[ ${2:-} != --on-own-display ]]; then
    exec xvfb-run --auto-servernum --server-args="-noreset -screen 0 800x600x24" "$0" "$1" --on-own-display
fi
source "$(dirname "$0")/support.sh"

# The limit only ends a test that has already failed.
await() {
    local limit=$((SECONDS + 120))
    until "$@" >/dev/null 2>&1; do
        if ! kill -0 "$viewer" || ((SECONDS > limit)); then
            fail "never saw: $*; it said: $(cat said)"
        fi
        sleep 0.05
    done
}

titled() {
    [[ $(xdotool getwindowname "$window") == "Billow: $1" ]]
}

# press KEY TITLE
press() {
    xdotool key "$1"
    await titled "$2"
}

# save KEY NAME: a screenshot or the scene. The viewer never replaces a file, so each has a new number.
declare -A saved
save() {
    local kind=${2##*.}
    saved[$kind]=$((${saved[$kind]:-0} + 1))
    latest=billow-${saved[$kind]}.$kind
    xdotool key "$1"
    await grep "saved $latest" said
    cp "$latest" "$2"
}

# open_viewer ARGUMENT...: with time paused.
open_viewer() {
    "$command" view "$@" 2>said &
    viewer=$!
    trap 'kill $viewer 2>/dev/null || true; rm -rf "$scratch"' EXIT
    await xdotool search --onlyvisible --name "Billow: billboards"
    window=$(xdotool search --onlyvisible --name Billow:)
    xdotool windowfocus --sync "$window"
    press p "billboards, walking, paused"
}
