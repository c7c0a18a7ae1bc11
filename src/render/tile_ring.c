#include "render/tile_ring.h"

/* A shelf older than this takes no more tiles, as they would not last. */
#define OLDEST_OPEN_SHELF 0.55f

tile_room billow_ring_take(tile_ring *ring, int width, int height) {
    static const int heights[SHELF_SIZES] = {8,   12,  16,  20,  26,  32,  40,  50,  64,  80,  100,         128,
                                             160, 200, 256, 320, 384, 448, 512, 640, 768, 896, TALLEST_TILE};
    /* A device finds mipmap levels in blocks of 2 by 2 pixels. With even sides, a tile is the same wherever it lies. */
    width += width % 2;
    int size = 0;
    while (heights[size] < height) {
        size++;
    }
    /* Large tiles are few, and would each leave most of a new shelf empty. */
    for (int taller = size; taller < SHELF_SIZES && heights[taller] <= heights[size] * 3 / 2 + 1; taller++) {
        tile_room *shelf = &ring->open_shelves[taller];
        if (shelf->width >= width && ring_age(ring, shelf) < OLDEST_OPEN_SHELF) {
            tile_room room = {shelf->row, shelf->x, width, shelf->height};
            shelf->x += width;
            shelf->width -= width;
            return room;
        }
    }
    int rows_left = ring->height - (int)(ring->next_row % ring->height);
    ring->next_row += rows_left < heights[size] ? rows_left : 0;
    tile_room room = {ring->next_row, 0, width, heights[size]};
    ring->open_shelves[size] = (tile_room){room.row, width, ring->width - width, room.height};
    ring->next_row += room.height;
    return room;
}
