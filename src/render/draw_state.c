/* What a draw reads besides its instances: its program, its textures and the first three blocks. */
#include "render/planner.h"

#include "core/formulas/sheet_opacity.h"
#include "core/look/cloud_style.h"
#include "shaders/blocks.h"

/* As interface.glsl names them. */
enum { SLOT_AIR, SLOT_NOISE, SLOT_OWN, SLOT_SPRITES, SLOT_SCENE_DEPTH = 5 };
_Static_assert(SLOT_SPRITES + ATLAS_TEXTURES <= BILLOW_SLOT_COUNT, "each texture needs a slot");
_Static_assert(sizeof(sky_block) <= BILLOW_BLOCK_BYTES(SKY_BLOCK), "a block is bound at this size");
_Static_assert(sizeof(layer_block) <= BILLOW_BLOCK_BYTES(LAYER_BLOCK), "a block is bound at this size");

/* The patterns and the sprites are read many times a pixel, so one level instead of two saves much. */
static bool blends_mipmaps(const billow_planner *self) {
    return self->options.quality >= BILLOW_QUALITY_HIGH;
}

static void describe_air(sky_block *block, const billow_air *air) {
    block->light_direction = load3(air->light_direction);
    block->light_colour = load3(air->light_colour);
    block->afterglow = load3(air->afterglow);
    block->sun_direction = load3(air->sun_direction);
    block->ground_colour = load3(air->ground);
    block->picture_tint = load3(air->picture_tint);
    block->gas_extinction = load3(air->gas_extinction);
    block->haze_extinction = load3(air->haze_extinction);
    block->air_heights = (float3){air->gas_height, air->haze_height, air->fog_height};
    block->fog_extinction = load3(air->fog_extinction);
    block->fog_colour = load3(air->fog_colour);
    block->fog_aureole = load3(air->fog_aureole);
    block->horizon_sine = air->horizon_sine;
    block->eye_height = air->eye_height;
    block->closure = air->closure;
    block->air_shade = air->shade;
}

static void describe_style(sky_block *block, const billow_cloud_style *style) {
    block->style_lit = load3(style->lit);
    block->style_shade = load3(style->shade);
    block->style_saturation = style->saturation;
    block->style_contrast = style->contrast;
    block->style_hardness = style->hardness;
    block->style_softness = style->softness;
    block->style_rim = style->rim;
    block->style_steps = style->steps;
    block->style_stepped = style->stepped;
    block->style_vivid = vividness_of(style);
    /* Flat tones would turn fine grain into speckles, and a misty cloud has none. */
    block->mipmap_bias += 2 * maxf(style->stepped * square(style->hardness), style->softness);
}

void billow_begin_picture(billow_planner *self, const billow_pass *pass, const camera *lens) {
    self->picture.pass = pass ? *pass : billow_pass_defaults();
    self->picture.viewport_pixels = lens ? lens->pixel_area : 1;
    self->picture.pixels_per_radian = lens ? lens->pixels_per_radian : 0;
    self->picture.cached_pixels_per_radian =
        lens && has_caches(self) ? resolution_for(lens, self->options.quality).pixels_per_radian : 0;
    self->picture.casts_shadows = !lens;
    pass = &self->picture.pass;
    sky_block block;
    memset(&block, 0, sizeof block);
    describe_air(&block, &self->frame->air);
    block.pixels_per_radian = self->picture.pixels_per_radian;
    block.mipmap_bias = blends_mipmaps(self) ? -0.7f : -0.2f;
    describe_style(&block, &self->frame->air.style);
    block.dither = pass->dither ? 1.0f / 255 : 0;
    block.haze_thins = has_own_sky(pass) ? 0.0f : 1.0f;
    block.disc_limit = disc_limit_of(pass);
    block.atlas_aspect = ATLAS_WIDTH / (float)self->uploads.atlas.height;
    memcpy(block.tone_values, pass->tone_values, sizeof block.tone_values);
    billow_list_set_block(&self->builder, SKY_BLOCK, &block, sizeof block);
}

void billow_begin_pass(billow_planner *self, billow_render_pass pass) {
    self->picture.flips_y = pass.target != BILLOW_TARGET_OPEN_PASS && self->options.device.clip_top_is_row_zero;
    billow_list_begin_pass(&self->builder, pass,
                           pass.target < 0 ? BILLOW_FORMAT_NONE : self->textures[pass.target].format);
}

static int shader_of(const billow_planner *self, program_name program) {
    return billow_shader_for(program, self->picture.pass.output, self->frame->has_pictures,
                             is_styled(&self->frame->air.style));
}

void billow_expect_program(billow_planner *self, program_name program, billow_blend blend,
                           billow_texture_format target) {
    billow_list_pipeline(&self->builder, shader_of(self, program), blend, target);
}

billow_binding billow_pattern_binding(const billow_planner *self, billow_pattern_name pattern) {
    return (billow_binding){.texture = (int8_t)(TEXTURE_PATTERNS + pattern),
                            .sampler = blends_mipmaps(self) ? BILLOW_SAMPLER_REPEAT_LINEAR_MIPMAP
                                                            : BILLOW_SAMPLER_REPEAT_NEAREST_MIPMAP};
}

void billow_use_program(billow_planner *self, program_name program, billow_blend blend, billow_binding own) {
    const bool shades =
        program == PROGRAM_SHADE_AND_PLACE || program == PROGRAM_SHADE_AND_PLACE_ONE || program == PROGRAM_SHADE_TILES;
    const billow_sampler for_sprites =
        blends_mipmaps(self) ? BILLOW_SAMPLER_CLAMP_LINEAR_MIPMAP : BILLOW_SAMPLER_CLAMP_NEAREST_MIPMAP;
    billow_binding bindings[BILLOW_SLOT_COUNT] = {[SLOT_AIR] = {TEXTURE_AIR, BILLOW_SAMPLER_CLAMP, 0},
                                                  [SLOT_NOISE] = billow_pattern_binding(self, BILLOW_PATTERN_NOISE),
                                                  [SLOT_OWN] = own};
    for (int i = 0; i < ATLAS_TEXTURES; i++) {
        bindings[SLOT_SPRITES + i] =
            shades ? (billow_binding){(int8_t)(TEXTURE_SPRITES + (self->picture.has_coarse_sprites ? COARSE_ATLAS : 0) +
                                               i),
                                      (uint8_t)for_sprites, 0}
                   : NO_BINDING;
    }
    billow_list_set_pipeline(&self->builder, shader_of(self, program), blend, bindings);
}

void billow_meet_scene(billow_planner *self) {
    /* Without the host's, any texture will do, as it is not read. */
    self->builder.next.bindings[SLOT_SCENE_DEPTH] =
        (billow_binding){.texture = self->list.scene_depth ? BILLOW_SCENE_DEPTH_TEXTURE : TEXTURE_AIR};
    self->builder.next.has_depth = true;
}

static void describe_scene(camera_block *block, const billow_planner *self) {
    const billow_scene_depth *given = &self->picture.pass.scene_depth;
    memcpy(block->to_host_clip, self->picture.host.to_clip, sizeof block->to_host_clip);
    for (int i = 0; i < 4; i++) {
        block->scene_area[i] = (float)given->area[i];
    }
    block->scene_rows = !self->list.scene_depth                                       ? 0.0f
                        : given->flipped == self->options.device.clip_top_is_row_zero ? 1.0f
                                                                                      : -1.0f;
    block->far_depth = self->list.depth == BILLOW_DEPTH_FAR_IS_ZERO ? 0.0f : 1.0f;
}

void billow_set_projection(billow_planner *self, const float to_clip[16], float3 shadow_light, float3 shadow_square) {
    camera_block block;
    memset(&block, 0, sizeof block);
    for (int i = 0; i < 16; i++) {
        block.to_clip[i] = self->picture.flips_y && i % 4 == 1 ? -to_clip[i] : to_clip[i];
    }
    describe_scene(&block, self);
    block.shadow_light = shadow_light;
    block.shadow_square = shadow_square;
    billow_list_set_block(&self->builder, CAMERA_BLOCK, &block, sizeof block);
}

void billow_look_through(billow_planner *self, const camera *lens) {
    float to_clip[16];
    billow_camera_matrix(lens, to_clip);
    billow_set_projection(self, to_clip, splat3(0), splat3(0));
}

static void describe_sheet(sheet_values *values, const billow_sheet *sheet) {
    for (int row = 0; row < 2; row++) {
        store3(values->to_shape[row], load3(sheet->to_shape[row]));
        store3(values->to_grain[row], load3(sheet->to_grain[row]));
        store3(values->to_swell[row], load3(sheet->to_swell[row]));
    }
    values->shape_weight = sheet->shape_weight;
    values->grain_weight = sheet->grain_weight;
    values->swell_weight = sheet->swell_weight;
    values->threshold = sheet->threshold;
    values->thickness = sheet->thickness;
    values->optical_depth = sheet->optical_depth;
    values->veil = sheet->veil;
    values->slices = sheet->slices;
    values->relief = sheet->relief;
    values->bend = sheet->bend;
    values->rolls = sheet->rolls;
    values->halo = sheet->halo;
    values->calm = sheet->calm;
    values->opacity = sheet->opacity;
    values->opacity_nearer = sheet->opacity_nearer;
    values->closure = sheet->closure;
}

void billow_enter_layer(billow_planner *self, int layer, bool for_sheet) {
    uint32_t *offset = &self->picture.layer_blocks[layer][for_sheet];
    if (*offset) {
        billow_list_reuse_block(&self->builder, LAYER_BLOCK, *offset);
        return;
    }
    const billow_frame_layer *from = &self->frame->layers[layer];
    const billow_layer_light *light = for_sheet ? &from->sheet_light : &from->cloud_light;
    layer_block block;
    memset(&block, 0, sizeof block);
    block.from_sky = load3(light->from_sky);
    block.from_ground = load3(light->from_ground);
    block.sunlit = light->sunlit;
    if (for_sheet) {
        block.above_eye = self->picture.casts_shadows ? from->height : from->above_eye;
        block.layer_height = from->height;
        block.swell_over_eye =
            swell_overhead(from->sheet, self->frame->patterns[BILLOW_PATTERN_NOISE], 0, 0, from->above_eye);
        describe_sheet(&block.sheet, &from->sheet);
    }
    *offset = billow_list_set_block(&self->builder, LAYER_BLOCK, &block, sizeof block);
}
