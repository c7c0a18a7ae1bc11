#!/bin/bash
# watch_window.sh PICTURE COMMAND...: on an empty display, waits until the program's window shows clouds and then until
# they have moved, keeps a screenshot, and closes the program with Escape.
# shellcheck source=tests/hosts/common.sh
folder=$PWD
source "$(dirname "$0")/common.sh"
picture=$1
shift

(cd "$folder" && exec "$@") &
program=$!
trap 'kill $program 2>/dev/null || true; rm -rf "$scratch"' EXIT

screenshot() {
    sleep 1
    kill -0 $program || fail "$* ended by itself"
    import -window root -trim +repage "$picture"
}

until screenshot "$@" 2>/dev/null && shows_clouds "$picture"; do :; done
cp "$picture" first.png
until screenshot "$@" && convert first.png "$picture" -compose difference -composite change.png &&
    (($(share_of change.png 'r > 0.05') >= 1)); do :; done
shows_clouds "$picture" || fail "the clouds of $* have gone"

xdotool mousemove 300 300 keydown Escape
wait $program || fail "$* ended in failure"
