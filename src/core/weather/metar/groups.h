/* Readers of single groups. Each takes one whole word, and writes nothing unless all of it matches. */
#ifndef BILLOW_CORE_METAR_GROUPS_H
#define BILLOW_CORE_METAR_GROUPS_H

#include "core/weather/metar/observation.h"

/* Stands for an amount or a base that is given as slashes. */
#define MISSING (-1.0f)

bool billow_metar_wind(const char *group, billow_wind *wind);

/* `previous` may hold the whole miles, as in "1 1/2SM". */
bool billow_metar_visibility(const char *group, const char *previous, float *metres);

/* Adds to `phenomena`. */
bool billow_metar_phenomena(const char *group, unsigned *phenomena);

bool billow_metar_cloud(const char *group, reported_layer *layer);
bool billow_metar_convection(const char *group, convection *growth);

/* Whether a group starts as a cloud group does, though the rest may be garbled. */
bool billow_metar_resembles_cloud(const char *group);

#endif
