/* Nothing that can be guessed is as true as the picture. So under a high sun a cloud is its picture, with the light
 * moved part of the way from the picture's sun to the real one. As the sun sinks or goes behind, the guessed body's
 * light takes over, and the picture gives it billows. */
#include "sprite_tools/cut/relight.h"

#include "core/formulas/display_curve.h"

/* Display values. A picture's bright side is brought to the first, as a path-traced cloud's is. */
#define BRIGHT_SIDE 0.925f
#define USUAL_RANGE 0.36f
/* A hazy or dim picture gains contrast, but only so much that it is still the same picture. */
#define MAX_GAIN 1.22f
/* Of the way from the picture's sun to a high one; less for a picture whose own shading is faint, or it would be lost.
 */
#define LIGHT_MOVED 0.28f
/* Cloud units: tones that change over less than this are billows, and stay under every sun. */
#define BILLOW_SIZE 0.13f

static float tone_of_display(float value) {
    const float over = (radiance_of_display(value) - DAY_AMBIENT) / DAY_DIRECT;
    /* What is darker than the ambient light keeps a little of its shading. */
    return sqrtf((over + sqrtf(square(over) + square(0.03f))) / 2);
}

/* Takes out exposure and haze, so that clouds from different photographs match. Returns the tone's slope by luma, and
 * in `own_range` that of the picture's luma. */
static float find_tone(const canvas *sheet, float *own_range) {
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[SOLIDITY][i] = square(square(sheet->plane[ALPHA][i]));
    }
    const float bright = billow_canvas_quantile(sheet, LUMA, SOLIDITY, 0.94f, 1);
    const float range = bright - billow_canvas_quantile(sheet, LUMA, SOLIDITY, 0.06f, 1);
    const float gain = clamp(USUAL_RANGE / maxf(range, 0.01f), 1, MAX_GAIN);
    for (int i = 0; i < sheet->area; i++) {
        sheet->plane[TONE][i] = tone_of_display(BRIGHT_SIDE + gain * (sheet->plane[LUMA][i] - bright));
    }
    *own_range = range;
    const float span = maxf(gain * range, 0.1f);
    return gain * (tone_of_display(BRIGHT_SIDE) - tone_of_display(BRIGHT_SIDE - span)) / span;
}

static float3 in_picture(const flat_cloud *cloud, float3 direction) {
    const float cosine = cosf(cloud->view.elevation * DEGREE_F);
    const float sine = sinf(cloud->view.elevation * DEGREE_F);
    return (float3){direction.x, direction.y * cosine + direction.z * sine, direction.z * cosine - direction.y * sine};
}

/* The correlation of the picture with its body under this sun. */
static float likeness_under(const flat_cloud *cloud, float3 sun) {
    enum { STRIDE = 11 };
    const canvas *sheet = &cloud->sheet;
    double total = 1e-9;
    double sums[2] = {0};
    double squares[2] = {0};
    double products = 0;
    for (int i = 0; i < sheet->area; i += STRIDE) {
        const double weight = sheet->plane[SOLIDITY][i];
        const double pair[2] = {sheet->plane[TONE][i], weight > 0.01 ? billow_body_light(cloud, i, sun) : 0};
        for (int side = 0; side < 2; side++) {
            sums[side] += weight * pair[side];
            squares[side] += weight * pair[side] * pair[side];
        }
        products += weight * pair[0] * pair[1];
        total += weight;
    }
    const double spreads = (squares[0] - sums[0] * sums[0] / total) * (squares[1] - sums[1] * sums[1] / total);
    return (float)((products - sums[0] * sums[1] / total) / sqrt(fmax(spreads, 1e-6)));
}

/* The mean of the suns that explain the picture best. People photograph clouds from the side. */
static float3 find_own_sun(const flat_cloud *cloud) {
    const flat_cloud from_the_side = {.view.elevation = 20};
    float3 sum = {0, 1e-3f, 0};
    for (int i = 0; i < BILLOW_STORED_SUNS; i++) {
        const float3 sun = in_picture(&from_the_side, billow_traced_sun(i));
        sum = add_scaled3(sum, sun, expf(20 * likeness_under(cloud, sun)));
    }
    return normalize3(sum);
}

/* How far the guessed body's light takes over from the picture. */
static float guessed_share(const flat_cloud *cloud, int sun_index, float lacking) {
    const float3 sun = billow_traced_sun(sun_index);
    const float low = smoothstep(0.62f, -0.05f, sun.y);
    const float behind = smoothstep(-0.1f, -0.95f, in_picture(cloud, sun).z);
    return 1 - (1 - 0.85f * low) * (1 - 0.62f * behind) * (1 - 0.9f * lacking);
}

static void light_by_sun(const flat_cloud *cloud, int sun_index, float moved_share, float guessed, float luma_weight) {
    const canvas *sheet = &cloud->sheet;
    const float3 sun = in_picture(cloud, billow_traced_sun(sun_index));
    for (int i = 0; i < sheet->area; i++) {
        if (cloud->view.optical_depth[i] > 0) {
            const float tone = sheet->plane[TONE][i];
            const float body = billow_body_light(cloud, i, sun);
            const float moved = tone + moved_share * (body - sheet->plane[OWN_LIGHT][i]);
            const float billowed = body + (0.25f + body) * (tone - sheet->plane[BROAD_TONE][i]);
            const float root = maxf(mix(moved, billowed, guessed), 0) + luma_weight * (1 - sheet->plane[LUMA][i]);
            cloud->view.light[(size_t)i * TRACED_SUNS + sun_index] = square(root);
        }
    }
}

void billow_relight(const flat_cloud *cloud, float luma_weights[BILLOW_STORED_SUNS]) {
    const canvas *sheet = &cloud->sheet;
    float range = 0;
    const float slope = find_tone(sheet, &range);
    const float lacking = smoothstep(0.13f, 0.02f, range); /* of a cloud's shading: 1 for a plain white puff */
    billow_canvas_blur(sheet, TONE, BROAD_TONE, BILLOW_SIZE / cloud->view.pixel_size);
    billow_inflate(cloud);
    const float3 own_sun = find_own_sun(cloud);
    billow_raise_billows(cloud, own_sun);
    const float elevation = cloud->view.elevation * DEGREE_F;
    for (int i = 0; i < sheet->area; i++) {
        const float opacity = sheet->plane[ALPHA][i];
        cloud->view.optical_depth[i] = opacity > 0.002f ? -logf(1 - 0.99f * opacity) : 0;
        cloud->view.heights[i] = height_in_view(cloud, i) * cosf(elevation) - sheet->plane[FRONT][i] * sinf(elevation);
        sheet->plane[OWN_LIGHT][i] = opacity > 0.002f ? billow_body_light(cloud, i, own_sun) : 0;
    }
    for (int sun = 0; sun < BILLOW_STORED_SUNS; sun++) {
        const float guessed = guessed_share(cloud, sun, lacking);
        luma_weights[sun] = slope * mix(1, 0.65f, guessed);
        light_by_sun(cloud, sun, LIGHT_MOVED * saturate(range / USUAL_RANGE), guessed, luma_weights[sun]);
    }
}
