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
