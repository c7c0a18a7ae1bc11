/* The tables as a JSON Schema, for editors. */
#include "io/scene/fields.h"

#include <float.h>

static json_t *number_schema(const field *entry, int part) {
    return json_pack("{ss sf sf}", "type", entry->kind == FIELD_WHOLE ? "integer" : "number", "minimum",
                     billow_limit_as_typed(entry, entry->parts[part].minimum), "maximum",
                     billow_limit_as_typed(entry, entry->parts[part].maximum));
}

static json_t *parts_schema(const field *entry) {
    int count = billow_part_count(entry);
    json_t *items = json_array();
    json_t *properties = json_object();
    for (int part = 0; part < count; part++) {
        json_array_append_new(items, number_schema(entry, part));
        json_object_set_new(properties, entry->parts[part].name, number_schema(entry, part));
    }
    return json_pack("{s[ss] so si si so sb}", "type", "array", "object", "items", items, "minItems",
                     count - entry->optional_parts, "maxItems", count, "properties", properties, "additionalProperties",
                     false);
}

static json_t *words_schema(const field *entry) {
    json_t *words = json_array();
    for (int i = 0; entry->word(i); i++) {
        json_array_append_new(words, json_string(entry->word(i)));
    }
    return json_pack("{so}", "enum", words);
}

static json_t *reference_to(const record *keys) {
    return json_pack("{ss+}", "$ref", "#/definitions/", keys->name);
}

static json_t *value_schema(const field *entry) {
    switch (entry->kind) {
    case FIELD_SWITCH:
        return json_pack("{ss}", "type", "boolean");
    case FIELD_WORD:
        return words_schema(entry);
    case FIELD_PATH:
    case FIELD_TEXT:
        return json_pack("{ss si}", "type", "string", "minLength", 1);
    case FIELD_OBJECT:
        return reference_to(entry->members);
    case FIELD_LIST:
        return json_pack("{ss so si}", "type", "array", "items", reference_to(entry->members), "maxItems",
                         entry->max_items);
    default:
        return billow_part_count(entry) == 1 ? number_schema(entry, 0) : parts_schema(entry);
    }
}

static json_t *record_schema(const record *keys) {
    json_t *properties = json_object();
    json_t *dependencies = json_object();
    const field *entry = NULL;
    for (int i = 0; (entry = billow_field_at(keys, i)); i++) {
        json_t *schema = json_pack("{ss}", "description", entry->help);
        json_object_update_new(schema, value_schema(entry));
        json_object_set_new(properties, entry->key, schema);
        if (entry->excludes[0]) {
            json_object_set_new(
                dependencies, entry->key,
                json_pack("{s{s{s[ss*]}}}", "propertyNames", "not", "enum", entry->excludes[0], entry->excludes[1]));
        }
    }
    return json_pack("{ss so sb so}", "type", "object", "properties", properties, "additionalProperties", false,
                     "dependencies", dependencies);
}

char *billow_scene_schema(void) {
    json_auto_t *schema =
        json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", "Billow scene");
    json_object_update_new(schema, record_schema(&billow_scene_record));
    json_t *definitions = json_object();
    const record *const inner[] = {&billow_weather_record, &billow_layer_record, &billow_change_record,
                                   &billow_place_record, NULL};
    for (const record *const *keys = inner; *keys; keys++) {
        json_object_set_new(definitions, (*keys)->name, record_schema(*keys));
    }
    json_object_set_new(schema, "definitions", definitions);
    return json_dumps(schema, JSON_INDENT(2) | JSON_REAL_PRECISION(DBL_DIG));
}
