#!/bin/bash
# Runs the shell and JSON blocks of the manual, with pictures and films made small. The web's are tested in web/.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# stand_in PATH: a script, from standard input.
stand_in() {
    mkdir -p "$(dirname "$1")"
    { printf '#!/bin/bash\nset -e\n' && cat; } >"$1"
    chmod +x "$1"
}

# Of a repeated flag the last counts, so `info` first checks the values that are then overridden.
stand_in build/billow <<'END'
small=()
case $1 in
render | view)
    words=("${@:2}")
    [[ $2 != --device ]] || words=("${@:4}")
    "$BUILD/billow" info "${words[@]}" -o resolved.json >/dev/null
    small=(--size 32x32 --realtime --quality low)
    [[ $* != *--frames* ]] || small+=(--frames 2)
    [[ $1 == render ]] || set -- render --landscape "${@:2}" -o window.png
    ;;
bake) small=(--resolution 0.1) ;;
bench) small=(--only paper --frames 1) ;;
esac
exec "$BUILD/billow" "$@" "${small[@]}"
END

# Nothing is built or installed for real. The scripts that do so, this test's caller among them, must only exist.
for script in "$SOURCE"/scripts/* "$SOURCE/.ci/run"; do
    [[ ! -x $script || -d $script ]] || stand_in "${script#"$SOURCE/"}" </dev/null
done
cp "$SOURCE/scripts/demo" scripts
ln -s "$BUILD/CPackConfig.cmake" build
stand_in tools/ldconfig </dev/null
stand_in tools/apt <<<'exec apt-get --simulate "$@"'
stand_in tools/cmake <<END
[[ \$1 != --build ]] || set -- "\$@" -- -n
DESTDIR=$PWD/root exec $(type -P cmake) "\$1" "$BUILD" "\${@:3}"
END
echo "subdirs(\"$BUILD/tests\")" >build/CTestTestfile.cmake
stand_in tools/ctest <<<"exec $(type -P ctest) \"\$@\" --label-exclude packaging --no-tests=error"
stand_in tools/cc </dev/null # debian_test.sh and single_file_test.sh run these lines
stand_in tools/pkg-config </dev/null
stand_in tools/unzip </dev/null # as hosts/godot.sh does this one
PATH=$PWD/build:$PWD/tools:$PATH
unset DISPLAY

mkdir holiday photos
take_photograph sky.jpg 1
for name in holiday.jpg garden.jpg holiday/1.jpg photos/1.jpg alps.png; do
    cp sky.jpg "$name"
done
block docs/scene-files.md json version >scene.json

# Each block becomes a file, named for its page and line. A translation's commands are run once.
mkdir blocks
for page in "$SOURCE"/README*.md "$SOURCE"/docs/*.md; do
    [[ $page != */web.md ]] || continue
    awk -v page="${page##*/}" '
        /^```/ { inside = !inside; file = "" }
        /^```(sh|json)$/ { file = sprintf("blocks/%s:%04d.%s", page, NR, substr($0, 4)) }
        /^```(bash|shell|console)/ || (!inside && /^    ((build\/)?billow |scripts\/|\{)/) {
            print page ":" NR ": put this in an sh or json block, so that it is tested"
            exit 1
        }
        file && !/^```/ { print >file }' "$page"
done

declare -A seen
for snippet in blocks/*.json blocks/*.sh; do
    commands=$(sed 's/ *#.*//' "$snippet")
    [[ ! ${seen[$commands]:-} ]] || continue
    seen[$commands]=yes
    echo "==== $snippet"
    case $snippet in
    *.json) billow info "$snippet" >/dev/null ;;
    *) bash -eo pipefail "$snippet" ;;
    esac || fail "$snippet"
done
[[ -s sky.mp4 && -s sky-0751.png && -s window.png && -x root/usr/local/bin/billow ]] || fail "some blocks did not run"
