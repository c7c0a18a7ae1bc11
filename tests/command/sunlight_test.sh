#!/bin/bash
# Linear files carry all of the sun's light, in each colour, at any size and in any projection.
source "$(dirname "$0")/support.sh"

# light FILE WINDOW: what the file gives a white card that faces each pixel, as green, blue and red. WINDOW is the
# tangent of half its height, or 0 for an equirectangular picture.
light() {
    local width height
    IFS=, read -r width height < <(probe "$1" width,height)
    ffmpeg -nostdin -v error -i "$1" -f rawvideo -pix_fmt gbrpf32le - | od -An -v -f -w4 |
        awk -v w="$width" -v h="$height" -v window="$2" '
            function corner(x, y) { return atan2(x * y, sqrt(1 + x * x + y * y)) }
            BEGIN { pi = atan2(0, -1); step = 2 * window / h }
            {
                i = (NR - 1) % (w * h); row = int(i / w); x = (i % w - w / 2) * step; y = (row - h / 2) * step
                if (window) angle = corner(x + step, y + step) - corner(x, y + step) - corner(x + step, y) + corner(x, y)
                else angle = 2 * pi / w * (cos(pi * row / h) - cos(pi * (row + 1) / h))
                sum[int((NR - 1) / (w * h))] += $1 * angle / pi
            }
            END { printf "[%f, %f, %f]", sum[0], sum[1], sum[2] }'
}

# carries SUN WINDOW OPTION...: the faces of a cube are measured by the one in the north.
carries() {
    local sky=(--preset clear --sun "$1") name=posz.exr
    [[ $* != *cubemap* ]] || name=%s.exr
    billow render "${sky[@]}" "${@:3}" --no-discs -o $name
    without=$(light posz.exr "$2")
    billow render "${sky[@]}" "${@:3}" -o $name
    with=$(light posz.exr "$2")
    direct=$(billow info "${sky[@]}" | jq -c '.light.direct | [.[1, 2, 0]]')
    for channel in 0 1 2; do
        between "(${with}[$channel] - ${without}[$channel]) / ${direct}[$channel]" 0.96 1.05
    done
}

carries 240,25 0 --projection equirect --size 256x128
carries 30,84 0 --projection equirect --size 16x8
carries 30,20 1 --projection cubemap --size 4x4
carries -41.3,33 1 --projection cubemap --size 300x300
carries 3,35 1 --fov 90 --size 9x6
carries 0,20 0.0174551 --fov 2 --size 128x128
carries 0,20 0.176327 --fov 20 --size 200x200 --realtime

# Radiance's own format holds the same sun: a pixel in the middle of the disc, as mantissas and an exponent.
close=(render --preset clear --sun "0,20" --exposure 2 --fov 0.01 --size 1x1)
billow "${close[@]}" -o disc.hdr
billow "${close[@]}" -o disc.exr
read -r red _ blue exponent < <(tail -c4 disc.hdr | od -An -tu1)
read -r _ exr_blue exr_red < <(ffmpeg -v error -i disc.exr -f rawvideo - | od -An -f)
between "$exr_red" 1e5 1e7
between "$red * pow(2; $exponent - 136) / $exr_red" 0.98 1.02
between "$blue * pow(2; $exponent - 136) / $exr_blue" 0.97 1.02
