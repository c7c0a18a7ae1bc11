#!/bin/bash
# Crosses and partial panoramas are shown where they belong.
source "$(dirname "$0")/support.sh"

# show PANORAMA FILE OPTION...: the whole sphere, at a pixel a degree.
show() {
    billow render --preset clear --panorama "$1" --projection equirect --size 360x180 -o "$2" "${@:3}"
}

# Red grows eastward from the left edge, green downward, and blue waves.
convert -size 360x180 xc: -channel R -fx i/w -channel G -fx j/h -channel B -fx "0.5+0.4*sin(i/9)*sin(j/7)" -depth 8 sphere.png

for format in png jpg; do
    billow render --preset clear --panorama sphere.png --projection cubemap --size 128x128 -o cross.$format
    show cross.$format seen.png
    between "$(difference sphere.png seen.png)" 0 2
done
convert -size 384x512 xc:white \( cross.png -crop 384x384+0+0 \) -composite -fill white \
    -draw "rectangle 0,0 127,127 rectangle 256,0 383,127 rectangle 0,256 127,383 rectangle 256,256 383,383" \
    \( cross.png -crop 128x128+384+128 +repage -rotate 180 \) -geometry +128+384 -composite standing.png
show standing.png seen.png
between "$(difference sphere.png seen.png)" 0 2
# With its arms in the third column, the back face comes first.
convert cross.png -roll +128+0 third-column.png
show third-column.png seen.png
between "$(difference sphere.png seen.png)" 0 2
# A photograph of the same shape is no cross.
convert sphere.png -resize '360x270!' four-by-three.png
show four-by-three.png seen.png
between "$(difference sphere.png seen.png)" 0 2

convert sphere.png -crop 180x30+90+50 +repage strip.png
exits 2 "--panorama-span" render --panorama strip.png -o seen.png
show strip.png seen.png --panorama-span 180,30,25
between "$(difference strip.png seen.png null crop=180:30:90:50)" 0 1
show strip.png seen.png --panorama-span 180
between "$(difference strip.png seen.png null crop=180:30:90:75)" 0 1
# The rest of the sky has the picture's colours.
between "$(difference strip.png seen.png crop=180:2:0:0,scale=1:1 crop=20:20:0:0,scale=1:1)" 0 6
exits 2 "--panorama-span" render --panorama strip.png --panorama-span 360,60,70 -o seen.png

# tag PICTURE XMP: as tagged.jpg, with the XMP in the segment where JPEG keeps it.
tag() {
    local length=$((${#2} + 31))
    convert "$1" -quality 98 plain.jpg
    {
        printf '\xff\xd8\xff\xe1%bhttp://ns.adobe.com/xap/1.0/\0%s' "$(printf '\\x%02x' $((length >> 8)) $((length & 255)))" "$2"
        tail -c +3 plain.jpg
    } >tagged.jpg
}

# As stitched at twice this size, and in both of XMP's spellings.
tags=(FullPanoWidthPixels 720 FullPanoHeightPixels 360 CroppedAreaImageWidthPixels 360
    CroppedAreaImageHeightPixels 60 CroppedAreaLeftPixels 40 CroppedAreaTopPixels 100)
tag strip.png "<rdf:Description $(printf 'GPano:%s="%s" ' "${tags[@]}")/>"
show tagged.jpg seen.png
between "$(difference strip.png seen.png null crop=180:30:20:50)" 0 2
tag strip.png "$(printf '%s %s\n' "${tags[@]}" PoseHeadingDegrees 250.0 | sed -E 's|(.*) (.*)|<GPano:\1>\2</GPano:\1>|')"
show tagged.jpg seen.png
between "$(difference strip.png seen.png crop=90:30:0:0 crop=90:30:270:50)" 0 2
between "$(difference strip.png seen.png crop=90:30:90:0 crop=90:30:0:50)" 0 2
tag sphere.png "<rdf:Description $(printf 'GPano:%s="%s" ' "${tags[@]}")/>"
exits 2 "GPano tags do not fit" render --panorama tagged.jpg -o seen.png

# Our own JPEG says that it is the whole sphere, whatever its shape, and no other view does.
billow render --preset clear --panorama sphere.png --projection equirect --size 600x180 -o wide.jpg
grep -q 'GPano:ProjectionType="equirectangular"' <(convert wide.jpg xmp:-)
show wide.jpg seen.png
between "$(difference sphere.png seen.png)" 0 2
grep -q GPano cross.jpg && fail "a cross is tagged as a sphere"

# A header with no pixels: had decoding begun, the message would be about those.
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 40000 +X 64\n' >tall.hdr
exits 2 "tall.hdr: 64 by 40000 is larger than this device" render --panorama tall.hdr -o seen.png
