#!/bin/bash
# Panoramas, cubes and tiles agree with each other, and with ffmpeg's own projections.
source "$(dirname "$0")/support.sh"
sky=(--count 200 --pass alpha)

billow render "${sky[@]}" --projection equirect --size 1024x512 -o round.png
billow render "${sky[@]}" --look 70,40 --fov 90 --size 256x256 -o view.png
between "$(difference view.png round.png null v360=e:flat:yaw=70:pitch=40:h_fov=90:v_fov=90:w=256:h=256)" 0 6
billow render "${sky[@]}" --projection equirect --size 2x1 -o tiny.png
between "$(difference tiny.png round.png null scale=2:1:flags=area)" 0 6

mkdir faces
billow render "${sky[@]}" --projection cubemap --size 256x256 -o faces/sky_%s.png
billow render "${sky[@]}" --projection cubemap --size 256x256 -o cross.png
same "$(difference faces/sky_posx.png cross.png null crop=256:256:512:256)" 0
billow render --preset clear --backdrop box --panorama faces --look 70,40 --fov 90 --size 256x256 -o box.png
between "$(difference view.png box.png)" 0 6

# Wider than one tile.
billow render "${sky[@]}" --fov 1 --size 5000x40 -o tiled.png
billow render "${sky[@]}" --fov 1 --size 2500x20 -o whole.png
between "$(difference whole.png tiled.png null scale=2500:20:flags=area)" 0 2

rm faces/sky_negy.png
exits 2 negy render --panorama faces -o box.png
exits 2 square render --projection cubemap --size 30x20 -o cross.png
