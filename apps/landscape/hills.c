/* The built-in terrain: a plan of where land rises, eroded on ever finer grids. */
#include "landscape/erosion.h"
#include "landscape/terrain.h"

#include <cglm/cglm.h>
#include <glib.h>

#define WIDTH 32768.0f
#define LAKE_ALTITUDE 1100.0f /* so that the peaks rise above the trees */
#define LAKE_DEPTH 16.0f      /* it floods the mouths of the valleys, which gives it bays */
#define HILL_UPLIFT 0.3f
#define MOUNTAIN_UPLIFT 1.25f
enum { COARSEST = 64, PLAN_SIDE = 256, FINEST = 1024 };

/* Metres from the line of the lake that the viewpoint looks along. */
static float from_lake(float x, float z) {
    static const float bends[][2] = {{-900, -1150}, {250, -1350}, {500, -2400}, {-350, -3700}, {500, -5600}};
    float minimum = INFINITY;
    for (size_t i = 1; i < G_N_ELEMENTS(bends); i++) {
        vec2 along = {bends[i][0] - bends[i - 1][0], bends[i][1] - bends[i - 1][1]};
        vec2 offset = {x - bends[i - 1][0], z - bends[i - 1][1]};
        glm_vec2_muladds(along, -glm_clamp_zo(glm_vec2_dot(offset, along) / glm_vec2_norm2(along)), offset);
        minimum = fminf(minimum, glm_vec2_norm(offset));
    }
    return minimum;
}

static float uplift_at(float u, float v) {
    const float x = (u - roundf(u)) * WIDTH;
    const float z = (v - roundf(v)) * WIDTH;
    const float from_home = hypotf(x, z + 1500);
    const float wobble = billow_land_noise((fractal){24, 3, 0.5f, 1}, u, v);
    const float region = billow_land_noise((fractal){4, 3, 0.5f, 2}, u, v);
    const float range_ahead = glm_smoothstep(5500, 1000, hypotf((x + 2500) / 2.5f, z + 10500));
    const float mountains =
        fmaxf(glm_smoothstep(0.05f, 0.7f, region) * glm_smoothstep(4000, 9000, from_home), range_ahead);
    const float other_lakes = (region + 0.5f + mountains) * 4000 + fmaxf(6000 - from_home, 0);
    const float from_water = fminf(from_lake(x, z) - 260, other_lakes) + 200 * wobble;
    const float lookout = glm_smoothstep(900, 200, hypotf(x, z));
    const float uplift = glm_lerp(HILL_UPLIFT * (1 + 0.8f * lookout), MOUNTAIN_UPLIFT, mountains) * (1 + 0.5f * wobble);
    return uplift * glm_clamp(from_water / 350, -1, 1);
}

static land_grid plan_uplift(void) {
    land_grid plan = billow_land_grid(PLAN_SIDE, PLAN_SIDE);
    for (int row = 0; row < PLAN_SIDE; row++) {
        for (int column = 0; column < PLAN_SIDE; column++) {
            *grid_at(&plan, column, row) = uplift_at((float)column / PLAN_SIDE, (float)row / PLAN_SIDE);
        }
    }
    return plan;
}

static land_grid resized(const land_grid *grid, int side) {
    const float scale = (float)grid->columns / (float)side;
    land_grid result = billow_land_grid(side, side);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            *grid_at(&result, column, row) = billow_land_grid_sample(grid, column * scale, row * scale);
        }
    }
    return result;
}

/* Gives the new, finer streams somewhere to start. */
static void roughen(const land_grid *heights, const land_grid *uplift) {
    const int side = heights->columns;
    const fractal bumps = {side / 4, 1, 0, side};
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            float bump = billow_land_noise(bumps, (float)column / side, (float)row / side);
            *grid_at(heights, column, row) += 0.9f * bump * *grid_at(uplift, column, row) * WIDTH / side;
        }
    }
}

/* Soil creeps, and rounds the hills; the mountains stay sharp. */
static void soften_lowlands(const land_grid *heights, const land_grid *uplift, int radius) {
    land_grid soft = billow_land_grid_blurred(heights, radius);
    for (int i = 0; i < heights->columns * heights->rows; i++) {
        const float rocky = glm_smoothstep(HILL_UPLIFT, MOUNTAIN_UPLIFT, uplift->values[i]);
        heights->values[i] = glm_lerp(soft.values[i], heights->values[i], 0.12f + 0.6f * rocky);
    }
    g_free(soft.values);
}

billow_terrain billow_terrain_generate(void) {
    land_grid plan = plan_uplift();
    land_grid heights = billow_land_grid(1, 1);
    for (int side = COARSEST; side <= FINEST; side *= 2) {
        land_grid coarse = heights;
        land_grid uplift = resized(&plan, side);
        heights = resized(&coarse, side);
        roughen(&heights, &uplift);
        billow_land_erode(&heights, &uplift, WIDTH / side, side == FINEST ? 1 : 2 * FINEST / side);
        if (side == FINEST) {
            soften_lowlands(&heights, &uplift, 2);
        }
        g_free(coarse.values);
        g_free(uplift.values);
    }
    g_free(plan.values);
    for (int i = 0; i < FINEST * FINEST; i++) {
        heights.values[i] += LAKE_ALTITUDE - LAKE_DEPTH;
    }
    return billow_terrain_settle(heights, WIDTH / FINEST, LAKE_ALTITUDE, (const int[]){0, -8}, 14);
}
