/* The way in: tells Godot of the class BillowSky, and passes its calls on to sky_node.c. */
#include "interface.h"
#include "sky_node.h"

#include <stdio.h>
#include <stdlib.h>

#define CLASS_NAME "BillowSky"
#define PARENT_NAME "WorldEnvironment"

enum { NOTIFICATION_POSTINITIALIZE = 0 };

static GDExtensionObjectPtr create(void *class_data, GDExtensionBool notifies) {
    (void)class_data;
    sky_node *node = sky_node_create();
    if (!node) {
        return NULL;
    }
    godot_text names[2] = {godot_name(PARENT_NAME), godot_name(CLASS_NAME)};
    void *object = godot.classdb_construct_object2(&names[0]);
    godot.object_set_instance(object, &names[1], node);
    godot_free_name(&names[0]);
    godot_free_name(&names[1]);
    const int mark = godot_mark();
    godot_keep(&node->object, godot_object(object));
    if (notifies) {
        CALL(&node->object, "notification", godot_int(NOTIFICATION_POSTINITIALIZE));
    }
    godot_release(mark);
    return object;
}

static void destroy(void *class_data, GDExtensionClassInstancePtr node) {
    (void)class_data;
    const int mark = godot_mark();
    sky_node_destroy(node);
    godot_release(mark);
}

static void notify(GDExtensionClassInstancePtr node, int32_t what, GDExtensionBool is_reversed) {
    (void)is_reversed;
    const int mark = godot_mark();
    sky_node_notify(node, what);
    godot_release(mark);
}

static const property *property_named(GDExtensionConstStringNamePtr name) {
    char text[sizeof(property){0}.name];
    value wrapped = godot_wrap((godot_type)GDEXTENSION_VARIANT_TYPE_STRING_NAME, name);
    return godot_as_string(wrapped, text, sizeof text) ? find_property(text) : NULL;
}

static GDExtensionBool set(GDExtensionClassInstancePtr node, GDExtensionConstStringNamePtr name,
                           GDExtensionConstVariantPtr given) {
    const int mark = godot_mark();
    const property *found = property_named(name);
    if (found) {
        sky_node_set(node, found, given);
    }
    godot_release(mark);
    return found != NULL;
}

static GDExtensionBool get(GDExtensionClassInstancePtr node, GDExtensionConstStringNamePtr name,
                           GDExtensionVariantPtr result) {
    const int mark = godot_mark();
    const property *found = property_named(name);
    if (found) {
        godot_keep(result, read_property(&((const sky_node *)node)->settings, found));
    }
    godot_release(mark);
    return found != NULL;
}

/* What a GDExtensionPropertyInfo points to. */
typedef struct info_texts {
    godot_text name, class_name, hint;
} info_texts;

static GDExtensionPropertyInfo describe(info_texts *texts, godot_type type, const char *name, const char *class_name,
                                        const char *hint) {
    *texts = (info_texts){godot_name(name), godot_name(class_name), {0}};
    godot.string_new_with_utf8_chars(&texts->hint, hint);
    return (GDExtensionPropertyInfo){
        (GDExtensionVariantType)type, &texts->name, &texts->class_name, HINT_NONE, &texts->hint, USAGE_DEFAULT};
}

static void free_texts(const GDExtensionPropertyInfo *info) {
    godot_free_name(info->name);
    godot_free_name(info->class_name);
    godot_free_string(info->hint_string);
}

static const GDExtensionPropertyInfo *list_properties(GDExtensionClassInstancePtr node, uint32_t *count) {
    struct {
        GDExtensionPropertyInfo infos[MAX_PROPERTIES];
        info_texts texts[MAX_PROPERTIES];
    } *list = malloc(sizeof *list);
    *count = 0;
    const property *row = NULL;
    for (int i = 0; list && (row = property_at(i)); i++) {
        const unsigned usage = property_usage(&((const sky_node *)node)->settings, row);
        if (usage) {
            GDExtensionPropertyInfo *info = &list->infos[*count];
            *info = describe(&list->texts[(*count)++], property_type(row), row->name, "", row->hint_text);
            info->hint = row->hint;
            info->usage = usage;
        }
    }
    return (const GDExtensionPropertyInfo *)list;
}

static void free_properties(GDExtensionClassInstancePtr node, const GDExtensionPropertyInfo *list, uint32_t count) {
    (void)node;
    for (uint32_t i = 0; i < count; i++) {
        free_texts(&list[i]);
    }
    free((void *)(uintptr_t)list);
}

static void call_with_variants(void *method_data, GDExtensionClassInstancePtr node,
                               const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                               GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const sky_method *method = method_data;
    const int expected = method->argument != NULL;
    const int mark = godot_mark();
    value argument = expected && count == expected ? godot_convert(arguments[0], GODOT_VECTOR3) : NULL;
    if (count != expected) {
        error->error =
            count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        error->expected = expected;
    } else if (expected && !argument) {
        *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, 0, GODOT_VECTOR3};
    } else {
        godot_keep(result, method->run(node, argument));
        error->error = GDEXTENSION_CALL_OK;
    }
    godot_release(mark);
}

static void call_with_pointers(void *method_data, GDExtensionClassInstancePtr node,
                               const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result) {
    const sky_method *method = method_data;
    const int mark = godot_mark();
    godot_unwrap(method->run(node, method->argument ? godot_wrap(GODOT_VECTOR3, arguments[0]) : NULL), method->result,
                 result);
    godot_release(mark);
}

static void register_method(const godot_text *class_name, const sky_method *method) {
    info_texts texts[2];
    GDExtensionPropertyInfo result = describe(&texts[0], method->result, method->name, method->result_class, "");
    GDExtensionPropertyInfo argument =
        describe(&texts[1], GODOT_VECTOR3, method->argument ? method->argument : "", "", "");
    GDExtensionClassMethodArgumentMetadata metadata = GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE;
    const GDExtensionClassMethodInfo info = {.name = result.name,
                                             .method_userdata = (void *)(uintptr_t)method,
                                             .call_func = call_with_variants,
                                             .ptrcall_func = call_with_pointers,
                                             .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL,
                                             .has_return_value = true,
                                             .return_value_info = &result,
                                             .argument_count = method->argument != NULL,
                                             .arguments_info = &argument,
                                             .arguments_metadata = &metadata};
    godot.classdb_register_extension_class_method(godot.library, class_name, &info);
    free_texts(&result);
    free_texts(&argument);
}

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    describe_properties();
    godot_text names[2] = {godot_name(CLASS_NAME), godot_name(PARENT_NAME)};
    const GDExtensionClassCreationInfo4 info = {.is_exposed = true,
                                                .set_func = set,
                                                .get_func = get,
                                                .get_property_list_func = list_properties,
                                                .free_property_list_func = free_properties,
                                                .notification_func = notify,
                                                .create_instance_func = create,
                                                .free_instance_func = destroy};
    godot.classdb_register_extension_class4(godot.library, &names[0], &names[1], &info);
    for (const sky_method *method = sky_methods; method->name; method++) {
        register_method(&names[0], method);
    }
    godot_free_name(&names[0]);
    godot_free_name(&names[1]);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        godot_text name = godot_name(CLASS_NAME);
        godot.classdb_unregister_extension_class(godot.library, &name);
        godot_free_name(&name);
    }
}

typedef void (*any_function)(void);

static any_function load(GDExtensionInterfaceGetProcAddress loader, const char *name, bool *lacks) {
    const any_function function = (any_function)loader(name);
    if (!function) {
        fprintf(stderr, "BillowSky needs Godot 4.4 or later: this one lacks %s\n", name);
        *lacks = true;
    }
    return function;
}

BILLOW_API GDExtensionBool billow_godot_start(GDExtensionInterfaceGetProcAddress loader,
                                              GDExtensionClassLibraryPtr library, GDExtensionInitialization *hooks);

GDExtensionBool billow_godot_start(GDExtensionInterfaceGetProcAddress loader, GDExtensionClassLibraryPtr library,
                                   GDExtensionInitialization *hooks) {
    bool lacks_any = false;
#define LOAD_FUNCTION(type, name) godot.name = (GDExtensionInterface##type)load(loader, #name, &lacks_any);
    GODOT_FUNCTIONS(LOAD_FUNCTION)
    godot.library = library;
    *hooks = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return !lacks_any;
}
