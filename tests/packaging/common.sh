# shellcheck shell=bash
# What the packaging tests share. CTest sets SOURCE, BUILD, WITNESS and CC. Each test runs in a scratch folder of its
# own, outside the checkout, and leaves its pictures in BUILD/tests/packaging to be looked at.
set -euo pipefail
shopt -s inherit_errexit

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
pictures=$BUILD/tests/packaging

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# block PAGE LANGUAGE TEXT: prints the page's first fenced block in that language that holds the text.
block() {
    awk -v opening="\`\`\`$2" -v text="$3" '
        inside && $0 == "```" { inside = 0; if (found = index(lines, text)) { printf "%s", lines; exit } }
        inside { lines = lines $0 "\n" }
        $0 == opening { inside = 1; lines = "" }
        END { exit !found }' "$SOURCE/$1" || fail "$1 has no $2 block with $3 in it"
}

# Writes game.c: a GLFW program with the README's ten lines in it, each paragraph of them in its place.
write_game() {
    block README.md c billow_sky_create >ten_lines
    (($(grep -cvE '^ *(/\*.*)?$' ten_lines) <= 10)) || fail "the README's ten lines are more than ten"
    awk -v RS= '{ print > ("paragraph_" NR ".inc") }' ten_lines
    cp "$SOURCE/tests/packaging/game.c.in" game.c
}

# write_project TEXT: writes the game and a CMake project that gets Billow by the manual's block with that text in it.
write_project() {
    write_game
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(game C)
add_executable(game game.c)
$(block docs/embedding.md cmake "$1")
if(NOT WIN32)
    target_link_libraries(game PRIVATE glfw GL)
endif()
END
}

# take_photograph FILE SEED: a rendered sky stands in for somebody's photograph.
take_photograph() {
    "$BUILD/billow" render --preset fair --look 0,30 --fov 40 --seed "$2" -o "$1"
}

# watch NAME COMMAND...: runs a program for a few frames with no display. Sets `clouds`, `blue` and `changed` to the
# percentages of the upper sky that are cloud, clear, and unlike the frame before.
watch() {
    local name=$1 seen errors
    shift
    seen=$(xvfb-run -a -s '-noreset -screen 0 1280x720x24' \
        env LD_PRELOAD="$WITNESS" WITNESS_PICTURE="$pictures/$name.ppm" "$@") || fail "$name ended in failure: $seen"
    echo "$name: $seen"
    [[ $seen == witness:* ]] || fail "$name printed a message, or showed no frames"
    read -r _ _ clouds _ blue _ changed _ errors <<<"$seen"
    ((errors == 0)) || fail "$name left a GL error"
}

# draws_clouds NAME COMMAND...
draws_clouds() {
    watch "$@"
    ((clouds >= 2 && blue >= 10)) || fail "$1 does not show clouds in a blue sky"
    ((changed >= 1)) || fail "the sky of $1 stands still"
}

# shellcheck disable=SC2034 # for the tests
core_headers=(base astronomy weather sprites sky)
# shellcheck disable=SC2034
planner_headers=(pass draw_list)

# declared_in HEADER...: the public functions, sorted.
declared_in() {
    for header; do
        sed -nE 's/^BILLOW_API [^(]*\b(billow_[a-z0-9_]+)\(.*/\1/p' "$SOURCE/include/billow/$header.h"
    done | sort
}
