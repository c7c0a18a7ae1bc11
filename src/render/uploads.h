/* The textures that are filled from the CPU: which of them are due, and their pixels. */
#ifndef BILLOW_RENDER_UPLOADS_H
#define BILLOW_RENDER_UPLOADS_H

#include "render/air_texture.h"
#include "render/list_builder.h"
#include "render/night_textures.h"
#include "render/sprite_atlas.h"

/* The colours and the land are each followed by two histories, which take turns. */
enum { VIEW_SIGHTINGS, VIEW_COLOURS, VIEW_LAND = VIEW_COLOURS + 3, VOLUME_VIEW_TEXTURES = VIEW_LAND + 3 };

enum {
    TEXTURE_AIR,
    TEXTURE_NIGHT,
    TEXTURE_PATTERNS = TEXTURE_NIGHT + NIGHT_TEXTURE_COUNT,
    TEXTURE_SPRITES = TEXTURE_PATTERNS + BILLOW_PATTERN_COUNT,
    TEXTURE_PHOTOGRAPH = TEXTURE_SPRITES + COARSE_ATLAS + ATLAS_TEXTURES,
    TEXTURE_SHADOWS,
    TEXTURE_GAPS, /* these three are the light shafts' */
    TEXTURE_AIR_SHADOWS,
    TEXTURE_SHAFTS,
    TEXTURE_PLAN,
    TEXTURE_BILLOWS,
    TEXTURE_VOLUME_VIEWS, /* VOLUME_VIEW_TEXTURES for each */
    TEXTURE_TILES = TEXTURE_VOLUME_VIEWS + VOLUME_VIEW_TEXTURES * BILLOW_MAX_CAMERAS,
    TEXTURE_MOSAICS, /* one for each view */
    TEXTURE_COUNT = TEXTURE_MOSAICS + BILLOW_MAX_CAMERAS
};
_Static_assert(TEXTURE_COUNT <= BILLOW_MAX_TEXTURES, "back ends keep a table of this size");

/* What textures hold. The frame's revisions start from 1, so zeros mean nothing. */
typedef struct texture_contents {
    uint32_t air_revisions[AIR_TABLE_COUNT], sprites_revision;
    uint32_t night_revisions[NIGHT_TEXTURE_COUNT];
    bool patterns, volume_patterns;
    bool coarse_sprites; /* they are drawn from the coarse atlas, while the other is filled */
    int fine_shapes;     /* that the other has by now */
} texture_contents;

typedef struct uploader {
    const billow_frame *frame;
    const billow_planner_options *options;
    billow_texture *textures;
    texture_contents held, listed; /* now, and once the latest list is submitted */
    sprite_atlas atlas;
    atlas_scratch scratch;                      /* only while patterns or sprites are due */
    uint8_t *photograph;                        /* each face with its levels, while that is due */
    uint8_t *night_pixels[NIGHT_TEXTURE_COUNT]; /* likewise */
    uint32_t air_words[AIR_TEXTURE_WIDTH * AIR_TEXTURE_HEIGHT];
} uploader;

/* What a list does about the first sprites of a soft start. */
typedef enum sprite_haste {
    SPRITES_IN_FULL,
    SPRITES_AS_THEY_ARE, /* coarse ones, if there are none yet */
    SPRITES_SHARPENING
} sprite_haste;

bool billow_uploads_are_due(const uploader *self);

/* Describes their textures, and lists all that are due. */
billow_status billow_uploads_list(uploader *self, list_builder *list, sprite_haste haste, billow_error *error);

/* NULL if the sky's sprites have changed since it was listed. */
const void *billow_uploads_pixels(uploader *self, const billow_upload *upload);

/* The listed ones have reached the device. */
void billow_uploads_settle(uploader *self);

/* Takes one valid panorama or six valid faces. */
billow_status billow_uploads_set_photograph(uploader *self, const billow_image *images, int count, billow_error *error);

void billow_uploads_release(uploader *self);

size_t billow_texture_bytes(const billow_texture *texture);

#endif
