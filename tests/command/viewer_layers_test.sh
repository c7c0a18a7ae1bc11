#!/bin/bash
# The viewer's files call one way. Each has a header of its own, so what it includes is what it may call.
source "$(dirname "$0")/support.sh"

cd "$repository/apps/viewer"
uses=$(grep '^#include "viewer/' ./* | sed -E 's|^\./(\w+)\.\w+:#include "viewer/(\w+)\.h"|\1 \2|')
order=$(tsort <<<"$uses") || fail "they call each other"
same "$(head -1 <<<"$order")" window
