#!/bin/bash
# bake and cut make folders that render reads, and replace only what they wrote.
source "$(dirname "$0")/support.sh"
view=(--preset paper --size 96x64)

billow bake --heaps 1 --resolution 0.1 -o baked
billow bake --heaps 1 --resolution 0.1 --seed 5 -o baked
billow render "${view[@]}" -o built-in.png
billow render "${view[@]}" --clouds baked/clouds.billow -o baked.png
between "$(difference built-in.png baked.png)" 1 255
echo mine >baked/preview.png
exits 2 preview.png bake -o baked
same "$(cat baked/preview.png)" mine

billow render --count 40 --look 0,50 --fov 80 --sun 180,40 --size 800x600 -o photo.png
billow cut photo.png -o cut --matte matte.png
billow cut photo.png -o cut --matte matte.png
(cd cut && sha256sum --check --quiet billow.sha256)
same "$(probe matte.png width,height,pix_fmt)" 800,600,gray
billow render "${view[@]}" --clouds cut -o packed.png
rm cut/clouds.billow
echo stray >cut/notes.txt
billow render "${view[@]}" --clouds cut -o pictures.png
between "$(difference packed.png pictures.png)" 0 1

exits 2 notes.txt cut photo.png --matte cut/notes.txt
billow render --preset clear --size 200x100 --look 0,60 -o clear.png
exits 1 "no cloud" cut clear.png -o none
[[ ! -e none ]]
