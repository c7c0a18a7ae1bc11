#!/bin/bash
# Each flag that --help lists has its effect, or is refused by name, in every kind of picture.
source "$(dirname "$0")/support.sh"

convert -size 64x32 gradient:red-blue first.png
convert -size 64x32 gradient:green-white second.png
convert -size 64x64 radial-gradient: hill.png
mkdir puffs
convert -size 32x32 xc:none -fill pink -draw "circle 16,16 16,6" puffs/puff.png

# A flag's value; then, after a bar, the company that it needs. A new flag needs a row.
by_date="--date 2026-06-20T14Z --at 48,9"
on_hill="--heightmap hill.png --realtime --quality low"
declare -A rows=(
    [preset]=overcast [metar]=EGLL_251250Z_24010KT_9999_BKN030 [cover]=0.7 [count]=40 [wind]="90,20" [visibility]=900
    [sun]="10,20" [date]="2026-06-20T18Z|$by_date" [at]="10,60|$by_date" [date-rate]="200|$by_date" [seed]=5 [time]=300
    [clouds]=puffs [backdrop]=none [panorama]=second.png [panorama-span]="90|--panorama first.png" [no-discs]=""
    [exposure]=1 [tint]="1,0.5,0.5" [cloud-size]=2 [ground]="0.9,0.1,0.1" [size]=12x12 [eye]="900,2,0" [look]="90,30"
    [fov]=30 [projection]=equirect [pass]=alpha [landscape]="|--realtime --quality low"
    [heightmap]="hill.png|--realtime --quality low" [heightmap-width]="900|$on_hill" [heightmap-range]="0,3000|$on_hill"
    [quality]="low|--realtime --fov 5 --cover 0.7" # only a close view shows coarser textures
    [sixteen-bits]="" [realtime]="" [frames]=2 [fps]="0.01|--first-frame 1" [first-frame]=900
    [style]=anime [speed]="3000|--first-frame 1" [loop]="|--frames 2" [loop-seconds]=100
    [dust]=1 [sand]=1 [smoke]=1 [haze]=1 [mist]=1
    [drizzle]="9|--cover 1" [rain]="50|--cover 1" [snow]="9|--cover 1" [sleet]="20|--cover 1" [hail]="90|--cover 1"
    [showers]="1|--cover 1 --rain 50" [lightning]="0|--preset storm --time 0.76"
    [as-photographed]="|--clouds puffs" [place]="235,30,40"
    [sun-picture]=second.png [moon-picture]="second.png|--moon 210,30 --moon-size 30"
    [planet-picture]="second.png|--planet 210,30"
    [velocity]="0,0,-9000|--first-frame 3" [view-height]="3000|--projection orthographic --reachable" [reachable]=""
)
# These describe the sky, which a matte shares with its picture. They need not change the clouds' opacity, which has
# no backdrop already.
light_and_air=" sun date at date-rate visibility dust sand smoke haze mist backdrop "
light_and_air+="drizzle rain snow sleet hail showers lightning "

# What a command makes: the names and bytes of its files and of its report, or its refusal.
outcome() {
    rm -rf out
    mkdir out
    if billow "$@" >out/report 2>said; then
        sha256sum out/*
    else
        echo "refused with $?: $(cat said)"
    fi
}

# acts_or_is_refused FLAG MUST_ACT COMMAND...
declare -A outcomes
acts_or_is_refused() {
    [[ -v rows[$1] ]] || fail "--$1 has no row"
    local value=${rows[$1]%%|*} company=() with
    [[ ${rows[$1]} != *"|"* ]] || read -ra company <<<"${rows[$1]#*|}"
    local command_line=("${@:3}" "${company[@]}")
    [[ " ${command_line[*]} " != *" --$1 ${value:+$value }"* ]] || return 0
    local key=${command_line[*]}
    [[ -v outcomes[$key] ]] || outcomes[$key]=$(outcome "${command_line[@]}")
    with=$(outcome "${command_line[@]}" "--$1" ${value:+"${value//_/ }"})
    if [[ $with == refused* ]]; then
        [[ $2 == false && $with == "refused with 2: "*--* ]] || fail "$key --$1: $with"
    elif [[ $with == "${outcomes[$key]}" && ! ($key == *alpha* && $light_and_air == *" $1 "*) ]]; then
        fail "$key --$1 does nothing"
    fi
}

mapfile -t flags < <(billow render --help | sed -n '/^Sky options/,$s/^      --\([a-z-]*\).*/\1/p')
between ${#flags[@]} ${#rows[@]} 1000
# The look's flags come from one table, and many need a view of their own, which pictures-look gives them.
directed=" $(billow render --help | sed -n '/--style/,/^Picture options/s/^      --\([a-z-]*\).*/\1/p' | xargs) "
mapfile -t flags < <(for flag in "${flags[@]}"; do [[ ! -v rows[$flag] && $directed == *" $flag "* ]] || echo "$flag"; done)
# The camera faces the usual sun.
view=$(billow info | jq -c '[.sun.azimuth, .sun.elevation - 30]')
echo "{\"time\": 60, \"look\": $view, \"fov\": 100, \"size\": [48, 48], \"cover\": 0.15}" >scene.json
picture=(render scene.json -o out/%02d.png)
for flag in "${flags[@]}"; do
    acts_or_is_refused "$flag" true "${picture[@]}"
    acts_or_is_refused "$flag" false "${picture[@]}" --pass alpha
    # info prints no path, but saves it.
    acts_or_is_refused "$flag" true info scene.json -o out/scene.json
    # The rest is the same sky through other cameras.
    if [[ " size look fov eye pass sixteen-bits realtime backdrop panorama no-discs " == *" $flag "* ]]; then
        for kind in "--projection equirect" "--projection cubemap" "--panorama first.png" "--backdrop none"; do
            read -ra words <<<"$kind"
            acts_or_is_refused "$flag" false "${picture[@]}" "${words[@]}"
        done
    fi
done

# Without its company, a flag is refused.
exits 2 --as-photographed "${picture[@]}" --as-photographed
for flag in date at date-rate panorama-span heightmap-width heightmap-range quality fps; do
    exits 2 "--$flag" "${picture[@]}" "--$flag" "${rows[$flag]%%|*}"
done
exits 2 --at info --sun 10,20 --at 48,9
exits 2 --look render --projection equirect --look 0,0 -o sky.png
exits 2 --sixteen-bits render --sixteen-bits -o sky.exr
exits 2 --backdrop render --pass alpha --backdrop atmosphere -o sky.png
exits 2 --seed info --schema --seed 1
exits 2 --quality bench --only low --quality high
for flag in projection pass sixteen-bits frames fps first-frame; do
    value=${rows[$flag]%%|*}
    exits 2 "--$flag" view "--$flag" ${value:+"$value"}
done
same "$(billow info --projection equirect | jq -c .settings.size)" "[2048,1024]"

# A flag does to a saved scene what it does to the scene that was saved, as do those that earlier releases saved.
echo '{"changes": [{"at": 0, "over": 1, "weather": {"cover": 0.5}}], "time": 9}' >changing.json
billow info changing.json -o saved.json >/dev/null
jq '. + {backdrop: "atmosphere", size: [1280, 720]}' saved.json >released.json
for flag in "${flags[@]}"; do
    read -ra words <<<"${rows[$flag]/|/ }"
    words=("--$flag" "${words[@]//_/ }")
    expected=$(outcome info changing.json "${words[@]}")
    for saved in saved.json released.json; do
        same "$(outcome info $saved "${words[@]}")" "$expected"
    done
done
