#!/bin/bash
# The viewer climbs through a deck, and shows what the command renders from there.
source "$(dirname "$0")/viewer_support.sh"

echo '{"weather": {"layers": [{"type": "stratus", "cover": 1, "base": 400, "top": 700}]}, "look": [0, -30]}' >scene.json
open_viewer scene.json --reachable --size 240x160 --quality low
press e "billboards, flying, paused"
save F2 under.png

is_above() {
    save F3 flown.json
    jq --exit-status '.eye[1] > 1200' flown.json
}
xdotool keydown e
await is_above
xdotool keyup e
save F3 flown.json
save F2 above.png
same "$(jq .reachable flown.json)" true
between "$(difference under.png above.png)" 30 255
billow render flown.json --realtime --quality low -o rendered.png
between "$(difference above.png rendered.png)" 0 3

# Among peaks, clouds that come within reach also come down to their true base.
convert -size 64x64 radial-gradient:black-white bowl.png
kill "$viewer"
wait "$viewer" || true
open_viewer --cover 0.4 --heightmap bowl.png --heightmap-range 0,3000 --look 0,50 --size 240x160 --quality low
xdotool key r
save F3 reached.json
save F2 reached.png
same "$(jq .reachable reached.json)" true
billow render reached.json --realtime --quality low -o rendered.png
between "$(difference reached.png rendered.png)" 0 3
