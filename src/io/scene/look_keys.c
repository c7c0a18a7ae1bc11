/* The look's keys, each of which keeps what it does not name. */
#include "io/scene/fields.h"

#include "core/support.h"

bool billow_has_look_keys(json_t *object) {
    const field *entry = billow_look_fields;
    while (entry->key && !json_object_get(object, entry->key)) {
        entry++;
    }
    return entry->key;
}

void billow_read_look(json_t *object, billow_look *look) {
    const char *style = json_string_value(json_object_get(object, "style"));
    if (style) {
        g_autofree char *name = g_ascii_strdown(style, -1);
        billow_look_apply_style(look, name, NULL);
    }
    billow_store_fields(object, billow_look_fields, look, NULL, NULL);
}

void billow_emit_look_difference(json_t *object, const billow_look *before, const billow_look *look) {
    json_auto_t *earlier = json_object();
    json_auto_t *later = json_object();
    billow_emit_fields(earlier, billow_look_fields, before, NULL);
    billow_emit_fields(later, billow_look_fields, look, NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(later, key, value) {
        if (!json_equal(value, json_object_get(earlier, key))) {
            json_object_set(object, key, value);
        }
    }
}
