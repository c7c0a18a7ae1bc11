#!/bin/bash
# Every output format shows the same sky.
source "$(dirname "$0")/support.sh"
sky=(--size 161x91 --preset fair)

billow render "${sky[@]}" -o sky.png
same "$(probe sky.png width,height,pix_fmt)" 161,91,rgb24
billow render "${sky[@]}" --sixteen-bits -o deep.png
same "$(probe deep.png pix_fmt)" rgb48be
between "$(difference sky.png deep.png)" 0 1.5
for name in "-50%d [1] 云.JPG" sky.webp; do
    billow render "${sky[@]}" -o "$name"
    cp -- "$name" "copy.${name##*.}"
    between "$(difference sky.png "copy.${name##*.}")" 0 3
done

for name in sky.mp4 sky.webm sky.gif; do
    billow render "${sky[@]}" --frames 3 -o "$name"
    same "$(probe "$name" nb_read_frames)" 3
    between "$(difference sky.png "$name" null format=rgb24,crop=161:91:0:0)" 0 3
done
for name in sky.mp4 sky.webm; do
    same "$(probe $name color_range,color_space,color_transfer,color_primaries)" tv,bt709,iec61966-2-1,bt709
done

# Players show a GIF's delay of one hundredth of a second as ten.
for fps in 24 50 60 120; do
    billow render --size 8x8 --preset clear --frames $fps --fps $fps -o paced.gif
    between "$(identify -format '%T\n' paced.gif | awk '{sum += $1 < 2 ? 10 : $1} END {print sum}')" 98 102
done
billow render --size 8x8 --frames 1 --fps 1000 -o paced.gif
exits 2 --fps render --size 8x8 --frames 2 --fps 0.001 -o paced.gif

# ffmpeg does not read Radiance files, so ImageMagick does.
billow render "${sky[@]}" --exposure -1 -o linear.exr
billow render "${sky[@]}" --exposure -1 -o linear.hdr
convert linear.hdr -set colorspace sRGB linear.png
between "$(difference linear.png linear.exr)" 0 2

# High in the sky, as haze thins the clouds of the first and not those of the second.
billow render "${sky[@]}" --look 0,60 --backdrop none -o alone.exr
billow render "${sky[@]}" --look 0,60 --pass alpha -o opacity.png
between "$(difference alone.exr opacity.png format=rgba,alphaextract)" 0 3
# Display values need more alpha than that to show a bright veil, so this sky has no cirrus.
heaps=(--size 161x91 --cover 0.15 --look "0,60")
billow render "${heaps[@]}" --backdrop none -o alone.png
billow render "${heaps[@]}" --pass alpha -o opacity.png
same "$(probe alone.png pix_fmt) $(probe opacity.png pix_fmt)" "rgba gray"
between "$(difference alone.png opacity.png alphaextract)" 0 10

billow render --size 48x32 --fps 0.1 --frames 3 -o whole-%02d.png
billow render --size 48x32 --fps 0.1 --frames 1 --first-frame 2 -o piece-%d.png
cmp whole-02.png piece-2.png
between "$(difference whole-00.png whole-02.png)" 0.5 255
