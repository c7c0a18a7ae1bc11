/* Godot, as the rest of the add-on sees it: variants, and calls by name. Names outlast the hashes and the numbers that
 * a generated binding depends on, and only engine.c and extension.c need Godot's header. */
#ifndef BILLOW_GODOT_ENGINE_H
#define BILLOW_GODOT_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Room for a Variant of a build with doubles. All zeros are null. */
typedef struct variant {
    uint64_t words[5];
} variant;

/* Every value that a function here returns is a temporary of its thread. It lasts until godot_release is given a mark
 * from before it was made. Each way in from Godot does that, and so must a long loop. */
typedef const variant *value;
int godot_mark(void);
void godot_release(int mark);

/* Copies a value into a variant that lasts. NULL empties it. */
void godot_keep(variant *kept, value given);

/* Godot's own numbers for them. */
typedef enum godot_type {
    GODOT_NIL = 0,
    GODOT_BOOL = 1,
    GODOT_INT = 2,
    GODOT_FLOAT = 3,
    GODOT_STRING = 4,
    GODOT_VECTOR2 = 5,
    GODOT_RECT2 = 7,
    GODOT_VECTOR3 = 9,
    GODOT_VECTOR4 = 12,
    GODOT_BASIS = 17,
    GODOT_PROJECTION = 19,
    GODOT_COLOR = 20,
    GODOT_NODE_PATH = 22,
    GODOT_RID = 23,
    GODOT_OBJECT = 24,
    GODOT_CALLABLE = 25,
    GODOT_ARRAY = 28,
    GODOT_BYTES = 29
} godot_type;

/* A resource of one of Godot's servers; 0 for none. */
typedef uint64_t rid;

/* It must outlive the callables that are made of it. */
typedef struct callback {
    void (*run)(void *user);
    void *user;
} callback;

value godot_null(void);
value godot_bool(bool truth);
value godot_int(int64_t number);
value godot_float(double number);
value godot_string(const char *utf8);
value godot_rid(rid id);
value godot_object(void *object);
value godot_bytes(const void *bytes, size_t size);
value godot_callable(callback *target);
value godot_numbers(godot_type type, const float *numbers, int count); /* a vector, a rectangle or a colour */
value godot_construct(godot_type type, const value *arguments);        /* these lists end in NULL */
value godot_array(const value *elements);

godot_type godot_type_of(value given);
value godot_convert(value given, godot_type type); /* NULL if Godot would not pass it as that type */
bool godot_same(value a, value b);
bool godot_is_alive(value given); /* an object that has not been freed */
bool godot_as_bool(value given);
int64_t godot_as_int(value given);
double godot_as_float(value given);
rid godot_as_rid(value given);
const void *godot_as_bytes(value given, size_t *size);
bool godot_as_string(value given, char *utf8, size_t capacity); /* false if it had to be cut */
void godot_as_numbers(value given, float *numbers, int count);

/* A failure is reported in Godot's log, and gives null. */
value godot_call(value target, const void *const *method_and_arguments);
value godot_get(value target, const char *property);
value godot_at(value target, int index);
void godot_set(value target, const char *property, value given);
value godot_singleton(const char *name);
void godot_report(const char *message);

#define CALL(target, ...) godot_call(target, (const void *const[]){__VA_ARGS__, NULL})
#define CONSTRUCT(type, ...) godot_construct(type, (const value[]){__VA_ARGS__, NULL})
#define ARRAY(...) godot_array((const value[]){__VA_ARGS__, NULL})

static inline value godot_new(const char *class_name) {
    return CALL(godot_singleton("ClassDB"), "instantiate", godot_string(class_name));
}

static inline value godot_constant(const char *class_name, const char *name) {
    return CALL(godot_singleton("ClassDB"), "class_get_integer_constant", godot_string(class_name), godot_string(name));
}

static inline int godot_size(value array) {
    return (int)godot_as_int(CALL(array, "size"));
}

static inline bool godot_is_a(value object, const char *class_name) {
    return godot_is_alive(object) && godot_as_bool(CALL(object, "is_class", godot_string(class_name)));
}

static inline bool godot_is_editor(void) {
    return godot_as_bool(CALL(godot_singleton("Engine"), "is_editor_hint"));
}

static inline void godot_as_point(value vector, double point[3]) {
    for (int i = 0; i < 3; i++) {
        point[i] = godot_as_float(godot_at(vector, i));
    }
}

/* A Color is sRGB-encoded. */
static inline value godot_linear_colour(const float linear[3]) {
    return CALL(godot_numbers(GODOT_COLOR, linear, 3), "linear_to_srgb");
}

static inline value rendering_server(void) {
    return godot_singleton("RenderingServer");
}

#endif
