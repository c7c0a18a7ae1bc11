/* The functions that Godot hands to an extension. The build has Godot write its header. */
#ifndef BILLOW_GODOT_INTERFACE_H
#define BILLOW_GODOT_INTERFACE_H

#include "engine.h"

#include <gdextension_interface.h>

#define GODOT_FUNCTIONS(ROW)                                                                                           \
    ROW(CallableCustomCreate2, callable_custom_create2)                                                                \
    ROW(ClassdbConstructObject2, classdb_construct_object2)                                                            \
    ROW(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                                             \
    ROW(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                                  \
    ROW(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                           \
    ROW(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                              \
    ROW(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                                  \
    ROW(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                                 \
    ROW(GlobalGetSingleton, global_get_singleton)                                                                      \
    ROW(ObjectGetInstanceFromId, object_get_instance_from_id)                                                          \
    ROW(ObjectSetInstance, object_set_instance)                                                                        \
    ROW(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                                \
    ROW(PrintError, print_error)                                                                                       \
    ROW(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                                   \
    ROW(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                            \
    ROW(StringToUtf8Chars, string_to_utf8_chars)                                                                       \
    ROW(VariantBooleanize, variant_booleanize)                                                                         \
    ROW(VariantCall, variant_call)                                                                                     \
    ROW(VariantCanConvertStrict, variant_can_convert_strict)                                                           \
    ROW(VariantConstruct, variant_construct)                                                                           \
    ROW(VariantDestroy, variant_destroy)                                                                               \
    ROW(VariantGetIndexed, variant_get_indexed)                                                                        \
    ROW(VariantGetNamed, variant_get_named)                                                                            \
    ROW(VariantGetObjectInstanceId, variant_get_object_instance_id)                                                    \
    ROW(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                           \
    ROW(VariantGetType, variant_get_type)                                                                              \
    ROW(VariantHashCompare, variant_hash_compare)                                                                      \
    ROW(VariantNewCopy, variant_new_copy)                                                                              \
    ROW(VariantSetNamed, variant_set_named)                                                                            \
    ROW(VariantStringify, variant_stringify)

#define DECLARE_FUNCTION(type, name) GDExtensionInterface##type name;
typedef struct godot_interface {
    GDExtensionClassLibraryPtr library;
    GODOT_FUNCTIONS(DECLARE_FUNCTION)
} godot_interface;

extern godot_interface godot;

/* A String or a StringName outside a variant. Zeros are an empty one. */
typedef struct godot_text {
    void *shared;
} godot_text;

godot_text godot_name(const char *utf8);
void godot_free_name(godot_text *name);
void godot_free_string(godot_text *string);

/* Into and out of a variant, from and to the layout that Godot has for the type alone. */
value godot_wrap(godot_type type, const void *bare);
void godot_unwrap(value given, godot_type type, void *bare);

#endif
