#!/bin/bash
# Cutting by hand in the viewer: real drops, drags and clicks.
source "$(dirname "$0")/viewer_support.sh"

# cloud X Y SIZE: the discs of a cloud with that middle and half-width.
cloud() {
    for puff in "-55 15 42" "0 -10 55" "55 15 42" "-20 25 35" "25 25 35"; do
        read -r u v radius <<<"$puff"
        local x=$(($1 + $3 * u / 100)) y=$(($2 + $3 * v / 100))
        echo "circle $x,$y $((x + $3 * radius / 100)),$y"
    done
}

# A whole cloud, and one that is too small to be cut unaided.
convert -size 480x320 'gradient:rgb(70,120,205)-rgb(110,160,205)' -depth 8 blue.png
convert blue.png -fill 'rgb(240,240,240)' -draw "$(cloud 150 140 110) $(cloud 390 220 26)" -blur 0x1 photo.png
convert -size 160x120 xc:none -fill 'rgb(240,150,180)' -draw "$(cloud 80 60 70)" -depth 8 "pink cloud.png"

drop() {
    "$(dirname "$command")/tests/drop-files" "$window" "$@"
}

# The panel sees the pointer once a frame, and saving the scene would save the clouds too.
pass_frames() {
    save F2 passing.png
    save F2 passing.png
}

# drag X Y X Y
drag() {
    xdotool mousemove --window "$window" "$1" "$2"
    pass_frames
    xdotool mousedown 1 mousemove --window "$window" "$3" "$4" mouseup 1
    pass_frames
}

click() {
    drag "$1" "$2" "$1" "$2"
}

said_times() {
    (($(grep -c "$2" said) == $1))
}

# save_set FOLDER EDGES: it has clouds whose boxes have those left edges, in tenths of the photograph.
save_set() {
    xdotool key F4
    await grep "saved $1;" said
    same "$(jq -c '[.clouds[].box[0] * 10 | floor]' "$1/clouds.json")" "$2"
}

echo '{"preset": "overcast", "look": [0, 36], "fov": 60}' >scene.json
open_viewer scene.json --size 640x380
save F2 start.png

drop blue.png
await grep "blue.png: no cloud: its sky is clear" said
xdotool key F4
await grep "no clouds of your own" said
save F2 unchanged.png
between "$(difference start.png unchanged.png)" 0 0.1

# The weather becomes one that shows the cloud. A file that cannot be read holds up no other.
drop missing.jpg photo.png
await grep "missing.jpg: No such file" said
await grep "photo.png: 1, and 1 in all" said
save F2 one.png
between "$(difference start.png one.png)" 10 255

# The photograph is 256 by 171, with its corner at (356, 40).
drag 582 168 548 146
await grep "photo.png: 1, and 2 in all" said
save F2 two.png
between "$(difference one.png two.png)" 0.5 255

# An edit to the scene keeps clouds that are not saved, and quitting would warn of them.
echo '{"preset": "paper", "look": [0, 36], "fov": 60}' >scene.json
await grep "loaded scene.json" said
save F2 edited.png
xdotool key Escape
await grep "not saved" said

# Saving takes a free name, and a saved set is written once.
mkdir billow-1-clouds
echo mine >billow-1-clouds/cloud-01.png
save_set billow-2-clouds "[0,7]"
save F3 own.json
same "$(jq -r .clouds own.json)" billow-2-clouds
billow render own.json --realtime --quality low -o rendered.png
between "$(difference edited.png rendered.png)" 0 2
sums=$(sha256sum billow-[12]-clouds/*)

# The same cloud twice is one. The first tile's cross takes it out, and a click on its place cuts it again.
drop photo.png
await said_times 2 "photo.png: 1, and 2 in all"
click 426 247
save_set billow-3-clouds "[7]"
click 435 115
await said_times 3 "photo.png: 1, and 2 in all"
save_set billow-4-clouds "[7,0]"

# A picture on transparency is a cloud as it stands, and keeps its colour as photographed.
drop "pink cloud.png"
await grep "pink cloud.png: 1, and 3 in all" said
click 460 309
save F3 painted.json
same "$(jq -r '.clouds, .as_photographed' painted.json | xargs)" "billow-5-clouds true"
between "$(difference "pink cloud.png" billow-5-clouds/cloud-03.png)" 0 0

same "$(sha256sum billow-[12]-clouds/*)" "$sums"
xdotool key Escape
wait "$viewer" || fail "it ended badly: $(cat said)"
