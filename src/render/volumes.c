/* Reachable layers, and the land under them. All of it moves in every frame of a flight, so a prepare marches a small
 * picture and colours it. Its rays shift from frame to frame, and a history gathers them at a higher resolution, which
 * the draw enlarges. Without a prepare, all is marched in the host's target. */
#include "render/planner.h"

#include "core/volumes/volumes.h"
#include "shaders/blocks.h"

/* As interface.glsl names them. */
enum { SLOT_SIGHTINGS = 3, SLOT_BILLOWS = 3, SLOT_FIBRES = 4, SLOT_EARLIER = 4 };

typedef struct march_effort {
    float rays;       /* the most in a picture */
    float steps;      /* for each layer */
    float least_step; /* of the distance */
    float clouds_lit; /* stretches of cloud on one ray, in each layer */
} march_effort;

static const march_effort march_efforts[] = {[BILLOW_QUALITY_LOW] = {2.8e4f, 48, 0.016f, 2},
                                             [BILLOW_QUALITY_MEDIUM] = {5.4e4f, 66, 0.009f, 2},
                                             [BILLOW_QUALITY_HIGH] = {5.2e5f, 140, 0.004f, 4},
                                             [BILLOW_QUALITY_REFERENCE] = {0, 480, 0.0014f, 12}};

/* The layer's block, as the shaders of volumes have it. */
typedef struct volume_block {
    layer_block light;
    volume_rays rays;
} volume_block;
_Static_assert(sizeof(volume_block) <= BILLOW_BLOCK_BYTES(LAYER_BLOCK), "a block is bound at this size");
_Static_assert(VOLUMES_IN_BLOCK > MAX_VOLUMES, "the shader reads one past the last");
_Static_assert(sizeof(cloud_volume) % 16 == 0, "std140 pads the elements of an array");

static const float whole_view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0.5f, 1};

static bool shows_volumes(const billow_planner *self, const billow_pass *pass) {
    return self->frame->volume_count > 0 && pass->clouds;
}

static int water_count(const billow_frame *frame) {
    int count = 0;
    for (int i = 0; i < frame->volume_count; i++) {
        count += frame->volumes[i].is_ice == 0;
    }
    return count;
}

/* Metres. From lower, land.frag draws only shadows. */
#define LOWEST_VIEW_OF_LAND 150.0f

static bool shows_land(const billow_planner *self, const billow_pass *pass, const viewpoint *host) {
    const billow_frame *frame = self->frame;
    const float height = (float)frame->eye[1] + host->position.y;
    bool shows = frame->reachable && pass->clouds && has_own_sky(pass) && pass->output != BILLOW_OUTPUT_OPACITY &&
                 height > 0 && (height > LOWEST_VIEW_OF_LAND || water_count(frame) > 0);
    for (const cloud_volume *each = frame->volumes; shows && each < frame->volumes + frame->volume_count; each++) {
        shows = each->is_ice > 0 || each->cover < 0.995f || height < each->base + 0.5f * each->thickness;
    }
    return shows;
}

/* ---- Rays ---- */

/* The vectors that the rows x, y and w take to (1, 0, 0), (0, 1, 0) and (0, 0, 1). */
static void invert_rows(float3 x, float3 y, float3 w, float3 columns[3]) {
    const float inverse = 1 / dot3(w, cross3(x, y));
    columns[0] = scale3(cross3(y, w), inverse);
    columns[1] = scale3(cross3(w, x), inverse);
    columns[2] = scale3(cross3(x, y), inverse);
}

static bool is_above_all(const billow_frame *frame, float height) {
    bool above = true;
    for (int i = 0; i < frame->volume_count; i++) {
        above = above && height > frame->volumes[i].base + frame->volumes[i].thickness;
    }
    return above;
}

/* For rays of which none that rises need be followed. */
static float cut_of(const volume_rays *rays) {
    return 0.5f / (4 * (fabsf(rays->right.y) + fabsf(rays->up.y)) + fabsf(rays->ahead.y) + 1);
}

static volume_rays rays_of(const billow_frame *frame, const camera *lens, const viewpoint *host, float texels) {
    float3 columns[3];
    invert_rows(lens->x, lens->y, lens->w, columns);
    volume_rays rays;
    memset(&rays, 0, sizeof rays);
    rays.camera = add3(host->position, (float3){0, (float)frame->eye[1], 0});
    if (!is_orthographic(host)) {
        rays.right = columns[0];
        rays.up = columns[1];
        rays.ahead = columns[2];
        rays.texel_angle = sqrtf(lens->pixel_area / texels) / lens->pixels_per_radian;
        rays.thinning = 0.06f;
        rays.cut = is_above_all(frame, rays.camera.y) ? cut_of(&rays) : 0;
        return rays;
    }
    const float *clip = host->to_clip;
    rays.ahead = columns[2];
    invert_rows((float3){clip[0], clip[4], clip[8]}, (float3){clip[1], clip[5], clip[9]}, lens->w, columns);
    rays.origin_right = scale3(columns[0], clip[15]);
    rays.origin_up = scale3(columns[1], clip[15]);
    rays.origin = add_scaled3(scale3(columns[0], -clip[12]), columns[1], -clip[13]);
    rays.texel_metres = 2 * sqrtf(length3(rays.origin_right) * length3(rays.origin_up) / texels);
    rays.thinning = 1;
    return rays;
}

static float gap_to(const cloud_volume *volume, float height) {
    return volume->is_ice > 0 ? 1e30f : maxf(maxf(volume->base - height, height - volume->base - volume->thickness), 0);
}

/* The nearer may hide the farther. But towers can stand both before and behind the layer that they rise through, which
 * only the later of the two can tell. */
static bool is_marched_before(const cloud_volume *a, const cloud_volume *b, float height) {
    const bool mingle =
        a->is_ice + b->is_ice == 0 && a->base < b->base + b->thickness && b->base < a->base + a->thickness;
    return mingle ? a->thickness < b->thickness : gap_to(a, height) < gap_to(b, height);
}

static void set_volumes(billow_planner *self, volume_rays rays) {
    const billow_frame *frame = self->frame;
    cloud_volume sorted[VOLUMES_IN_BLOCK] = {0};
    for (int i = 0; i < frame->volume_count; i++) {
        int place = i;
        for (; place > 0 && is_marched_before(&frame->volumes[i], &sorted[place - 1], rays.camera.y); place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = frame->volumes[i];
    }
    billow_list_set_block(&self->builder, INSTANCE_BLOCK, sorted, sizeof sorted);

    const march_effort *effort = &march_efforts[self->options.quality];
    volume_block block;
    memset(&block, 0, sizeof block);
    block.light.from_sky = load3(frame->layers[0].sheet_light.from_sky);
    block.light.sunlit = 1;
    block.rays = rays;
    block.rays.steps = effort->steps;
    block.rays.least_step = effort->least_step;
    block.rays.clouds_lit = effort->clouds_lit;
    block.rays.water_count = (float)water_count(frame);
    block.rays.volume_count = (float)frame->volume_count;
    block.rays.sunlit_land = frame->mean_transmittance;
    block.rays.sea = frame->sea;
    block.rays.land_origin[0] = (float)fraction(frame->eye[0] / LAND_PERIOD + frame->region) * LAND_PERIOD;
    block.rays.land_origin[1] = (float)fraction(frame->eye[2] / LAND_PERIOD) * LAND_PERIOD;
    billow_list_set_block(&self->builder, LAYER_BLOCK, &block, sizeof block);
}

/* ---- Draws ---- */

static void use_patterns(billow_planner *self, program_name program, billow_blend blend) {
    billow_use_program(self, program, blend, (billow_binding){TEXTURE_PLAN, BILLOW_SAMPLER_REPEAT_NEAREST_MIPMAP, 0});
    billow_binding *bindings = self->builder.next.bindings;
    bindings[SLOT_BILLOWS] = (billow_binding){TEXTURE_BILLOWS, BILLOW_SAMPLER_REPEAT_NEAREST_MIPMAP, 0};
    bindings[SLOT_FIBRES] = billow_pattern_binding(self, BILLOW_PATTERN_FIBRES);
}

static void march_volumes(billow_planner *self, program_name program, billow_blend blend) {
    use_patterns(self, program, blend);
    billow_meet_scene(self);
    billow_list_draw(&self->builder, 0, 3, 1);
}

static void draw_land(billow_planner *self, volume_rays rays, billow_blend blend) {
    rays.cut = cut_of(&rays);
    set_volumes(self, rays);
    use_patterns(self, PROGRAM_LAND, blend);
    billow_list_draw(&self->builder, 0, 3, 1);
}

static volume_view wanted_view(const billow_frame *frame, const view_key *key, const viewpoint *host,
                               const billow_pass *pass) {
    volume_view view = {.key = *key,
                        .host = *host,
                        .scene_depth = pass->depth == BILLOW_DEPTH_IGNORED ? 0 : pass->scene_depth.texture,
                        .update_count = frame->update_count,
                        .place = {0, frame->eye[1] + host->position.y, 0}};
    for (const billow_frame_layer *layer = frame->layers; layer < frame->layers + frame->layer_count; layer++) {
        view.place[0] = layer->follows_eye ? view.place[0] : host->position.x - layer->travel[0];
        view.place[2] = layer->follows_eye ? view.place[2] : host->position.z - layer->travel[1];
    }
    return view;
}

static billow_texture_format sightings_format(const billow_planner *self) {
    return self->options.device.draws_half_floats ? BILLOW_FORMAT_RGBA16F : BILLOW_FORMAT_RGBA8;
}

static billow_texture_format colours_format(const billow_planner *self) {
    const billow_pass *pass = &self->picture.pass;
    const bool bytes = pass->output == BILLOW_OUTPUT_OPACITY || (pass->output == BILLOW_OUTPUT_DISPLAY && pass->dither);
    return bytes ? BILLOW_FORMAT_RGBA8 : sightings_format(self);
}

static program_name showing_program(const billow_planner *self) {
    return self->list.scene_depth ? PROGRAM_SHOW_VOLUMES_SOFTLY : PROGRAM_SHOW_VOLUMES;
}

static int8_t texture_of(int view, int part) {
    return (int8_t)(TEXTURE_VOLUME_VIEWS + VOLUME_VIEW_TEXTURES * view + part);
}

/* How many times finer than its rays a view's history is: 1 if it has none. */
static int fineness_of(const billow_planner *self, int view) {
    const billow_texture *fresh = &self->textures[texture_of(view, VIEW_COLOURS)];
    return fresh[1].width ? fresh[1].width / fresh->width : 1;
}

/* `part` is VIEW_COLOURS or VIEW_LAND. */
static int8_t picture_of(const billow_planner *self, int view, int part, uint32_t frames_ago) {
    const int history = 1 + (int)((self->volume_views.views[view].phase + frames_ago) % 2);
    return texture_of(view, part + (fineness_of(self, view) > 1 ? history : 0));
}

/* False if that changes them, and so loses the history. */
static bool describe_view_textures(billow_planner *self, int view, int width, int height) {
    const float share = march_efforts[self->options.quality].rays / ((float)width * (float)height);
    const int fineness = share >= 0.5f || is_orthographic(&self->picture.host) ? 1 : share >= 0.2f ? 2 : 3;
    const float shrinking = minf(sqrtf(share), 1 / (float)fineness);
    const int limit = self->options.device.largest_texture / fineness;
    width = clamp_int((int)((float)width * shrinking), 1, limit);
    height = clamp_int((int)((float)height * shrinking), 1, limit);
    const billow_texture fresh = {colours_format(self), width, height, 1, 1, 1};
    const billow_texture finer = {fresh.format, fineness * width, fineness * height, 1, 1, 1};
    const billow_texture history = fineness > 1 ? finer : (billow_texture){0};
    billow_texture *textures = &self->textures[texture_of(view, 0)];
    const bool same =
        textures[VIEW_LAND + 1].width == history.width && textures[VIEW_LAND + 1].height == history.height;
    textures[VIEW_SIGHTINGS] = (billow_texture){sightings_format(self), width, height, 1, 1, 1};
    for (int i = 0; i < 3; i++) {
        textures[VIEW_COLOURS + i] = textures[VIEW_LAND + i] = i ? history : fresh;
    }
    return same;
}

/* Bytes cannot hold radiance. */
static bool keeps_small_picture(const billow_planner *self, const billow_pass *pass) {
    return has_caches(self) && (self->options.device.draws_half_floats || pass->output != BILLOW_OUTPUT_HDR);
}

void billow_expect_volumes(billow_planner *self, bool prepares) {
    if (!self->frame->reachable || !self->picture.pass.clouds) {
        return;
    }
    const bool enlarges = keeps_small_picture(self, &self->picture.pass);
    billow_expect_program(self, enlarges ? showing_program(self) : PROGRAM_DRAW_VOLUMES, BILLOW_BLEND_OVER,
                          BILLOW_FORMAT_NONE);
    const bool lands = has_own_sky(&self->picture.pass) && self->picture.pass.output != BILLOW_OUTPUT_OPACITY;
    if (lands) {
        billow_expect_program(self, enlarges ? PROGRAM_SHOW_LAND : PROGRAM_LAND, BILLOW_BLEND_OVER, BILLOW_FORMAT_NONE);
    }
    if (enlarges && prepares && lands) {
        billow_expect_program(self, PROGRAM_LAND, BILLOW_BLEND_NONE, colours_format(self));
        billow_expect_program(self, PROGRAM_SHARPEN_LAND, BILLOW_BLEND_NONE, colours_format(self));
    }
    if (enlarges && prepares) {
        billow_expect_program(self, PROGRAM_SHARPEN_VOLUMES, BILLOW_BLEND_NONE, colours_format(self));
        billow_expect_program(self, PROGRAM_MARCH_VOLUMES, BILLOW_BLEND_NONE, sightings_format(self));
        billow_expect_program(self, PROGRAM_MARCH_ONE_VOLUME, BILLOW_BLEND_NONE, sightings_format(self));
        billow_expect_program(self, PROGRAM_COLOUR_VOLUMES, BILLOW_BLEND_NONE, colours_format(self));
    }
}

static void begin_filling(billow_planner *self, int texture) {
    const billow_rectangle area = {0, 0, self->textures[texture].width, self->textures[texture].height};
    billow_begin_pass(self, (billow_render_pass){.target = texture, .area = area, .clears = true});
    billow_set_projection(self, whole_view, splat3(0), splat3(0));
}

/* In turn, a ray falls on each texel of the history that lies within its own. `earlier` may be NULL. */
static volume_rays following(const billow_planner *self, int index, volume_rays rays, const volume_view *earlier) {
    const volume_view *view = &self->volume_views.views[index];
    const billow_texture *marched = &self->textures[texture_of(index, VIEW_SIGHTINGS)];
    const uint32_t side = (uint32_t)fineness_of(self, index);
    const uint32_t column = (view->phase + side / 2) % side;
    const uint32_t row = (column + view->phase / side) % side;
    rays.jitter[0] = ((float)(2 * column + 1) / (float)side - 1) / (float)marched->width;
    rays.jitter[1] = ((float)(2 * row + 1) / (float)side - 1) / (float)marched->height;
    rays.texel_size[0] = 1.5f / (float)marched->width;
    rays.texel_size[1] = 1.5f / (float)marched->height;
    rays.texel_angle *= minf(1.2f / (float)side, 1);
    if (earlier) {
        rays.earlier_x = earlier->key.lens.x;
        rays.earlier_y = earlier->key.lens.y;
        rays.earlier_w = earlier->key.lens.w;
        rays.moved = (float3){(float)(view->place[0] - earlier->place[0]), (float)(view->place[1] - earlier->place[1]),
                              (float)(view->place[2] - earlier->place[2])};
    }
    return rays;
}

/* Adds the fresh rays of a part to its history, if it has one. */
static void gather(billow_planner *self, int index, int part, bool follows) {
    if (fineness_of(self, index) > 1) {
        const billow_binding fresh = {.texture = texture_of(index, part)};
        const billow_binding history = {.texture = picture_of(self, index, part, 1)};
        begin_filling(self, picture_of(self, index, part, 0));
        billow_use_program(self, part == VIEW_LAND ? PROGRAM_SHARPEN_LAND : PROGRAM_SHARPEN_VOLUMES, BILLOW_BLEND_NONE,
                           fresh);
        if (part == VIEW_COLOURS) {
            self->builder.next.bindings[SLOT_SIGHTINGS] =
                (billow_binding){.texture = texture_of(index, VIEW_SIGHTINGS)};
        }
        self->builder.next.bindings[SLOT_EARLIER] = follows ? history : fresh;
        billow_list_draw(&self->builder, 0, 3, 1);
    }
}

static void march_small_picture(billow_planner *self, int index, volume_rays rays) {
    const billow_binding sightings = {.texture = texture_of(index, VIEW_SIGHTINGS)};
    const billow_texture *marched = &self->textures[sightings.texture];
    begin_filling(self, sightings.texture);
    set_volumes(self, rays);
    const bool plain = water_count(self->frame) < 2 && !self->volume_views.views[index].scene_depth;
    march_volumes(self, plain ? PROGRAM_MARCH_ONE_VOLUME : PROGRAM_MARCH_VOLUMES, BILLOW_BLEND_NONE);
    begin_filling(self, texture_of(index, VIEW_COLOURS));
    billow_use_program(self, PROGRAM_COLOUR_VOLUMES, BILLOW_BLEND_NONE, NO_BINDING);
    self->builder.next.bindings[SLOT_SIGHTINGS] = sightings;
    billow_list_draw(&self->builder, 0, 3, 1);
    self->picture.stats.shaded += (float)marched->width * (float)marched->height / self->picture.viewport_pixels;
}

static bool needs_small_picture(const billow_planner *self, const billow_pass *pass, const viewpoint *host) {
    return (shows_volumes(self, pass) || shows_land(self, pass, host)) && keeps_small_picture(self, pass);
}

void billow_prepare_volumes(billow_planner *self, const view_key *key, int width, int height) {
    const billow_pass *pass = &self->picture.pass;
    const viewpoint *host = &self->picture.host;
    volume_view_set *set = &self->volume_views;
    if (!self->frame->reachable) {
        memset(set, 0, sizeof *set);
    }
    if (needs_small_picture(self, pass, host)) {
        const volume_view wanted = wanted_view(self->frame, key, host, pass);
        volume_view earlier;
        const int index = self->picture.volume_view = billow_volume_views_take(set, &wanted, &earlier);
        const bool follows = describe_view_textures(self, index, width, height);
        const billow_texture *marched = &self->textures[texture_of(index, VIEW_SIGHTINGS)];
        const volume_rays rays = rays_of(self->frame, &key->lens, host, (float)marched->width * (float)marched->height);
        set->views[index].has_clouds = shows_volumes(self, pass);
        set->views[index].has_land = shows_land(self, pass, host);
        if (set->views[index].has_land) {
            const volume_view *last = follows && earlier.has_land ? &earlier : NULL;
            begin_filling(self, texture_of(index, VIEW_LAND));
            draw_land(self, following(self, index, rays, last), BILLOW_BLEND_NONE);
            gather(self, index, VIEW_LAND, last);
        }
        if (set->views[index].has_clouds) {
            const volume_view *last = follows && earlier.has_clouds ? &earlier : NULL;
            march_small_picture(self, index, following(self, index, rays, last));
            gather(self, index, VIEW_COLOURS, last);
        }
    }
    for (int i = 0; i < VOLUME_VIEW_TEXTURES * BILLOW_MAX_CAMERAS; i++) {
        if (!set->views[i / VOLUME_VIEW_TEXTURES].last_prepare) {
            self->textures[TEXTURE_VOLUME_VIEWS + i] = (billow_texture){0};
        }
    }
}

bool billow_volumes_are_prepared(const billow_planner *self, const view_key *key, const viewpoint *host,
                                 const billow_pass *pass) {
    const volume_view wanted = wanted_view(self->frame, key, host, pass);
    return !needs_small_picture(self, pass, host) || billow_volume_views_find(&self->volume_views, &wanted) != NO_VIEW;
}

void billow_draw_volumes_directly(billow_planner *self, const camera *lens) {
    const bool lands = shows_land(self, &self->picture.pass, &self->picture.host);
    if (!lands && !shows_volumes(self, &self->picture.pass)) {
        return;
    }
    const volume_rays rays = rays_of(self->frame, lens, &self->picture.host, lens->pixel_area);
    billow_set_projection(self, whole_view, splat3(0), splat3(0));
    if (lands) {
        draw_land(self, rays, BILLOW_BLEND_OVER);
    }
    if (shows_volumes(self, &self->picture.pass)) {
        set_volumes(self, rays);
        march_volumes(self, PROGRAM_DRAW_VOLUMES, BILLOW_BLEND_OVER);
        count_pixels(self, lens, 1);
    }
}

void billow_draw_volumes(billow_planner *self, const view_key *key) {
    const volume_view wanted = wanted_view(self->frame, key, &self->picture.host, &self->picture.pass);
    const int index = needs_small_picture(self, &self->picture.pass, &wanted.host)
                          ? billow_volume_views_find(&self->volume_views, &wanted)
                          : NO_VIEW;
    if (index == NO_VIEW) {
        billow_draw_volumes_directly(self, &key->lens);
        return;
    }
    const volume_view *view = &self->volume_views.views[index];
    volume_rays rays = rays_of(self->frame, &view->key.lens, &view->host, 1);
    /* The camera may have turned since: each ray goes where it now falls. */
    float to_clip[16] = {0};
    const float3 axes[4] = {rays.right, rays.up, splat3(0), rays.ahead};
    for (int i = 0; i < 4; i++) {
        const float w = dot3(axes[i], key->lens.w);
        memcpy(to_clip + 4 * i, (const float[4]){dot3(axes[i], key->lens.x), dot3(axes[i], key->lens.y), w / 2, w},
               sizeof(float[4]));
    }
    billow_set_projection(self, is_orthographic(&view->host) ? whole_view : to_clip, splat3(0), splat3(0));
    if (view->has_land) {
        volume_rays falling = rays;
        falling.cut = cut_of(&rays);
        set_volumes(self, falling);
        billow_use_program(self, PROGRAM_SHOW_LAND, BILLOW_BLEND_OVER,
                           (billow_binding){.texture = picture_of(self, index, VIEW_LAND, 0)});
        billow_list_draw(&self->builder, 0, 3, 1);
    }
    if (view->has_clouds) {
        const billow_binding sightings = {.texture = texture_of(index, VIEW_SIGHTINGS)};
        const billow_binding picture = {.texture = picture_of(self, index, VIEW_COLOURS, 0)};
        set_volumes(self, following(self, index, rays, NULL));
        billow_use_program(self, showing_program(self), BILLOW_BLEND_OVER, picture);
        billow_meet_scene(self);
        self->builder.next.bindings[SLOT_SIGHTINGS] = sightings;
        billow_list_draw(&self->builder, 0, 3, 1);
        count_pixels(self, &key->lens, 1);
        const billow_texture *shown = &self->textures[picture.texture];
        self->picture.stats.resolution = sqrtf((float)shown->width * (float)shown->height / key->lens.pixel_area);
    }
}

void billow_draw_volume_shadows(billow_planner *self, float3 light, float3 square, int pixels) {
    if (self->frame->volume_count) {
        volume_rays rays;
        memset(&rays, 0, sizeof rays);
        rays.camera = (float3){square.x, 0, square.y};
        rays.origin_right.x = rays.origin_up.z = square.z;
        rays.ahead = light;
        rays.texel_metres = 2 * square.z / (float)pixels;
        rays.thinning = 1;
        billow_set_projection(self, whole_view, splat3(0), splat3(0));
        set_volumes(self, rays);
        march_volumes(self, PROGRAM_DRAW_VOLUMES, BILLOW_BLEND_DARKEN);
    }
}
