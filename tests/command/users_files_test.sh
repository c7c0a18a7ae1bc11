#!/bin/bash
# Names, folders, scene files and locales as people have them. tests/io has the kinds of picture.
source "$(dirname "$0")/support.sh"
view=(--preset paper --size 64x48)

take_photograph plain.png
billow cut plain.png -o plain
for name in "-my 100% [1] 云.PNG" "no extension"; do
    cp plain.png "./$name"
    billow cut -o "$name clouds" -- "$name"
    cmp plain/clouds.billow "./$name clouds/clouds.billow"
done

# A stray file among the photographs is named before any is cut.
touch Thumbs.db
exits 2 "Thumbs.db: damaged, or not a JPEG" cut plain.png Thumbs.db -o none
[[ $said != *cloud* ]] || fail "it began to cut: $said"
exits 2 "plain: a folder" cut plain -o none

# Stray files in a folder of clouds change nothing.
mkdir clean messy messy/old.png
cp plain/cloud-01.png clean
cp plain/cloud-01.png "messy/-云 [1] 100%.PNG"
cp plain/cloud-01.png messy/._hidden.png
cp plain.png Thumbs.db messy
head -c 2000 plain.png >messy/half-copied.png
echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' >messy/logo.svg
mkfifo messy/pipe
ln -s nowhere messy/link.png
billow render "${view[@]}" --clouds clean -o clean.png
billow render "${view[@]}" --clouds messy -o messy.png
cmp clean.png messy.png
head -c 2000 plain/cloud-01.png >messy/broken-cloud.png
exits 2 broken-cloud.png info --clouds messy

# A scene's paths count from its own folder, and a flag's from the working one.
mkdir "far 远"
printf '\xef\xbb\xbf{\r\n"clouds": "../clean"\r\n}\r\n' >"far 远/-sky.JSON"
billow render "far 远/-sky.JSON" "${view[@]}" -o scene.png
cmp clean.png scene.png
billow info "far 远/-sky.JSON" --panorama plain.png --heightmap plain.png -o saved.json >first.json
mkdir moved
mv "far 远" clean plain.png saved.json moved
billow info moved/saved.json | cmp - first.json
same "$(jq -r '[.panorama, .heightmap] | join(" ")' moved/saved.json)" "plain.png plain.png"
echo '{"seed": 1}' | iconv -t UTF-16 >wide.json
exits 2 "save it as UTF-8" info wide.json

# Numbers have points in every locale, and a decimal comma is never misread.
localedef -i de_DE -f ISO-8859-1 ./de_DE
in_german() {
    LOCPATH=$PWD LC_ALL=de_DE LSAN_OPTIONS=detect_leaks=0 "$@" # glibc leaks its copy of LOCPATH
}
same "$(in_german locale decimal_point)" ,
echo '{"cover": 0.25, "time": 1.5}' >numbers.json
numbers=(numbers.json --sun "90.5,10.5")
in_german "$command" info "${numbers[@]}" | cmp - <(billow info "${numbers[@]}")
in_german "$command" render "${numbers[@]}" --size 16x16 --frames 2 --fps 12.5 -o german.mp4
same "$(probe german.mp4 r_frame_rate)" 25/2
exits 2 '--cover: must be a number from 0 to 1, not "0,25"' info --cover 0,25
exits 2 "--sun: takes AZIMUTH,ELEVATION" info --sun 90,5,10,5
