/* Clouds that have been cut, in the order in which they came, and the places that were passed over. */
#ifndef BILLOW_VIEWER_CLOUD_LIST_H
#define BILLOW_VIEWER_CLOUD_LIST_H

#include "common/cut_results.h"
#include "common/opengl.h"

typedef struct listed_cloud {
    billow_found_cloud found; /* with pixels of its own, and an interned path */
    billow_sprites *shape;    /* a set of just this one */
    GLuint thumbnail;         /* or 0 */
} listed_cloud;

/* Starts as zeros. */
typedef struct cloud_list {
    listed_cloud clouds[BILLOW_MAX_PICTURES];
    int count;
    billow_found_cloud *passed_over;
    int passed_over_count;
} cloud_list;

/* Does nothing for the place of one of its clouds. */
void cloud_list_pass_over(cloud_list *list, billow_cloud_origin origin, const char *reason);

/* Empties `more` into the list, and returns how many clouds had room. One from the place of an earlier one replaces
 * that. */
int cloud_list_merge(cloud_list *list, cloud_list *more);

/* Its place is then among those passed over. */
void cloud_list_remove(cloud_list *list, int index);

/* A new set, or NULL. */
billow_sprites *cloud_list_sprites(const cloud_list *list, billow_error *error);

/* Adds the clouds to a folder, as `billow cut` does. */
billow_status cloud_list_save(const cloud_list *list, const char *folder, billow_error *error);

/* Leaves it empty. */
void cloud_list_release(cloud_list *list);

#endif
