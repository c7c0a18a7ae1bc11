/* Each light becomes a component, and a sun mixes them by its squared cosines. */
#include "core/sprites/six_lights.h"

#include "core/maths.h"

/* The old planes. A light's radiance was 2 b^2, and the nearness 1.5 (2b - 1) cloud units. */
enum { RIGHT, LEFT, ABOVE, BELOW, FRONT, BEHIND, OLD_DISTANCE, NEARNESS };
/* Those sets stored their clouds whiter than true light is. */
#define ROOT_OF_BRIGHTNESS 1.22f

static void enlarge(const uint8_t *half, int width, int height, uint8_t *whole) {
    for (int y = 0; y < height; y++) {
        const int other_row = y % 2 ? (y + 1 < height ? y + 1 : y) : (y ? y - 1 : y);
        const uint8_t *near = half + y / 2 * (width / 2);
        const uint8_t *far = half + other_row / 2 * (width / 2);
        for (int x = 0; x < width; x++) {
            const int other = (x % 2 ? (x + 1 < width ? x + 1 : x) : (x ? x - 1 : x)) / 2;
            whole[y * width + x] =
                (uint8_t)((9 * near[x / 2] + 3 * near[other] + 3 * far[x / 2] + far[other] + 8) / 16);
        }
    }
}

static void mix_for_suns(billow_light_mix *suns) {
    float sun[3];
    for (int i = 0; billow_stored_sun(i, sun); i++) {
        const float cosines[] = {sun[0], -sun[0], sun[1], -sun[1], sun[2], -sun[2]};
        for (int light = RIGHT; light <= BEHIND; light++) {
            suns[i].weights[light] = ROOT_OF_BRIGHTNESS * square(maxf(cosines[light], 0));
        }
    }
}

void billow_convert_six_lights(const billow_view *view, const view_storage *stored) {
    uint8_t *const *old = stored->planes + BILLOW_FULL_PLANES;
    for (int light = RIGHT; light <= ABOVE; light++) {
        enlarge(old[light], view->width, view->height, stored->planes[BILLOW_FIRST_COMPONENT + light]);
    }
    const float sine = sinf(view->elevation * DEGREE_F);
    const float cosine = cosf(view->elevation * DEGREE_F);
    for (int i = 0; i < view->width * view->height / 4; i++) {
        const int row = i / (view->width / 2);
        const float up = mix(view->bottom, view->top, (float)(2 * row + 1) / (float)view->height);
        const float height = up * cosine - sine * 1.5f * ((float)old[NEARNESS][i] / 127.5f - 1);
        const float above = square(old[ABOVE][i]) + 1;
        const float converted[] = {old[BELOW][i],
                                   old[FRONT][i],
                                   old[BEHIND][i],
                                   0,
                                   0,
                                   255 * above / (above + square(old[BELOW][i]) + 1),
                                   255 * sqrtf(saturate(height / BILLOW_HEIGHT_RANGE)),
                                   old[OLD_DISTANCE][i]};
        for (int plane = 0; plane < BILLOW_PLANE_COUNT - BILLOW_FULL_PLANES; plane++) {
            old[plane][i] = (uint8_t)converted[plane];
        }
    }
    mix_for_suns(stored->suns);
}
