/* The inside of a planner, and the parts that its lists are made of. */
#ifndef BILLOW_RENDER_PLANNER_H
#define BILLOW_RENDER_PLANNER_H

#include "core/checks.h"
#include "render/disc_extent.h"
#include "render/domes.h"
#include "render/shaders.h"
#include "render/shadow_cache.h"
#include "render/shafts.h"
#include "render/stars.h"
#include "render/tile_cache.h"
#include "render/uploads.h"
#include "render/volume_views.h"

/* A view with more clouds than this does without tiles. */
enum { MAX_VISIBLE_CLOUDS = 4096 };

typedef enum list_kind {
    NO_LIST,     /* it has been submitted or dropped */
    UPLOAD_LIST, /* this and the next two start with the uploads that are due */
    MAP_LIST,    /* shadows or an environment */
    PREPARE_LIST,
    DRAW_LIST
} list_kind;

/* Of the list in hand. */
typedef struct picture_state {
    list_kind kind;
    int view, volume_view;
    billow_pass pass;
    viewpoint host;    /* zeros for a map */
    layer_span layers; /* that billow_draw_layers draws */
    bool casts_shadows;
    bool may_be_soft;
    bool is_soft, has_coarse_sprites; /* in a soft start */
    bool rehearses;                   /* it ends one, and so also draws toward the light, unseen */
    bool expects_any_weather;         /* or only the present one's shaders of rain and lightning */
    bool flips_y;                     /* the pass in hand */
    float viewport_pixels, pixels_per_radian, cached_pixels_per_radian;
    uint32_t layer_blocks[BILLOW_MAX_FRAME_LAYERS][2]; /* for billboards and for the sheet; 0 until written */
    billow_stats stats;
} picture_state;

typedef struct hint_log {
    int draws;
    uint32_t first_update_count;
    bool saw_sky;
} hint_log;

struct billow_planner {
    const billow_sky *sky;
    const billow_frame *frame;
    billow_planner_options options;
    billow_texture textures[BILLOW_MAX_TEXTURES];
    uploader uploads;
    dome_set domes;
    listed_star stars[STAR_COUNT];
    hint_log hints;
    billow_stats stats;
    billow_stats work[1 + BILLOW_MAX_CAMERAS]; /* of preparing NO_VIEW and each view, until that is drawn */
    size_t data_bytes;                         /* of the latest picture */
    uint32_t update_count;                     /* of the sky, at the latest submitted list that had its uploads */
    bool has_prepared;                         /* a camera */
    bool has_prepared_large;                   /* one that may be soft */
    uint32_t first_update_count;               /* of the sky, when it first did */
    bool was_soft;                             /* the latest that it prepared */

    tile_cache tiles;
    uint32_t tiles_revision;    /* of the sprites that they were shaded from */
    float tiles_edges[4];       /* the part of the clouds' style that tiles hold */
    bool tiles_as_photographed; /* those of pictures then hold colours, and not amounts of light */
    bool tiles_are_coarse;
    view_set views;
    shaft_table shafts;
    volume_view_set volume_views;
    bool mosaic_is_cleared[BILLOW_MAX_CAMERAS];
    shadow_cache shadows;
    meter_reading readings[BILLOW_MAX_CAMERAS + 2], *spare_reading;

    uint32_t list_number, listed_update_count;
    list_builder builder;
    billow_draw_list list;
    picture_state picture;
    visible_cloud visible[MAX_VISIBLE_CLOUDS];
    int visible_ends[BILLOW_MAX_FRAME_LAYERS];
};

static inline bool has_caches(const billow_planner *self) {
    return self->options.quality != BILLOW_QUALITY_REFERENCE;
}

static inline bool has_own_sky(const billow_pass *pass) {
    return pass->backdrop == BILLOW_BACKDROP_ATMOSPHERE;
}

static inline bool shows_photograph(const billow_pass *pass) {
    return (pass->backdrop == BILLOW_BACKDROP_DOME || pass->backdrop == BILLOW_BACKDROP_BOX) &&
           pass->output != BILLOW_OUTPUT_OPACITY;
}

/* Most skies never see rain. A soft start, and a picture with no hurry, leave its shaders until it falls somewhere. */
static inline bool expects_storms(const billow_planner *self) {
    const billow_frame_precipitation *falling = &self->frame->precipitation;
    return self->picture.expects_any_weather || (has_caches(self) && !self->options.soft_start) ||
           falling->steady > 0 || falling->shower_count > 0;
}

/* 0 if the pass leaves the discs out. */
static inline float disc_limit_of(const billow_pass *pass) {
    return has_own_sky(pass) && pass->discs ? pass->disc_limit : 0;
}

/* `share` is of what `lens` sees, which may be one patch. */
static inline void count_pixels(billow_planner *self, const camera *lens, float share) {
    self->picture.stats.overdraw += share * lens->pixel_area / self->picture.viewport_pixels;
}

/* ---- planner.c ---- */

/* `pass` may be NULL. */
billow_status billow_check_pass(const billow_planner *self, const billow_pass *pass, billow_error *error);

/* Unless the latest list was submitted. Beginning another does this too. */
void billow_drop_list(billow_planner *self);

/* With `may_be_soft`, it keeps to a soft start, if the options ask for one and that has not ended. */
billow_status billow_begin_list(billow_planner *self, list_kind kind, bool may_be_soft, billow_error *error);
const billow_draw_list *billow_end_list(billow_planner *self, billow_error *error);

/* Whether the device has all that a draw reads. */
bool billow_is_up_to_date(const billow_planner *self);

/* ---- draw_state.c ---- */

/* `pass` may be NULL. Shadows have no `lens`. */
void billow_begin_picture(billow_planner *self, const billow_pass *pass, const camera *lens);
void billow_begin_pass(billow_planner *self, billow_render_pass pass);

/* Lists a pipeline that the picture may come to need. */
void billow_expect_program(billow_planner *self, program_name program, billow_blend blend,
                           billow_texture_format target);

/* `own` is the texture that only this draw reads: a sheet's pattern, a cache or the photograph. */
void billow_use_program(billow_planner *self, program_name program, billow_blend blend, billow_binding own);
#define NO_BINDING ((billow_binding){.texture = BILLOW_NO_TEXTURE})
billow_binding billow_pattern_binding(const billow_planner *self, billow_pattern_name pattern);

/* After billow_use_program, for a program with scene_depth.glsl: its draws stand among the host's scene. */
void billow_meet_scene(billow_planner *self);

void billow_look_through(billow_planner *self, const camera *lens);
/* A column-major matrix, and for a shadow map the light and the square of camera_block. */
void billow_set_projection(billow_planner *self, const float to_clip[16], float3 shadow_light, float3 shadow_square);
void billow_enter_layer(billow_planner *self, int layer, bool for_sheet);

/* ---- layers.c ---- */

/* The highest layer that shows. */
int billow_first_layer(const billow_planner *self);

/* With `tiled`, the visible clouds have been given their tiles. Without `over_photograph`, that is left out. */
void billow_draw_layers(billow_planner *self, const camera *lens, bool tiled, bool over_photograph);
void billow_expect_layers(billow_planner *self, billow_texture_format target, bool tiled);
void billow_draw_sheet(billow_planner *self, int layer, sine_range seen, billow_blend blend);
void billow_draw_outlines(billow_planner *self, const camera *lens);

/* ---- atmosphere.c. With `ground_only`, a closed sheet will hide the rest. ---- */

void billow_draw_atmosphere(billow_planner *self, const camera *lens, sine_range seen, bool ground_only);

/* ---- heavens_drawing.c and stars.c ---- */

void billow_expect_heavens(billow_planner *self, billow_texture_format target);
void billow_draw_heavens(billow_planner *self, const camera *lens);
void billow_draw_stars(billow_planner *self, const camera *lens);

/* ---- photograph.c ---- */

program_name billow_photograph_program(const billow_planner *self);
void billow_draw_photograph(billow_planner *self, const camera *lens);

/* ---- billboards.c ---- */

/* The first stage, for a view that does without a mosaic. False if its clouds are to be drawn directly. */
bool billow_shade_tiles(billow_planner *self, const camera *lens);
/* As billow_shade_tiles, but it only takes what is there. */
bool billow_find_tiles(billow_planner *self, const camera *lens);
void billow_draw_visible(billow_planner *self, const camera *lens, int layer);
void billow_draw_directly(billow_planner *self, const camera *lens, int layer, bool as_outlines);

/* ---- mosaic_drawing.c. False, with nothing drawn, if the view is to be drawn layer by layer. ---- */

bool billow_prepare_mosaic(billow_planner *self, const camera *lens);
bool billow_draw_mosaic(billow_planner *self, const camera *lens);
void billow_expect_mosaic(billow_planner *self, bool preparing);

/* ---- shadows.c. It turns the picture in hand into one of opacity. ---- */

void billow_expect_shadows(billow_planner *self);

/* ---- volumes.c. Each does nothing unless the sky is reachable. ---- */

void billow_expect_volumes(billow_planner *self, bool prepares);
void billow_prepare_volumes(billow_planner *self, const view_key *key, int width, int height);
bool billow_volumes_are_prepared(const billow_planner *self, const view_key *key, const viewpoint *host,
                                 const billow_pass *pass);
void billow_draw_volumes(billow_planner *self, const view_key *key);
void billow_draw_volumes_directly(billow_planner *self, const camera *lens);
/* `square` is as in camera_block. */
void billow_draw_volume_shadows(billow_planner *self, float3 light, float3 square, int pixels);

/* ---- hints.c ---- */

void billow_give_hints(billow_planner *self, const camera *lens);

#endif
