/* Grey sky is overcast. A bluish one is too if it is rough, and even a blue one if it is also dim and uneven. */
#include "sprite_tools/cut/sky_map.h"

/* Levels of blueness. */
#define PALEST_SMOOTH_SKY 0.085f
#define PALEST_ROUGH_SKY 0.17f
#define BLUEST_STORM 0.39f
/* Each pair runs from what clear skies measure to what cloud does. */
#define SMOOTH 0.0012f
#define ROUGH 0.007f
#define EVEN 0.02f
#define UNEVEN 0.035f
#define BRIGHT 0.65f
#define DIM 0.55f

/* How much redder than white the brightest things in the sky are. */
static float warmth(const canvas *map) {
    float brightest = billow_canvas_quantile(map, GREEN, OPEN_SKY, 0.95f, 0);
    for (int i = 0; i < map->area; i++) {
        map->plane[SCRATCH][i] = map->plane[GREEN][i] > brightest ? map->plane[OPEN_SKY][i] : 0;
    }
    return clamp(-billow_canvas_quantile(map, BLUENESS, SCRATCH, 0.5f, 0), 0, 0.1f);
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
    float blue = billow_canvas_quantile(map, BLUENESS, TRUST, 0.7f, 0) + warmth(map) / 2;
    float roughness = billow_canvas_quantile(map, ROUGHNESS, TRUST, 0.5f, 0);
    float palest_clear = mix(PALEST_SMOOTH_SKY, PALEST_ROUGH_SKY, smoothstep(SMOOTH, ROUGH, roughness));
    return blue < mix(palest_clear, BLUEST_STORM, gloom(map, roughness));
}
