/* The parts of billow_read_panorama. */
#ifndef BILLOW_IO_PANORAMA_H
#define BILLOW_IO_PANORAMA_H

#include "io/images.h"

/* In shares of the whole equirectangular picture, from its top left. It may run over the right edge. */
typedef struct sphere_part {
    double left, top, width, height;
} sphere_part;

/* The whole sphere with the picture in its place. The rest takes the picture's mean colour at each elevation. */
billow_status billow_place_on_sphere(const billow_image *picture, sphere_part part, int longest_side,
                                     billow_image *sphere, billow_error *error);

/* The side of a face, if a cross could have this size; otherwise 0. */
int billow_cross_face(int width, int height);

/* False unless the picture is a cross, which is known by its blank corners. */
bool billow_split_cross(const billow_image *picture, billow_image faces[BILLOW_CUBE_FACES]);

/* As billow_read_panorama, for a folder. With no `faces` it only checks their headers. */
billow_status billow_read_faces(const char *folder, int longest_face, billow_image faces[BILLOW_CUBE_FACES],
                                billow_error *error);

billow_status billow_refuse_size(const char *path, int width, int height, int longest, billow_error *error);

#endif
