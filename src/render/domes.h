/* Rings of triangles, which a vertex shader bends into a dome. A vertex is its way round, from 0 to 1, and its
 * elevation in right angles. */
#ifndef BILLOW_RENDER_DOMES_H
#define BILLOW_RENDER_DOMES_H

#include "render/camera.h"
#include "render/list_builder.h"

typedef enum dome_name { SKY_DOME, SHEET_DOME, PHOTOGRAPH_DOME, DOME_COUNT } dome_name;

enum { MAX_RINGS = 48, MAX_DOME_VERTICES = 6000 };

/* All in one mesh. */
typedef struct dome_set {
    float vertices[2 * MAX_DOME_VERTICES];
    uint16_t indices[6 * MAX_DOME_VERTICES];
    int vertex_count, index_count;
    int first_indices[DOME_COUNT];
    float sines[DOME_COUNT][MAX_RINGS + 1]; /* of the rings' edges */
} dome_set;

void billow_domes_make(dome_set *domes);

#define ALL_ELEVATIONS ((sine_range){-1, 1})

/* Draws the rings that reach into these elevations. */
void billow_dome_draw(const dome_set *domes, dome_name name, sine_range seen, list_builder *list);

#endif
