/* A perceptron that is small enough to run for each ray, and its training. Its outputs are logarithms. */
#ifndef BILLOW_TOOLS_NETWORK_H
#define BILLOW_TOOLS_NETWORK_H

enum { NETWORK_OUTPUTS = 2, NETWORK_LAYERS = 3, WIDEST_LAYER = 24 };

typedef struct example {
    float inputs[WIDEST_LAYER];
    float outputs[NETWORK_OUTPUTS]; /* these may be noisy, so long as their mean is right */
} example;

typedef struct network {
    int widths[NETWORK_LAYERS + 1]; /* multiples of 4 from the inputs on, and then NETWORK_OUTPUTS */
    float weights[NETWORK_LAYERS][WIDEST_LAYER + 1][WIDEST_LAYER]; /* from, with the bias last, and to */
} network;

/* Finds the weights for a network whose widths are set. */
void billow_network_train(network *self, const example *examples, int count);

/* RMS, in the square root of the first output, which is about what a display shows. */
float billow_network_error(const network *self, const example *trials, int count);

/* Prints GLSL statements that go from the vec4s a0, a1 and so on to a return. */
void billow_network_print(const network *self);

#endif
