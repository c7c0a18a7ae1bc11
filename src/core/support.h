/* Errors and memory, for all of Billow's libraries. Inline, so that none has to export them. */
#ifndef BILLOW_CORE_SUPPORT_H
#define BILLOW_CORE_SUPPORT_H

#include "billow/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((format(printf, 3, 4)))
#endif
static inline void
describe_failure(billow_error *error, billow_status status, const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): a false alarm when several files are checked at once */
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
}

/* Fills in `error` and has the value `status`. A macro, so that analysers can see that value. */
#define FAIL(error, status, ...) (describe_failure(error, status, __VA_ARGS__), status)
#define REFUSE(error, ...) FAIL(error, BILLOW_BAD_INPUT, __VA_ARGS__)

/* False for NaN too. */
static inline bool within(double value, double minimum, double maximum) {
    return value >= minimum && value <= maximum;
}

/* Zeroed memory, or NULL with `error` filled in. `allocator` may be NULL. */
static inline void *allocate(const billow_allocator *allocator, size_t bytes, billow_error *error) {
    bool hosted = allocator && allocator->allocate;
    void *memory = hosted ? allocator->allocate(bytes, allocator->user) : calloc(1, bytes);
    if (!memory) {
        describe_failure(error, BILLOW_OUT_OF_MEMORY, "out of memory: %lu bytes were refused", (unsigned long)bytes);
        return NULL;
    }
    return hosted ? memset(memory, 0, bytes) : memory;
}

static inline void release(const billow_allocator *allocator, void *memory) {
    if (!allocator || !allocator->allocate) {
        free(memory);
    } else if (memory) {
        allocator->release(memory, allocator->user);
    }
}

static inline billow_status check_allocator(const billow_allocator *allocator, billow_error *error) {
    if (allocator && !allocator->allocate != !allocator->release) {
        return REFUSE(error, "an allocator needs both `allocate` and `release`");
    }
    return BILLOW_OK;
}

#endif
