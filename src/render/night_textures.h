/* The textures of the discs and the Milky Way: which of them are due, and their pixels. */
#ifndef BILLOW_RENDER_NIGHT_TEXTURES_H
#define BILLOW_RENDER_NIGHT_TEXTURES_H

#include "billow/draw_list.h"
#include "core/frame.h"

/* The host's pictures come first, by body. */
enum { MOON_MAP = BILLOW_BODY_COUNT, MILKY_WAY_MAP, NIGHT_TEXTURE_COUNT };

/* 0 for one that has never had pixels. */
static inline uint32_t night_texture_revision(const billow_frame *frame, int index) {
    return index < BILLOW_BODY_COUNT ? frame->body_pictures[index].revision : 1;
}

/* Describes one, and allocates its pixels with all their levels. They are NULL if the host has no such picture. */
billow_status billow_make_night_texture(const billow_frame *frame, const billow_planner_options *options, int index,
                                        billow_texture *texture, uint8_t **pixels, billow_error *error);

#endif
