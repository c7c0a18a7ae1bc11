#include "sprite_tools/cut/matting.h"

#include "core/support.h"

enum { WINDOW = 9, SIDE = 5, STENCIL = SIDE * SIDE, MIDDLE = STENCIL / 2, STEPS = 20 };

/* Levin's epsilon, as a variance: changes of colour much smaller than its root are noise, and are smoothed over. */
#define COLOUR_NOISE 3e-5f

/* One unknown pixel's row of the equations, and its state in the solver. */
typedef struct equation {
    float weights[STENCIL];
    int pixel;
    float residual, pushed;
} equation;

/* Of a symmetric matrix, by rows. */
static void invert(const float3 rows[3], float3 inverse[3]) {
    const float scale = 1 / dot3(rows[0], cross3(rows[1], rows[2]));
    for (int row = 0; row < 3; row++) {
        inverse[row] = scale3(cross3(rows[(row + 1) % 3], rows[(row + 2) % 3]), scale);
    }
}

/* Adds the window round one pixel to the matting Laplacian. `numbers` gives each unknown pixel's equation, from 1. */
static void add_window(const canvas *sheet, int centre, const int *numbers, equation *equations) {
    int pixels[WINDOW];
    bool needed = false;
    for (int n = 0; n < WINDOW; n++) {
        pixels[n] = centre + (n / 3 - 1) * sheet->width + n % 3 - 1;
        needed = needed || numbers[pixels[n]];
    }
    if (!needed) {
        return;
    }
    float3 colours[WINDOW];
    float3 mean = {0};
    for (int n = 0; n < WINDOW; n++) {
        colours[n] = colour_at(sheet, RED, pixels[n]);
        mean = add_scaled3(mean, colours[n], 1.0f / WINDOW);
    }
    float3 scatter[3] = {{WINDOW * COLOUR_NOISE, 0, 0}, {0, WINDOW * COLOUR_NOISE, 0}, {0, 0, WINDOW * COLOUR_NOISE}};
    for (int n = 0; n < WINDOW; n++) {
        colours[n] = sub3(colours[n], mean);
        scatter[0] = add_scaled3(scatter[0], colours[n], colours[n].x);
        scatter[1] = add_scaled3(scatter[1], colours[n], colours[n].y);
        scatter[2] = add_scaled3(scatter[2], colours[n], colours[n].z);
    }
    float3 inverse[3];
    invert(scatter, inverse);
    for (int n = 0; n < WINDOW; n++) {
        if (numbers[pixels[n]]) {
            float *weights = equations[numbers[pixels[n]] - 1].weights + MIDDLE - n / 3 * SIDE - n % 3;
            const float3 whitened = {dot3(inverse[0], colours[n]), dot3(inverse[1], colours[n]),
                                     dot3(inverse[2], colours[n])};
            for (int other = 0; other < WINDOW; other++) {
                weights[other / 3 * SIDE + other % 3] +=
                    (other == n ? 1.0f : 0.0f) - 1.0f / WINDOW - dot3(whitened, colours[other]);
            }
        }
    }
}

static float apply(const equation *row, const float *values, int width) {
    float sums[SIDE] = {0};
    for (int y = 0; y < SIDE; y++) {
        const float *line = values + row->pixel + (y - SIDE / 2) * width - SIDE / 2;
        for (int x = 0; x < SIDE; x++) {
            sums[x] += row->weights[y * SIDE + x] * line[x];
        }
    }
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4];
}

/* Conjugate gradients, preconditioned by the diagonal. The guesses make a few steps enough. */
static void solve(const canvas *sheet, equation *equations, int count, float *direction) {
    float *opacity = sheet->plane[ALPHA];
    double before = 0;
    for (equation *row = equations; row < equations + count; row++) {
        row->residual = -apply(row, opacity, sheet->width);
        row->weights[MIDDLE] += sheet->plane[CERTAINTY][row->pixel];
        direction[row->pixel] = row->residual / row->weights[MIDDLE];
        before += row->residual * direction[row->pixel];
    }
    for (int step = 0; step < STEPS && before > 1e-9; step++) {
        double curvature = 0;
        double after = 0;
        for (equation *row = equations; row < equations + count; row++) {
            row->pushed = apply(row, direction, sheet->width);
            curvature += row->pushed * direction[row->pixel];
        }
        const float length = (float)(before / curvature);
        for (equation *row = equations; row < equations + count; row++) {
            opacity[row->pixel] += length * direction[row->pixel];
            row->residual -= length * row->pushed;
            row->pushed = row->residual / row->weights[MIDDLE];
            after += row->residual * row->pushed;
        }
        const float kept = (float)(after / before);
        for (const equation *row = equations; row < equations + count; row++) {
            direction[row->pixel] = row->pushed + kept * direction[row->pixel];
        }
        before = after;
    }
}

billow_status billow_solve_matte(const canvas *sheet, billow_error *error) {
    int *numbers = allocate(NULL, sizeof(int) * sheet->area, error);
    int count = 0;
    for (int y = SIDE / 2; numbers && y < sheet->height - SIDE / 2; y++) {
        for (int i = y * sheet->width + SIDE / 2; i < (y + 1) * sheet->width - SIDE / 2; i++) {
            numbers[i] = sheet->plane[CERTAINTY][i] < CERTAIN ? ++count : 0;
        }
    }
    float *direction = numbers ? allocate(NULL, sizeof(float) * sheet->area, error) : NULL;
    equation *equations = direction ? allocate(NULL, sizeof(equation) * (count + 1), error) : NULL;
    const billow_status status = equations ? BILLOW_OK : BILLOW_OUT_OF_MEMORY;
    for (int y = 1; equations && y < sheet->height - 1; y++) {
        for (int i = y * sheet->width + 1; i < (y + 1) * sheet->width - 1; i++) {
            if (numbers[i]) {
                equations[numbers[i] - 1].pixel = i;
            }
            add_window(sheet, i, numbers, equations);
        }
    }
    if (equations) {
        solve(sheet, equations, count, direction);
    }
    free(equations);
    free(direction);
    free(numbers);
    return status;
}
