/* Reads ASCII text without the C library, whose answers depend on the locale. A `take` moves past what it matches,
 * and stays put otherwise. */
#ifndef BILLOW_CORE_SCAN_H
#define BILLOW_CORE_SCAN_H

#include <stdbool.h>

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char upper_case(char c) {
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

/* `word` is in upper case, and the text in either. */
static inline bool take(const char **text, const char *word) {
    const char *next = *text;
    for (; *word; word++, next++) {
        if (upper_case(*next) != *word) {
            return false;
        }
    }
    *text = next;
    return true;
}

/* White space, and the no-break spaces and byte order marks that come with pasted text. */
static inline bool take_spaces(const char **text) {
    const char *start = *text;
    while (take(text, "\xc2\xa0") || take(text, "\xef\xbb\xbf") || is_space(**text)) {
        *text += is_space(**text);
    }
    return *text != start;
}

static inline bool take_number(const char **text, int fewest_digits, int most_digits, int *number) {
    int digits = 0;
    int value = 0;
    for (; digits < most_digits && is_digit((*text)[digits]); digits++) {
        value = value * 10 + ((*text)[digits] - '0');
    }
    if (digits < fewest_digits) {
        return false;
    }
    *text += digits;
    *number = value;
    return true;
}

#endif
