/* Closed decks and high veils. */
#ifndef BILLOW_CORE_SHEET_H
#define BILLOW_CORE_SHEET_H

#include "core/field/placement.h"

billow_sheet billow_lay_sheet(const field_inputs *field, const layer_inputs *layer);

#endif
