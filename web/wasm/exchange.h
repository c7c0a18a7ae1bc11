/* How JavaScript calls us, without knowing any struct's layout: it puts the arguments in an array of doubles, and an
 * export answers in the same array. Pointers travel as numbers. Types are checked there, and ranges here. */
#ifndef BILLOW_WEB_EXCHANGE_H
#define BILLOW_WEB_EXCHANGE_H

#include "billow/billow.h"

#ifdef __wasm__
#define EXPORT_AS(name) __attribute__((export_name(#name)))
#define IMPORT_AS(name) __attribute__((import_module("gl"), import_name(#name)))
#else
#define EXPORT_AS(name)
#define IMPORT_AS(name)
#endif

/* The room that web/src/exchange.ts leaves for an answer. */
enum { ANSWER_NUMBERS = 256 };

/* One that answers, and one that only listens. */
#define QUERY(name) EXPORT(name, double)
#define COMMAND(name) EXPORT(name, const double)
#define EXPORT(name, number)                                                                                           \
    EXPORT_AS(name) billow_status web_##name(number numbers[]);                                                        \
    billow_status web_##name(number numbers[])

/* Each sky has a WebAssembly instance to itself. */
extern billow_sky *web_sky;
extern billow_error web_error;

static inline void *as_pointer(double number) {
    return (void *)(uintptr_t)number;
}

static inline double as_number(const void *pointer) {
    return (double)(uintptr_t)pointer;
}

static inline void take_floats(float *values, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        values[i] = (float)numbers[i];
    }
}

static inline void give_floats(double *numbers, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        numbers[i] = values[i];
    }
}

#endif
