/* What every Billow library shares: errors, memory, and the rules of the interface.
 *
 * Units are metres, seconds and degrees, and colours are linear with sRGB primaries, unless a field says otherwise.
 * Azimuths run clockwise from north, and need no wrapping up to 1e9 either way.
 *
 * Start every struct that you pass in from its defaults function, or from zeros if it has none. Later releases take new
 * fields out of `reserved`, so sizes never change and compiled programs keep working. Only 0 is accepted there. */
#ifndef BILLOW_BASE_H
#define BILLOW_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BILLOW_VERSION "0.2.0"

#if defined(_WIN32) && defined(BILLOW_BUILDING_SHARED)
#define BILLOW_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BILLOW_EXPORT __attribute__((visibility("default")))
#else
#define BILLOW_EXPORT
#endif

#ifdef __cplusplus
#define BILLOW_API extern "C" BILLOW_EXPORT
#else
#define BILLOW_API BILLOW_EXPORT
#endif

/* BILLOW_VERSION of the library that is running. */
BILLOW_API const char *billow_version(void);

typedef enum billow_status {
    BILLOW_OK = 0,
    BILLOW_BAD_INPUT = 1, /* an argument, a text or a file is wrong */
    BILLOW_OUT_OF_MEMORY = 2,
    BILLOW_FAILED = 3 /* the input was right, but the job could not be done */
} billow_status;

/* A call that can fail takes one of these last, or NULL. It writes to it only on failure, and then changes nothing
 * else. */
typedef struct billow_error {
    billow_status status;
    char message[508]; /* names the cause */
} billow_error;

/* Both functions, or neither for malloc and free. Memory must be aligned as malloc's is. */
typedef struct billow_allocator {
    void *(*allocate)(size_t bytes, void *user);
    void (*release)(void *memory, void *user);
    void *user;
} billow_allocator;

/* A photograph: 8-bit sRGB with straight alpha, four bytes a pixel, rows from the top with no padding. */
typedef struct billow_image {
    int width, height;
    uint8_t *rgba;
} billow_image;

#endif
