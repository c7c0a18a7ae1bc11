/* The clouds that a host places itself. */
#ifndef BILLOW_CORE_PLACED_CLOUDS_H
#define BILLOW_CORE_PLACED_CLOUDS_H

#include "core/field/placement.h"

/* They are lit and hazed as if their bases stood this high, in metres. */
#define PLACED_HEIGHT 1400.0f

/* The time that a move or a fade takes. */
typedef struct passage {
    double start, seconds;
} passage;

typedef struct placed_cloud {
    billow_cloud_id id;
    int shape;
    bool mirrored;
    float3 from_direction, to_direction;
    float from_width, to_width;
    passage move;
    float from_opacity, to_opacity;
    passage fade;
} placed_cloud;

typedef struct placed_clouds {
    billow_cloud_id last_id;
    int count;
    placed_cloud clouds[BILLOW_MAX_PLACED_CLOUDS]; /* oldest first, which is the order of drawing */
} placed_clouds;

/* These check their input, and do what the billow_sky calls of the same purpose promise. */
billow_status billow_placed_add(placed_clouds *self, double time, const billow_placed_cloud *cloud, int shape_count,
                                double fade_seconds, billow_cloud_id *id, billow_error *error);
billow_status billow_placed_move(placed_clouds *self, double time, billow_cloud_id id, billow_bearing bearing,
                                 float width, double seconds, billow_error *error);
billow_status billow_placed_remove(placed_clouds *self, double time, billow_cloud_id id, double fade_seconds,
                                   billow_error *error);

/* Whether the calls above could have made it. */
bool billow_placed_is_sound(const placed_cloud *cloud);

/* Writes those that show at the field's time, and returns how many. */
int billow_placed_list(const placed_clouds *self, const field_inputs *field, billow_cloud *clouds);

#endif
