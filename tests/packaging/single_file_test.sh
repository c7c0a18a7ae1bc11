#!/bin/bash
# billow.c and billow.h build by the manual's command, and draw the very picture that the libraries draw.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

cp "$BUILD"/single-file/billow.[ch] .
for notice in "The Billow authors" "Sean Barrett" "David Herberth" "The Khronos Group"; do
    grep -q "Copyright.*$notice" billow.c || fail "billow.c lacks the notice of $notice"
done
eval "$(block docs/embedding.md sh billow.c | grep '^cc ') -Wall -Wextra -Werror"
if nm --defined-only --extern-only --just-symbols billow.o | grep -v ^billow_; then
    fail "billow.c defines the names above"
fi

write_game
"$CC" game.c -o with_libraries -I "$SOURCE/include" "$BUILD/src/backends/gl/libbillow-gl.a" "$BUILD/src/core/libbillow.a" \
    -lm -lglfw -lGL
echo '#include "billow.h"' >paragraph_1.inc
"$CC" game.c -o with_single_file billow.o -lm -lglfw -lGL
draws_clouds libraries ./with_libraries
draws_clouds single_file ./with_single_file
cmp "$pictures/libraries.ppm" "$pictures/single_file.ppm"

# The control for all of these tests: a cloudless sky must not pass for clouds.
echo 'billow_weather clear = billow_weather_defaults(); billow_sky_jump_weather(sky, &clear, NULL);' >>paragraph_2.inc
"$CC" game.c -o cloudless billow.o -lm -lglfw -lGL
watch cloudless ./cloudless
((clouds == 0 && changed == 0 && blue > 90)) || fail "the witness sees clouds in a clear sky"
