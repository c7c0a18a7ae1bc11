#include "network.h"

#include "core/maths.h"
#include "core/random.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { BIAS = WIDEST_LAYER, STEPS = 60000, BATCH = 128 };
#define LEAK 0.1f

typedef float activations[NETWORK_LAYERS + 1][WIDEST_LAYER];

static void run_forward(const network *self, const example *shown, activations values) {
    const int *widths = self->widths;
    memcpy(values[0], shown->inputs, sizeof shown->inputs);
    for (int layer = 0; layer < NETWORK_LAYERS; layer++) {
        float sums[WIDEST_LAYER];
        memcpy(sums, self->weights[layer][BIAS], sizeof sums);
        for (int from = 0; from < widths[layer]; from++) {
            for (int to = 0; to < WIDEST_LAYER; to++) {
                sums[to] += values[layer][from] * self->weights[layer][from][to];
            }
        }
        for (int to = 0; to < widths[layer + 1]; to++) {
            values[layer + 1][to] = layer + 1 < NETWORK_LAYERS ? maxf(sums[to], LEAK * sums[to]) : expf(sums[to]);
        }
    }
}

float billow_network_error(const network *self, const example *trials, int count) {
    float squares = 0;
    for (int i = 0; i < count; i++) {
        activations values;
        run_forward(self, &trials[i], values);
        squares += square(sqrtf(values[NETWORK_LAYERS][0]) - sqrtf(trials[i].outputs[0]));
    }
    return sqrtf(squares / (float)count);
}

static void add_gradient(const network *self, const example *shown, network *gradient) {
    const int *widths = self->widths;
    activations values;
    run_forward(self, shown, values);
    /* This is zero at the mean of the noise, and counts an error in the shade for more, as the eye does. */
    float errors[WIDEST_LAYER] = {0};
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        const float given = values[NETWORK_LAYERS][i];
        errors[i] = (i ? 0.6f : 1) * (given - shown->outputs[i]) / sqrtf(given + 0.03f);
    }
    for (int layer = NETWORK_LAYERS - 1; layer >= 0; layer--) {
        float earlier[WIDEST_LAYER] = {0};
        for (int from = 0; from <= widths[layer]; from++) {
            const bool is_bias = from == widths[layer];
            const float value = is_bias ? 1 : values[layer][from];
            for (int to = 0; to < WIDEST_LAYER; to++) {
                gradient->weights[layer][is_bias ? BIAS : from][to] += value * errors[to];
            }
            for (int to = 0; layer > 0 && !is_bias && to < widths[layer + 1]; to++) {
                earlier[from] += self->weights[layer][from][to] * errors[to] * (value > 0 ? 1 : LEAK);
            }
        }
        memcpy(errors, earlier, sizeof errors);
    }
}

/* Adam (Kingma and Ba, 2015). The weights also decay, which keeps the light smooth. */
void billow_network_train(network *self, const example *examples, int count) {
    enum { ROWS = NETWORK_LAYERS * (WIDEST_LAYER + 1), WEIGHTS = ROWS * WIDEST_LAYER };
    static float mean[WEIGHTS];
    static float variance[WEIGHTS];
    float weights[WEIGHTS];
    uint32_t random = 1;
    for (int i = 0; i < WEIGHTS; i++) {
        weights[i] = random_between(&random, -0.3f, 0.3f);
        mean[i] = 0;
        variance[i] = BATCH;
    }
    for (int step = 0; step < STEPS; step++) {
        memcpy(self->weights, weights, sizeof weights);
        network gradient = {0};
        for (int i = 0; i < BATCH; i++) {
            add_gradient(self, &examples[(int)(random_unit(&random) * (float)count) % count], &gradient);
        }
        float slopes[WEIGHTS];
        memcpy(slopes, gradient.weights, sizeof slopes);
        const float rate = 0.004f * square(1 - (float)step / STEPS);
        for (int i = 0; i < WEIGHTS; i++) {
            mean[i] = mix(mean[i], slopes[i], 0.1f);
            variance[i] = mix(variance[i], square(slopes[i]) + 1e-6f, 0.003f);
            weights[i] -= rate * (mean[i] / sqrtf(variance[i]) + 0.02f * weights[i]);
        }
    }
}

static void print_row(const network *self, int layer, int from, int first, int count) {
    for (int to = first; to < first + count; to++) {
        printf("%.3f%s", (double)self->weights[layer][from][to], to + 1 < first + count ? ", " : "");
    }
}

void billow_network_print(const network *self) {
    const int *widths = self->widths;
    for (int layer = 0; layer < NETWORK_LAYERS; layer++) {
        const int count = widths[layer + 1] < 4 ? widths[layer + 1] : 4;
        for (int to = 0; to < widths[layer + 1]; to += 4) {
            const char name[] = {(char)('b' + layer), (char)('0' + to / 4), 0};
            printf("    vec%d %s = vec%d(", count, name, count);
            print_row(self, layer, BIAS, to, count);
            printf(")");
            for (int from = 0; from < widths[layer]; from++) {
                printf(from % 4 ? ", " : count == 4 ? "\n        + mat4(" : "\n        + mat4x2(");
                print_row(self, layer, from, to, count);
                if (from % 4 == 3) {
                    printf(") * %c%d", 'a' + layer, from / 4);
                }
            }
            if (layer + 1 < NETWORK_LAYERS) {
                printf(";\n    %s = max(%s, %.1f * %s);\n", name, name, (double)LEAK, name);
            } else {
                printf(";\n    return exp(min(%s, 1.5));\n", name);
            }
        }
    }
}
