/* Written by tools/fit_slab.c. The root of the radiance is off by 0.034 RMS. */
#define FITTED_SLAB 0.2948f, 0.2630f, 0.1546f, 3.8163f, 0.1672f, 0.0527f, 0.2554f, 0.1273f
