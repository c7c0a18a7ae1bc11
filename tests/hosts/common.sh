# shellcheck shell=bash
# What the hosts' tests share. scripts/test-hosts sets SOURCE and BUILD. Each runs in a scratch folder outside the
# checkout, and keeps its builds, downloads and pictures in BUILD/hosts.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../packaging/common.sh"
pictures=$BUILD/hosts

# build_here TARGET...: in the main build folder.
build_here() {
    "$SOURCE/scripts/install" build
    [[ -f $BUILD/CMakeCache.txt ]] || cmake -S "$SOURCE" -B "$BUILD" -GNinja --log-level=WARNING
    cmake --build "$BUILD" --target "$@"
}

# install_libraries FOLDER CMAKE-OPTION...: builds the libraries alone in BUILD/hosts/FOLDER, and installs them in ./usr.
install_libraries() {
    cmake -S "$SOURCE" -B "$pictures/$1" -GNinja --log-level=WARNING -DBILLOW_TOOLS=OFF -DBILLOW_STRICT=ON "${@:2}"
    cmake --build "$pictures/$1"
    cmake --install "$pictures/$1" --prefix "$PWD/usr" >/dev/null
}

# unpack FOLDER SUITE ARCHITECTURE PACKAGE...: puts the files of Debian's packages, and of all that they need, under
# BUILD/hosts/FOLDER, once. apt has a state of its own for this, so the system is left alone.
unpack() {
    local root=$pictures/$1 suite=$2 architecture=$3 state=$scratch/apt archive package
    shift 3
    [[ ! -d $root ]] || return 0
    command -v apt-get >/dev/null || fail "$* would come from Debian's $suite, and this system has no apt-get"
    # shellcheck disable=SC2016 # apt fills it in
    archive=$(apt-get indextargets --format '$(REPO_URI)' "Codename: bookworm" | sed -n 1p)
    mkdir -p "$state"/{lists,archives}/partial
    touch "$state/status"
    echo "deb ${archive:-http://deb.debian.org/debian} $suite main" >"$state/sources.list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$state/lists" -o Dir::State::Status="$state/status" -o Dir::Cache="$state"
        -o APT::Architecture="$architecture" -o APT::Architectures::="$architecture" -o APT::Sandbox::User="$(id -un)"
        -o Acquire::Retries=3)
    "${apt[@]}" update
    "${apt[@]}" install --yes --download-only --no-install-recommends "$@" ||
        fail "Debian's $suite does not give $* for $architecture"
    rm -rf "$root.partial"
    for package in "$state"/archives/*.deb; do
        # The graphics drivers stay the system's.
        [[ ${package##*/} =~ mesa|^lib(llvm|z3|gbm|drm|vulkan|glx|glvnd|egl|opengl) ]] ||
            dpkg-deb --extract "$package" "$root.partial"
    done
    mv "$root.partial" "$root"
}

# Unpacks Godot and raylib, and sets `unstable` to their root, `unstable_libraries` to its libraries, and `run_unstable`
# to a command that runs a program with those.
# shellcheck disable=SC2034 # for the tests
unpack_unstable() {
    unpack unstable sid "$(dpkg --print-architecture)" godot libraylib-dev
    unstable=$pictures/unstable
    unstable_libraries=$unstable/usr/lib/$(gcc -print-multiarch)
    run_unstable=("$unstable_libraries"/ld-linux-*.so.? --library-path "$unstable_libraries:$unstable_libraries/pulseaudio")
}

# with_display COMMAND...: it is stopped after ten minutes, which only a hang takes.
with_display() {
    xvfb-run -a -s '-noreset -screen 0 1280x720x24' timeout 600 "$@"
}

# share_of PICTURE TEST: the percentage of a picture's top third where an expression in r, g and b holds.
share_of() {
    convert "$1" -gravity north -crop 100%x33%+0+0 +repage -sample 160x -fx "$2" -format '%[fx:round(100 * mean)]' info:
}

# shows_clouds PICTURE
shows_clouds() {
    local clouds blue
    clouds=$(share_of "$1" 'r > 0.4 && r > 0.85 * b')
    blue=$(share_of "$1" 'b > 0.3 && r < 0.75 * b')
    echo "${1##*/}: $clouds% cloud, $blue% blue"
    ((clouds >= 2 && blue >= 10))
}

# Builds cross/same_clouds.c for this machine, and has it write its skies to skies.bin.
write_native_skies() {
    build_here billow-shared
    cc -O2 -I "$SOURCE/include" "$SOURCE/tests/hosts/cross/same_clouds.c" -L "$BUILD/src/core" -lbillow -lm \
        -o same_clouds
    LD_LIBRARY_PATH=$BUILD/src/core ./same_clouds write skies.bin
}
