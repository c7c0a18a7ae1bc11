/* What the libFuzzer targets share. */
#ifndef BILLOW_TESTS_FUZZ_H
#define BILLOW_TESTS_FUZZ_H

#include "core/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define EXPECT(condition) ((condition) ? (void)0 : (fputs("expected: " #condition "\n", stderr), abort()))

/* A copy with `extra` zeros after it and no more, so that the sanitizer sees any read past its end. free() it. */
static inline void *padded_copy(const uint8_t *bytes, size_t size, size_t extra) {
    void *copy = calloc(1, size + extra);
    EXPECT(copy);
    return memcpy(copy, bytes, size);
}

#endif
