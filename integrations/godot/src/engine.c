#include "interface.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAME_NUMBER(ours, theirs) ((int)GODOT_##ours == (int)GDEXTENSION_VARIANT_TYPE_##theirs)
_Static_assert(SAME_NUMBER(RECT2, RECT2) && SAME_NUMBER(VECTOR4, VECTOR4) && SAME_NUMBER(COLOR, COLOR) &&
                   SAME_NUMBER(BYTES, PACKED_BYTE_ARRAY),
               "this Godot numbers its types in another way");

enum { MAX_TEMPORARIES = 2048, MAX_ARGUMENTS = 12 };

godot_interface godot;

/* Scenes may be loaded, and frames drawn, on other threads than the main one. */
static _Thread_local variant temporaries[MAX_TEMPORARIES];
static _Thread_local int temporary_count;

static variant *temporary(void) {
    if (temporary_count == MAX_TEMPORARIES) {
        godot_report("a loop does not release its temporaries");
        abort();
    }
    return memset(&temporaries[temporary_count++], 0, sizeof(variant));
}

/* Godot takes some variants that it only reads, and arrays, which are shared, without const. */
static void *writable(const void *pointer) {
    return (void *)(uintptr_t)pointer;
}

int godot_mark(void) {
    return temporary_count;
}

void godot_release(int mark) {
    while (temporary_count > mark) {
        variant last = temporaries[--temporary_count]; /* its destructor may come back here */
        godot.variant_destroy(&last);
    }
}

void godot_keep(variant *kept, value given) {
    variant old = *kept;
    godot.variant_new_copy(kept, given ? given : &(variant){0});
    godot.variant_destroy(&old);
}

void godot_report(const char *message) {
    char line[700];
    snprintf(line, sizeof line, "BillowSky: %s", message);
    godot.print_error(line, "BillowSky", "addons/billow", 0, true);
}

static void report_name(const char *kind, const char *name) {
    char message[160];
    snprintf(message, sizeof message, "this Godot does not take the %s %s", kind, name);
    godot_report(message);
}

godot_text godot_name(const char *utf8) {
    godot_text name = {0};
    godot.string_name_new_with_utf8_chars(&name, utf8);
    return name;
}

void godot_free_name(godot_text *name) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(name);
}

void godot_free_string(godot_text *string) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(string);
}

value godot_wrap(godot_type type, const void *bare) {
    variant *made = temporary();
    godot.get_variant_from_type_constructor((GDExtensionVariantType)type)(made, writable(bare));
    return made;
}

void godot_unwrap(value given, godot_type type, void *bare) {
    given = godot_convert(given, type);
    if (given) {
        godot.get_variant_to_type_constructor((GDExtensionVariantType)type)(bare, writable(given));
    }
}

value godot_null(void) {
    static const variant null;
    return &null;
}

value godot_bool(bool truth) {
    return godot_wrap(GODOT_BOOL, &(GDExtensionBool){truth});
}

value godot_int(int64_t number) {
    return godot_wrap(GODOT_INT, &number);
}

value godot_float(double number) {
    return godot_wrap(GODOT_FLOAT, &number);
}

value godot_rid(rid id) {
    return godot_wrap(GODOT_RID, &id);
}

value godot_object(void *object) {
    return godot_wrap(GODOT_OBJECT, &object);
}

value godot_string(const char *utf8) {
    godot_text string = {0};
    godot.string_new_with_utf8_chars(&string, utf8);
    value made = godot_wrap(GODOT_STRING, &string);
    godot_free_string(&string);
    return made;
}

static uint8_t *first_byte(value bytes) {
    void *array = godot.variant_get_ptr_internal_getter(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)(writable(bytes));
    return godot.packed_byte_array_operator_index(array, 0);
}

value godot_bytes(const void *bytes, size_t size) {
    value made = CONSTRUCT(GODOT_BYTES, NULL);
    CALL(made, "resize", godot_int((int64_t)size));
    uint8_t *first = size ? first_byte(made) : NULL;
    if (first) {
        memcpy(first, bytes, size);
    }
    return made;
}

const void *godot_as_bytes(value given, size_t *size) {
    *size = godot_type_of(given) == GODOT_BYTES ? (size_t)godot_as_int(CALL(given, "size")) : 0;
    return *size ? first_byte(given) : NULL;
}

static void run_callback(void *user, const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                         GDExtensionVariantPtr result, GDExtensionCallError *error) {
    (void)arguments, (void)count, (void)result;
    const callback *target = user;
    const int mark = godot_mark();
    target->run(target->user);
    godot_release(mark);
    error->error = GDEXTENSION_CALL_OK;
}

value godot_callable(callback *target) {
    uint64_t callable[2] = {0};
    GDExtensionCallableCustomInfo2 info = {
        .callable_userdata = target, .token = godot.library, .call_func = run_callback};
    godot.callable_custom_create2(callable, &info);
    value made = godot_wrap(GODOT_CALLABLE, callable);
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_CALLABLE)(callable);
    return made;
}

value godot_construct(godot_type type, const value *arguments) {
    GDExtensionConstVariantPtr listed[MAX_ARGUMENTS] = {0};
    int count = 0;
    for (; count < MAX_ARGUMENTS && arguments[count]; count++) {
        listed[count] = arguments[count];
    }
    variant *made = temporary();
    GDExtensionCallError error = {0};
    godot.variant_construct((GDExtensionVariantType)type, made, listed, count, &error);
    return made;
}

value godot_numbers(godot_type type, const float *numbers, int count) {
    value parts[5] = {0};
    for (int i = 0; i < count && i < 4; i++) {
        parts[i] = godot_float(numbers[i]);
    }
    return godot_construct(type, parts);
}

value godot_array(const value *elements) {
    value array = CONSTRUCT(GODOT_ARRAY, NULL);
    for (; *elements; elements++) {
        CALL(array, "append", *elements);
    }
    return array;
}

godot_type godot_type_of(value given) {
    return (godot_type)godot.variant_get_type(given);
}

value godot_convert(value given, godot_type type) {
    if (godot_type_of(given) == type) {
        return given;
    }
    const bool can = godot.variant_can_convert_strict(godot.variant_get_type(given), (GDExtensionVariantType)type);
    value converted = can ? CONSTRUCT(type, given) : NULL;
    return converted && godot_type_of(converted) == type ? converted : NULL;
}

bool godot_same(value a, value b) {
    return godot.variant_hash_compare(a, b);
}

bool godot_is_alive(value given) {
    return godot_type_of(given) == GODOT_OBJECT &&
           godot.object_get_instance_from_id(godot.variant_get_object_instance_id(given));
}

bool godot_as_bool(value given) {
    return godot.variant_booleanize(given);
}

int64_t godot_as_int(value given) {
    int64_t number = 0;
    godot_unwrap(given, GODOT_INT, &number);
    return number;
}

double godot_as_float(value given) {
    double number = 0;
    godot_unwrap(given, GODOT_FLOAT, &number);
    return number;
}

rid godot_as_rid(value given) {
    rid id = 0;
    godot_unwrap(given, GODOT_RID, &id);
    return id;
}

bool godot_as_string(value given, char *utf8, size_t capacity) {
    godot_text string = {0};
    godot.variant_stringify(given, &string);
    const size_t length = (size_t)godot.string_to_utf8_chars(&string, utf8, (GDExtensionInt)capacity - 1);
    godot_free_string(&string);
    utf8[length < capacity ? length : capacity - 1] = '\0';
    return length < capacity;
}

void godot_as_numbers(value given, float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        numbers[i] = (float)godot_as_float(godot_at(given, i));
    }
}

value godot_call(value target, const void *const *method_and_arguments) {
    int count = 0;
    while (method_and_arguments[1 + count]) {
        count++;
    }
    godot_text method = godot_name(method_and_arguments[0]);
    variant *result = temporary();
    GDExtensionCallError error = {0};
    godot.variant_call(writable(target), &method, method_and_arguments + 1, count, result, &error);
    godot_free_name(&method);
    if (error.error != GDEXTENSION_CALL_OK) {
        report_name("call", method_and_arguments[0]);
    }
    return result;
}

value godot_get(value target, const char *property) {
    godot_text name = godot_name(property);
    variant *result = temporary();
    GDExtensionBool is_valid = false;
    godot.variant_get_named(target, &name, result, &is_valid);
    godot_free_name(&name);
    if (!is_valid) {
        report_name("property", property);
    }
    return result;
}

void godot_set(value target, const char *property, value given) {
    godot_text name = godot_name(property);
    GDExtensionBool is_valid = false;
    godot.variant_set_named(writable(target), &name, given, &is_valid);
    godot_free_name(&name);
    if (!is_valid) {
        report_name("property", property);
    }
}

value godot_at(value target, int index) {
    variant *result = temporary();
    GDExtensionBool is_valid = false;
    GDExtensionBool is_outside = false;
    godot.variant_get_indexed(target, index, result, &is_valid, &is_outside);
    return result;
}

value godot_singleton(const char *name) {
    godot_text text = godot_name(name);
    void *object = godot.global_get_singleton(&text);
    godot_free_name(&text);
    return godot_object(object);
}
