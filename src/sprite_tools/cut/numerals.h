/* Numbers on a contact sheet. */
#ifndef BILLOW_CUT_NUMERALS_H
#define BILLOW_CUT_NUMERALS_H

#include "billow/base.h"

/* White on black, from this top left corner. Three digits take 52 by 28 pixels, which must be inside the sheet. */
void billow_stamp_number(const billow_image *sheet, int left, int top, int number);

#endif
