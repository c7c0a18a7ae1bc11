/* The branching channel of a strike to the ground. */
#ifndef BILLOW_CORE_BOLT_H
#define BILLOW_CORE_BOLT_H

#include "core/maths.h"

#include <stdbool.h>

/* In heights of the cloud's base, from where it strikes the ground. */
typedef struct bolt_piece {
    float3 from, to;
    float strength; /* 1 for the main channel */
    bool is_branch;
} bolt_piece;

enum { MAX_BOLT_PIECES = 512 };

/* Returns how many pieces. The main channel's come first, from the top down. */
int billow_grow_bolt(uint32_t id, bolt_piece pieces[MAX_BOLT_PIECES]);

#endif
