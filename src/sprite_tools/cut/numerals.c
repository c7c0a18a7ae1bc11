#include "sprite_tools/cut/numerals.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 3, ROWS = 5, DOT = 4, PITCH = COLUMNS + 1 };

static const char dots[ROWS][10 * PITCH + 1] = {
    "###  #  ### ### # # ### ### ### ### ### ", /* 0 to 9 */
    "# # ##    #   # # # #   #     # # # # # ", "# #  #  ### ### ### ### ###   # ### ### ",
    "# #  #  #     #   #   # # #   # # #   # ", "### ### ### ###   # ### ###   # ### ### "};

void billow_stamp_number(const billow_image *sheet, int left, int top, int number) {
    char digits[sizeof "-2147483648"];
    const int count = snprintf(digits, sizeof digits, "%d", number);
    for (int y = 0; y < (ROWS + 2) * DOT; y++) {
        for (int x = 0; x < (count * PITCH + 1) * DOT; x++) {
            const int row = y / DOT - 1;
            const int column = x / DOT - 1;
            const bool lit = row >= 0 && row < ROWS && column >= 0 &&
                             dots[row][(digits[column / PITCH] - '0') * PITCH + column % PITCH] == '#';
            memset(sheet->rgba + 4 * ((size_t)(top + y) * sheet->width + left + x), lit ? UINT8_MAX : 0, 3);
        }
    }
}
