/* Holds JSON to the tables, and says where it strays. */
#include "io/scene/fields.h"

#include "core/support.h"

#include <float.h>
#include <math.h>

enum { MAX_WORDS = 256 };

origin billow_origin_of_key(const origin *parent, const char *key) {
    origin child = {.file = parent->file};
    const char *joint = *parent->key_path ? (parent->file ? "." : " ") : (parent->file ? "" : "--");
    g_snprintf(child.key_path, sizeof child.key_path, "%s%s%s", parent->key_path, joint, key);
    if (!parent->file) {
        g_strdelimit(child.key_path, "_", '-');
    }
    return child;
}

origin billow_origin_of_item(const origin *list, size_t index) {
    origin item = {.file = list->file};
    g_snprintf(item.key_path, sizeof item.key_path, "%s[%zu]", list->key_path, index);
    return item;
}

billow_status billow_refuse_at(const origin *where, billow_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return REFUSE(error, "%s%s%s: %s", where->file ? where->file : "", where->file && *where->key_path ? ": " : "",
                  where->key_path, cause);
}

static billow_status refuse_key(const char *key, const char *const *keys, const origin *where, billow_error *error) {
    return billow_refuse_at(where, error, "unknown key \"%.60s\"; the nearest is \"%s\"", key,
                            billow_nearest_word(key, keys));
}

static billow_status check_number(json_t *value, const field *entry, int part, const origin *where,
                                  billow_error *error) {
    const field_part *range = &entry->parts[part];
    double number = json_number_value(value);
    bool whole = entry->kind == FIELD_WHOLE;
    /* A limit such as 0.1f is not quite the 0.1 that a user types. */
    const bool rounds_to_limit = entry->kind == FIELD_FLOAT && fabs(number) < FLT_MAX &&
                                 ((float)number == range->minimum || (float)number == range->maximum);
    const double stored = rounds_to_limit ? (float)number : number;
    if (json_is_number(value) && within(stored, range->minimum, range->maximum) &&
        (!whole || number == floor(number))) {
        return BILLOW_OK;
    }
    g_autofree char *given = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    origin named = range->name ? billow_origin_of_key(where, range->name) : *where;
    return billow_refuse_at(&named, error, "must be a %snumber from %.10g to %.10g, not %.60s", whole ? "whole " : "",
                            billow_limit_as_typed(entry, range->minimum), billow_limit_as_typed(entry, range->maximum),
                            given ? given : "that");
}

static billow_status check_named_parts(json_t *value, const field *entry, const origin *where, billow_error *error) {
    const char *names[MAX_PARTS + 1] = {entry->parts[0].name, entry->parts[1].name, entry->parts[2].name};
    const char *key = NULL;
    json_t *number = NULL;
    json_object_foreach(value, key, number) {
        int part = 0;
        while (names[part] && strcmp(names[part], key) != 0) {
            part++;
        }
        if (names[part] ? check_number(number, entry, part, where, error) : refuse_key(key, names, where, error)) {
            return BILLOW_BAD_INPUT;
        }
    }
    return BILLOW_OK;
}

static billow_status check_numbers(json_t *value, const field *entry, const origin *where, billow_error *error) {
    int count = billow_part_count(entry);
    if (count == 1) {
        return check_number(value, entry, 0, where, error);
    }
    if (json_is_object(value)) {
        return check_named_parts(value, entry, where, error);
    }
    int given = (int)json_array_size(value);
    if (given < count - entry->optional_parts || given > count) {
        g_autofree char *names =
            g_strjoin(", ", entry->parts[0].name, entry->parts[1].name, entry->parts[2].name, NULL);
        return where->file ? billow_refuse_at(where, error, "must be a list or an object of %s", names)
                           : billow_refuse_at(where, error, "takes %s", entry->argument);
    }
    for (int part = 0; part < given; part++) {
        if (check_number(json_array_get(value, part), entry, part, where, error)) {
            return BILLOW_BAD_INPUT;
        }
    }
    return BILLOW_OK;
}

static billow_status check_word(const char *word, const field *entry, const origin *where, billow_error *error) {
    if (billow_word_index(entry, word) >= 0) {
        return BILLOW_OK;
    }
    const char *words[MAX_WORDS] = {0};
    for (int i = 0; (words[i] = entry->word(i)); i++) {
    }
    g_autofree char *list = billow_word_list(entry);
    return billow_refuse_at(where, error, "unknown word \"%.60s\"; the nearest is \"%s\", of %s", word,
                            billow_nearest_word(word, words), list);
}

static billow_status check_value(json_t *value, const field *entry, const origin *where, billow_error *error) {
    if (billow_part_count(entry)) {
        return check_numbers(value, entry, where, error);
    }
    switch (entry->kind) {
    case FIELD_SWITCH:
        return json_is_boolean(value) ? BILLOW_OK : billow_refuse_at(where, error, "must be true or false");
    case FIELD_OBJECT:
        return BILLOW_OK; /* when it is read */
    case FIELD_LIST:
        return json_is_array(value) && json_array_size(value) <= (size_t)entry->max_items
                   ? BILLOW_OK
                   : billow_refuse_at(where, error, "must be a list [...] of at most %d", entry->max_items);
    default:
        if (!json_string_length(value)) {
            return billow_refuse_at(where, error, "must be text%s, and not empty", where->file ? " in quotes" : "");
        }
        return entry->word ? check_word(json_string_value(value), entry, where, error) : BILLOW_OK;
    }
}

static billow_status check_company(json_t *object, const field *entry, const origin *parent, billow_error *error) {
    for (int i = 0; i < COUNT_OF(entry->excludes) && entry->excludes[i]; i++) {
        if (json_object_get(object, entry->excludes[i])) {
            origin where = billow_origin_of_key(parent, entry->key);
            origin rival = billow_origin_of_key(parent, entry->excludes[i]);
            return billow_refuse_at(&where, error, "cannot go with %s; give one of them", rival.key_path);
        }
    }
    return BILLOW_OK;
}

billow_status billow_check_object(json_t *object, const record *keys, const origin *where, billow_error *error) {
    if (!json_is_object(object)) {
        return billow_refuse_at(where, error, "a %s must be an object {...}", keys->name);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        const field *entry = billow_find_field(keys, key);
        if (!entry) {
            const char *known[MAX_WORDS] = {0};
            for (int i = 0; (entry = billow_field_at(keys, i)); i++) {
                known[i] = entry->key;
            }
            return refuse_key(key, known, where, error);
        }
        origin inner = billow_origin_of_key(where, key);
        if (check_value(value, entry, &inner, error) || check_company(object, entry, where, error)) {
            return BILLOW_BAD_INPUT;
        }
    }
    return BILLOW_OK;
}
