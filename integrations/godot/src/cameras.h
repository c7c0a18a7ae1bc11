/* The cameras that look at a node's sky: its viewport's and the extra ones, or in the editor those of the 3D views. */
#ifndef BILLOW_GODOT_CAMERAS_H
#define BILLOW_GODOT_CAMERAS_H

#include "backdrop.h"

/* Changes nothing if there is no camera. */
void locate_main_camera(value node, double eye[3], float ahead[3]);

/* `extra_paths` is an array of paths from the node, or of cameras. Returns the count. */
int read_cameras(value node, value extra_paths, view_camera cameras[MAX_VIEWS]);

#endif
