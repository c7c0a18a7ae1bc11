/* From a layer's cover to its sheet. */
#ifndef BILLOW_CORE_SHEET_H
#define BILLOW_CORE_SHEET_H

#include "core/field/placement.h"

billow_sheet billow_lay_sheet(const field_inputs *field, const layer_inputs *layer);

/* Sets the threshold and the veil, for a sheet that has closed by `closing`, from 0 to 1. */
void billow_close_sheet(billow_sheet *sheet, const sheet_recipe *made_of, float closing);

/* From 0 to 1, as a base sinks so low that one of the sheet's cells would be most of the sky. */
static inline float graininess_at(const sheet_recipe *made_of, float base) {
    return smoothstep(1.1f, 0.2f, base / made_of->cell_size);
}

/* The first and last wisps come by transparency: a threshold would have to sweep in from far away. Ice
 * thins to a broad veil long before that. */
static inline float faint_cover(float relief) {
    return mix(0.15f, 0.05f, relief);
}

/* At which the layer's sheet would cover this share of the sky. */
float billow_sheet_threshold(const layer_inputs *layer, float cover);

#endif
