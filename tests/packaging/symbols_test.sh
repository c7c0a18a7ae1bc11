#!/bin/bash
# The libraries define only billow_ names, export exactly what the headers declare, and need only libc and libm.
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

check_library core/libbillow "${core_headers[@]}"
check_library gl/libbillow-gl gl
