#include "landscape/terrain.h"

#include <glib.h>
#include <math.h>

/* Metres: under the usual base of every kind of heaped cloud. */
#define LOWEST_CLOUD 900.0f
#define LOOKOUT_DISTANCE 2000.0f

/* The slope down to whatever most blocks the view to the north, summed over a fan of directions. */
static float openness_northward(const land_grid *altitudes, float cell, int column, int row) {
    const float eye = *grid_at(altitudes, column, row) + (float)BILLOW_EYE_HEIGHT;
    float sum = 0;
    for (int fan = -2; fan <= 2; fan++) {
        float minimum = INFINITY;
        for (int ahead = 1; ahead == 1 || (float)ahead * cell < LOOKOUT_DISTANCE / 4; ahead += 1 + ahead / 4) {
            minimum =
                fminf(minimum, (eye - *grid_at(altitudes, column + ahead * fan / 3, row - ahead)) / (ahead * cell));
        }
        sum += fminf(minimum, 0.16f); /* a cliff's edge is no better */
    }
    return sum + (eye - *grid_at(altitudes, column, row - (int)(LOOKOUT_DISTANCE / cell))) / LOOKOUT_DISTANCE / 8;
}

static void find_viewpoint(const land_grid *altitudes, float cell, const int around[2], int reach, int best[2]) {
    float best_openness = -INFINITY;
    for (int row = around[1] - reach; row <= around[1] + reach; row++) {
        for (int column = around[0] - reach; column <= around[0] + reach; column++) {
            float openness = openness_northward(altitudes, cell, column, row);
            if (openness > best_openness) {
                best_openness = openness;
                best[0] = column;
                best[1] = row;
            }
        }
    }
}

billow_terrain billow_terrain_settle(land_grid altitudes, float cell, float water, const int around[2], int reach) {
    int origin[2] = {0};
    find_viewpoint(&altitudes, cell, around, reach, origin);
    billow_terrain terrain = {.heights = billow_land_grid(altitudes.columns, altitudes.rows), .cell = cell};
    terrain.altitude = billow_land_grid_sample(&altitudes, (float)origin[0], (float)origin[1]);
    terrain.water = water - terrain.altitude;
    for (int row = 0; row < altitudes.rows; row++) {
        for (int column = 0; column < altitudes.columns; column++) {
            float height = *grid_at(&altitudes, origin[0] + column, origin[1] + row) - terrain.altitude;
            *grid_at(&terrain.heights, column, row) = height;
            terrain.lowest = MIN(terrain.lowest, height);
            terrain.highest = MAX(terrain.highest, height);
        }
    }
    g_free(altitudes.values);
    return terrain;
}

void billow_terrain_release(billow_terrain *terrain) {
    g_clear_pointer(&terrain->heights.values, g_free);
}

float billow_terrain_height(const billow_terrain *terrain, double x, double z) {
    const land_grid *heights = &terrain->heights;
    float ground = billow_land_grid_sample(heights, (float)fmod(x / terrain->cell, heights->columns),
                                           (float)fmod(z / terrain->cell, heights->rows));
    return fmaxf(ground, terrain->water);
}

double billow_terrain_cloud_ground(const billow_terrain *terrain) {
    return fmaxf(fmaxf(terrain->lowest, terrain->water), terrain->highest - LOWEST_CLOUD);
}

void billow_terrain_keep_above(const billow_terrain *terrain, double eye[3]) {
    eye[1] = fmax(eye[1], billow_terrain_height(terrain, eye[0], eye[2]) + BILLOW_EYE_HEIGHT);
}
