/* Cuts a report into words of upper-case ASCII, whatever a web page or a word processor has done to it. */
#ifndef BILLOW_CORE_METAR_WORDS_H
#define BILLOW_CORE_METAR_WORDS_H

#include <stdbool.h>

typedef struct metar_word {
    char text[24];           /* longer than any group, so a word that is cut to fit matches none; empty at the end */
    const char *start, *end; /* as it was written */
} metar_word;

/* The first word from `text` on. The `=` that closes a report is a word of its own. */
metar_word billow_metar_word(const char *text);

/* In a pattern, 9 is a digit, A a letter, ? either, and * all the rest. Patterns are parted by spaces, and what they
 * spell out is in lower case. */
bool billow_metar_fits(const char *text, const char *patterns);

/* Whether one character more, less, changed or swapped with its neighbour makes `text` a word that `is_meant`. */
bool billow_metar_is_slip(const char *text, bool (*is_meant)(const char *));

#endif
