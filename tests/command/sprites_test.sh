#!/bin/bash
# bake and cut make folders that render reads, and replace only what they wrote.
source "$(dirname "$0")/support.sh"
view=(--preset paper --size 96x64)

billow bake --heaps 1 --resolution 0.1 -o baked
billow bake --heaps 1 --resolution 0.1 --seed 5 -o baked
billow render "${view[@]}" -o built-in.png
billow render "${view[@]}" --clouds baked/clouds.billow -o baked.png
between "$(difference built-in.png baked.png)" 1 255

# keeps FILE ARGUMENT...: the command names that file, and leaves it alone.
keeps() {
    cp "$1" before
    exits 2 "$@"
    cmp "$1" before
}

for name in clouds.billow preview.png billow.sha256; do
    cp -r baked "with-$name"
    echo mine >"with-$name/$name"
    keeps "with-$name/$name" bake -o "with-$name"
done
mkdir linked
ln -s nowhere linked/preview.png
exits 2 preview.png bake -o linked
exits 2 '"baked.png" is not a folder' bake -o baked.png/clouds

take_photograph photo.png
billow cut photo.png -o cut --matte matte.png
billow cut photo.png -o cut --matte matte.png
(cd cut && sha256sum --check --quiet billow.sha256)
same "$(probe matte.png width,height,pix_fmt)" 800,600,gray
billow render "${view[@]}" --clouds cut/clouds.billow -o packed.png

# Neither a picture that render wrote nor a retouched one is cut's to replace.
keeps photo.png cut photo.png --matte photo.png
billow render --pass alpha --size 16x16 -o alpha.png
keeps alpha.png cut photo.png --matte alpha.png
mogrify -flip matte.png
keeps matte.png cut photo.png --matte matte.png

rm cut/clouds.billow
echo stray >cut/notes.txt
billow render "${view[@]}" --clouds cut -o pictures.png
between "$(difference packed.png pictures.png)" 0 1

billow render --preset clear --size 200x100 --look 0,60 -o clear.png
exits 1 "no cloud" cut clear.png -o none
[[ ! -e none ]]
