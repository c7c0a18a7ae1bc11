/* Weighted least squares for a quadratic over the picture. */
#include "sprite_tools/cut/sky_map.h"

#include <string.h>

enum { TERMS = 6 };

/* How far a fitted surface may go beyond the values that it was fitted to. */
#define OVERSHOOT 0.02f

static void terms_at(const canvas *map, int i, double terms[TERMS]) {
    double x = 2.0 * u_of(map, i) - 1;
    double y = 2.0 * v_of(map, i) - 1;
    memcpy(terms, (double[TERMS]){1, x, y, x * x, x * y, y * y}, sizeof(double[TERMS]));
}

/* Gauss-Jordan, on normal equations that need no pivoting. The solution is left in the last column. */
static void solve(double rows[TERMS][TERMS + 1]) {
    for (int pivot = 0; pivot < TERMS; pivot++) {
        for (int row = 0; row < TERMS; row++) {
            double factor = (rows[row][pivot] - (row == pivot)) / rows[pivot][pivot];
            for (int column = 0; column <= TERMS; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
}

void billow_fit_surface(const canvas *map, int from, int to) {
    static const double stiffness[TERMS] = {0, 0.004, 0.004, 0.015, 0.015, 0.015};
    double rows[TERMS][TERMS + 1] = {{0}};
    double terms[TERMS + 1];
    for (int i = 0; i < map->area; i++) {
        terms_at(map, i, terms);
        terms[TERMS] = map->plane[from][i];
        for (int row = 0; row < TERMS; row++) {
            for (int column = 0; column <= TERMS; column++) {
                rows[row][column] += map->plane[TRUST][i] * terms[row] * terms[column];
            }
        }
    }
    for (int row = 0; row < TERMS; row++) {
        rows[row][row] += stiffness[row] * rows[0][0] + 1e-12;
    }
    solve(rows);
    /* Far from its data a quadratic runs wild. */
    float lowest = billow_canvas_quantile(map, from, TRUST, 0.002f, 0) - OVERSHOOT;
    float highest = billow_canvas_quantile(map, from, TRUST, 0.998f, 0) + OVERSHOOT;
    for (int i = 0; i < map->area; i++) {
        double sum = 0;
        terms_at(map, i, terms);
        for (int row = 0; row < TERMS; row++) {
            sum += terms[row] * rows[row][TERMS];
        }
        map->plane[to][i] = clamp((float)sum, lowest, highest);
    }
}
