/* Least squares over the stored suns. */
#include "core/sprites/light_bridge.h"

enum { UNKNOWNS = BRIDGED_COMPONENTS, CONSTANT = 2 * UNKNOWNS, COLUMNS };

/* Where the suns say little, the luma stays as it is, and another component goes to its middle. */
#define LUMA_STIFFNESS 0.3
#define STIFFNESS 0.02

/* Gauss-Jordan, on normal equations that need no pivoting. */
static void solve(double rows[UNKNOWNS][COLUMNS]) {
    for (int pivot = 0; pivot < UNKNOWNS; pivot++) {
        for (int row = 0; row < UNKNOWNS; row++) {
            const double factor = (rows[row][pivot] - (row == pivot)) / rows[pivot][pivot];
            for (int column = 0; column < COLUMNS; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
}

light_bridge billow_bridge_light(const billow_light_mix *from, const billow_light_mix *to) {
    double rows[UNKNOWNS][COLUMNS] = {{0}};
    for (int sun = 0; sun < BILLOW_STORED_SUNS; sun++) {
        const billow_light_mix *given = &from[sun];
        const billow_light_mix *wanted = &to[sun];
        for (int row = 0; row < UNKNOWNS; row++) {
            for (int column = 0; column < UNKNOWNS; column++) {
                rows[row][column] += wanted->weights[row] * wanted->weights[column];
                rows[row][UNKNOWNS + column] += wanted->weights[row] * given->weights[column];
            }
            rows[row][CONSTANT] += wanted->weights[row] * (given->bias - wanted->bias);
        }
    }
    for (int row = 0; row < UNKNOWNS; row++) {
        const bool is_luma = row == BILLOW_LUMA_COMPONENT;
        rows[row][row] += is_luma ? LUMA_STIFFNESS : STIFFNESS;
        rows[row][is_luma ? UNKNOWNS + row : CONSTANT] += is_luma ? LUMA_STIFFNESS : STIFFNESS / 2;
    }
    solve(rows);
    light_bridge bridge;
    for (int row = 0; row < UNKNOWNS; row++) {
        for (int column = 0; column <= UNKNOWNS; column++) {
            bridge.rows[row][column] = (float)rows[row][UNKNOWNS + column];
        }
    }
    return bridge;
}
