/* Moves values between JSON and structs, as the tables say. */
#include "io/scene/fields.h"

#include "core/support.h"

#include <assert.h>
#include <float.h>

char *billow_folder_of(const char *file) {
    g_autofree char *folder = file ? g_path_get_dirname(file) : g_strdup(".");
    char *real = realpath(folder, NULL);
    return real ? real : g_strdup(folder);
}

static void store_numbers(json_t *value, const field *entry, void *to) {
    int count = billow_part_count(entry);
    for (int i = 0; i < count; i++) {
        json_t *part = count == 1             ? value
                       : json_is_array(value) ? json_array_get(value, i)
                                              : json_object_get(value, entry->parts[i].name);
        double number = json_number_value(part); /* 0 for what a list leaves out */
        if (!part && json_is_object(value)) {
            continue;
        }
        if (entry->kind == FIELD_DOUBLE) {
            ((double *)to)[i] = number;
        } else if (entry->kind == FIELD_FLOAT) {
            ((float *)to)[i] = (float)number;
        } else {
            ((uint32_t *)to)[i] = (uint32_t)number;
        }
    }
}

billow_status billow_store_fields(json_t *object, const field *table, void *to, const char *folder,
                                  billow_error *error) {
    for (const field *entry = table; entry->key; entry++) {
        json_t *value = json_object_get(object, entry->key);
        const char *text = json_string_value(value);
        void *member = (char *)to + entry->offset;
        if (!value || !entry->stored) {
            continue;
        }
        if (entry->kind == FIELD_SWITCH) {
            *(bool *)member = json_is_true(value);
        } else if (entry->kind == FIELD_WORD) {
            assert(billow_word_index(entry, text) >= 0); /* the JSON has been checked */
            *(unsigned *)member = (unsigned)billow_word_index(entry, text);
        } else if (entry->kind == FIELD_PATH) {
            g_autofree char *path = g_build_filename(g_path_is_absolute(text) ? "" : folder, text, NULL);
            if (g_strlcpy(member, path, BILLOW_MAX_PATH_BYTES) >= BILLOW_MAX_PATH_BYTES) {
                return REFUSE(error, "the path for %s is longer than %d bytes", entry->key, BILLOW_MAX_PATH_BYTES - 1);
            }
        } else {
            store_numbers(value, entry, member);
        }
    }
    return BILLOW_OK;
}

/* The shortest decimal that is this float: 0.3, not 0.300000012. */
static double shortest(float value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (char format[] = "%.1g"; format[2] <= '0' + FLT_DECIMAL_DIG; format[2]++) {
        double decimal = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
        if ((float)decimal == value) {
            return decimal;
        }
    }
    return value;
}

double billow_limit_as_typed(const field *entry, double limit) {
    return entry->kind == FIELD_FLOAT ? shortest((float)limit) : limit;
}

static json_t *emit_part(const field *entry, const void *from, int part) {
    return entry->kind == FIELD_WHOLE   ? json_integer(((const uint32_t *)from)[part])
           : entry->kind == FIELD_FLOAT ? json_real(shortest(((const float *)from)[part]))
                                        : json_real(((const double *)from)[part]);
}

static json_t *emit_numbers(const field *entry, const void *from) {
    int count = billow_part_count(entry);
    if (count == 1) {
        return emit_part(entry, from, 0);
    }
    json_t *parts = entry->written_as_list ? json_array() : json_object();
    for (int i = 0; i < count; i++) {
        if (entry->written_as_list) {
            json_array_append_new(parts, emit_part(entry, from, i));
        } else {
            json_object_set_new(parts, entry->parts[i].name, emit_part(entry, from, i));
        }
    }
    return parts;
}

/* Relative if it lies below the folder, so that the two can move together. */
static json_t *emit_path(const char *path, const char *folder) {
    size_t length = strlen(folder);
    bool below = !strncmp(path, folder, length) && path[length] == '/' && path[length + 1];
    return *path ? json_string_nocheck(below ? path + length + 1 : path) : NULL;
}

void billow_emit_fields(json_t *object, const field *table, const void *from, const char *folder) {
    for (const field *entry = table; entry->key; entry++) {
        const void *member = (const char *)from + entry->offset;
        if (entry->stored) {
            json_object_set_new(object, entry->key,
                                entry->kind == FIELD_SWITCH ? json_boolean(*(const bool *)member)
                                : entry->kind == FIELD_WORD ? json_string(entry->word(*(const int *)member))
                                : entry->kind == FIELD_PATH ? emit_path(member, folder)
                                                            : emit_numbers(entry, member));
        }
    }
}
