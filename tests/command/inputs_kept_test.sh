#!/bin/bash
# No command replaces a file that it reads or prints to, or one of another kind; and old frames are named.
source "$(dirname "$0")/support.sh"
small=(render --preset clear --size 16x8)

# keeps FILE WORDS ARGUMENT...
keeps() {
    cp "$1" before
    exits 2 "${@:2}"
    cmp "$1" before || fail "$1 was changed"
}

billow "${small[@]}" -o sky.png
ln -s sky.png soft.png
ln sky.png hard.png
ln -s . here
for name in sky.png ./sky.png "$PWD/sky.png" here/sky.png soft.png hard.png; do
    keeps "$name" "reads it" "${small[@]}" --panorama sky.png -o "$name"
done
keeps sky.png "reads it" "${small[@]}" --heightmap soft.png -o sky.png
echo '{"panorama": "sky.png"}' >dome.json
keeps sky.png "reads it" "${small[@]}" dome.json -o sky.png

mkdir faces puffs
billow render --preset clear --projection cubemap --size 8x8 -o faces/%s.png
keeps faces/negz.png "reads it" "${small[@]}" --panorama faces -o faces/negz.png
convert -size 32x32 xc:none -fill white -draw "circle 16,16 16,6" puffs/puff.png
keeps puffs/puff.png "reads it" "${small[@]}" --clouds puffs -o puffs/puff.png
# A picture in that folder that is not a cloud is no input.
billow "${small[@]}" --clouds puffs -o puffs/sky.png
billow "${small[@]}" --clouds puffs -o puffs/sky.png

# Even a matte that cut wrote is kept, if it is the photograph.
take_photograph photo.png
billow cut photo.png --matte matte.png -o clouds
keeps matte.png "reads it" cut matte.png --matte matte.png
keeps clouds/preview.png "reads it" cut photo.png clouds/preview.png -o clouds

# A late frame is refused before the first is drawn.
cp sky.png late-02.png
keeps late-02.png "reads it" "${small[@]}" --panorama late-02.png --frames 3 -o late-%02d.png
[[ ! -e late-00.png ]] || fail "it began the sequence"

# Each kind replaces its own, whatever the name, and no other.
billow "${small[@]}" --frames 1 -o film.mp4
billow info -o scene.json >/dev/null
echo "my notes" >notes.txt
echo '{"name": "my-game"}' >package.json
for earlier in sky.png film.mp4 scene.json clouds/clouds.billow clouds/clouds.json notes.txt package.json; do
    for writer in "sky.png ${small[*]}" "film.mp4 ${small[*]} --frames 1" "scene.json info" "clouds/clouds.billow pack puffs"; do
        read -ra words <<<"$writer"
        target=target.${words[0]##*.}
        cp "$earlier" "$target"
        if [[ $earlier == "${words[0]}" ]]; then
            exits 0 "" "${words[@]:1}" -o "$target"
        else
            keeps "$target" "$target, which is not a" "${words[@]:1}" -o "$target"
        fi
    done
done
touch empty.png
billow "${small[@]}" -o empty.png
for format in gif gif webm webm; do
    billow "${small[@]}" --frames 1 -o again.$format
done
billow info scene.json --seed 9 -o scene.json >/dev/null
same "$(jq .seed scene.json)" 9

for log in notes.txt scene.json; do
    cp $log before
    billow info -o /dev/stdout >>$log 2>said && fail "it wrote over its standard output"
    grep -q "prints to it" said
    cmp $log before
done

mkdir "100%d"
billow "${small[@]}" --frames 7 -o "100%d/sky-%02d1.png"
touch "100%d/sky-121.png" "100%d/sky-1.png" "100%d/other-051.png"
exits 0 "" "${small[@]}" --frames 2 --first-frame 1 -o "100%d/sky-%02d1.png"
same "$(sed -n 's/.*not replaced: //p' <<<"$said" | paste -sd,)" \
    "100%d/sky-001.png,100%d/sky-031.png to 100%d/sky-061.png,100%d/sky-121.png"
exits 0 "" "${small[@]}" --frames 13 -o "100%d/sky-%02d1.png"
[[ $said != *"not replaced"* ]] || fail "$said"
