#include "viewer/cloud_list.h"

#include "common/cloud_folder.h"
#include "viewer/thumbnail.h"

#include <glib.h>
#include <math.h>

/* Two boxes are round one cloud if they share this much of all that they cover. */
#define SAME_PLACE 0.6
enum { THUMBNAIL_SIDE = 384 };

static double area_of(const double box[4]) {
    return fmax(box[2] - box[0], 0) * fmax(box[3] - box[1], 0);
}

static bool is_same_place(const billow_cloud_origin *a, const billow_cloud_origin *b) {
    const double shared = area_of((double[]){fmax(a->box[0], b->box[0]), fmax(a->box[1], b->box[1]),
                                             fmin(a->box[2], b->box[2]), fmin(a->box[3], b->box[3])});
    return a->photograph == b->photograph && shared > SAME_PLACE * (area_of(a->box) + area_of(b->box) - shared);
}

/* The list's count, if it has no cloud from there. */
static int find_cloud(const cloud_list *list, const billow_cloud_origin *origin) {
    int index = 0;
    while (index < list->count && !is_same_place(&list->clouds[index].found.origin, origin)) {
        index++;
    }
    return index;
}

static void forget_passing_over(cloud_list *list, const billow_cloud_origin *origin) {
    int kept = 0;
    for (int i = 0; i < list->passed_over_count; i++) {
        if (!is_same_place(&list->passed_over[i].origin, origin)) {
            list->passed_over[kept++] = list->passed_over[i];
        }
    }
    list->passed_over_count = kept;
}

void cloud_list_pass_over(cloud_list *list, billow_cloud_origin origin, const char *reason) {
    if (find_cloud(list, &origin) == list->count) {
        forget_passing_over(list, &origin);
        list->passed_over = g_renew(billow_found_cloud, list->passed_over, list->passed_over_count + 1);
        list->passed_over[list->passed_over_count++] = (billow_found_cloud){.origin = origin, .reason = reason};
    }
}

static void release_cloud(listed_cloud *cloud) {
    g_free(cloud->found.picture.rgba);
    billow_sprites_destroy(cloud->shape);
    if (cloud->thumbnail) {
        glDeleteTextures(1, &cloud->thumbnail);
    }
    *cloud = (listed_cloud){0};
}

int cloud_list_merge(cloud_list *list, cloud_list *more) {
    int taken = 0;
    for (listed_cloud *cloud = more->clouds; cloud < more->clouds + more->count; cloud++) {
        const int index = find_cloud(list, &cloud->found.origin);
        if (index == BILLOW_MAX_PICTURES) {
            cloud_list_pass_over(list, cloud->found.origin, "the set is full");
            continue;
        }
        forget_passing_over(list, &cloud->found.origin);
        cloud->thumbnail = viewer_make_thumbnail(&cloud->found.picture, THUMBNAIL_SIDE);
        release_cloud(&list->clouds[index]);
        list->clouds[index] = *cloud;
        list->count = MAX(list->count, index + 1);
        *cloud = (listed_cloud){0};
        taken++;
    }
    for (int i = 0; i < more->passed_over_count; i++) {
        cloud_list_pass_over(list, more->passed_over[i].origin, more->passed_over[i].reason);
    }
    cloud_list_release(more);
    return taken;
}

void cloud_list_remove(cloud_list *list, int index) {
    const billow_cloud_origin origin = list->clouds[index].found.origin;
    release_cloud(&list->clouds[index]);
    memmove(&list->clouds[index], &list->clouds[index + 1], (--list->count - index) * sizeof(listed_cloud));
    list->clouds[list->count] = (listed_cloud){0};
    cloud_list_pass_over(list, origin, "taken out by hand");
}

billow_sprites *cloud_list_sprites(const cloud_list *list, billow_error *error) {
    billow_sprites *sprites = billow_sprites_create(NULL, error);
    for (int i = 0; sprites && i < list->count; i++) {
        if (billow_sprites_add(sprites, billow_sprites_shape(list->clouds[i].shape, 0), error)) {
            g_clear_pointer(&sprites, billow_sprites_destroy);
        }
    }
    return sprites;
}

billow_status cloud_list_save(const cloud_list *list, const char *folder, billow_error *error) {
    billow_cut_results lent = {
        .count = list->count, .rejected = list->passed_over, .rejected_count = list->passed_over_count};
    for (int i = 0; i < list->count; i++) {
        lent.clouds[i] = list->clouds[i].found;
    }
    return billow_save_cut_clouds(folder, &lent, error);
}

void cloud_list_release(cloud_list *list) {
    for (int i = 0; i < list->count; i++) {
        release_cloud(&list->clouds[i]);
    }
    g_free(list->passed_over);
    *list = (cloud_list){0};
}
