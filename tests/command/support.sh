#!/bin/bash
# For tests that take the command's path and run in a scratch folder. ffmpeg is the independent reader of pictures.
set -euo pipefail
command=$1
# shellcheck disable=SC2034 # for the tests
repository=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

billow() {
    "$command" "$@"
}

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# exits STATUS WORDS ARGUMENT...: the command ends so, and says those words. It leaves all that was said in `said`.
exits() {
    local status=0
    said=$(billow "${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $said == *"$2"* ]] || fail "status $status: $said"
}

# take_photograph FILE: a rendered sky, with whole clouds in it, stands in for somebody's photograph.
take_photograph() {
    billow render --count 40 --look 0,50 --fov 80 --sun 180,40 --size 800x600 -o "$1"
}

between() {
    jq -en "$1 >= $2 and $1 <= $3" >/dev/null || fail "$1 is not between $2 and $3"
}

same() {
    [[ $1 == "$2" ]] || fail "$1 is not $2"
}

# probe FILE FIELD,...
probe() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "$1"
}

# samples FILE [FILTER]: the first frame's bytes, one to a line.
samples() {
    ffmpeg -nostdin -v error -i "$1" -frames:v 1 -vf "${2:-null}" -sws_flags area+accurate_rnd+full_chroma_int \
        -f rawvideo -pix_fmt rgb24 - | od -An -v -tu1 -w1
}

# difference FILE FILE [FILTER [FILTER]]: the mean, in levels of 255.
difference() {
    paste <(samples "$1" "${3:-}") <(samples "$2" "${4:-}") |
        awk '{sum += NF != 2 ? 255 : $1 > $2 ? $1 - $2 : $2 - $1} END {print NR ? sum / NR : 255}'
}
