#include "landscape/cover.h"

#include <cglm/util.h>
#include <glib.h>

/* Metres above the sea. */
#define HIGHEST_FARM 1420.0f
#define TREE_LINE 1850.0f
enum { PARCELS_SIDE = 1024, FIELDS_ACROSS = 26, GRAIN_SIDE = 256 };

static billow_image blank(int width, int height) {
    return (billow_image){width, height, g_new0(uint8_t, (size_t)width * height * 4)};
}

static void paint(const billow_image *image, int x, int y, const float values[4]) {
    for (int i = 0; i < 4; i++) {
        image->rgba[4 * (y * image->width + x) + i] = (uint8_t)(glm_clamp_zo(values[i]) * 255 + 0.5f);
    }
}

/* Bilinear, with the first texel's middle at 0. */
static void look_up(const billow_image *image, float x, float y, float values[4]) {
    const int left = (int)floorf(x);
    const int top = (int)floorf(y);
    for (int corner = 0; corner < 4; corner++) {
        const int column = left + corner % 2;
        const int row = top + corner / 2;
        const float weight = (1 - fabsf(x - column)) * (1 - fabsf(y - row)) / 255;
        const uint8_t *texel =
            &image->rgba[4 * (wrapped(row, image->height) * image->width + wrapped(column, image->width))];
        for (int i = 0; i < 4; i++) {
            values[i] = (corner ? values[i] : 0) + weight * texel[i];
        }
    }
}

void billow_land_slopes(const billow_terrain *terrain, int column, int row, float slopes[2]) {
    const land_grid *heights = &terrain->heights;
    slopes[0] = (*grid_at(heights, column + 1, row) - *grid_at(heights, column - 1, row)) / (2 * terrain->cell);
    slopes[1] = (*grid_at(heights, column, row + 1) - *grid_at(heights, column, row - 1)) / (2 * terrain->cell);
}

/* 1 on the pasture round the viewpoint, which reaches farthest to the north. */
static float clearing(const billow_terrain *terrain, int column, int row) {
    const float x = remainderf((float)column, (float)terrain->heights.columns) * terrain->cell;
    const float z = remainderf((float)row, (float)terrain->heights.rows) * terrain->cell;
    return glm_smoothstep(330, 170, sqrtf(x * x + (z + 130) * (z + 130)));
}

static billow_image map_regions(const billow_terrain *terrain) {
    const land_grid *heights = &terrain->heights;
    const float reach = 250; /* metres: the size of a dell or a knoll */
    const fractal woods = {MAX((int)(heights->columns * terrain->cell / 1700), 1), 2, 0.6f, 7};
    land_grid around = billow_land_grid_blurred(heights, CLAMP((int)(reach / terrain->cell), 2, 64));
    billow_image regions = blank(heights->columns, heights->rows);
    for (int row = 0; row < heights->rows; row++) {
        for (int column = 0; column < heights->columns; column++) {
            float slopes[2];
            billow_land_slopes(terrain, column, row, slopes);
            const float slope = sqrtf(slopes[0] * slopes[0] + slopes[1] * slopes[1]);
            const float height = *grid_at(heights, column, row);
            const float knoll = glm_clamp((height - *grid_at(&around, column, row)) / (0.25f * reach), -1, 1);
            const float chance = billow_land_noise(woods, (float)column / heights->columns, (float)row / heights->rows);
            const float altitude = terrain->altitude + height + 160 * chance;
            const float pasture = clearing(terrain, column, row);
            const float upland = glm_smoothstep(HIGHEST_FARM - 200, HIGHEST_FARM + 100, altitude);
            float wood =
                0.33f + 0.36f * chance + 0.3f * glm_smoothstep(0.12f, 0.45f, slope) - 0.2f * knoll + 0.12f * upland;
            wood *= glm_smoothstep(TREE_LINE + 250, TREE_LINE - 250, altitude) * glm_smoothstep(1.4f, 0.7f, slope);
            const float farm = glm_smoothstep(0.4f, 0.24f, slope) * (1 - upland);
            const float open_sky = 1 + 0.45f * MIN(knoll, 0);
            paint(&regions, column, row,
                  (float[]){wood * (1 - 0.8f * pasture), farm * (1 - pasture), open_sky,
                            0.4f + 0.5f * knoll + 0.25f * chance});
        }
    }
    g_free(around.values);
    return regions;
}

/* Voronoi cells under a squarish, slanted measure of distance, which gives them a field's corners. Returns the field's
 * hash, and in `margin` how far inside it the point lies. */
static uint32_t field_at(float x, float y, float *margin) {
    float nearest = INFINITY;
    float second = INFINITY;
    uint32_t field = 0;
    for (int i = 0; i < 9; i++) {
        const int column = (int)floorf(x) + i % 3 - 1;
        const int row = (int)floorf(y) + i / 3 - 1;
        const uint32_t hash = billow_land_hash(wrapped(column, FIELDS_ACROSS), wrapped(row, FIELDS_ACROSS), 3);
        const float dx = column + 0.1f + (float)(hash & 255) / 320 - x;
        const float dy = row + 0.1f + (float)(hash >> 8 & 255) / 320 - y;
        const float distance = glm_max(fabsf(0.87f * dx + 0.5f * dy), fabsf(0.87f * dy - 0.5f * dx));
        second = glm_min(second, glm_max(nearest, distance));
        field = distance < nearest ? hash : field;
        nearest = glm_min(nearest, distance);
    }
    *margin = second - nearest;
    return field;
}

static billow_image map_parcels(void) {
    billow_image parcels = blank(PARCELS_SIDE, PARCELS_SIDE);
    for (int y = 0; y < PARCELS_SIDE; y++) {
        for (int x = 0; x < PARCELS_SIDE; x++) {
            const float u = (float)x / PARCELS_SIDE;
            const float v = (float)y / PARCELS_SIDE;
            const float copses = billow_land_noise((fractal){24, 3, 0.7f, 4}, u, v);
            const float bend = 0.35f * (sinf(6 * GLM_PIf * (u + v)) + sinf(10 * GLM_PIf * (u - v)) / 2);
            float margin;
            uint32_t field = field_at(u * FIELDS_ACROSS + bend, v * FIELDS_ACROSS + bend, &margin);
            const float crop = billow_land_random(&field, 0, 1);
            const float brightness = billow_land_random(&field, 0, 1);
            const float liking = billow_land_random(&field, 0.3f, 0.7f) + 0.3f * copses;
            const float hedge = glm_smoothstep(0.075f, 0.02f, margin) * glm_smoothstep(-0.3f, 0.25f, copses);
            paint(&parcels, x, y, (float[]){crop, brightness, liking, hedge});
        }
    }
    return parcels;
}

static billow_image map_grain(void) {
    static const fractal channels[4] = {{4, 6, 0.8f, 8}, {8, 5, 0.85f, 9}, {8, 5, 0.85f, 10}, {64, 2, 1, 11}};
    billow_image grain = blank(GRAIN_SIDE, GRAIN_SIDE);
    for (int y = 0; y < GRAIN_SIDE; y++) {
        for (int x = 0; x < GRAIN_SIDE; x++) {
            float values[4];
            for (int i = 0; i < 4; i++) {
                values[i] = 0.5f + 0.28f * billow_land_noise(channels[i], (float)x / GRAIN_SIDE, (float)y / GRAIN_SIDE);
            }
            paint(&grain, x, y, values);
        }
    }
    return grain;
}

land_cover billow_land_cover(const billow_terrain *terrain) {
    return (land_cover){map_regions(terrain), map_parcels(), map_grain()};
}

void billow_land_cover_release(land_cover *cover) {
    g_free(cover->regions.rgba);
    g_free(cover->parcels.rgba);
    g_free(cover->grain.rgba);
}

land_growth billow_land_growth(const land_cover *cover, const billow_terrain *terrain, float x, float z) {
    const float texels = PARCELS_SIDE / PARCELS_METRES;
    float region[4];
    float parcel[4];
    look_up(&cover->regions, x / terrain->cell, z / terrain->cell, region);
    look_up(&cover->parcels, x * texels - 0.5f, z * texels - 0.5f, parcel);
    return (land_growth){.wood = region[0] * (0.4f + 1.2f * parcel[2]), /* as woodland() in common.glsl */
                         .hedge = parcel[3] * region[1],
                         .conifers = glm_smoothstep(0.75f, 1.25f, parcel[1] + 0.6f * (1 - region[1]) * region[0] * 2)};
}
