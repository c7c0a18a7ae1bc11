/* Written by tools/fit_slab.c. The root of the radiance is off by 0.032 RMS. */
#define FITTED_SLAB 0.2941f, 0.2620f, 0.1543f, 3.8304f, 0.1620f, 0.0344f, 0.2564f, 0.1245f
