#!/bin/bash
# --place and its scene key put a chosen cloud in a chosen spot.
source "$(dirname "$0")/support.sh"

mkdir paint
convert -size 64x32 xc:none -fill red -draw "ellipse 32,16 30,14 0,360" paint/a.png
convert -size 64x32 xc:none -fill lime -draw "ellipse 32,16 30,14 0,360" paint/b.png
billow pack paint -o paint.billow
sky=(--preset clear --clouds paint.billow --as-photographed --size 9x9 --fov 2)
places=(--place "350,20,20" --place "90,40,20,2")

# colour LOOK ARGUMENT...: the strongest channel, and its value.
colour() {
    billow render "${@:2}" --look "$1" -o seen.png
    samples seen.png scale=1:1 | awk '$1 > most {most = $1; channel = NR} END {print channel, (most > 245 ? "pure" : "mixed")}'
}

same "$(colour 350,22 "${sky[@]}" "${places[@]}")" "1 pure"
same "$(colour 90,42 "${sky[@]}" "${places[@]}" --time -50)" "2 pure"
same "$(colour 358,22 "${sky[@]}" "${places[@]}")" "1 pure"
same "$(colour 3,22 "${sky[@]}" "${places[@]}")" "3 mixed"

# A saved scene keeps them, and the flags replace its list.
billow info "${sky[@]}" "${places[@]}" -o scene.json >/dev/null
same "$(jq -c '[.as_photographed, .place[].shape, .place[1].elevation]' scene.json)" "[true,1,2,40]"
same "$(colour 90,42 scene.json)" "2 pure"
same "$(colour 90,42 scene.json --place 0,20,20)" "3 mixed"

exits 2 "--place: takes AZIMUTH" info --place 10,20
exits 2 "--place: takes AZIMUTH" info --place 10,20,30,1,1
exits 2 "--place elevation: must be a number from 0 to 90" info --place 10,-1,30
exits 2 "--place shape: must be a whole number from 1" info --place 10,20,30,0
exits 2 "there is no shape 200" info --place 10,20,30,200
echo '{"place": [{}, {"widht": 3}]}' >wrong.json
exits 2 'place[1]: unknown key "widht"' info wrong.json
