/* The paper's outdoor scene: terrain, lakes and billboard trees, under a Billow sky. It uses the sky as a game would,
 * through the public headers. It needs a current OpenGL 3.3 context, and `error` must not be NULL. */
#ifndef BILLOW_LANDSCAPE_H
#define BILLOW_LANDSCAPE_H

#include "billow/gl.h"
#include "landscape/terrain.h"

/* Metres from the origin, along each axis, within which floats keep the ground steady. */
#define BILLOW_LANDSCAPE_REACH 200e3

typedef struct billow_landscape billow_landscape;

/* The terrain must outlive the landscape. */
billow_landscape *billow_landscape_create(const billow_terrain *terrain, billow_gl_quality quality,
                                          billow_error *error);
void billow_landscape_destroy(billow_landscape *landscape);

/* Once a frame, after billow_sky_update with the same time and eye, which is above the ground and within reach. The
 * lakes reflect what `pass` shows. */
billow_status billow_landscape_update(billow_landscape *landscape, const billow_sky *sky, billow_gl *gl, double time,
                                      const double eye[3], const billow_gl_pass *pass, billow_error *error);

/* Takes the place of billow_gl_draw: the ground, then the sky, then the plants. The target needs a depth buffer, which
 * this clears. The eye is that of the update. */
billow_status billow_landscape_draw(billow_landscape *landscape, billow_gl *gl, const float view[16],
                                    const float projection[16], const billow_gl_pass *pass, billow_error *error);

#endif
