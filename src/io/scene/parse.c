/* From a scene file's bytes to JSON, in bounded memory. */
#include "io/scene/fields.h"

#include "core/support.h"
#include "io/disk.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Three times what the longest timeline of full weathers takes. Parsed, a value can fill 80 times its text. */
enum { MAX_VALUES = 2000000 };

static billow_status check_text(const char *path, const char *text, size_t size, billow_error *error) {
    /* UTF-16, as Windows PowerShell writes, is full of these. */
    if (memchr(text, 0, size)) {
        return REFUSE(error, "%s: not JSON in UTF-8; if it is a scene, save it as UTF-8", path);
    }
    int values = 0;
    for (size_t i = 0; i < size; i++) {
        values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    }
    return values > MAX_VALUES ? REFUSE(error, "%s: more than the limit of %d values", path, MAX_VALUES) : BILLOW_OK;
}

static void explain(const char *path, const json_error_t *cause, billow_error *error) {
    if (cause->line < 0) {
        describe_failure(error, BILLOW_OUT_OF_MEMORY, "%s: out of memory", path);
    } else if (json_error_code(cause) == json_error_stack_overflow) {
        describe_failure(error, BILLOW_BAD_INPUT, "%s: line %d: nested more than %d deep", path, cause->line,
                         JSON_PARSER_MAX_DEPTH);
    } else {
        describe_failure(error, BILLOW_BAD_INPUT, "%s: line %d, column %d: %s%s", path, cause->line, cause->column,
                         cause->text,
                         json_error_code(cause) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
    }
}

json_t *billow_parse_scene_file(const char *path, billow_error *error) {
    g_autoptr(GBytes) bytes = billow_read_file(path, BILLOW_MAX_SCENE_BYTES, error);
    size_t size = bytes ? g_bytes_get_size(bytes) : 0;
    const char *text = size ? g_bytes_get_data(bytes, NULL) : "";
    if (!bytes || check_text(path, text, size, error)) {
        return NULL;
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    mark = size >= mark && !memcmp(text, BYTE_ORDER_MARK, mark) ? mark : 0;
    json_error_t cause;
    json_t *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &cause);
    if (!root) {
        explain(path, &cause, error);
    }
    return root;
}
