/* The files under assets/, which the build compiles in. */
#ifndef BILLOW_CORE_BUILTIN_H
#define BILLOW_CORE_BUILTIN_H

#include <stddef.h>

extern const unsigned char *const billow_builtin_clouds,
    *const billow_builtin_noise, *const billow_builtin_lumps, *const billow_builtin_cells, *const billow_builtin_fibres;
extern const size_t billow_builtin_clouds_size, billow_builtin_noise_size, billow_builtin_lumps_size,
    billow_builtin_cells_size, billow_builtin_fibres_size;

extern const unsigned char *const billow_builtin_stars, *const billow_builtin_moon, *const billow_builtin_milky_way;
extern const size_t billow_builtin_stars_size, billow_builtin_moon_size, billow_builtin_milky_way_size;

#endif
