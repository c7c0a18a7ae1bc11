#!/bin/bash
# Time-lapses and loops.
source "$(dirname "$0")/support.sh"

sky=(--preset broken --size 64x36 --fps 2 --speed 200)
billow render "${sky[@]}" --frames 3 -o fast-%d.png
billow render --preset broken --size 64x36 --time 200 -o later.png
cmp fast-2.png later.png

# The frame after a loop's last, which a piece of it can show, is its first.
billow render "${sky[@]}" --frames 4 --loop -o loop-%d.png
billow render "${sky[@]}" --frames 1 --first-frame 4 --loop-seconds 400 -o next-%d.png
between "$(difference loop-0.png next-4.png)" 0 0.1
between "$(difference loop-0.png loop-2.png)" 3 255

echo '{"changes": [{"at": 1, "style": "anime"}]}' >changing.json
loop=(render "${sky[@]}" --frames 4 --loop -o sky-%d.png)
exits 2 "--frames" render --loop -o sky.png
exits 2 "--loop-seconds" "${loop[@]}" --first-frame 2
exits 2 "--velocity" "${loop[@]}" --velocity 1,0,0
exits 2 "--date-rate 0" "${loop[@]}" --date 2026-06-21T12:00Z --at 48,11
exits 2 "changes" "${loop[@]}" changing.json
