#include "io/sprite_list.h"

#include "core/support.h"
#include "io/scene/fields.h"

#include <math.h>

enum { LIST_VERSION = 1, MAX_ENTRIES = 1000 };

/* What a painter calls a shred. */
#define WISP "wisp"
#define BOX_STEPS 10000.0

json_t *billow_new_cloud_list(void) {
    return json_pack("{s:i, s:[], s:[]}", "version", LIST_VERSION, "clouds", "rejected");
}

const char *billow_entry_file(const json_t *entry) {
    return json_string_value(json_object_get(entry, "file"));
}

int billow_entry_kind(const json_t *entry) {
    const json_t *kind = json_object_get(entry, "kind");
    const char *name = json_is_string(kind) ? json_string_value(kind) : "";
    for (int i = 0; billow_shape_kind_name(i); i++) {
        if (!g_ascii_strcasecmp(name, billow_shape_kind_name(i))) {
            return i;
        }
    }
    return !kind ? BILLOW_SHAPE_HEAP : !g_ascii_strcasecmp(name, WISP) ? BILLOW_SHAPE_SHRED : -1;
}

static billow_status check_list(const char *path, const json_t *list, billow_error *error) {
    const json_t *version = json_object_get(list, "version");
    const json_t *clouds = json_object_get(list, "clouds");
    const json_t *rejected = json_object_get(list, "rejected");
    if (version && json_number_value(version) != LIST_VERSION) {
        return REFUSE(error, "%s: version: this billow reads only %d", path, LIST_VERSION);
    }
    if (!json_is_array(clouds) || json_array_size(clouds) > MAX_ENTRIES) {
        return REFUSE(error, "%s: clouds: must be a list, of at most %d", path, MAX_ENTRIES);
    }
    if (rejected && !json_is_array(rejected)) {
        return REFUSE(error, "%s: rejected: must be a list", path);
    }
    for (size_t i = 0; i < json_array_size(clouds); i++) {
        const char *file = billow_entry_file(json_array_get(clouds, i));
        if (!file || !*file || strchr(file, '/')) {
            return REFUSE(error, "%s: clouds[%zu].file: must be the name of a file in this folder", path, i);
        }
        if (billow_entry_kind(json_array_get(clouds, i)) < 0) {
            return REFUSE(error, "%s: clouds[%zu].kind: must be heap, tower, wisp, bank or anvil", path, i);
        }
    }
    return BILLOW_OK;
}

json_t *billow_read_cloud_list(const char *path, billow_error *error) {
    json_t *list = billow_parse_scene_file(path, error);
    if (!list || check_list(path, list, error)) {
        json_decref(list);
        return NULL;
    }
    json_object_update_missing_new(list, billow_new_cloud_list());
    return list;
}

/* An entry to a line, so that removing a cloud is deleting a line. */
GBytes *billow_print_cloud_list(const json_t *list) {
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    json_auto_t *members = json_deep_copy(list);
    GString *text = g_string_new("{");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(members, key, value) {
        json_auto_t *name = json_string(key);
        g_autofree char *quoted = json_dumps(name, flags);
        g_string_append_printf(text, "%s\n  %s: ", text->len > 1 ? "," : "", quoted);
        for (size_t i = 0; i < json_array_size(value); i++) {
            g_autofree char *entry = json_dumps(json_array_get(value, i), flags);
            g_string_append_printf(text, "%s\n    %s", i ? "," : "[", entry);
        }
        g_autofree char *end = json_array_size(value) ? g_strdup("\n  ]") : json_dumps(value, flags);
        g_string_append(text, end);
    }
    return g_string_free_to_bytes(g_string_append(text, "\n}\n"));
}

static json_t *with_origin(json_t *entry, const billow_cloud_origin *found) {
    g_autofree char *name = g_filename_display_basename(found->photograph);
    json_t *box = json_array();
    for (int i = 0; i < COUNT_OF(found->box); i++) {
        json_array_append_new(box, json_real(round(found->box[i] * BOX_STEPS) / BOX_STEPS));
    }
    json_object_set_new(entry, "photograph", json_string(name));
    json_object_set_new(entry, "box", box);
    return entry;
}

json_t *billow_cloud_entry(const char *file, billow_shape_kind kind, const billow_cloud_origin *found) {
    json_t *entry = with_origin(json_pack("{s:s}", "file", file), found);
    json_object_set_new(entry, "kind", json_string(kind == BILLOW_SHAPE_SHRED ? WISP : billow_shape_kind_name(kind)));
    return entry;
}

json_t *billow_rejection_entry(const billow_cloud_origin *found, const char *reason) {
    json_t *entry = with_origin(json_object(), found);
    json_object_set_new(entry, "reason", json_string(reason));
    return entry;
}
