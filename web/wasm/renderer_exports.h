/* The runs of numbers that the exports for WebGL and for WebGPU have in common. */
#ifndef BILLOW_WEB_RENDERER_EXPORTS_H
#define BILLOW_WEB_RENDERER_EXPORTS_H

#include "exchange.h"

#include "billow/pass.h"

enum { FACE_COUNT = 6 };

billow_pass web_take_pass(const double *numbers);

/* Takes and returns the number of pictures, which is 1 or 6. Then come each one's width, height and pixels. */
int web_take_images(const double *numbers, billow_image images[FACE_COUNT]);

void web_give_stats(double *numbers, billow_stats stats);

#endif
