#!/bin/bash
# A folder of clouds grows with each cut, follows its owner's edits, and packs into one file.
source "$(dirname "$0")/support.sh"

# heap FILE X Y: a photograph of one cloud, whose top is at that place.
heap() {
    convert -size 400x300 'gradient:#3a6cc0-#7aa4dc' -fill '#f4f4f6' -draw "ellipse 200,180 100,30 0,360" \
        -draw "circle $2,150 $2,$3" -blur 0x2 -depth 8 "$1"
}

# drawn CLOUDS: the sum of a sky of them.
drawn() {
    billow render --preset paper --size 96x64 --clouds "$1" -o sky.png
    cksum <sky.png
}

# alone FILE...: the same, of just these pictures in this order.
alone() {
    local folder count=0
    folder=$(mktemp -dp .)
    for file; do cp "$file" "$folder/$((count += 1)).png"; done
    drawn "$folder"
}

edit_list() {
    jq "$2" "$1/clouds.json" >edited.json
    mv edited.json "$1/clouds.json"
}

shapes_in() {
    mkdir -p counted
    cp "$1" counted/clouds.billow
    billow pack counted -o counted.billow 2>&1 | cut -d' ' -f1
}

heap left.png 165 105
heap right.png 235 100
billow cut left.png -o set
cp set/cloud-01.png one.png
billow cut right.png -o set
billow cut right.png -o set
cp set/cloud-02.png two.png
cmp one.png set/cloud-01.png
same "$(jq -c '[.clouds[] | [.file, .photograph, .kind]]' set/clouds.json)" \
    '[["cloud-01.png","left.png","heap"],["cloud-02.png","right.png","heap"]]'
between "$(jq '.clouds[0].box[0]' set/clouds.json)" 0.2 0.27
same "$(shapes_in set/clouds.billow)" 2
both=$(alone one.png two.png)
second=$(alone two.png)
[[ $both != "$second" ]]
same "$(drawn set)" "$both"

cp -r set deleted
rm deleted/cloud-01.png
same "$(drawn deleted)" "$second"
rm deleted/cloud-02.png
exits 2 "no clouds here" info --clouds deleted

cp -r set retouched
mogrify -flop retouched/cloud-01.png
cp retouched/cloud-01.png flopped.png
same "$(drawn retouched)" "$(alone flopped.png two.png)"
billow cut left.png -o retouched
same "$(drawn retouched)" "$(alone flopped.png two.png one.png)"
convert one.png -alpha off retouched/cloud-01.png
exits 2 "cloud-01.png: it has no transparency" info --clouds retouched

# A cloud that is struck from the list stays out, and its picture stays. A new picture comes in.
cp -r set listed
edit_list listed '.clouds |= reverse'
same "$(drawn listed)" "$(alone two.png one.png)"
edit_list listed 'del(.clouds[1]) | .clouds[0].note = "mine"'
same "$(drawn listed)" "$second"
cp flopped.png listed/mine.png
billow cut right.png -o listed
same "$(drawn listed)" "$(alone two.png flopped.png)"
same "$(jq -c '[.clouds[] | .note // .file]' listed/clouds.json)" '["mine","mine.png"]'
cmp one.png listed/cloud-01.png
edit_list listed '.clouds[0].kind = "wisp"'
[[ $(drawn listed) != "$(alone two.png flopped.png)" ]]
edit_list listed '.clouds[0].kind = "heep"'
exits 2 "clouds.json: clouds[0].kind" info --clouds listed
edit_list listed '.clouds[0] = {file: "mien.png"}'
exits 2 "there is no mien.png" info --clouds listed
echo '{"clouds": [' >listed/clouds.json
exits 2 "clouds.json: line 2" cut left.png -o listed

# The frozen list orders its two clouds, and makes one a wisp.
cp -r set frozen
cp "$repository/tests/fixtures/cloud_list/version-1.json" frozen/clouds.json
cp -r set edited
edit_list edited '.clouds |= reverse | .clouds[0].kind = "wisp"'
billow pack frozen -o frozen.billow
billow pack edited -o edited.billow
cmp frozen.billow edited.billow

# The first release wrote no list. Its pictures count, or else its set.
mkdir released
cp set/cloud-0?.png set/preview.png "$repository/tests/fixtures/sprites/version-1.billow" released
(cd released && mv version-1.billow clouds.billow && sha256sum clouds.billow ./*.png | sed 's| \./| |' >billow.sha256)
same "$(drawn released)" "$both"
rm released/cloud-01.png
same "$(drawn released)" "$second"
rm released/cloud-02.png
stored=$(shapes_in released/clouds.billow)
same "$(drawn released)" "$(drawn released/clouds.billow)"
billow cut left.png -o released
cmp released/earlier.billow "$repository/tests/fixtures/sprites/version-1.billow"
same "$(shapes_in released/clouds.billow)" $((stored + 1))

# Cut and baked clouds share a folder, whichever came first.
billow bake --heaps 2 --resolution 0.1 -o mixed
cp mixed/clouds.billow bake.billow
billow cut left.png -o mixed
cmp bake.billow mixed/baked.billow
same "$(shapes_in mixed/clouds.billow)" 3
billow bake --heaps 1 --resolution 0.1 -o mixed
cmp one.png mixed/cloud-01.png
same "$(shapes_in mixed/clouds.billow)" 2
exits 2 "one of the files to be packed" pack mixed -o mixed/baked.billow

mkdir full
convert -size 32x32 xc:none -fill white -draw "circle 16,16 16,6" puff.png
for number in $(seq 24); do cp puff.png "full/$number.png"; done
exits 2 "full is full" cut left.png -o full
[[ ! -e full/clouds.json ]]

billow pack set -o game.billow
cmp game.billow set/clouds.billow
rm set/cloud-01.png
billow pack set -o game.billow
billow pack set -o set/clouds.billow
cmp game.billow set/clouds.billow
same "$(shapes_in game.billow)" 1
billow cut left.png -o set
exits 2 "one.png" pack set -o one.png
cmp one.png set/cloud-0[13].png
exits 2 "not a folder" pack absent -o game.billow
