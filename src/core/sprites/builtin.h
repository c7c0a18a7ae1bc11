/* The files under assets/, which the build compiles in. */
#ifndef BILLOW_CORE_BUILTIN_H
#define BILLOW_CORE_BUILTIN_H

#include <stddef.h>

extern const unsigned char *const billow_builtin_clouds,
    *const billow_builtin_noise, *const billow_builtin_lumps, *const billow_builtin_cells, *const billow_builtin_fibres;
extern const size_t billow_builtin_clouds_size, billow_builtin_noise_size, billow_builtin_lumps_size,
    billow_builtin_cells_size, billow_builtin_fibres_size;

#endif
