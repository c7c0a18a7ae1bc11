/* An allocator that counts, and can refuse one request. */
#ifndef BILLOW_TESTS_RATION_H
#define BILLOW_TESTS_RATION_H

#include "billow/base.h"

#include <stdlib.h>

/* With a negative `until_refusal`, it refuses none. */
typedef struct ration {
    int granted, until_refusal, held;
} ration;

static inline void *allocate_rationed(size_t bytes, void *user) {
    ration *memory = user;
    if (memory->until_refusal-- == 0) {
        return NULL;
    }
    memory->granted++;
    memory->held++;
    return malloc(bytes);
}

static inline void release_rationed(void *block, void *user) {
    ((ration *)user)->held--;
    free(block);
}

static inline billow_allocator allocator_of(ration *memory) {
    return (billow_allocator){allocate_rationed, release_rationed, memory};
}

#endif
