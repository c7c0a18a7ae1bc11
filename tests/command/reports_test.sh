#!/bin/bash
# What info and bench print.
source "$(dirname "$0")/support.sh"

billow info --metar "EGLL 251250Z 24010KT 9999 SCT030" --date 2026-06-21T12:00Z --at 51.5,0 -o scene.json >first.json
between "$(jq '.layers[0].base' first.json)" 914 915
between "$(jq .sun.elevation first.json)" 61.8 62
between "$(jq .wind.from first.json)" 240 240
billow info scene.json | cmp - first.json

billow info --metar "EGLL 251250Z 24010KT 9999 -RA FEW010 BKN///" -o implied.json >first.json
same "$(jq -c '[.layers[].assumed]' first.json)" '[null,true]'
billow info implied.json | cmp - first.json
exits 2 0VC030 info --metar "EGLL 251250Z 24010KT 9999 0VC030"

billow bench --json --only paper,turning --frames 2 >bench.json
same "$(jq -c '[.cases[].preset, .stress[].name]' bench.json)" '["paper","turning"]'
same "$(jq '.cases[0] | .frame_ms > .update_ms and .dome_ms > 0 and .billboards > 0' bench.json)" true
exits 2 '"storm"' bench --only strom
exits 0 --first-frame render --help
