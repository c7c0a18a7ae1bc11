#include "io/scene/fields.h"

#include "billow/files.h"
#include "core/look/values.h"
#include "core/support.h"

#include <float.h>
#include <math.h>

static json_t *emit_weather(const billow_weather *weather) {
    json_t *layers = json_array();
    for (int i = 0; i < weather->layer_count; i++) {
        const billow_layer *layer = &weather->layers[i];
        json_t *object = json_object();
        billow_emit_fields(object, billow_layer_fields, layer, NULL);
        json_object_del(object, layer->placement == BILLOW_BY_COUNT ? "cover" : "count");
        if (!layer->has_own_wind) {
            json_object_del(object, "wind");
        }
        if (!layer->assumed) {
            json_object_del(object, "assumed");
        }
        json_array_append_new(layers, object);
    }
    json_t *object = json_object();
    billow_emit_fields(object, billow_weather_fields, weather, NULL);
    json_object_set_new(object, "layers", layers);
    return object;
}

static json_t *emit_date(double unix_time) {
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) date = g_date_time_add(epoch, llround(unix_time * G_USEC_PER_SEC));
    g_autofree char *text = date ? g_date_time_format_iso8601(date) : NULL;
    return json_string(text);
}

/* Only what differs from the weather before, so that the rest still follows a later flag. */
static json_t *emit_difference(const billow_weather *before, const billow_weather *weather) {
    json_auto_t *earlier = emit_weather(before);
    json_t *object = emit_weather(weather);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(earlier, key, value) {
        if (json_equal(value, json_object_get(object, key))) {
            json_object_del(object, key);
        }
    }
    return object;
}

static json_t *emit_places(const billow_scene *scene) {
    json_t *list = json_array();
    for (int i = 0; i < scene->placed_count; i++) {
        json_t *item = json_object();
        billow_emit_fields(item, billow_place_fields, &scene->placed[i], NULL);
        json_object_set_new(item, "shape", json_integer(scene->placed[i].shape + 1));
        json_array_append_new(list, item);
    }
    return list;
}

static json_t *emit_settings(const billow_scene *scene, const char *folder) {
    json_t *object = json_object();
    if (scene->sun_source == BILLOW_SUN_BY_CALENDAR) {
        json_object_set_new(object, "date", emit_date(scene->calendar.unix_time));
    }
    billow_emit_fields(object, billow_sky_fields, scene, folder);
    billow_emit_fields(object, billow_look_fields, &scene->art, NULL);
    json_object_set_new(object, "place", emit_places(scene));
    billow_emit_fields(object, billow_picture_fields, scene, folder);
    if (scene->sun_source != BILLOW_SUN_FIXED) {
        json_object_del(object, "sun");
    }
    if (scene->sun_source != BILLOW_SUN_BY_CALENDAR) {
        json_object_del(object, "at");
        json_object_del(object, "date_rate");
    }
    return object;
}

/* A default that depends on another key is left out, or it would outlast a flag that changes that key. */
static json_t *emit_scene(const billow_scene *scene, const char *folder) {
    json_t *object = json_pack("{si so}", "version", BILLOW_SCENE_VERSION, "weather", emit_weather(&scene->weather));
    json_object_update_new(object, emit_settings(scene, folder));
    /* Of what a style sets, only what is not natural. */
    billow_look natural = scene->art;
    billow_look_apply_style(&natural, "natural", NULL);
    for (int i = SCENE_LOOK_COUNT; i < LOOK_VALUE_COUNT; i++) {
        json_object_del(object, billow_look_control_at(i)->name);
    }
    billow_emit_look_difference(object, &natural, &scene->art);
    if (scene->backdrop == usual_backdrop(scene)) {
        json_object_del(object, "backdrop");
    }
    if (!memcmp(scene->size, billow_usual_sizes[scene->projection], sizeof scene->size)) {
        json_object_del(object, "size");
    }
    return object;
}

/* On one line, with the fewest digits that lose nothing. NULL if a name is not UTF-8. */
static char *dump(json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DBL_DIG));
    json_auto_t *again = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!json_equal(value, again)) {
        free(text);
        text = json_dumps(value, JSON_ENCODE_ANY);
    }
    return text;
}

char *billow_weather_json(const billow_weather *weather) {
    json_auto_t *object = emit_weather(weather);
    return dump(object);
}

char *billow_settings_json(const billow_scene *scene) {
    json_auto_t *object = emit_settings(scene, "");
    const field *entry = NULL;
    for (int i = 0; (entry = billow_field_at(&billow_scene_record, i)); i++) {
        if (entry->kind == FIELD_PATH) {
            json_object_del(object, entry->key);
        }
    }
    return dump(object);
}

static json_t *emit_changes(const billow_scene *scene) {
    json_t *list = json_array();
    for (int i = 0; i < scene->change_count; i++) {
        json_t *change = json_object();
        billow_emit_fields(change, billow_change_fields, &scene->changes[i], NULL);
        json_object_set_new(
            change, "weather",
            emit_difference(i ? &scene->changes[i - 1].weather : &scene->weather, &scene->changes[i].weather));
        json_array_append_new(list, change);
    }
    for (int i = 0; i < scene->art_change_count; i++) {
        const billow_look_change *art = &scene->art_changes[i];
        /* The exposure marks it as a change of look, even if it only hurries the one before. */
        json_t *change = json_pack("{sf sf}", "at", art->at, "over", art->over);
        billow_emit_look_difference(change, i ? &art[-1].look : &scene->art, &art->look);
        if (!billow_has_look_keys(change)) {
            json_object_set_new(change, "exposure", json_real(art->look.exposure));
        }
        json_array_append_new(list, change);
    }
    return list;
}

/* A line for each key and each change reads better than a line for each number. */
billow_status billow_scene_save(const char *path, const billow_scene *scene, billow_error *error) {
    g_autofree char *folder = billow_folder_of(path);
    json_auto_t *object = emit_scene(scene, folder);
    g_autoptr(GString) text = g_string_new("{\n");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        g_autofree char *line = dump(value);
        if (!line) {
            return REFUSE(error, "%s: the path for %s is not UTF-8, so JSON cannot hold it", path, key);
        }
        g_string_append_printf(text, "  \"%s\": %s,\n", key, line);
    }
    g_string_append(text, "  \"changes\": [");
    json_auto_t *changes = emit_changes(scene);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        g_autofree char *line = dump(json_array_get(changes, i));
        g_string_append_printf(text, "\n    %s%s", line, i + 1 < json_array_size(changes) ? "," : "\n  ");
    }
    g_string_append(text, "]\n}\n");
    return billow_write_file(path, text->str, text->len, error);
}
