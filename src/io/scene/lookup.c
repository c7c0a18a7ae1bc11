/* Finds keys and words, and the nearest to one that is mistyped. */
#include "io/scene/fields.h"

#include <string.h>

enum { COMPARED_LETTERS = 32 };

const field *billow_field_at(const record *keys, int index) {
    for (const field *const *table = keys->tables; *table; table++) {
        for (const field *entry = *table; entry->key; entry++) {
            if (index-- == 0) {
                return entry;
            }
        }
    }
    return NULL;
}

const field *billow_find_field(const record *keys, const char *key) {
    const field *entry = NULL;
    for (int i = 0; (entry = billow_field_at(keys, i)) && strcmp(entry->key, key) != 0; i++) {
    }
    return entry;
}

int billow_part_count(const field *entry) {
    int count = 0;
    while (count < MAX_PARTS && entry->parts[count].maximum > 0) {
        count++;
    }
    return count;
}

int billow_word_index(const field *entry, const char *word) {
    for (int i = 0; entry->word(i); i++) {
        if (!g_ascii_strcasecmp(entry->word(i), word)) {
            return i;
        }
    }
    return -1;
}

char *billow_word_list(const field *entry) {
    GString *list = g_string_new(NULL);
    for (int i = 0; entry->word(i); i++) {
        g_string_append_printf(list, "%s%s", i ? ", " : "", entry->word(i));
    }
    return g_string_free(list, FALSE);
}

/* Letters added, dropped, changed or swapped with a neighbour (Damerau). */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, COMPARED_LETTERS);
    int columns = (int)strnlen(b, COMPARED_LETTERS);
    int cost[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1] = {0};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *billow_nearest_word(const char *word, const char *const *words) {
    const char *nearest = words[0];
    for (; *words; words++) {
        if (edit_distance(word, *words) < edit_distance(word, nearest)) {
            nearest = *words;
        }
    }
    return nearest;
}
