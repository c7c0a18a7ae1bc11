#!/bin/bash
# A job that fails leaves the earlier output whole, and no litter.
source "$(dirname "$0")/support.sh"
mkdir out broken
billow render --size 8x8 -o out/sky.png
billow render --size 8x8 --frames 1 -o out/sky.mp4
echo '{}' >out/sky.json
film=(render --size 64x64 --preset clear -o out/sky.mp4 --frames)

billow bake --heaps 1 --resolution 0.1 -o out/clouds
cp -r out before

untouched() {
    diff -r before out || fail "the outputs changed"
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
    exits 1 "out/clouds" bake --heaps 1 --resolution 0.1 --seed 2 -o out/clouds
    exits 1 "out/new" bake --heaps 1 --resolution 0.1 -o out/new
    jq -n '{changes: [range(99) | {at: .}]}' | exits 1 "out/sky.json" info /dev/stdin -o out/sky.json
)
untouched

PATH=broken exits 1 "needs ffmpeg" "${film[@]}" 2
ln -s "$(type -P false)" broken/ffmpeg
PATH=broken exits 1 ffmpeg "${film[@]}" 100
untouched

# One that takes every frame and writes something, and only then fails.
rm broken/ffmpeg
cat >broken/ffmpeg <<'END'
#!/bin/bash
output=${!#}
cat >"${output#file:}"
exit 1
END
chmod +x broken/ffmpeg
PATH=broken:$PATH exits 1 "ffmpeg failed" "${film[@]}" 2
untouched

billow info >/dev/full && fail "a report that was not written exits 0"

chmod -w out/sky.png
[[ -w out/sky.png ]] || exits 1 "Permission denied" render -o out/sky.png # root may write anything
untouched

# With job control the command has a process group, all of which gets the signal, as from a terminal.
set -m
for signal in INT TERM HUP; do
    env --default-signal "$command" "${film[@]}" 1000000 &
    until [[ $(find out -name '.billow-*' -size +0) ]]; do
        kill -0 $!
        sleep 0.05
    done
    kill -s $signal -- -$!
    wait $! && fail "an interrupted film exits 0"
    untouched
done
