#!/bin/bash
# cut takes what the user points at, lists what it passed over, and changes nothing when it finds no cloud.
source "$(dirname "$0")/support.sh"

convert -size 600x400 'gradient:#3a6cc0-#7aa4dc' -depth 8 clear.png
convert clear.png -fill '#f4f4f6' -draw "ellipse 200,130 110,50 0,360" -draw "ellipse 450,300 70,35 0,360" \
    -draw "ellipse 600,100 70,70 0,360" -blur 0x2 -depth 8 photo.png

# middles FOLDER: of its clouds, in tenths of the photograph.
middles() {
    jq -c '[.clouds[].box | [(.[0] + .[2]) * 5, (.[1] + .[3]) * 5 | floor]]' "$1/clouds.json"
}

billow cut photo.png -o unaided
same "$(middles unaided)" "[[3,3],[7,7]]"
same "$(jq -c '.rejected | map([.photograph, .reason, .box[2]])' unaided/clouds.json)" '[["photo.png","cut by the frame",1]]'

billow cut photo.png --pick "0.88, 0.86, 0.62, 0.64" --pick 0.13,0.18,0.53,0.47 -o picked
same "$(middles picked)" "[[7,7],[3,3]]"

convert -size 300x200 xc:black -fill white -draw "rectangle 185,128 265,172" mask.jpg
billow cut photo.png --mask mask.jpg -o masked
same "$(middles masked)" "[[7,7]]"

cp -r masked before
exits 1 "its sky is clear" cut clear.png -o masked
exits 1 "where you pointed" cut photo.png --pick 0.05,0.6,0.4,0.9 -o masked
for box in 0,0,1 100,50,300,200 0.2,0.2,0.2,0.5 a,b,c,d 0,0,1,nan 0,0,1,1,1 ""; do
    exits 2 "--pick: must be" cut photo.png --pick "$box" -o masked
done
exits 2 "--pick: takes one photograph" cut photo.png clear.png --pick 0,0,1,1 -o masked
exits 2 "--mask: takes one photograph, and -o" cut photo.png --mask mask.jpg --matte matte.png
exits 2 absent.png cut photo.png --mask absent.png -o masked
convert mask.jpg -rotate 90 turned.png
exits 2 "the mask is 200 by 300" cut photo.png --mask turned.png -o masked
mapfile -t picks < <(yes -- --pick=0,0,1,1 | head -25)
exits 2 "at most 24" cut photo.png "${picks[@]}" -o masked
diff -r before masked

exits 0 "no cloud there" cut photo.png --pick 0.05,0.6,0.4,0.9 --pick 0.13,0.18,0.53,0.47 -o masked
same "$(middles masked)" "[[7,7],[3,3]]"
