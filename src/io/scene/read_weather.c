/* The weather's keys, each of which keeps what it does not name. */
#include "io/scene/fields.h"

#include "core/support.h"

/* Seconds for a change that does not say: quick, but not a cut. */
#define USUAL_CHANGE 10.0

static billow_status read_layer(json_t *object, const origin *where, billow_wind wind, billow_layer *layer,
                                billow_error *error) {
    if (billow_check_object(object, &billow_layer_record, where, error)) {
        return BILLOW_BAD_INPUT;
    }
    /* Once to learn the type, and again over that type's defaults. */
    *layer = billow_layer_defaults(BILLOW_CUMULUS);
    billow_store_fields(object, billow_layer_fields, layer, NULL, NULL);
    *layer = billow_layer_defaults(layer->type);
    layer->placement = json_object_get(object, "count") ? BILLOW_BY_COUNT : BILLOW_BY_COVER;
    layer->has_own_wind = json_object_get(object, "wind");
    if (layer->has_own_wind) {
        layer->wind = wind;
    }
    return billow_store_fields(object, billow_layer_fields, layer, NULL, error);
}

/* A preset or a report names the whole weather, so it comes before the other keys. */
static billow_status replace_weather(json_t *object, const origin *where, billow_weather *weather,
                                     billow_error *error) {
    const char *preset = json_string_value(json_object_get(object, "preset"));
    const char *metar = json_string_value(json_object_get(object, "metar"));
    g_autofree char *name = preset ? g_ascii_strdown(preset, -1) : NULL;
    billow_error cause;
    if ((preset && billow_weather_from_preset(name, weather, &cause)) ||
        (metar && billow_weather_from_metar(metar, weather, &cause))) {
        origin inner = billow_origin_of_key(where, preset ? "preset" : "metar");
        return billow_refuse_at(&inner, error, "%s", cause.message);
    }
    return BILLOW_OK;
}

static billow_status adjust_weather(json_t *object, const origin *where, billow_weather *weather, billow_error *error) {
    json_t *cover = json_object_get(object, "cover");
    json_t *count = json_object_get(object, "count");
    json_t *layers = json_object_get(object, "layers");
    billow_status status = billow_store_fields(object, billow_weather_fields, weather, NULL, error);
    if (cover || count) {
        json_auto_t *only = json_pack("{sO}", cover ? "cover" : "count", cover ? cover : count);
        weather->layer_count = 1;
        return read_layer(only, where, weather->wind, &weather->layers[0], error);
    }
    if (layers) {
        weather->layer_count = (int)json_array_size(layers);
    }
    origin list = billow_origin_of_key(where, "layers");
    for (size_t i = 0; !status && i < json_array_size(layers); i++) {
        origin item = billow_origin_of_item(&list, i);
        status = read_layer(json_array_get(layers, i), &item, weather->wind, &weather->layers[i], error);
    }
    return status;
}

billow_status billow_read_weather(json_t *object, const origin *where, billow_weather *weather, billow_error *error) {
    json_t *nested = json_object_get(object, "weather");
    origin inner = billow_origin_of_key(where, "weather");
    bool wrong = replace_weather(object, where, weather, error) ||
                 (nested && (billow_check_object(nested, &billow_weather_record, &inner, error) ||
                             replace_weather(nested, &inner, weather, error) ||
                             adjust_weather(nested, &inner, weather, error))) ||
                 adjust_weather(object, where, weather, error);
    return wrong ? BILLOW_BAD_INPUT : BILLOW_OK;
}

typedef struct listed_change {
    double at;
    size_t index;
} listed_change;

static int by_time(const void *first, const void *second) {
    const listed_change *a = first;
    const listed_change *b = second;
    return a->at != b->at ? (a->at < b->at ? -1 : 1) : (a->index < b->index ? -1 : 1);
}

static billow_status add_look_change(json_t *object, const origin *where, const billow_change *timing,
                                     billow_scene *scene, billow_error *error) {
    if (scene->art_change_count == BILLOW_MAX_LOOK_CHANGES) {
        return billow_refuse_at(where, error, "at most %d changes may be of the look", BILLOW_MAX_LOOK_CHANGES);
    }
    billow_look_change *change = &scene->art_changes[scene->art_change_count];
    *change = (billow_look_change){timing->at, timing->over, scene->art_change_count++ ? change[-1].look : scene->art};
    billow_read_look(object, &change->look);
    return BILLOW_OK;
}

/* Each builds on the one before it in time, wherever that stands in the file. */
billow_status billow_read_changes(json_t *list, const origin *where, billow_scene *scene, billow_error *error) {
    size_t count = json_array_size(list);
    if (!count) {
        return BILLOW_OK;
    }
    g_autofree listed_change *order = g_new(listed_change, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = (listed_change){json_number_value(json_object_get(json_array_get(list, i), "at")), i};
    }
    qsort(order, count, sizeof *order, by_time);
    scene->changes = g_new(billow_change, count);
    for (size_t i = 0; i < count; i++) {
        json_t *object = json_array_get(list, order[i].index);
        origin item = billow_origin_of_item(where, order[i].index);
        billow_change *change = &scene->changes[scene->change_count];
        *change = (billow_change){0, USUAL_CHANGE, scene->change_count ? change[-1].weather : scene->weather};
        if (billow_check_object(object, &billow_change_record, &item, error) ||
            billow_store_fields(object, billow_change_fields, change, NULL, error) ||
            billow_read_weather(object, &item, &change->weather, error) ||
            (billow_has_look_keys(object) && add_look_change(object, &item, change, scene, error))) {
            return BILLOW_BAD_INPUT;
        }
        /* One of the look alone must not hurry a weather that is on its way. */
        scene->change_count += json_object_get(object, "weather") || !billow_has_look_keys(object);
    }
    return BILLOW_OK;
}
