#!/bin/bash
# The viewer in a real window, on a display of its own, under real key presses.
source "$(dirname "$0")/viewer_support.sh"

DISPLAY='' exits 1 "billow render" view
exits 2 missing.json view missing.json

echo '{"preset": "scattered", "look": [0, 10]}' >scene.json
open_viewer scene.json --size 400x300

sized() {
    xdotool getwindowgeometry "$window" | grep "Geometry: $1"
}

# enter KEY TEXT ANSWER
enter() {
    press "$1" "billboards, typing, paused"
    xdotool type "$2"
    xdotool key Return
    await grep -F "$3" said
    await titled "billboards, walking, paused"
}

save F2 start.png
sky=crop=400:120:0:0

# The box and the dome show a photograph of the same sky.
press b "box, walking, paused"
save F2 box.png
press b "dome, walking, paused"
save F2 dome.png
between "$(difference start.png box.png $sky $sky)" 0.01 5
between "$(difference start.png dome.png $sky $sky)" 0.01 5
press b "billboards, walking, paused"
press o "billboards, walking, outlines, paused"
save F2 outlines.png
between "$(difference start.png outlines.png $sky $sky)" 0.5 255
press o "billboards, walking, paused"

# Weather changes though time stands still.
xdotool key 2
save F2 clear.png
between "$(difference start.png clear.png $sky $sky)" 10 255
enter m "no report" "billow: "
enter m "EGLL 121250Z 09020KT 9999 BKN030 15/08 Q1015" "the weather is now EGLL"

# An edited scene reloads; a broken one says why, and keeps the sky.
echo '{"preset": "overcast", "look": [0, 10]}' >scene.json
await grep "loaded scene.json" said
save F2 overcast.png
between "$(difference overcast.png clear.png $sky $sky)" 10 255
echo '{"preset": "drizzle"}' >scene.json
await grep drizzle said
save F2 kept.png
between "$(difference overcast.png kept.png $sky $sky)" 0 1

# Loading by name does what a drop does.
take_photograph photo.jpg
enter l photo.jpg "clouds from photo.jpg"
enter l nothing.jpg "nothing.jpg: No such file"

# A saved scene keeps the photograph's clouds, which are written once.
xdotool key 5
save F3 own.json
save F3 own.json
save F2 own.png
same "$(jq -r .clouds own.json) $(echo billow-*-clouds)" "billow-1-clouds billow-1-clouds"
billow render own.json --realtime --quality low -o rendered.png
between "$(difference own.png rendered.png $sky $sky)" 0 2

# Walking north, flying up, and turning right by a drag.
xdotool key w
save F3 walked.json
between "$(jq '.eye[2]' walked.json)" -10 -0.001
press e "billboards, flying, paused"
xdotool mousemove --window "$window" 370 150 mousedown 1 mousemove --window "$window" 390 150 mouseup 1
save F3 flown.json
between "$(jq '.eye[1]' flown.json) - $(jq '.eye[1]' walked.json)" 0.001 100
between "$(jq .look.yaw flown.json)" 5 7

# A click near the right end of the panel's time of day brings the evening. Each save lets a frame pass.
xdotool mousemove --window "$window" 164 197
save F3 hovered.json
xdotool click --repeat 5 4 # the wheel, as typing has scrolled the panel
save F3 scrolled.json
xdotool mousedown 1
save F3 pressed.json
xdotool mouseup 1
save F3 evening.json
between "$(billow info evening.json | jq .sun.azimuth)" 280 320

# The saved scene renders as it was seen.
echo '{"preset": "broken", "seed": 5, "look": [30, 5]}' >"$latest"
await grep "loaded $latest" said
save F3 seen.json
save F2 seen.png
billow render seen.json --realtime --quality low -o rendered.png
between "$(difference seen.png rendered.png)" 0 2

xdotool windowsize "$window" 320 200
await sized 320x200
save F2 small.png
same "$(probe small.png width,height)" 320,200
xdotool key F11
await sized 800x600
xdotool windowfocus --sync "$window" key Escape
wait "$viewer" || fail "it ended badly: $(cat said)"
