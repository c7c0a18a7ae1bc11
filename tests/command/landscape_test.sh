#!/bin/bash
# The landscape in each projection and output, and from height maps.
source "$(dirname "$0")/support.sh"
land=(--landscape --realtime --quality low)
ground="crop=iw:ih/4:0:3*ih/4"

# mean FILE FILTER CHANNEL: 1 is red, 2 green and 0 blue.
mean() {
    samples "$1" "$2" | awk -v channel="$3" 'NR % 3 == channel {sum += $1} END {print 3 * sum / NR}'
}

billow render "${land[@]}" --look 0,0 --fov 90 --size 256x256 -o view.png
between "$(mean view.png "$ground" 2) - $(mean view.png "$ground" 0)" 20 120
billow render "${land[@]}" --projection equirect --size 1024x512 -o round.png
between "$(difference view.png round.png null v360=e:flat:h_fov=90:v_fov=90:w=256:h=256)" 0 6
billow render "${land[@]}" --projection cubemap --size 256x256 -o cross.exr
same "$(probe cross.exr width,height)" 1024,768

# Fog hides it in exactly the sky's colour, with no edge to the world.
fog=(--preset clear --visibility 300 --eye "0,120,0" --look "0,0" --fov 4 --size 64x64)
billow render "${land[@]}" "${fog[@]}" -o fog.png
between "$(difference fog.png fog.png crop=64:8:0:0 crop=64:8:0:56)" 0 3

# It hides clouds, and is opaque without a backdrop.
billow render "${land[@]}" --preset overcast --look 0,0 --size 64x64 --pass alpha -o alpha.png
same "$(mean alpha.png "$ground" 1)" 0
billow render "${land[@]}" --preset clear --look 0,0 --size 64x64 --backdrop none -o cutout.png
same "$(mean cutout.png "alphaextract,$ground" 1) $(mean cutout.png alphaextract,crop=64:8:0:0 1)" "255 0"

# Hills within 255 levels of 65,536 are the same hills as in 8 bits.
hills="color=s=96x64,format=gray,geq=lum='128+60*sin(X/9)+60*cos(Y/7)'"
ffmpeg -v error -f lavfi -i "$hills" -frames:v 1 8.png
convert 8.png -depth 16 -evaluate divide 257 -define png:bit-depth=16 16.png
for bits in 8 16; do
    billow render "${land[@]}" --heightmap $bits.png --heightmap-range 0,500 --look 0,0 --size 64x64 -o "$bits-bits.png"
done
between "$(difference 8-bits.png 16-bits.png)" 0 1
between "$(difference 8-bits.png view.png null scale=64:64)" 5 255

# info describes the sky that render draws: under high peaks the clouds are higher, so others hide the sun.
peaks=(--heightmap 8.png --heightmap-range "0,6000")
for seed in $(seq 50) none; do
    sky=(--sun "0,60" --cover 0.5 --seed "$seed")
    over_peaks=$(billow info "${sky[@]}" "${peaks[@]}" | jq .sun_transmittance)
    billow info "${sky[@]}" | jq -e "(.sun_transmittance - $over_peaks | fabs) < 0.9" >/dev/null || break
done
billow render "${land[@]}" "${sky[@]}" "${peaks[@]}" --pass alpha --look 0,60 --fov 0.5 --size 2x2 -o sun.png
between "$over_peaks + $(mean sun.png null 1) / 255" 0.8 1.2

same "$(billow info --heightmap 8.png 2>&1 >/dev/null)" ""
exits 2 "a pipe" info --heightmap <(cat 8.png)
exits 2 missing.png render --heightmap missing.png -o x.png
exits 2 --heightmap-range render --heightmap 8.png --heightmap-range 9,1 -o x.png
exits 2 --heightmap-width render --heightmap 8.png --heightmap-width 3 -o x.png
exits 2 "there is none" render --heightmap-width 3000 -o x.png
exits 2 --eye render --landscape --eye 1e7,0,0 -o x.png
