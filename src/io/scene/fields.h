/* The one description of a scene's keys. The reader, the writer, the flags, their help and the schema all walk it. */
#ifndef BILLOW_IO_SCENE_FIELDS_H
#define BILLOW_IO_SCENE_FIELDS_H

#include "billow/scene.h"

#include <glib.h>
#include <jansson.h>

enum { MAX_PARTS = 3 };

typedef enum field_kind {
    /* One to three numbers, by how they are stored. */
    FIELD_DOUBLE,
    FIELD_FLOAT,
    FIELD_WHOLE, /* 32 bits, signed or not */

    FIELD_SWITCH,
    FIELD_WORD, /* stored as its number in the list */
    FIELD_PATH,
    FIELD_TEXT,
    FIELD_OBJECT,
    FIELD_LIST
} field_kind;

typedef struct field_part {
    double minimum, maximum;
    const char *name; /* if there are several */
} field_part;

typedef struct record record;

typedef struct field {
    const char *key;      /* its flag has dashes for the underscores */
    const char *argument; /* what its flag takes: empty for a switch, and NULL if it has no flag */
    const char *help;
    field_kind kind;
    bool stored;          /* at `offset` in its table's struct; otherwise the reader gives it its meaning */
    bool written_as_list; /* not as an object of its parts */
    size_t offset;
    field_part parts[MAX_PARTS];
    int optional_parts;
    int max_items;
    const char *(*word)(int index);
    const record *members;   /* of an object, or of each item of a list */
    const char *excludes[2]; /* keys that cannot stand beside it */
} field;

/* The keys of one kind of object, as tables. Each table ends with a NULL key, and the list with NULL. */
struct record {
    const char *name;
    const field *tables[6];
};

extern const field billow_layer_fields[], billow_weather_fields[], billow_change_fields[], billow_place_fields[];
extern const field billow_sky_fields[], billow_look_fields[], billow_picture_fields[];
extern const record billow_layer_record, billow_weather_record, billow_change_record, billow_place_record,
    billow_scene_record;

/* Walks all of a record's tables; NULL past the last field. */
const field *billow_field_at(const record *keys, int index);
const field *billow_find_field(const record *keys, const char *key);

/* 0 unless it holds numbers. */
int billow_part_count(const field *entry);

/* One end of a field's range: 0.1, not 0.100000001. */
double billow_limit_as_typed(const field *entry, double limit);

/* The number of a field's word, or -1; and all of its words, with commas. g_free() those. */
int billow_word_index(const field *entry, const char *word);
char *billow_word_list(const field *entry);

/* Where a value came from, for messages: "sky.json: weather.wind" or "--wind". */
typedef struct origin {
    const char *file; /* NULL for flags */
    char key_path[96];
} origin;

origin billow_origin_of_key(const origin *parent, const char *key);
origin billow_origin_of_item(const origin *list, size_t index);
billow_status billow_refuse_at(const origin *where, billow_error *error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Checks an object's keys, types and ranges, but not the objects inside it. */
billow_status billow_check_object(json_t *object, const record *keys, const origin *where, billow_error *error);

/* Between a checked object and the struct that a table describes. Paths count from `folder`. */
billow_status billow_store_fields(json_t *object, const field *table, void *to, const char *folder,
                                  billow_error *error);
void billow_emit_fields(json_t *object, const field *table, const void *from, const char *folder);

/* Where the paths in a scene file count from; the working folder for NULL. g_free() it. */
char *billow_folder_of(const char *file);

/* What a scene has when it chooses no size, or no backdrop. */
extern const int billow_usual_sizes[][2];

static inline billow_gl_backdrop usual_backdrop(const billow_scene *scene) {
    return *scene->panorama ? BILLOW_BACKDROP_DOME : BILLOW_BACKDROP_ATMOSPHERE;
}

/* Its JSON, not yet checked; or NULL. */
json_t *billow_parse_scene_file(const char *path, billow_error *error);

/* The flags as a scene file would have them. */
billow_status billow_flags_to_json(const billow_flag *flags, int count, json_t *object, billow_error *error);

/* Applies the keys of a checked scene, change or set of flags that concern the weather. */
billow_status billow_read_weather(json_t *object, const origin *where, billow_weather *weather, billow_error *error);
billow_status billow_read_changes(json_t *list, const origin *where, billow_scene *scene, billow_error *error);

/* The same for the look; and the keys that lead from one look to another. */
bool billow_has_look_keys(json_t *object);
void billow_read_look(json_t *object, billow_look *look);
void billow_emit_look_difference(json_t *object, const billow_look *before, const billow_look *look);

#endif
