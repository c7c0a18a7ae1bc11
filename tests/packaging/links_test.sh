#!/bin/bash
# Every link and picture in the manual leads to a file, and to a heading there if it names one.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

anchors() {
    sed -nE 's/^#+ //p' "$1" | tr '[:upper:]' '[:lower:]' | sed -E 's/[^a-z0-9 _-]//g; s/ /-/g'
}

checked=0
for page in "$SOURCE"/README*.md "$SOURCE"/docs/*.md; do
    while read -r link; do
        file=${link%%#*}
        target=$(dirname "$page")/${file:-$(basename "$page")}
        [[ -e $target ]] || fail "$page links to $link, which is not there"
        [[ $link != *#* ]] || grep -qxF -- "${link#*#}" <(anchors "$target") || fail "$page: no heading for $link"
        checked=$((checked + 1))
    done < <(grep -oP '\]\(\K(?!https?:)[^)]+' "$page")
done
((checked > 0)) || fail "no links were found"
