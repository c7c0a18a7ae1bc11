/* Room for tiles in the cache's texture. Shelves are laid one after another and wrap round to the start, so nothing is
 * ever freed: the oldest tiles are simply built over. */
#ifndef BILLOW_RENDER_TILE_RING_H
#define BILLOW_RENDER_TILE_RING_H

#include <stdint.h>

enum { SHELF_SIZES = 23, TALLEST_TILE = 1024 };

typedef struct tile_room {
    int64_t row; /* counted from the first shelf ever laid; its y is this modulo the height */
    int x, width, height;
} tile_room;

typedef struct tile_ring {
    int width, height;
    int64_t next_row;
    tile_room open_shelves[SHELF_SIZES]; /* what is left of each */
} tile_ring;

/* At least as large as asked. */
tile_room billow_ring_take(tile_ring *ring, int width, int height);

/* 0 when new, and above 1 once built over. */
static inline float ring_age(const tile_ring *ring, const tile_room *room) {
    return (float)(ring->next_row - room->row) / (float)ring->height;
}

static inline void ring_forget_all(tile_ring *ring) {
    ring->next_row += 2 * (int64_t)ring->height - ring->next_row % ring->height;
}

#endif
