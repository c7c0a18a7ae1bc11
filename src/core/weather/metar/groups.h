/* Readers of single groups. Each takes one whole word, and writes nothing unless all of it matches. */
#ifndef BILLOW_CORE_METAR_GROUPS_H
#define BILLOW_CORE_METAR_GROUPS_H

#include "core/weather/metar/observation.h"

bool billow_metar_wind(const char *group, billow_wind *wind);

/* The one group that may hold a space: "1 1/2SM". */
bool billow_metar_visibility(const char *group, float *metres);

/* Adds to `phenomena`. */
bool billow_metar_phenomena(const char *group, unsigned *phenomena);

bool billow_metar_cloud(const char *group, reported_layer *layer);
bool billow_metar_convection(const char *group, convection *growth);

#endif
