/* Like the clouds' sprites, a plant's picture holds light and not colour. */
#ifndef BILLOW_LANDSCAPE_PLANT_PICTURES_H
#define BILLOW_LANDSCAPE_PLANT_PICTURES_H

#include <stdint.h>

enum { PLANT_PIXELS = 512, PLANT_LAYERS = 2 };

/* Two layers of RGBA, premultiplied, with rows from the bottom. The first is the plant lit from the left, the right,
 * above and the front; the second is lit from behind, lit by the sky, its woodiness and its opacity. g_free() them. */
uint8_t *billow_land_plant_picture(int shape);

#endif
