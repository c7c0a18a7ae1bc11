#include "support/sprites.h"

#include "billow/sprite_files.h"
#include "support/check.h"

float plane_value(const billow_view *view, int plane, int x, int y) {
    if (plane < BILLOW_FULL_PLANES) {
        return (float)view->planes[plane][y * view->width + x] / 255;
    }
    const int width = view->width / 2;
    const float u = clamp((float)x / 2 - 0.25f, 0, (float)width - 1.001f);
    const float v = clamp((float)y / 2 - 0.25f, 0, (float)view->height / 2 - 1.001f);
    const uint8_t *low = view->planes[plane] + (int)v * width + (int)u;
    const float across = u - floorf(u);
    return mix(mix(low[0], low[1], across), mix(low[width], low[width + 1], across), v - floorf(v)) / 255;
}

float optical_depth_at(const billow_view *view, int x, int y) {
    return BILLOW_OPTICAL_DEPTH_RANGE * powf(plane_value(view, BILLOW_OPTICAL_DEPTH, x, y), 3);
}

float relit(const billow_view *view, float3 sun, int x, int y) {
    const billow_light_mix light = billow_view_light(view, (const float[3]){sun.x, sun.y, sun.z});
    float root = light.bias;
    for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
        root += light.weights[i] * plane_value(view, BILLOW_FIRST_COMPONENT + i, x, y);
    }
    return square(maxf(root, 0));
}

billow_sprites *read_sprites(const char *path) {
    billow_error error;
    billow_sprites *sprites = billow_sprites_read(path, &error);
    if (!sprites) {
        fail_msg("%s", error.message);
    }
    return sprites;
}
