/* The air's three tables in one texture, laid out as air.glsl expects. Its format is RGB9_E5, which every device can
 * filter, and which clamps where half floats would overflow. */
#ifndef BILLOW_RENDER_AIR_TEXTURE_H
#define BILLOW_RENDER_AIR_TEXTURE_H

#include "billow/draw_list.h"
#include "core/frame.h"

enum { AIR_TEXTURE_WIDTH = 64, AIR_TEXTURE_HEIGHT = 50, AIR_TABLE_COUNT = 3 };

const billow_table *billow_air_table(const billow_air *air, int index);
billow_rectangle billow_air_table_area(const billow_air *air, int index);

/* One word for each entry. */
void billow_air_table_pack(const billow_table *table, uint32_t *words);

#endif
