#!/bin/bash
# A game fetches the checkout's latest commit by its git URL, builds it without the tools, and draws clouds.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

revision=$(git -C "$SOURCE" rev-parse HEAD) || exit 77 # skipped: a copy without its history has no URL
write_project FetchContent
# All of the tools' dependencies are found through these packages, so this is a machine without them.
cmake -S . -B build -GNinja -DBILLOW_URL="file://$SOURCE" -DBILLOW_REVISION="$revision" --no-warn-unused-cli \
    -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,OpenMP,OpenGL}=ON
cmake --build build
draws_clouds git_url build/game

cmake --install build --prefix installed
[[ ! -e installed ]] || fail "Billow put itself into the game's install"

# says_what_to_install SETTING PACKAGE
says_what_to_install() {
    if cmake -S build/_deps/billow-src -B "without-$2" -DBILLOW_TOOLS=OFF -D"$1=$PWD/nowhere" 2>message; then
        fail "Billow configured without $2"
    fi
    grep "$2" message || fail "the message does not name $2: $(cat message)"
}
says_what_to_install BILLOW_STB_DIR libstb-dev
says_what_to_install BILLOW_GLAD python3-glad
