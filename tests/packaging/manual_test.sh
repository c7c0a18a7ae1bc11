#!/bin/bash
# The man page formats without a warning, and has every command and option that --help lists, and no others.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

groff -man -ww -Tascii -P-cbou -rLL=1000n "$BUILD/billow.1" >page 2>warnings
[[ ! -s warnings ]] || fail "$(cat warnings)"

"$BUILD/billow" --help >help
commands=$(awk '/^  billow / { print $2 }' help)
for command in $commands; do
    grep "^   billow $command " page || fail "the man page has no section for $command"
    "$BUILD/billow" "$command" --help >>help
done

options_in() {
    grep -oE -- '--[a-z][a-z0-9-]*' "$1" | sort -u
}
options_in page | grep -x -- --preset
diff <(options_in help) <(options_in page)
