/* Measures how far the picture of the sky has changed from one update to the next, without drawing it. No GL here. */
#ifndef BILLOW_GL_CHANGE_METER_H
#define BILLOW_GL_CHANGE_METER_H

#include "billow/frame.h"
#include "gl/sky_regions.h"

enum { MOST_METERED_CLOUDS = 8192, MOST_TONES = 2400 };

/* The most that anything in one place has changed. */
typedef struct change_amount {
    float moved; /* radians */
    float toned; /* steps that can just be seen */
} change_amount;

typedef struct sky_change {
    change_amount cells[BAND_COUNT][SECTOR_COUNT];
} sky_change;

typedef struct metered_clouds {
    int count;
    billow_cloud clouds[MOST_METERED_CLOUDS]; /* each once, with the opacity of all its copies */
    uint32_t slot_mask;
    uint16_t slots[2 * MOST_METERED_CLOUDS]; /* a hash table of indices, counted from 1 */
} metered_clouds;

/* All that it remembers of a frame. */
typedef struct meter_reading {
    uint32_t update_count, sprites_revision;
    bool as_photographed;
    billow_air air;
    int layer_count;
    billow_frame_layer layers[BILLOW_MAX_FRAME_LAYERS];
    int tone_count;
    float tones[MOST_TONES];
    metered_clouds clouds;
} meter_reading;

typedef struct change_meter {
    meter_reading readings[2];
    int latest;
    bool started;
} change_meter;

/* Since the last call; nothing for the first. */
sky_change billow_meter_read(change_meter *meter, const billow_sky *sky, float pixels_per_radian);

change_amount billow_change_within(const sky_change *change, sky_region region);

#endif
