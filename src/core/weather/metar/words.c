#include "core/weather/metar/words.h"

#include "core/scan.h"
#include "core/support.h"

/* Typography in UTF-8, and HTML's entities. */
static const struct {
    const char *written, *plain;
} respellings[] = {{"\xc2\xbc", "1/4"},     {"\xc2\xbd", "1/2"},     {"\xc2\xbe", "3/4"},     {"\xe2\x85\x9b", "1/8"},
                   {"\xe2\x85\x9c", "3/8"}, {"\xe2\x85\x9d", "5/8"}, {"\xe2\x85\x9e", "7/8"}, {"\xe2\x81\x84", "/"},
                   {"\xe2\x80\x90", "-"},   {"\xe2\x80\x91", "-"},   {"\xe2\x80\x93", "-"},   {"\xe2\x80\x94", "-"},
                   {"\xe2\x88\x92", "-"},   {"&FRAC14;", "1/4"},     {"&FRAC12;", "1/2"},     {"&FRAC34;", "3/4"}};

static const char *const wide_gaps[] = {"\xe2\x80\x98", "\xe2\x80\x99", "\xe2\x80\x9c", "\xe2\x80\x9d", /* quotes */
                                        "&NBSP;",       "&#160;",       "&#XA0;",       "&QUOT;"};

static bool take_tag(const char **text) {
    const char *start = *text;
    const char *end = *start == '<' && (start[1] == '/' || is_letter(start[1])) ? strchr(start, '>') : NULL;
    *text = end ? end + 1 : start;
    return end != NULL;
}

/* Punctuation between digits stays, so that 1.5SM is never taken for 1 5SM. */
static bool take_gap(const char **text, bool after_digit) {
    if (**text && strchr("\"'`*|.,;:()[]{}", **text) && !(after_digit && is_digit((*text)[1]))) {
        ++*text;
        return true;
    }
    for (int i = 0; i < COUNT_OF(wide_gaps); i++) {
        if (take(text, wide_gaps[i])) {
            return true;
        }
    }
    return take_spaces(text) || take_tag(text);
}

/* Adds the plain form of the next character to the word. */
static void take_character(metar_word *word) {
    const size_t length = strlen(word->text);
    for (int i = 0; i < COUNT_OF(respellings); i++) {
        if (take(&word->end, respellings[i].written)) {
            snprintf(word->text + length, sizeof word->text - length, "%s", respellings[i].plain);
            return;
        }
    }
    snprintf(word->text + length, sizeof word->text - length, "%c", upper_case(*word->end++));
}

metar_word billow_metar_word(const char *text) {
    while (take_gap(&text, false)) {
    }
    if (*text == '=') {
        return (metar_word){"=", text, text + 1};
    }
    metar_word word = {.start = text, .end = text};
    while (*text && *text != '=' && !take_gap(&text, text > word.start && is_digit(text[-1]))) {
        take_character(&word);
        text = word.end;
    }
    return word;
}

static bool fits_first(const char *text, const char *pattern) {
    for (; *pattern && *pattern != ' ' && *pattern != '*'; pattern++, text++) {
        bool digit = is_digit(*text) && (*pattern == '9' || *pattern == '?');
        bool letter = is_letter(*text) && (*pattern == 'A' || *pattern == '?');
        bool spelt = *text == upper_case(*pattern) && *pattern != '?';
        if (!digit && !letter && !spelt) {
            return false;
        }
    }
    return *pattern == '*' || !*text;
}

bool billow_metar_fits(const char *text, const char *patterns) {
    while (!fits_first(text, patterns)) {
        patterns = strchr(patterns, ' ');
        if (!patterns) {
            return false;
        }
        patterns++;
    }
    return true;
}

/* With the `removed` characters at `place` replaced by `added`. */
static bool is_meant_after_edit(const char *text, int place, int removed, const char *added,
                                bool (*is_meant)(const char *)) {
    char edited[sizeof(metar_word) + 2];
    snprintf(edited, sizeof edited, "%.*s%s%s", place, text, added, text + place + removed);
    return is_meant(edited);
}

bool billow_metar_is_slip(const char *text, bool (*is_meant)(const char *)) {
    const int length = (int)strlen(text);
    for (int place = 0; place <= length; place++) {
        for (const char *key = "0ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *key; key++) { /* one digit is as good as another */
            const char typed[] = {*key, 0};
            if (is_meant_after_edit(text, place, 0, typed, is_meant) ||
                (place < length && is_meant_after_edit(text, place, 1, typed, is_meant))) {
                return true;
            }
        }
        if ((place < length && is_meant_after_edit(text, place, 1, "", is_meant)) ||
            (place + 1 < length &&
             is_meant_after_edit(text, place, 2, (const char[]){text[place + 1], text[place], 0}, is_meant))) {
            return true;
        }
    }
    return false;
}
