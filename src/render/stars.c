#include "render/planner.h"

#include "core/astronomy/refraction.h"
#include "core/sprites/builtin.h"
#include "shaders/blocks.h"

#include <assert.h>

/* Right ascension and declination in 16 bits each, then the magnitude and B-V: see assets/night/extract.py. */
enum { STAR_BYTES = 6, STARS_A_DRAW = INSTANCE_VECTORS / STAR_VECTORS };
/* The deviation of the narrowest spot that does not twinkle as it crosses pixels. */
#define SPOT_PIXELS 0.6f
/* In a picture with more pixels than this, spots grow with it. */
#define SHARP_PICTURE_PIXELS (1280.0f * 720.0f)
/* Radians: that of a spot at 720p and 60 degrees. */
#define USUAL_DEVIATION 1e-3f
/* In deviations. */
#define WIDEST_SPOT 12.0f
/* Exposed radiance that would not show even on black. */
#define FAINTEST_PEAK 1e-3f

static float3 star_colour(float b_minus_v) {
    /* Near enough a black body's, against the sun's. */
    const float redness = b_minus_v - 0.6f;
    const float3 colour = {expf(0.4f * redness), 1, expf(-0.72f * redness)};
    return scale3(colour, 1 / luminance(colour));
}

void billow_stars_unpack(listed_star stars[STAR_COUNT]) {
    assert(billow_builtin_stars_size == (size_t)STAR_COUNT * STAR_BYTES);
    for (int i = 0; i < STAR_COUNT; i++) {
        const unsigned char *bytes = billow_builtin_stars + STAR_BYTES * i;
        const float ascension = (float)(bytes[0] | bytes[1] << 8) * (2 * PI_F / 65536);
        const float declination = (float)(bytes[2] | bytes[3] << 8) * (PI_F / 65535) - PI_F / 2;
        const float magnitude = (float)bytes[4] / 30 - 2;
        stars[i] =
            (listed_star){{cosf(declination) * cosf(ascension), cosf(declination) * sinf(ascension), sinf(declination)},
                          scale3(star_colour((float)bytes[5] / 20 - 0.5f), powf(10, -0.4f * magnitude))};
    }
}

/* In radians. A picture of any size then gives each star the same light, and from 720p up the same look. */
static float spot_deviation(const billow_planner *self) {
    const picture_state *picture = &self->picture;
    const float in_picture =
        sqrtf(maxf(picture->viewport_pixels / SHARP_PICTURE_PIXELS, 1)) / picture->pixels_per_radian;
    /* The mosaic may be coarser than the picture. */
    return SPOT_PIXELS *
           (picture->view == NO_VIEW ? in_picture : maxf(in_picture, 1 / picture->cached_pixels_per_radian));
}

static float3 refracted(float3 direction, float refraction) {
    const float lift = refraction * DEGREE_F * refraction_at(asinf(clamp(direction.y, -1, 1)) / DEGREE_F);
    direction.y += lift / sqrtf(maxf(1 - square(direction.y), 1e-6f));
    return normalize3(direction);
}

static float past_discs(const billow_heavens *above, float3 direction) {
    float left = 1;
    for (const billow_disc *disc = above->discs + BILLOW_PLANET; disc < above->discs + BILLOW_BODY_COUNT; disc++) {
        float3 offset = sub3(direction, load3(disc->direction));
        offset.y /= disc->flattening;
        left *= length3(offset) < hiding_chord(disc) ? 1 - disc->opacity : 1;
    }
    return left;
}

static void draw_spots(billow_planner *self, const star_spot *spots, int count) {
    if (count) {
        billow_use_program(self, PROGRAM_STARS, BILLOW_BLEND_OVER, NO_BINDING);
        billow_list_set_block(&self->builder, INSTANCE_BLOCK, spots, (size_t)count * sizeof *spots);
        billow_list_draw(&self->builder, 0, 3 * count, 1);
    }
}

void billow_draw_stars(billow_planner *self, const camera *lens) {
    const billow_heavens *above = &self->frame->heavens;
    const float3 axes[3] = {load3(above->star_axes[0]), load3(above->star_axes[1]), load3(above->star_axes[2])};
    const float deviation = spot_deviation(self);
    const float3 unit_peak = scale3(load3(above->starlight), 1 / (2 * square(deviation)));
    /* In a small cubemap no star shows, but together they still light a scene. */
    const float sharpening = square(maxf(deviation / USUAL_DEVIATION, 1));
    const float faintest = FAINTEST_PEAK / maxf(sharpening * luminance(unit_peak), 1e-20f);
    const float margin = WIDEST_SPOT * deviation + above->refraction * DEGREE_F;
    star_spot spots[STARS_A_DRAW];
    int count = 0;
    for (const listed_star *star = self->stars; star < self->stars + STAR_COUNT && luminance(star->light) > faintest;
         star++) {
        float3 direction = add_scaled3(add_scaled3(scale3(axes[0], star->direction.x), axes[1], star->direction.y),
                                       axes[2], star->direction.z);
        if (!camera_sees(lens, direction, margin) || direction.y < self->frame->air.horizon_sine - margin) {
            continue;
        }
        direction = refracted(direction, above->refraction);
        const float3 peak = scale3(mul3(star->light, unit_peak), past_discs(above, direction));
        if (direction.y > self->frame->air.horizon_sine && luminance(peak) > 0) {
            const float reach = minf(3 + 1.5f * log2f(1 + 2 * luminance(peak)), WIDEST_SPOT);
            spots[count++] = (star_spot){direction, deviation, peak, reach};
        }
        if (count == STARS_A_DRAW) {
            draw_spots(self, spots, count);
            count = 0;
        }
    }
    draw_spots(self, spots, count);
}
