/* A panorama in blocks, each resampled from one view that is aimed at it. The sky looks the same to every camera and
 * each view has a margin, so there is no seam; and the memory does not grow with the panorama. */
#include "command/render/capture.h"

#include <glib.h>

enum {
    MIN_SAMPLES_AROUND = 768,    /* smaller panoramas take more samples a pixel, or far clouds would sparkle */
    MIN_SAMPLES_FOR_SUN = 2048,  /* three across its disc, or resampling would gain or lose some of its light */
    WIDEST_SAMPLED_TWICE = 2048, /* past this, a pixel is finer than the clouds' own detail */
    MIN_BLOCKS_AROUND = 6,       /* 60 degrees, where perspective still wastes few pixels */
    LONGEST_BLOCK = 768,         /* samples; with perspective, its view fits any device */
    MARGIN = 2                   /* pixels of a view */
};

typedef struct sample_grid {
    int width, height;    /* of the whole panorama, in samples */
    int across, down;     /* samples to a pixel */
    float density;        /* a view's pixels to a radian, at its middle */
    vec2 *columns, *rows; /* the sine and cosine of each azimuth and elevation */
    float *weights;       /* of a sample in each row: its share of its pixel's solid angle */
} sample_grid;

static double azimuth_at(const sample_grid *grid, double column) {
    return 360 * column / grid->width - 180;
}

static double elevation_at(const sample_grid *grid, double row) {
    return 90 - 180 * row / grid->height;
}

static vec2 *tabulate(const sample_grid *grid, double (*angle_at)(const sample_grid *, double), int count) {
    vec2 *table = g_new0(vec2, count);
    for (int i = 0; i < count; i++) {
        double angle = angle_at(grid, i + 0.5) * GLM_PI / 180;
        table[i][0] = (float)sin(angle);
        table[i][1] = (float)cos(angle);
    }
    return table;
}

static float *weigh_rows(const sample_grid *grid) {
    float *weights = g_new0(float, grid->height);
    for (int first = 0; first < grid->height; first += grid->down) {
        float sum = 0;
        for (int row = first; row < first + grid->down; row++) {
            sum += grid->rows[row][1];
        }
        for (int row = first; row < first + grid->down; row++) {
            weights[row] = grid->rows[row][1] / (sum * (float)grid->across);
        }
    }
    return weights;
}

static int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

static sample_grid plan_grid(int width, int height, int min_around) {
    int around = MAX(width, 2 * height);
    around *= around > WIDEST_SAMPLED_TWICE ? 1 : MAX(2, divide_up(min_around, around));
    sample_grid grid = {.across = divide_up(around, width), .down = divide_up(around / 2, height)};
    grid.width = width * grid.across;
    grid.height = height * grid.down;
    grid.density = (float)(around / (2 * GLM_PI));
    grid.columns = tabulate(&grid, azimuth_at, grid.width);
    grid.rows = tabulate(&grid, elevation_at, grid.height);
    grid.weights = weigh_rows(&grid);
    return grid;
}

/* Where a sample falls on the camera's window. */
static inline void project(const sample_grid *grid, const billow_camera *camera, int column, int row, vec2 point) {
    float level = grid->rows[row][1];
    vec3 ray = {grid->columns[column][0] * level, grid->rows[row][0], -grid->columns[column][1] * level};
    vec3 seen;
    for (int i = 0; i < 3; i++) {
        seen[i] = camera->view[0][i] * ray[0] + camera->view[1][i] * ray[1] + camera->view[2][i] * ray[2];
    }
    point[0] = seen[0] / -seen[2];
    point[1] = seen[1] / -seen[2];
}

static billow_status capture_block(capture *self, const sample_grid *grid, rectangle block, billow_camera *camera,
                                   billow_error *error) {
    *camera = billow_aim_camera(azimuth_at(grid, block.left + block.width / 2.0),
                                elevation_at(grid, block.top + block.height / 2.0), 0, 0, 1);
    for (int y = 0; y < block.height; y++) {
        bool edge_row = y == 0 || y == block.height - 1;
        for (int x = 0; x < block.width; x += edge_row ? 1 : MAX(1, block.width - 1)) {
            vec2 point;
            project(grid, camera, block.left + x, block.top + y, point);
            camera->right = fmaxf(camera->right, fabsf(point[0]));
            camera->bottom = fminf(camera->bottom, point[1]);
            camera->top = fmaxf(camera->top, point[1]);
        }
    }
    int width = 2 * ((int)ceilf(camera->right * grid->density) + MARGIN);
    int height = (int)ceilf((camera->top - camera->bottom) * grid->density) + 2 * MARGIN;
    camera->right = (float)width / 2 / grid->density;
    camera->left = -camera->right;
    camera->top += MARGIN / grid->density;
    camera->bottom = camera->top - (float)height / grid->density;
    return capture_view(self, camera, width, height, error);
}

static void gather_sample(const capture *self, const sample_grid *grid, const billow_camera *camera, int column,
                          int row, vec4 sum) {
    vec2 point;
    project(grid, camera, column, row, point);
    float x = (point[0] - camera->left) * grid->density - 0.5f;
    float y = (camera->top - point[1]) * grid->density - 0.5f;
    int left = (int)x;
    int top = (int)y;
    float across = x - (float)left;
    float down = y - (float)top;
    float weight = grid->weights[row];
    capture_gather(self, left, top, weight * (1 - across) * (1 - down), sum);
    capture_gather(self, left + 1, top, weight * across * (1 - down), sum);
    capture_gather(self, left, top + 1, weight * (1 - across) * down, sum);
    capture_gather(self, left + 1, top + 1, weight * across * down, sum);
}

/* `area` is in pixels. One pixel of a tiny panorama may be wider than a view, and then spans several. */
static billow_status draw_area(capture *self, const sample_grid *grid, rectangle area, int max_columns, int max_rows,
                               billow_error *error) {
    vec4 *sums = g_new0(vec4, (size_t)area.width * area.height);
    billow_status status = BILLOW_OK;
    int columns = area.width * grid->across;
    int rows = area.height * grid->down;
    for (int top = 0; !status && top < rows; top += max_rows) {
        for (int left = 0; !status && left < columns; left += max_columns) {
            rectangle block = {area.left * grid->across + left, area.top * grid->down + top,
                               MIN(max_columns, columns - left), MIN(max_rows, rows - top)};
            billow_camera camera;
            status = capture_block(self, grid, block, &camera, error);
            for (int y = 0; !status && y < block.height; y++) {
                vec4 *row = &sums[(size_t)((top + y) / grid->down) * area.width];
                for (int x = 0; x < block.width; x++) {
                    gather_sample(self, grid, &camera, block.left + x, block.top + y, row[(left + x) / grid->across]);
                }
            }
        }
    }
    for (int i = 0; i < area.width * area.height; i++) {
        capture_store(self, area.left + i % area.width, area.top + i / area.width, sums[i]);
    }
    g_free(sums);
    capture_finished(self, area);
    return status;
}

billow_status draw_equirect(capture *self, billow_error *error) {
    int width = self->raster.width;
    int height = self->raster.height;
    sample_grid grid = plan_grid(width, height, capture_measures_sun(self) ? MIN_SAMPLES_FOR_SUN : MIN_SAMPLES_AROUND);
    int blocks_around = MAX(MIN_BLOCKS_AROUND, (int)ceil(2 * GLM_PI * grid.density / LONGEST_BLOCK));
    int area_width = divide_up(width, blocks_around);
    int area_height = divide_up(2 * height, blocks_around);
    /* Whole pixels where they are small; otherwise a block's share of the samples. */
    int max_columns = width > 4 * blocks_around ? area_width * grid.across : divide_up(grid.width, blocks_around);
    int max_rows = height > 2 * blocks_around ? area_height * grid.down : divide_up(2 * grid.height, blocks_around);
    billow_status status = BILLOW_OK;
    for (int top = 0; !status && top < height; top += area_height) {
        for (int left = 0; !status && left < width; left += area_width) {
            rectangle area = {left, top, MIN(area_width, width - left), MIN(area_height, height - top)};
            status = draw_area(self, &grid, area, max_columns, max_rows, error);
        }
    }
    g_free(grid.columns);
    g_free(grid.rows);
    g_free(grid.weights);
    return status;
}
