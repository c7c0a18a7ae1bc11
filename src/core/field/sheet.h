/* Closed decks and high veils. */
#ifndef BILLOW_CORE_SHEET_H
#define BILLOW_CORE_SHEET_H

#include "core/field/placement.h"

billow_sheet billow_lay_sheet(const field_inputs *field, const layer_inputs *layer);

/* At (x, z) metres from the eye, along a ray whose elevation has this sine. The same as sheet.frag. */
float billow_sheet_opacity(const billow_sheet *sheet, const billow_pattern *patterns, float x, float z, float sine);

#endif
