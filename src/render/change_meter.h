/* Measures how far the picture of the sky has changed from one update to the next, without drawing it. */
#ifndef BILLOW_RENDER_CHANGE_METER_H
#define BILLOW_RENDER_CHANGE_METER_H

#include "core/light/air.h"
#include "render/flow.h"
#include "render/sky_regions.h"

enum { MAX_METERED_CLOUDS = 8192, MAX_TONES = 2570 + 14 * BILLOW_MAX_FRAME_LAYERS };

/* The most that anything in one place has changed. */
typedef struct change_amount {
    float moved;   /* radians */
    float strayed; /* radians, from where the flow would have carried it */
    float toned;   /* steps that can just be seen */
    bool pinned;   /* something is there that must not be seen to creep along with the clouds */
} change_amount;

typedef struct sky_change {
    float3 flow;                     /* of the leading layer */
    change_amount bands[BAND_COUNT]; /* all round; a cell has at least its band's */
    change_amount cells[BAND_COUNT][SECTOR_COUNT];
} sky_change;

typedef struct metered_clouds {
    int count;
    billow_cloud clouds[MAX_METERED_CLOUDS]; /* each once, with the opacity of all its copies */
    uint8_t layers[MAX_METERED_CLOUDS][2];   /* of its first and its last copy */
    uint32_t bucket_mask;
    uint16_t buckets[2 * MAX_METERED_CLOUDS]; /* a hash table of indices, counted from 1 */
} metered_clouds;

/* All that it remembers of a frame. */
typedef struct meter_reading {
    uint32_t update_count, sprites_revision;
    bool as_photographed;
    billow_air air;
    billow_heavens heavens;
    uint32_t picture_revisions[BILLOW_BODY_COUNT];
    int layer_count;
    billow_frame_layer layers[BILLOW_MAX_FRAME_LAYERS];
    int tone_count;
    float tones[MAX_TONES];
    float sunlight[3 * AIR_SINES * AIR_HEIGHTS];
    metered_clouds clouds;
} meter_reading;

void billow_meter_read(meter_reading *reading, const billow_frame *frame);

/* Whether nothing can have changed since. */
static inline bool reading_is_current(const meter_reading *reading, const billow_frame *frame) {
    return reading->update_count == frame->update_count && reading->sprites_revision == frame->sprites_revision;
}

/* Of some of the layers, with the light on them. `now` is a reading of the sky as it is. */
void billow_meter_compare(const meter_reading *before, const meter_reading *now, const billow_sky *sky,
                          float pixels_per_radian, layer_span layers, sky_change *change);

change_amount billow_change_within(const sky_change *change, sky_region region);

#endif
