#!/bin/bash
# Each example draws moving clouds.
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

for example in minimal sdl_gles changing_weather lit_scene flight vulkan; do
    draws_clouds $example "$BUILD/examples/$example"
done

# No window here can show it, but macOS refuses a core context without this hint.
while read -r file; do
    grep -q GLFW_OPENGL_FORWARD_COMPAT "$file" || fail "$file lacks the forward-compatible hint"
done < <(grep -rl GLFW_OPENGL_CORE_PROFILE "$SOURCE/examples" "$SOURCE/apps")

take_photograph garden.jpg 1
"$BUILD/billow" cut garden.jpg -o my-clouds
draws_clouds own_photographs "$BUILD/examples/own_photographs" my-clouds/clouds.billow
if cmp -s "$pictures/minimal.ppm" "$pictures/own_photographs.ppm"; then
    fail "own_photographs shows the built-in clouds"
fi

if xvfb-run -a "$BUILD/examples/own_photographs" "$SOURCE/README.md" 2>message; then
    fail "own_photographs took a README for clouds"
fi
grep "sprite" message
