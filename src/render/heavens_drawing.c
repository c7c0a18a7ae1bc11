/* All that lies beyond the air, from the farthest in: the Milky Way, the stars, the sun, the planet and the moon. Most
 * add to the sky, so each is told what stands in front of it. */
#include "render/planner.h"

#include "core/astronomy/ephemeris.h"
#include "shaders/blocks.h"

/* Exposed radiance that would not show even on black. */
#define FAINTEST_GLOW 1e-3f
/* Of the galactic latitude that the map reaches. */
#define MILKY_WAY_SINE 0.766f

static occluder_values occluder_of(const billow_disc *disc, bool in_front) {
    return (occluder_values){.direction = load3(disc->direction),
                             .chord = hiding_chord(disc),
                             .flattening = disc->flattening,
                             .opacity = in_front ? disc->opacity : 0};
}

static void set_occluders(disc_block *block, const billow_heavens *above, billow_body behind) {
    block->near_occluder = occluder_of(&above->discs[BILLOW_MOON], behind != BILLOW_MOON);
    block->far_occluder = occluder_of(&above->discs[BILLOW_PLANET], behind == BILLOW_SUN);
}

static float3 from_equator_of_j2000(const billow_heavens *above, float3 direction) {
    return add_scaled3(
        add_scaled3(scale3(load3(above->star_axes[0]), direction.x), load3(above->star_axes[1]), direction.y),
        load3(above->star_axes[2]), direction.z);
}

static void draw_milky_way(billow_planner *self, const camera *lens) {
    const billow_heavens *above = &self->frame->heavens;
    if (luminance(load3(above->milky_way)) < FAINTEST_GLOW) {
        return;
    }
    disc_block block;
    memset(&block, 0, sizeof block);
    block.middle = from_equator_of_j2000(above, GALACTIC_MIDDLE);
    block.up = from_equator_of_j2000(above, GALACTIC_POLE);
    block.across = cross3(block.up, block.middle);
    block.radiance = load3(above->milky_way);
    set_occluders(&block, above, BILLOW_SUN);
    /* The camera in galactic axes says which of the rings it sees. */
    const float3 rows[3] = {lens->x, lens->y, lens->w};
    float3 turned[3];
    for (int i = 0; i < 3; i++) {
        turned[i] = (float3){dot3(rows[i], block.middle), dot3(rows[i], block.up), dot3(rows[i], block.across)};
    }
    const camera galactic = billow_camera_from_rows(turned[0], turned[1], turned[2], 1, 1);
    const sine_range seen = billow_camera_sines(&galactic);
    if (seen.lowest < MILKY_WAY_SINE && seen.highest > -MILKY_WAY_SINE) {
        billow_use_program(self, PROGRAM_MILKY_WAY, BILLOW_BLEND_OVER,
                           (billow_binding){TEXTURE_NIGHT + MILKY_WAY_MAP, BILLOW_SAMPLER_REPEAT_ACROSS, 0});
        billow_list_set_block(&self->builder, INSTANCE_BLOCK, &block, sizeof block);
        billow_dome_draw(&self->domes, PHOTOGRAPH_DOME,
                         (sine_range){maxf(seen.lowest, -MILKY_WAY_SINE), minf(seen.highest, MILKY_WAY_SINE)},
                         &self->builder);
    }
}

static void describe_disc(disc_block *block, const billow_disc *disc) {
    block->middle = load3(disc->direction);
    block->across = load3(disc->across);
    block->up = load3(disc->up);
    block->radius = disc->radius;
    block->flattening = disc->flattening;
    block->radiance = load3(disc->radiance);
    block->night_side = disc->night_side;
    block->glare = load3(disc->glare);
    block->glare_width = disc->glare_width;
    block->to_sun = load3(disc->to_sun);
    block->earth_shadow = load3(disc->earth_shadow);
    block->umbra = disc->umbra;
    block->penumbra = disc->penumbra;
    memcpy(block->facing, disc->facing, sizeof block->facing);
}

static void draw_disc(billow_planner *self, const camera *lens, billow_body body) {
    const billow_disc *disc = &self->frame->heavens.discs[body];
    const bool painted = self->frame->body_pictures[body].side > 0;
    const bool shining = body == BILLOW_SUN && !painted;
    /* One of less than a pixel spreads its light over its neighbours. */
    const float reach = maxf(disc_reach(disc, shining), 1 + 3 / (disc->radius * self->picture.pixels_per_radian));
    const float3 middle = load3(disc->direction);
    if (disc->opacity == 0 || middle.y + reach * disc->radius < self->frame->air.horizon_sine ||
        (shining && middle.y + disc->radius < self->frame->air.horizon_sine - 0.02f) ||
        !camera_sees(lens, middle, 1.42f * reach * disc->radius)) {
        return;
    }
    const int texture = TEXTURE_NIGHT + (painted ? (int)body : MOON_MAP);
    disc_block block;
    memset(&block, 0, sizeof block);
    describe_disc(&block, disc);
    set_occluders(&block, &self->frame->heavens, body);
    block.reach = reach;
    block.face = painted ? PAINTED_FACE : body == BILLOW_PLANET ? PLANET_FACE : MOON_FACE;
    block.face_texels = (float)self->textures[texture].width;
    billow_use_program(self, shining ? PROGRAM_SUN : PROGRAM_FACE, BILLOW_BLEND_OVER,
                       (billow_binding){(int8_t)texture, BILLOW_SAMPLER_CLAMP_LINEAR_MIPMAP, 0});
    billow_list_set_block(&self->builder, INSTANCE_BLOCK, &block, sizeof block);
    billow_list_draw(&self->builder, 0, 4, 1);
}

/* How much of the planet is a giant. One of a few pixels is left to draw_disc, which keeps its light as it moves. */
static float giant_share(const billow_planner *self) {
    const billow_disc *planet = &self->frame->heavens.discs[BILLOW_PLANET];
    return self->frame->body_pictures[BILLOW_PLANET].side
               ? 0
               : planet->bands * smoothstep(1, 3, planet->radius * self->picture.pixels_per_radian);
}

static void draw_planet(billow_planner *self, const camera *lens) {
    const billow_disc *disc = &self->frame->heavens.discs[BILLOW_PLANET];
    const float giant = giant_share(self);
    if (giant < 1) {
        draw_disc(self, lens, BILLOW_PLANET);
    }
    if (disc->opacity < FAINTEST_GLOW || self->frame->body_pictures[BILLOW_PLANET].side) {
        return;
    }
    disc_block block;
    memset(&block, 0, sizeof block);
    describe_disc(&block, disc);
    set_occluders(&block, &self->frame->heavens, BILLOW_PLANET);
    /* These are blended over what is there, so they fade by their opacity and not by their light. */
    block.radiance = scale3(block.radiance, 1 / disc->opacity);
    block.bands = giant * disc->opacity;
    block.rings = disc->rings * disc->opacity;
    for (int rings = 0; rings < 2; rings++) {
        const float reach = (rings ? LAST_RING : PLANET_AIR) * disc->radius;
        if ((rings ? block.rings : block.bands) > 0 && camera_sees(lens, block.middle, reach)) {
            billow_use_program(self, rings ? PROGRAM_RINGS : PROGRAM_GLOBE, BILLOW_BLEND_OVER, NO_BINDING);
            billow_list_set_block(&self->builder, INSTANCE_BLOCK, &block, sizeof block);
            billow_list_draw(&self->builder, 0, 6 * PLANET_GRID * PLANET_GRID, 1);
        }
    }
}

void billow_expect_heavens(billow_planner *self, billow_texture_format target) {
    const program_name programs[] = {PROGRAM_MILKY_WAY, PROGRAM_STARS, PROGRAM_SUN, PROGRAM_FACE};
    for (int i = 0; i < COUNT_OF(programs); i++) {
        billow_expect_program(self, programs[i], BILLOW_BLEND_OVER, target);
    }
    if (self->frame->heavens.discs[BILLOW_PLANET].opacity > 0) {
        billow_expect_program(self, PROGRAM_GLOBE, BILLOW_BLEND_OVER, target);
        billow_expect_program(self, PROGRAM_RINGS, BILLOW_BLEND_OVER, target);
    }
}

void billow_draw_heavens(billow_planner *self, const camera *lens) {
    draw_milky_way(self, lens);
    billow_draw_stars(self, lens);
    if (disc_limit_of(&self->picture.pass) > 0) {
        draw_disc(self, lens, BILLOW_SUN);
        draw_planet(self, lens);
        draw_disc(self, lens, BILLOW_MOON);
    }
}
