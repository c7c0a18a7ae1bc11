/* A frame's clouds by id, so that two frames can be compared. */
#ifndef BILLOW_TESTS_SIGHTINGS_H
#define BILLOW_TESTS_SIGHTINGS_H

#include "support/skies.h"

/* A cloud that is listed twice appears here once, with its whole opacity. */
typedef struct sightings {
    int count;
    billow_cloud *clouds;
} sightings;

/* Ids are hashes, so two clouds may share one. Their shapes then tell most such pairs apart. */
static inline int compare_ids(const void *first, const void *second) {
    const billow_cloud *a = first;
    const billow_cloud *b = second;
    return a->id == b->id ? a->shape - b->shape : (a->id > b->id) - (a->id < b->id);
}

/* Replaces what `seen` held. Free its clouds when done. */
static inline void sight(const billow_sky *sky, sightings *seen) {
    const billow_frame *frame = billow_sky_frame(sky);
    free(seen->clouds);
    seen->clouds = calloc((size_t)frame->cloud_count + 1, sizeof *seen->clouds);
    memcpy(seen->clouds, frame->clouds, (size_t)frame->cloud_count * sizeof *seen->clouds);
    qsort(seen->clouds, (size_t)frame->cloud_count, sizeof *seen->clouds, compare_ids);
    int count = 0;
    for (int i = 0; i < frame->cloud_count; i++) {
        if (count && compare_ids(&seen->clouds[count - 1], &seen->clouds[i]) == 0) {
            seen->clouds[count - 1].opacity += seen->clouds[i].opacity;
        } else {
            seen->clouds[count++] = seen->clouds[i];
        }
    }
    seen->count = count;
}

static inline const billow_cloud *find_cloud(const sightings *seen, const billow_cloud *cloud) {
    return bsearch(cloud, seen->clouds, (size_t)seen->count, sizeof *cloud, compare_ids);
}

static inline float presence(const billow_cloud *cloud) {
    return cloud->opacity * cloud->strength;
}

static inline float degrees_between(const billow_cloud *a, const billow_cloud *b) {
    return length3(sub3(load3(a->direction), load3(b->direction))) / DEGREE_F;
}

/* Follows a sky from update to update, and keeps the most that any cloud changed in one. */
typedef struct watch {
    sightings latest;
    float horizon;  /* the sine of an elevation below which fades are not judged */
    float fade;     /* of presence, which is 0 for a cloud that is not listed */
    float degrees;  /* moved */
    float swelling; /* relative change of size */
    int arrivals, departures;
} watch;

static inline void note_fade(watch *self, const billow_cloud *cloud, float other_presence) {
    if (cloud->direction[1] >= self->horizon) {
        self->fade = maxf(self->fade, fabsf(presence(cloud) - other_presence));
    }
}

static inline void watch_update(watch *self, const billow_sky *sky) {
    sightings now = {0};
    sight(sky, &now);
    if (!self->latest.clouds) {
        self->latest = now;
        return;
    }
    for (int i = 0; i < now.count; i++) {
        const billow_cloud *cloud = &now.clouds[i];
        const billow_cloud *before = find_cloud(&self->latest, cloud);
        assert_between(presence(cloud), 0, 1.0001);
        note_fade(self, cloud, before ? presence(before) : 0);
        self->arrivals += !before;
        if (before) {
            self->degrees = maxf(self->degrees, degrees_between(cloud, before));
            self->swelling = maxf(self->swelling, fabsf(logf(cloud->size / before->size)));
        }
    }
    for (int i = 0; i < self->latest.count; i++) {
        if (!find_cloud(&now, &self->latest.clouds[i])) {
            note_fade(self, &self->latest.clouds[i], 0);
            self->departures++;
        }
    }
    free(self->latest.clouds);
    self->latest = now;
}

/* Updates the sky from its own time on, standing still. */
static inline void watch_for(watch *self, billow_sky *sky, double seconds, double step) {
    const billow_frame *frame = billow_sky_frame(sky);
    const double start = frame->time;
    for (int i = 0; i <= (int)(seconds / step + 0.5); i++) {
        const double eye[3] = {frame->eye[0], frame->eye[1], frame->eye[2]};
        assert_ok(billow_sky_update(sky, start + i * step, eye, NULL));
        watch_update(self, sky);
    }
}

static inline void end_watch(watch *self) {
    free(self->latest.clouds);
    self->latest = (sightings){0};
}

/* Of all that a renderer draws from, to the last bit. */
static inline uint32_t fingerprint(const billow_sky *sky) {
    const billow_frame *frame = billow_sky_frame(sky);
    const billow_light light = billow_sky_light(sky);
    uint32_t hash = 0;
    for (int part = -2; part < frame->layer_count; part++) {
        const void *bytes = part == -2 ? (const void *)frame->clouds : &light;
        size_t size = part == -2 ? (size_t)frame->cloud_count * sizeof *frame->clouds : sizeof light;
        if (part >= 0) {
            bytes = frame->layers[part].sheet.to_shape;
            size = sizeof(billow_sheet) - offsetof(billow_sheet, to_shape);
        }
        for (size_t i = 0; i < size; i++) {
            hash = hash_with(hash, ((const uint8_t *)bytes)[i]);
        }
    }
    return hash;
}

#endif
