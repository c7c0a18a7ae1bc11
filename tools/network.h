/* A perceptron that is small enough to run for each ray, and its training. Its outputs are logarithms. */
#ifndef BILLOW_TOOLS_NETWORK_H
#define BILLOW_TOOLS_NETWORK_H

enum { NETWORK_INPUTS = 24, NETWORK_OUTPUTS = 2, NETWORK_LAYERS = 3, WIDEST_LAYER = 24 };

typedef struct example {
    float inputs[NETWORK_INPUTS];
    float outputs[NETWORK_OUTPUTS]; /* these may be noisy, so long as their mean is right */
} example;

typedef struct network {
    float weights[NETWORK_LAYERS][WIDEST_LAYER + 1][WIDEST_LAYER]; /* from, with the bias last, and to */
} network;

void billow_network_train(network *self, const example *examples, int count);
void billow_network_run(const network *self, const float inputs[NETWORK_INPUTS], float outputs[NETWORK_OUTPUTS]);

/* Prints GLSL statements that go from the vec4s a0, a1 and so on to a return. */
void billow_network_print(const network *self);

#endif
