#!/bin/bash
# A job that fails leaves the earlier output whole, and no litter.
source "$(dirname "$0")/support.sh"
mkdir out broken
echo earlier | tee out/sky.png >out/sky.mp4
film=(render --size 64x64 --preset clear -o out/sky.mp4 --frames)

untouched() {
    same "$(cat out/sky.png out/sky.mp4 | xargs) $(find out -type f | wc -l)" "earlier earlier 2"
}

exits 2 "nearest is --cover" render --covre 1 -o out/sky.png
exits 2 "%04d" render --frames 2 -o out/sky.png
exits 2 "no such folder" render -o absent/sky.png
untouched

# A limit on the size of files stands in for a full disk.
(
    ulimit -f 1
    export MESA_SHADER_CACHE_DISABLE=true
    exits 1 "out/sky.png" render --size 128x128 -o out/sky.png
    exits 1 "out/sky.mp4" "${film[@]}" 3
)
untouched

PATH=broken exits 1 "needs ffmpeg" "${film[@]}" 2
ln -s "$(type -P false)" broken/ffmpeg
PATH=broken exits 1 ffmpeg "${film[@]}" 100
untouched

"$command" "${film[@]}" 1000000 &
until [[ $(find out -name '.billow-*' -size +0) ]]; do
    kill -0 $!
    sleep 0.05
done
kill $!
wait $! && fail "an interrupted film exits 0"
untouched
