/* The best clouds that have been cut out of some photographs. */
#ifndef BILLOW_APPS_HARVEST_H
#define BILLOW_APPS_HARVEST_H

#include "billow/cut.h"

/* Starts as zeros. The best come first, with pixels of their own. */
typedef struct billow_harvest {
    billow_image pictures[BILLOW_MAX_PICTURES + 1]; /* with room for the one that is about to lose its place */
    float qualities[BILLOW_MAX_PICTURES + 1];
    int count;
} billow_harvest;

/* Cuts a photograph, and keeps those of its clouds that are among the best. Destroy the cut, unless it is NULL. */
billow_cut *billow_harvest_photograph(billow_harvest *harvest, const char *path, billow_error *error);

/* A new set, or NULL. */
billow_sprites *billow_harvest_sprites(const billow_harvest *harvest, billow_error *error);

billow_status billow_harvest_save(const billow_harvest *harvest, const char *folder, billow_error *error);

/* Leaves it empty. */
void billow_harvest_release(billow_harvest *harvest);

#endif
