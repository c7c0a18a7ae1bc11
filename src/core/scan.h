/* Reads ASCII text without the C library, whose answers depend on the locale. A `take` moves past what it matches,
 * and stays put otherwise. */
#ifndef BILLOW_CORE_SCAN_H
#define BILLOW_CORE_SCAN_H

#include <stdbool.h>

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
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

/* In UTF-8: U+2000 to U+200F and U+2028 to U+202F, which are spaces, breaks and marks that nobody sees. */
static inline bool take_typographic_space(const char **text) {
    const char *last = *text;
    const int code = take(&last, "\xe2\x80") ? (unsigned char)*last - 0x80 : -1;
    const bool found = (code >= 0 && code <= 0x0f) || (code >= 0x28 && code <= 0x2f);
    *text = found ? last + 1 : *text;
    return found;
}

/* White space, and what comes with pasted text: no-break and wide spaces, soft hyphens, joiners and byte order marks.
 */
static inline bool take_spaces(const char **text) {
    const char *start = *text;
    for (;;) {
        if (is_space(**text)) {
            ++*text;
        } else if (!take(text, "\xc2\xa0") && !take(text, "\xe3\x80\x80") && !take(text, "\xc2\xad") &&
                   !take(text, "\xe2\x81\xa0") && !take(text, "\xef\xbb\xbf") && !take_typographic_space(text)) {
            return *text != start;
        }
    }
}

static inline bool take_number(const char **text, int fewest_digits, int max_digits, int *number) {
    int digits = 0;
    int value = 0;
    for (; digits < max_digits && is_digit((*text)[digits]); digits++) {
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
