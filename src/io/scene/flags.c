/* Flags are keys in another spelling: they become JSON, and then go the way of a file. */
#include "io/scene/fields.h"

#include "core/support.h"

#include <math.h>

static void describe(const field *entry, billow_option *option) {
    g_autofree char *words = entry->word ? billow_word_list(entry) : NULL;
    g_strlcpy(option->name, entry->key, sizeof option->name);
    g_strdelimit(option->name, "_", '-');
    option->argument = *entry->argument ? entry->argument : NULL;
    g_snprintf(option->help, sizeof option->help, "%s%s%s", entry->help, words ? ": " : "", words ? words : "");
}

bool billow_scene_option(billow_option_group group, int index, billow_option *option) {
    static const record sky = {"sky", {billow_weather_fields, billow_sky_fields, billow_look_fields}};
    static const record picture = {"picture", {billow_picture_fields}};
    const field *entry = NULL;
    for (int i = 0; (entry = billow_field_at(group == BILLOW_SKY_OPTIONS ? &sky : &picture, i)); i++) {
        if (entry->argument && index-- == 0) {
            describe(entry, option);
            return true;
        }
    }
    return false;
}

/* What is not a finite number stays text, for the check to refuse by name. */
static json_t *number_from(const char *text) {
    g_autofree char *bare = g_strstrip(g_strdup(text));
    char *end = NULL;
    double number = g_ascii_strtod(bare, &end);
    if (end == bare || *end || !isfinite(number)) {
        return json_string_nocheck(text);
    }
    return number == floor(number) && fabs(number) <= UINT32_MAX ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *value_from(const field *entry, const char *text) {
    if (entry->kind == FIELD_SWITCH) {
        return json_true();
    }
    if (billow_part_count(entry) < 2) {
        return billow_part_count(entry) ? number_from(text) : json_string_nocheck(text);
    }
    g_auto(GStrv) pieces = g_strsplit_set(text, entry->kind == FIELD_WHOLE ? "xX," : ",", MAX_PARTS + 1);
    json_t *list = json_array();
    for (char **piece = pieces; *piece; piece++) {
        json_array_append_new(list, number_from(*piece));
    }
    return list;
}

/* A flag for a list adds one item, whose numbers come in the order of its keys. The last of those may be left out. */
static billow_status add_item(const field *entry, const char *text, json_t *object, billow_error *error) {
    enum { NUMBERS = 4 };
    g_auto(GStrv) pieces = g_strsplit(text, ",", NUMBERS + 1);
    if (!within(g_strv_length(pieces), NUMBERS - 1, NUMBERS)) {
        return REFUSE(error, "--%s: takes %s", entry->key, entry->argument);
    }
    json_t *item = json_object();
    for (int i = 0; pieces[i]; i++) {
        json_object_set_new(item, billow_field_at(entry->members, i)->key, number_from(pieces[i]));
    }
    if (!json_object_get(object, entry->key)) {
        json_object_set_new(object, entry->key, json_array());
    }
    json_array_append_new(json_object_get(object, entry->key), item);
    return BILLOW_OK;
}

billow_status billow_flags_to_json(const billow_flag *flags, int count, json_t *object, billow_error *error) {
    for (int i = 0; i < count; i++) {
        g_autofree char *key = g_strdelimit(g_strdup(flags[i].name), "-", '_');
        const field *entry = billow_find_field(&billow_scene_record, key);
        if (!entry || !entry->argument) {
            return REFUSE(error, "there is no flag --%s", flags[i].name);
        }
        const char *text = flags[i].text ? flags[i].text : "";
        if (entry->kind != FIELD_LIST) {
            json_object_set_new(object, key, value_from(entry, text));
        } else if (add_item(entry, text, object, error)) {
            return BILLOW_BAD_INPUT;
        }
    }
    return BILLOW_OK;
}
