/* Grows new clouds from a seed, and bakes them into sprites. Part of the billow-bake library. */
#ifndef BILLOW_BAKE_H
#define BILLOW_BAKE_H

#include "billow/sprites.h"

#define BILLOW_BAKE_MIN_RESOLUTION 0.1f
#define BILLOW_BAKE_MAX_RESOLUTION 1.5f

typedef struct billow_bake_options {
    uint32_t seed;
    int shape_counts[8]; /* indexed by billow_shape_kind; 0 past the last kind */
    float resolution;    /* scales each picture's sides; time and memory go with its cube */
    /* May be NULL. Called on the caller's thread before the first shape and after each one. */
    void (*progress)(int shapes_done, int shape_total, void *user);
    void *user;
    uint32_t reserved[16];
} billow_bake_options;

/* The options that make the built-in set. */
BILLOW_API billow_bake_options billow_bake_defaults(void);

/* A new set, or NULL. A shape depends only on the seed, the resolution, its kind and its place among that kind: not on
 * the other counts, nor on the number of threads. */
BILLOW_API billow_sprites *billow_bake(const billow_bake_options *options, billow_error *error);

#endif
