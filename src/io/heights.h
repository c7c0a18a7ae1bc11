/* The parts of billow_read_heights. */
#ifndef BILLOW_IO_HEIGHTS_H
#define BILLOW_IO_HEIGHTS_H

#include "billow/files.h"

/* What libvips does not read of a TIFF: the value that GDAL's tag gives for voids, which is otherwise NaN; and samples
 * of 64-bit floats, which are otherwise left NULL. Any other file is left alone. */
billow_status billow_read_tiff_extras(const char *path, float *void_value, billow_raster *wide_heights,
                                      billow_error *error);

/* Replaces voids by a smooth surface between the heights around them. False if there is nothing but voids. */
bool billow_fill_voids(const billow_raster *heights, float void_value);

#endif
