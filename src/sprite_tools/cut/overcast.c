/* Grey sky is overcast. A bluish one is too if it is rough, and even a blue one if it is also dim and uneven. */
#include "sprite_tools/cut/sky_map.h"

/* Levels of blueness. */
#define PALEST_SMOOTH_SKY 0.085f
#define PALEST_ROUGH_SKY 0.17f
#define BLUEST_STORM 0.42f
#define WARMEST_CAST 0.05f
/* Each group runs from what clear skies measure to what cloud does. */
#define SMOOTH 0.0012f
#define ROUGH 0.007f
#define EVEN 0.02f
#define UNEVEN 0.035f
#define GLARING 0.88f
#define BRIGHT 0.65f
#define DIM 0.55f

/* The blueness of the brightest things in the sky. */
static float highlight_tint(const canvas *map) {
    float brightest = billow_canvas_quantile(map, GREEN, OPEN_SKY, 0.99f, 0);
    for (int i = 0; i < map->area; i++) {
        map->plane[SCRATCH][i] = map->plane[GREEN][i] > brightest ? map->plane[OPEN_SKY][i] : 0;
    }
    return billow_canvas_quantile(map, BLUENESS, SCRATCH, 0.5f, 0);
}

static float gloom(const canvas *map, float roughness) {
    /* Deep blue between bright clouds is dim and uneven too, but a storm has little that is bright. */
    if (billow_canvas_quantile(map, RED, OPEN_SKY, 0.75f, 0) > DIM) {
        return 0;
    }
    for (int i = 0; i < map->area; i++) {
        map->plane[SCRATCH][i] = fabsf(map->plane[BLUE][i] - map->plane[CLEAR_BLUE][i]) / (map->plane[BLUE][i] + 0.02f);
    }
    return smoothstep(EVEN, UNEVEN, billow_canvas_quantile(map, SCRATCH, PRIOR, 0.6f, 0)) *
           smoothstep(BRIGHT, DIM, billow_canvas_quantile(map, BLUE, TRUST, 0.5f, 0)) *
           smoothstep(SMOOTH, 2 * SMOOTH, roughness);
}

bool billow_is_overcast(const canvas *map) {
    float tint = highlight_tint(map);
    /* Warm highlights are partly the camera's white balance, which has taken as much blue from the sky. */
    float blue = billow_canvas_quantile(map, BLUENESS, TRUST, 0.7f, 0) + clamp(-tint / 2, 0, WARMEST_CAST);
    float dim = smoothstep(GLARING, BRIGHT, billow_canvas_quantile(map, BLUE, TRUST, 0.5f, 0));
    float roughness = billow_canvas_quantile(map, ROUGHNESS, TRUST, 0.5f, 0);
    float palest_clear = mix(PALEST_SMOOTH_SKY, PALEST_ROUGH_SKY, smoothstep(SMOOTH, ROUGH, roughness));
    /* A pale sky is believed for its white clouds or its glare. With neither, it must be bluer. */
    if (tint > 0.4f * blue) {
        palest_clear += dim * mix(0.02f, 0.08f, smoothstep(SMOOTH, 2 * SMOOTH, roughness));
    }
    return blue < mix(palest_clear, BLUEST_STORM, gloom(map, roughness));
}
