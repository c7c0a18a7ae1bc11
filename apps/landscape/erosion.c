/* The stream power law, solved implicitly after Braun and Willett (2013), with water routed out of hollows by a
 * priority flood after Barnes, Lehman and Mulla (2014). */
#include "landscape/erosion.h"

#include <cglm/util.h>
#include <glib.h>

#define HILLSIDE_AREA 2e4f /* square metres that drain through a point on a plain hillside */
#define STEP 1.2f          /* cells that a change creeps up such a hillside in one step */
#define LEVELS_PER_METRE 16
enum { LEVEL_COUNT = 1 << 16, NONE = -1, UNREACHED = -2 };

typedef struct drainage {
    int *order;    /* each cell comes after the one that it drains into */
    int *receiver; /* NONE where water leaves */
    float *run;    /* cells from here to the receiver */
    float *area;   /* that drains through it, in HILLSIDE_AREAs */
    /* The flood's queue: a list of cells for each level. */
    int *next;
    int first[LEVEL_COUNT], last[LEVEL_COUNT];
} drainage;

static void enqueue(drainage *self, int cell, int level) {
    self->next[cell] = NONE;
    *(self->first[level] == NONE ? &self->first[level] : &self->next[self->last[level]]) = cell;
    self->last[level] = cell;
}

/* Reaches a cell's neighbours from it. Chance lets some wait for another, or rivers would run in eight directions. */
static void spread(drainage *self, const land_grid *heights, int cell, int level, uint32_t seed) {
    const int column = cell % heights->columns;
    const int row = cell / heights->columns;
    const uint32_t chance = billow_land_hash(column, row, seed);
    for (int i = 0; i < 9; i++) {
        const int neighbour = (int)(grid_at(heights, column + i % 3 - 1, row + i / 3 - 1) - heights->values);
        const bool diagonal = i % 2 == 0;
        if (self->receiver[neighbour] == UNREACHED && !(diagonal && (chance >> 2 * i & 7) < 2)) {
            self->receiver[neighbour] = cell;
            self->run[neighbour] = diagonal ? GLM_SQRT2f : 1;
            enqueue(self, neighbour,
                    CLAMP((int)(heights->values[neighbour] * LEVELS_PER_METRE), level, LEVEL_COUNT - 1));
        }
    }
}

static void route_water(drainage *self, const land_grid *heights, const land_grid *uplift, uint32_t seed) {
    for (int level = 0; level < LEVEL_COUNT; level++) {
        self->first[level] = NONE;
    }
    for (int cell = 0; cell < heights->columns * heights->rows; cell++) {
        self->receiver[cell] = uplift->values[cell] > 0 ? UNREACHED : NONE;
        if (self->receiver[cell] == NONE) {
            enqueue(self, cell, 0);
        }
    }
    int reached = 0;
    for (int level = 0; level < LEVEL_COUNT; level++) {
        for (int cell = self->first[level]; cell != NONE; cell = self->next[cell]) {
            self->order[reached++] = cell;
            spread(self, heights, cell, level, seed);
        }
    }
}

static void carve(const drainage *self, const land_grid *heights, const land_grid *uplift, float cell_metres) {
    const int count = heights->columns * heights->rows;
    float *area = self->area;
    memset(area, 0, count * sizeof *area);
    for (int i = count - 1; i >= 0; i--) {
        const int cell = self->order[i];
        area[cell] += cell_metres * cell_metres / HILLSIDE_AREA;
        if (self->receiver[cell] != NONE) {
            area[self->receiver[cell]] += area[cell];
        }
    }
    for (int i = 0; i < count; i++) {
        const int cell = self->order[i];
        float *height = &heights->values[cell];
        if (self->receiver[cell] == NONE) {
            *height = 0;
            continue;
        }
        const float power = STEP * sqrtf(area[cell] + 0.5f) / self->run[cell];
        const float risen = *height + STEP * cell_metres * uplift->values[cell];
        *height = (risen + power * heights->values[self->receiver[cell]]) / (1 + power);
    }
}

void billow_land_erode(const land_grid *heights, const land_grid *uplift, float cell_metres, int steps) {
    const int count = heights->columns * heights->rows;
    drainage *self = g_new0(drainage, 1);
    self->order = g_new0(int, count);
    self->receiver = g_new0(int, count);
    self->next = g_new0(int, count);
    self->run = g_new0(float, count);
    self->area = g_new0(float, count);
    for (int step = 0; step < steps; step++) {
        route_water(self, heights, uplift, step);
        carve(self, heights, uplift, cell_metres);
    }
    g_free(self->order);
    g_free(self->receiver);
    g_free(self->next);
    g_free(self->run);
    g_free(self->area);
    g_free(self);
}
