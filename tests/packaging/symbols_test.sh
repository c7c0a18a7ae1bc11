#!/bin/bash
# The libraries define only billow_ names, export exactly what the headers declare, and need only libc and libm.
# No function that they export escapes the tests of any value.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# check_library PATH HEADERS...
check_library() {
    local path=$BUILD/src/$1
    shift
    nm --defined-only --extern-only --just-symbols "$path.a" >defined
    grep -q ^billow_ defined
    if grep -vE '^billow_|^$' defined; then
        fail "$path.a defines the names above"
    fi
    diff <(declared_in "$@") <(nm --dynamic --defined-only --just-symbols "$path.so" | sort) ||
        fail "$path.so does not export what its headers declare"
    objdump -p "$path.so" >dynamic
    grep -E "SONAME +${path##*/}\.so\.[0-9]+$" dynamic || fail "$path.so has no soname"
    if grep NEEDED dynamic | grep -vE ' (libc|libm|libbillow|ld-linux.*)\.so'; then
        fail "$path.so needs the libraries above"
    fi
    # The linker leaves a call from one of our libraries to a hidden name in the other unresolved until run time.
    if ldd -r "$path.so" | grep "undefined symbol"; then
        fail "$path.so lacks the names above"
    fi
}

# check_tried TEST HEADERS...: the test has each function that takes an argument.
check_tried() {
    local test=$1 name
    shift
    for name in $(declared_in "$@"); do
        grep -q "$name(" "$SOURCE/tests/$test" || grep -qr "$name(void)" "$SOURCE/include" ||
            fail "tests/$test does not try $name"
    done
}

check_tried core/any_value_test.c "${core_headers[@]}"
check_tried render/any_value_test.c "${planner_headers[@]}"
check_tried gl/any_value_test.c gl
check_tried vulkan/any_value_test.c vulkan
check_library core/libbillow "${core_headers[@]}" "${planner_headers[@]}"
check_library backends/gl/libbillow-gl gl
check_library backends/vulkan/libbillow-vulkan vulkan
check_library sprite_tools/libbillow-sprite-tools cut
