/* Settles a scene from the defaults, a file and the flags. */
#include "io/scene/fields.h"

#include "core/support.h"

#include <math.h>

const int billow_usual_sizes[][2] = {[BILLOW_PERSPECTIVE] = {1280, 720},
                                     [BILLOW_EQUIRECT] = {2048, 1024},
                                     [BILLOW_CUBEMAP] = {1024, 1024},
                                     [BILLOW_ORTHOGRAPHIC] = {1280, 720}};

/* NaN marks what has to be given before it is used. */
static billow_status start_scene(billow_scene *scene, billow_error *error) {
    *scene = (billow_scene){.seed = billow_sky_defaults().seed,
                            .sun = {NAN, NAN},
                            .calendar = billow_calendar_defaults(),
                            .art = billow_look_defaults(),
                            .eye = {0, 2, 0},
                            .look = {0, 20, 0},
                            .fov = 60,
                            .view_height = 10000,
                            .quality = BILLOW_QUALITY_MEDIUM,
                            .fps = 30,
                            .speed = 1};
    scene->calendar.latitude = scene->calendar.longitude = NAN;
    return billow_weather_from_preset("scattered", &scene->weather, error);
}

static billow_status read_sun(json_t *object, const origin *where, billow_scene *scene, billow_error *error) {
    const char *date = json_string_value(json_object_get(object, "date"));
    billow_error cause;
    if (date && billow_parse_date(date, &scene->calendar.unix_time, &cause)) {
        origin inner = billow_origin_of_key(where, "date");
        return billow_refuse_at(&inner, error, "%s", cause.message);
    }
    if (date || json_object_get(object, "sun")) {
        scene->sun_source = date ? BILLOW_SUN_BY_CALENDAR : BILLOW_SUN_FIXED;
    }
    return BILLOW_OK;
}

static billow_status read_places(json_t *object, const origin *where, billow_scene *scene, billow_error *error) {
    json_t *list = json_object_get(object, "place");
    const origin inner = billow_origin_of_key(where, "place");
    scene->placed_count = list ? (int)json_array_size(list) : scene->placed_count;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        json_t *shape = json_object_get(item, "shape");
        const origin place = where->file ? billow_origin_of_item(&inner, i) : inner;
        if (billow_check_object(item, &billow_place_record, &place, error)) {
            return BILLOW_BAD_INPUT;
        }
        scene->placed[i] = billow_placed_cloud_defaults();
        scene->placed[i].shape = shape ? (int)json_number_value(shape) - 1 : 0;
        scene->placed[i].at_once = true;
        billow_store_fields(item, billow_place_fields, &scene->placed[i], NULL, NULL);
    }
    return BILLOW_OK;
}

static billow_status read_settings(json_t *object, const origin *where, billow_scene *scene, billow_error *error) {
    /* Before the other keys, which a later version may well add to. */
    double version = json_number_value(json_object_get(object, "version"));
    if (version > BILLOW_SCENE_VERSION) {
        return billow_refuse_at(where, error, "version %g needs a newer Billow; this one reads version %d", version,
                                BILLOW_SCENE_VERSION);
    }
    g_autofree char *folder = billow_folder_of(where->file);
    bool wrong = billow_check_object(object, &billow_scene_record, where, error) ||
                 billow_read_weather(object, where, &scene->weather, error) || read_sun(object, where, scene, error) ||
                 read_places(object, where, scene, error) ||
                 billow_store_fields(object, billow_sky_fields, scene, folder, error) ||
                 billow_store_fields(object, billow_picture_fields, scene, folder, error);
    if (!wrong) {
        billow_read_look(object, &scene->art);
    }
    return wrong ? BILLOW_BAD_INPUT : BILLOW_OK;
}

/* Blames the flag if it was given, and otherwise the file. */
static billow_status refuse_key(json_t *flags, const char *path, const char *key, const char *cause,
                                billow_error *error) {
    origin top = {.file = json_object_get(flags, key) ? NULL : path};
    origin where = billow_origin_of_key(&top, key);
    return billow_refuse_at(&where, error, "%s", cause);
}

/* What only the file and the flags together can settle. */
static billow_status complete(json_t *file, json_t *flags, const char *path, billow_scene *scene, billow_error *error) {
    bool placed = !isnan(scene->calendar.latitude + scene->calendar.longitude);
    if (scene->sun_source == BILLOW_SUN_BY_CALENDAR && !placed) {
        return refuse_key(flags, path, "date", "needs a place too, such as --at 48.1,11.6", error);
    }
    if (scene->sun_source == BILLOW_SUN_DEFAULT && placed) {
        return refuse_key(flags, path, "at", "needs a date too, such as --date 2026-06-21T18:00Z", error);
    }
    if (scene->sun_source != BILLOW_SUN_BY_CALENDAR && json_object_get(flags, "date_rate")) {
        return refuse_key(flags, path, "date_rate", "needs --date and --at", error);
    }
    if (scene->sun_source == BILLOW_SUN_FIXED && isnan(scene->sun.azimuth + scene->sun.elevation)) {
        return refuse_key(flags, path, "sun", "needs both an azimuth and an elevation", error);
    }
    if (scene->sun_source == BILLOW_SUN_FIXED && json_object_get(flags, "at")) {
        return refuse_key(flags, path, "at", "places the sun of a --date, and this sun is fixed", error);
    }
    /* A --panorama overrides a file's backdrop that would hide it. */
    bool file_has_say = scene->backdrop == BILLOW_BACKDROP_BOX || !json_object_get(flags, "panorama");
    if (!json_object_get(flags, "backdrop") && !(json_object_get(file, "backdrop") && file_has_say)) {
        scene->backdrop = usual_backdrop(scene);
    }
    if (!*scene->panorama && (scene->backdrop == BILLOW_BACKDROP_DOME || scene->backdrop == BILLOW_BACKDROP_BOX)) {
        return refuse_key(flags, path, "backdrop", "a dome or box needs a photograph: --panorama PATH", error);
    }
    for (int i = 0; i < 2; i++) {
        scene->size[i] = scene->size[i] ? scene->size[i] : billow_usual_sizes[scene->projection][i];
    }
    /* Last, so that what a change does not name follows the flags too. */
    return billow_read_changes(json_object_get(file, "changes"), &(origin){path, "changes"}, scene, error);
}

static billow_status read_flags(json_t *flags, billow_scene *scene, billow_error *error) {
    /* A file's size that is only its projection's usual one is no choice, and its span belongs to its own panorama. */
    if (!memcmp(scene->size, billow_usual_sizes[scene->projection], sizeof scene->size)) {
        scene->size[0] = scene->size[1] = 0;
    }
    if (*scene->panorama && json_object_get(flags, "panorama")) {
        scene->panorama_span = (billow_panorama_span){0};
    }
    return read_settings(flags, &(origin){0}, scene, error);
}

billow_status billow_scene_load(const char *path, const billow_flag *flags, int flag_count, billow_scene *scene,
                                billow_error *error) {
    json_auto_t *file = path ? billow_parse_scene_file(path, error) : json_object();
    json_auto_t *typed = json_object();
    billow_scene loaded = {0};
    if (!file || start_scene(&loaded, error) || billow_flags_to_json(flags, flag_count, typed, error) ||
        read_settings(file, &(origin){.file = path}, &loaded, error) || read_flags(typed, &loaded, error) ||
        complete(file, typed, path, &loaded, error)) {
        billow_scene_release(&loaded);
        return BILLOW_BAD_INPUT;
    }
    *scene = loaded;
    return BILLOW_OK;
}

void billow_scene_release(billow_scene *scene) {
    g_free(scene->changes);
    scene->changes = NULL;
    scene->change_count = 0;
}
