#include "render/uploads.h"

#include "core/maths.h"
#include "core/support.h"

static mip_chain chain_of(const billow_texture *texture, int width, int height) {
    static const int texel_bytes[] = {
        [BILLOW_FORMAT_R8] = 1, [BILLOW_FORMAT_RGBA8] = 4, [BILLOW_FORMAT_RGBA16F] = 8, [BILLOW_FORMAT_RGB9_E5] = 4};
    return (mip_chain){width, height, texel_bytes[texture->format], texture->levels};
}

static size_t bytes_within(const billow_texture *texture, int width, int height) {
    return billow_mip_offset(chain_of(texture, width, height), texture->levels);
}

size_t billow_texture_bytes(const billow_texture *texture) {
    return bytes_within(texture, texture->width, texture->height) * (size_t)texture->faces;
}

static void add_upload(const uploader *self, list_builder *list, int texture, int face, billow_rectangle area) {
    billow_upload *upload = billow_list_append(list, &list->uploads, sizeof *upload);
    if (upload) {
        *upload = (billow_upload){texture, face, area, bytes_within(&self->textures[texture], area.width, area.height)};
    }
}

static void add_whole_texture(const uploader *self, list_builder *list, int index) {
    const billow_texture *texture = &self->textures[index];
    for (int face = 0; face < texture->faces; face++) {
        add_upload(self, list, index, face, (billow_rectangle){0, 0, texture->width, texture->height});
    }
}

/* ---- Patterns ---- */

static mip_chain pattern_chain(const billow_pattern *pattern) {
    return (mip_chain){pattern->side, pattern->side, pattern->channels, levels_of(pattern->side)};
}

static void list_patterns(uploader *self, list_builder *list) {
    for (int i = 0; i < BILLOW_PATTERN_COUNT; i++) {
        const billow_pattern *pattern = &self->frame->patterns[i];
        int side = pattern->side >> (self->options->quality == BILLOW_QUALITY_LOW && i != BILLOW_PATTERN_NOISE);
        while (side > self->options->device.largest_texture) {
            side /= 2;
        }
        const billow_texture_format format = pattern->channels == 1 ? BILLOW_FORMAT_R8 : BILLOW_FORMAT_RGBA8;
        self->textures[TEXTURE_PATTERNS + i] = (billow_texture){format, side, side, levels_of(side), 1, 0};
        add_whole_texture(self, list, TEXTURE_PATTERNS + i);
    }
}

static const void *pattern_pixels(uploader *self, int index) {
    const billow_pattern *pattern = &self->frame->patterns[index];
    const mip_chain chain = pattern_chain(pattern);
    memcpy(self->scratch.levels, pattern->texels, billow_mip_offset(chain, 1));
    billow_mip_fill(chain, self->scratch.levels);
    return self->scratch.levels +
           billow_mip_offset(chain, chain.levels - self->textures[TEXTURE_PATTERNS + index].levels);
}

/* These have one level, and go once they are of no use. */
static void list_volume_patterns(uploader *self, list_builder *list) {
    const int side = self->frame->plan.side;
    for (int index = TEXTURE_PLAN; index <= TEXTURE_BILLOWS; index++) {
        self->textures[index] = self->listed.volume_patterns
                                    ? (billow_texture){BILLOW_FORMAT_RGBA8, side, side, 1, 1, 0}
                                    : (billow_texture){0};
        if (!self->held.volume_patterns) {
            add_whole_texture(self, list, index);
        }
    }
    /* Even if this list is dropped, they may be gone. */
    self->held.volume_patterns &= self->listed.volume_patterns;
}

/* ---- Sprites ---- */

/* A soft start fills the atlas over so many lists, at most. */
enum { SHARPENING_LISTS = 11 };

typedef struct atlas_listing {
    const uploader *self;
    list_builder *list;
    int index;
} atlas_listing;

static void add_atlas_part(billow_rectangle part, void *user) {
    const atlas_listing *to = user;
    add_upload(to->self, to->list, TEXTURE_SPRITES + to->index, 0,
               billow_atlas_area(&to->self->atlas, to->index, part));
}

/* Of the three textures from `first`, the shapes from `from` up to `end`. With the first shape comes all else. */
static void list_shapes(uploader *self, list_builder *list, int first, int from, int end) {
    const billow_sprites *sprites = self->frame->sprites;
    for (int index = first; from == 0 && index < first + ATLAS_TEXTURES; index++) {
        self->textures[TEXTURE_SPRITES + index] = billow_atlas_texture(&self->atlas, index);
        /* Filtering at a view's edge reads a little of what lies beside it. */
        billow_atlas_visit_gaps(&self->atlas, sprites, add_atlas_part, &(atlas_listing){self, list, index});
    }
    for (int i = from; i < end; i++) {
        for (int view = 0; view < billow_sprites_shape(sprites, i)->view_count; view++) {
            for (int index = first; index < first + ATLAS_TEXTURES; index++) {
                add_atlas_part(self->atlas.places[i][view], &(atlas_listing){self, list, index});
            }
        }
    }
}

/* Shapes that are unpacked already take about as long to shrink as to upload. */
static bool gains_by_coarse_atlas(const uploader *self) {
    bool gains = self->atlas.skipped_levels < QUARTERED_LEVEL;
    for (int i = 0; i < billow_sprites_count(self->frame->sprites); i++) {
        gains = gains && billow_sprites_shape(self->frame->sprites, i)->views->packed;
    }
    return gains;
}

static void list_sprites(uploader *self, list_builder *list, sprite_haste haste) {
    const texture_contents *held = &self->held;
    texture_contents *listed = &self->listed;
    const int count = billow_sprites_count(self->frame->sprites);
    if (!held->sprites_revision && haste != SPRITES_IN_FULL && gains_by_coarse_atlas(self)) {
        listed->coarse_sprites = true;
        list_shapes(self, list, COARSE_ATLAS, 0, count);
        return;
    }
    if (held->sprites_revision != listed->sprites_revision) {
        list_shapes(self, list, 0, 0, count);
    } else if (held->coarse_sprites && haste == SPRITES_AS_THEY_ARE) {
        listed->coarse_sprites = true;
        listed->fine_shapes = held->fine_shapes;
    } else if (held->coarse_sprites) {
        const int step = haste == SPRITES_IN_FULL ? count : (count + SHARPENING_LISTS - 1) / SHARPENING_LISTS;
        listed->fine_shapes = clamp_int(held->fine_shapes + step, 0, count);
        listed->coarse_sprites = listed->fine_shapes < count;
        list_shapes(self, list, 0, held->fine_shapes, listed->fine_shapes);
    }
    /* Not yet in the list that ends their use, as that may be dropped. */
    for (int index = COARSE_ATLAS; !held->coarse_sprites && index < COARSE_ATLAS + ATLAS_TEXTURES; index++) {
        self->textures[TEXTURE_SPRITES + index] = (billow_texture){0};
    }
}

static const void *sprite_pixels(uploader *self, const billow_upload *upload) {
    const int index = upload->texture - TEXTURE_SPRITES;
    for (int i = 0; i < billow_sprites_count(self->frame->sprites); i++) {
        const billow_shape *shape = billow_sprites_shape(self->frame->sprites, i);
        for (int view = 0; view < shape->view_count; view++) {
            const billow_rectangle area = billow_atlas_area(&self->atlas, index, self->atlas.places[i][view]);
            if (area.x == upload->area.x && area.y == upload->area.y) {
                return billow_atlas_pixels(&self->atlas, index, shape, view, &self->scratch);
            }
        }
    }
    return memset(self->scratch.levels, 0, upload->bytes);
}

/* ---- The discs and the Milky Way ---- */

static billow_status list_night_textures(uploader *self, list_builder *list, billow_error *error) {
    billow_status status = BILLOW_OK;
    for (int i = 0; !status && i < NIGHT_TEXTURE_COUNT; i++) {
        if (self->held.night_revisions[i] != self->listed.night_revisions[i]) {
            release(&self->options->allocator, self->night_pixels[i]);
            self->night_pixels[i] = NULL;
            status = billow_make_night_texture(self->frame, self->options, i, &self->textures[TEXTURE_NIGHT + i],
                                               &self->night_pixels[i], error);
            add_whole_texture(self, list, TEXTURE_NIGHT + i);
        }
    }
    return status;
}

/* ---- All of them ---- */

static texture_contents wanted_contents(const billow_frame *frame) {
    texture_contents wanted = {
        .sprites_revision = frame->sprites_revision, .patterns = true, .volume_patterns = frame->reachable};
    for (int i = 0; i < AIR_TABLE_COUNT; i++) {
        wanted.air_revisions[i] = billow_air_table(&frame->air, i)->revision;
    }
    for (int i = 0; i < NIGHT_TEXTURE_COUNT; i++) {
        wanted.night_revisions[i] = night_texture_revision(frame, i);
    }
    return wanted;
}

bool billow_uploads_are_due(const uploader *self) {
    const texture_contents wanted = wanted_contents(self->frame);
    return self->photograph || !self->held.patterns || self->held.sprites_revision != wanted.sprites_revision ||
           memcmp(self->held.night_revisions, wanted.night_revisions, sizeof wanted.night_revisions) != 0 ||
           wanted.volume_patterns > self->held.volume_patterns ||
           memcmp(self->held.air_revisions, wanted.air_revisions, sizeof wanted.air_revisions) != 0;
}

static billow_status make_scratch(uploader *self, billow_error *error) {
    const size_t for_planes = billow_atlas_scratch_bytes(self->frame->sprites);
    size_t bytes = for_planes;
    for (int i = 0; !self->held.patterns && i < BILLOW_PATTERN_COUNT; i++) {
        const mip_chain chain = pattern_chain(&self->frame->patterns[i]);
        const size_t needed = billow_mip_offset(chain, chain.levels);
        bytes = needed > bytes ? needed : bytes;
    }
    release(&self->options->allocator, self->scratch.levels);
    uint8_t *memory = allocate(&self->options->allocator, bytes + for_planes, error);
    self->scratch = (atlas_scratch){.levels = memory, .planes = memory ? memory + bytes : NULL};
    return memory ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
}

billow_status billow_uploads_list(uploader *self, list_builder *list, sprite_haste haste, billow_error *error) {
    const billow_planner_options *options = self->options;
    self->listed = wanted_contents(self->frame);
    if (self->listed.volume_patterns && self->frame->plan.side > options->device.largest_texture) {
        return REFUSE(error, "reachable clouds need textures of %d pixels a side, and the device's largest is %d",
                      self->frame->plan.side, options->device.largest_texture);
    }
    if (self->held.sprites_revision != self->listed.sprites_revision) {
        billow_status status = billow_atlas_lay_out(&self->atlas, self->frame->sprites, options->quality,
                                                    options->device.largest_texture, &options->allocator, error);
        status = status ? status : make_scratch(self, error);
        if (status) {
            return status;
        }
    }
    list_sprites(self, list, haste);
    if (!self->held.patterns) {
        list_patterns(self, list);
    }
    list_volume_patterns(self, list);
    self->textures[TEXTURE_AIR] =
        (billow_texture){BILLOW_FORMAT_RGB9_E5, AIR_TEXTURE_WIDTH, AIR_TEXTURE_HEIGHT, 1, 1, 0};
    for (int i = 0; i < AIR_TABLE_COUNT; i++) {
        if (self->held.air_revisions[i] != self->listed.air_revisions[i]) {
            add_upload(self, list, TEXTURE_AIR, 0, billow_air_table_area(&self->frame->air, i));
        }
    }
    if (self->photograph) {
        add_whole_texture(self, list, TEXTURE_PHOTOGRAPH);
    }
    return list_night_textures(self, list, error);
}

const void *billow_uploads_pixels(uploader *self, const billow_upload *upload) {
    if (upload->texture == TEXTURE_AIR) {
        const int table = upload->area.y == 0 ? 0 : upload->area.x == 0 ? 1 : 2;
        billow_air_table_pack(billow_air_table(&self->frame->air, table), self->air_words);
        return self->air_words;
    }
    if (within(upload->texture, TEXTURE_NIGHT, TEXTURE_NIGHT + NIGHT_TEXTURE_COUNT - 1)) {
        return self->night_pixels[upload->texture - TEXTURE_NIGHT];
    }
    if (upload->texture == TEXTURE_PLAN || upload->texture == TEXTURE_BILLOWS) {
        return upload->texture == TEXTURE_PLAN ? self->frame->plan.texels : self->frame->billows.texels;
    }
    if (upload->texture == TEXTURE_PHOTOGRAPH) {
        return self->photograph + upload->bytes * (size_t)upload->face;
    }
    if (upload->texture < TEXTURE_SPRITES) {
        return pattern_pixels(self, upload->texture - TEXTURE_PATTERNS);
    }
    return self->listed.sprites_revision == self->frame->sprites_revision ? sprite_pixels(self, upload) : NULL;
}

static void release_pictures(uploader *self) {
    release(&self->options->allocator, self->photograph);
    self->photograph = NULL;
    for (int i = 0; i < NIGHT_TEXTURE_COUNT; i++) {
        release(&self->options->allocator, self->night_pixels[i]);
        self->night_pixels[i] = NULL;
    }
}

void billow_uploads_release(uploader *self) {
    release(&self->options->allocator, self->scratch.levels);
    self->scratch = (atlas_scratch){0};
    release_pictures(self);
}

void billow_uploads_settle(uploader *self) {
    self->held = self->listed;
    (self->held.coarse_sprites ? release_pictures : billow_uploads_release)(self);
}

billow_status billow_uploads_set_photograph(uploader *self, const billow_image *images, int count,
                                            billow_error *error) {
    const billow_texture texture = {BILLOW_FORMAT_RGBA8,       images->width, images->height,
                                    levels_of(images->height), count,         0};
    if ((double)texture.width * texture.height * count * 8 > (double)SIZE_MAX) {
        return FAIL(error, BILLOW_OUT_OF_MEMORY, "out of memory for a photograph of %d by %d", texture.width,
                    texture.height);
    }
    uint8_t *pixels = allocate(&self->options->allocator, billow_texture_bytes(&texture), error);
    if (!pixels) {
        return BILLOW_OUT_OF_MEMORY;
    }
    const mip_chain chain = chain_of(&texture, texture.width, texture.height);
    for (int i = 0; i < count; i++) {
        uint8_t *face = pixels + billow_mip_offset(chain, chain.levels) * (size_t)i;
        memcpy(face, images[i].rgba, billow_mip_offset(chain, 1));
        billow_mip_fill(chain, face);
    }
    release(&self->options->allocator, self->photograph);
    self->photograph = pixels;
    self->textures[TEXTURE_PHOTOGRAPH] = texture;
    return BILLOW_OK;
}
