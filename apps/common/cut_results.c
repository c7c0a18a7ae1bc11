#include "common/cut_results.h"

#include "billow/files.h"
#include "common/fail.h"

#include <glib.h>

static billow_cloud_origin origin_of(const char *path, const billow_cut *cut, int left, int top, int width,
                                     int height) {
    const double across = cut->width;
    const double down = cut->height;
    return (billow_cloud_origin){g_intern_string(path),
                                 {left / across, top / down, (left + width) / across, (top + height) / down}};
}

static void pass_over(billow_cut_results *cut_results, billow_cloud_origin origin, const char *reason) {
    cut_results->rejected = g_renew(billow_found_cloud, cut_results->rejected, cut_results->rejected_count + 1);
    cut_results->rejected[cut_results->rejected_count++] = (billow_found_cloud){.origin = origin, .reason = reason};
}

static void keep_if_among_best(billow_cut_results *best, billow_cloud_origin origin, const billow_cut_cloud *cloud) {
    int place = best->count++;
    for (; place > 0 && best->clouds[place - 1].quality < cloud->quality; place--) {
        best->clouds[place] = best->clouds[place - 1];
    }
    billow_image copy = cloud->picture;
    copy.rgba = g_memdup2(copy.rgba, (size_t)copy.width * copy.height * 4);
    best->clouds[place] = (billow_found_cloud){origin, copy, cloud->kind, cloud->quality, NULL};
    if (best->count > BILLOW_MAX_PICTURES) {
        g_free(best->clouds[--best->count].picture.rgba);
        pass_over(best, best->clouds[best->count].origin, BILLOW_NO_ROOM);
    }
}

billow_cut *billow_cut_results_add(billow_cut_results *cut_results, const char *path, const billow_cut_options *options,
                                   billow_error *error) {
    billow_image photograph;
    if (billow_read_image(path, &photograph, error)) {
        return NULL;
    }
    billow_error cause;
    billow_cut *cut = billow_cut_photograph_with(&photograph, options, &cause);
    g_free(photograph.rgba);
    if (!cut) {
        FAIL(error, cause.status, "%.250s: %.250s", path, cause.message);
    }
    for (int i = 0; cut && i < cut->cloud_count; i++) {
        const billow_cut_cloud *cloud = &cut->clouds[i];
        keep_if_among_best(cut_results, origin_of(path, cut, cloud->left, cloud->top, cloud->width, cloud->height),
                           cloud);
    }
    for (int i = 0; cut && i < cut->rejected_count; i++) {
        const billow_cut_rejection *other = &cut->rejected[i];
        pass_over(cut_results, origin_of(path, cut, other->left, other->top, other->width, other->height),
                  other->reason);
    }
    return cut;
}

void billow_cut_results_release(billow_cut_results *cut_results) {
    for (int i = 0; i < cut_results->count; i++) {
        g_free(cut_results->clouds[i].picture.rgba);
    }
    g_free(cut_results->rejected);
    *cut_results = (billow_cut_results){0};
}
