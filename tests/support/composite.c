#include "support/composite.h"

#include "core/random.h"
#include "support/check.h"

#include <stdlib.h>

static void paint(const composite *scene, int i, float3 colour, float opacity) {
    uint8_t *pixel = &scene->image.rgba[4 * i];
    float covered = mix((float)pixel[3] / 255, 1, opacity);
    float3 mixed = mix3((float3){pixel[0], pixel[1], pixel[2]}, colour, covered > 0 ? opacity / covered : 0);
    const float channels[] = {mixed.x, mixed.y, mixed.z, 255 * covered};
    for (int channel = 0; channel < 4; channel++) {
        pixel[channel] = (uint8_t)(clamp(channels[channel], 0, 255) + 0.5f);
    }
}

composite composite_blank(int width, int height) {
    size_t area = (size_t)width * height;
    composite scene = {{width, height, calloc(area, 4)}, calloc(area, sizeof(float))};
    assert_true(scene.image.rgba && scene.opacity);
    return scene;
}

composite composite_sky(int width, int height, float3 top, float3 bottom, float glare) {
    composite scene = composite_blank(width, height);
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            float u = (float)column / (float)width;
            float v = (float)row / (float)height;
            float whitened = glare / (1 + 12 * (square(u - 1) + square(v)));
            paint(&scene, row * width + column, mix3(mix3(top, bottom, v * v), splat3(255), whitened), 1);
        }
    }
    return scene;
}

void composite_cloud(const composite *scene, float x, float y, float half_width, float base, float opacity) {
    for (int row = 0; row < scene->image.height; row++) {
        for (int column = 0; column < scene->image.width; column++) {
            int i = row * scene->image.width + column;
            float across = ((float)column - x) / half_width;
            float down = ((float)row - y) / (0.6f * half_width);
            float lumps = 0.09f * sinf(7 * across + 2 * sinf(5 * down)) + 0.04f * sinf(19 * across) * sinf(13 * down);
            float own = opacity * smoothstep(1.05f, 0.75f, hypotf(across, down) + lumps);
            paint(scene, i, splat3(mix(248, base, smoothstep(-0.5f, 0.6f, down + lumps))), own);
            scene->opacity[i] = mix(scene->opacity[i], 1, own);
        }
    }
}

void composite_block(const composite *scene, int left, int top, int right, int bottom, float3 first, float3 second) {
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            paint(scene, row * scene->image.width + column, (column + row) / 9 % 2 ? first : second, 1);
            scene->opacity[row * scene->image.width + column] = 0;
        }
    }
}

void composite_grain(const composite *scene, float levels) {
    uint32_t state = 1;
    for (int i = 0; i < 4 * scene->image.width * scene->image.height; i++) {
        float noise = i % 4 == 3 ? 0 : random_between(&state, -levels, levels);
        scene->image.rgba[i] = (uint8_t)clamp((float)scene->image.rgba[i] + noise + 0.5f, 0, 255);
    }
}

void composite_release(const composite *scene) {
    free(scene->image.rgba);
    free(scene->opacity);
}
