/* From the layers by cover to volumes that stand at their true heights. */
#ifndef BILLOW_CORE_VOLUMES_H
#define BILLOW_CORE_VOLUMES_H

#include "core/field/placement.h"
#include "core/formulas/volume_density.h"
#include "core/volumes/volume_patterns.h"

enum { MAX_VOLUMES = SLOT_COUNT, FIELD_QUANTILES = 33 };

typedef struct volume_field {
    bool grown; /* the patterns and the quantiles */
    volume_pattern plan, billows;
    float quantiles[BILLOW_CIRRUS + 1][FIELD_QUANTILES]; /* of each type's field, from its highest value down */
    cloud_volume volumes[MAX_VOLUMES];
} volume_field;

/* Gives the frame the patterns, and room for its volumes. */
void billow_begin_volumes(volume_field *self, billow_frame *frame);

/* Layers come from the top down. */
void billow_add_volume(volume_field *self, const field_inputs *field, const layer_inputs *layer, billow_frame *frame);

/* ---- For queries. A point is metres east and south of the eye, with its height above the ground as y. ---- */

/* For each metre. */
float billow_volumes_extinction(const billow_frame *frame, float3 point);

/* The share of light that goes straight through, along a unit ray. */
float billow_volumes_transmittance(const billow_frame *frame, float3 from, float3 ray, float length);

#endif
