/* The best clouds that have been cut out of some photographs, and those that were passed over. */
#ifndef BILLOW_APPS_CUT_RESULTS_H
#define BILLOW_APPS_CUT_RESULTS_H

#include "billow/cut.h"
#include "billow/sprite_files.h"

#define BILLOW_NO_ROOM "no room in the folder"

typedef struct billow_found_cloud {
    billow_cloud_origin origin;
    billow_image picture; /* if it is kept */
    billow_shape_kind kind;
    float quality;
    const char *reason; /* if it is passed over */
} billow_found_cloud;

/* Starts as zeros. The best come first, with pixels of their own. */
typedef struct billow_cut_results {
    billow_found_cloud clouds[BILLOW_MAX_PICTURES + 1]; /* with room for the one that is about to lose its place */
    int count;
    billow_found_cloud *rejected;
    int rejected_count;
} billow_cut_results;

/* Cuts a photograph, and keeps those of its clouds that are among the best. Destroy the cut, unless it is NULL. */
billow_cut *billow_cut_results_add(billow_cut_results *cut_results, const char *path, const billow_cut_options *options,
                                   billow_error *error);

/* Leaves it empty. */
void billow_cut_results_release(billow_cut_results *cut_results);

#endif
