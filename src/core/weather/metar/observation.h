/* What a METAR says, before any choice of how to draw it. The groups are those of WMO code FM 15, with the North
 * American variants. */
#ifndef BILLOW_CORE_OBSERVATION_H
#define BILLOW_CORE_OBSERVATION_H

#include "core/weather/metar/falling.h"

/* Stands for an amount or a base that is given as slashes. */
#define MISSING (-1.0f)

/* The middle of each amount's range of oktas. */
#define FEW_COVER (1.5f / 8)
#define SCATTERED_COVER (3.5f / 8)
#define BROKEN_COVER (6.0f / 8)

/* Each outranks those before it. */
typedef enum convection { NO_CONVECTION, TOWERING_CUMULUS, THUNDERCLOUD } convection;

typedef struct reported_layer {
    float cover, base;
    convection growth;
    bool hides_the_sky; /* a vertical visibility */
    bool assumed;
} reported_layer;

/* Bits of present weather. */
enum { PRECIPITATION = 1, SHOWERS = 2, THUNDER = 4, FOG = 8, OBSCURATION = 16, FALLING_HERE = 32 };

/* And of what is in the air. Dust and sand count even when they only blow along the ground. */
enum { DUSTY = 1 << 16, SANDY = 1 << 17, SMOKY = 1 << 18, HAZY = 1 << 19, MISTY = 1 << 20 };

typedef struct observation {
    bool counts_layers_below;
    bool denies_low_cloud; /* NSC, NCD, SKC, CLR or CAVOK */
    billow_wind wind;      /* what is not reported keeps its default */
    float visibility;      /* 0 if it is missing, and infinite if it is only a lower bound */
    unsigned phenomena;
    reported_fall fall;
    convection unplaced; /* reported with neither an amount nor a base */
    int layer_count;
    reported_layer layers[BILLOW_MAX_LAYERS]; /* in the order of the report */
} observation;

billow_status billow_observation_read(const char *report, observation *seen, billow_error *error);

#endif
