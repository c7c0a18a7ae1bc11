/* A camera in the tool's world: +X east, +Y up, -Z north. */
#ifndef BILLOW_APPS_CAMERA_H
#define BILLOW_APPS_CAMERA_H

#include <cglm/cglm.h>
#include <stdbool.h>

typedef struct billow_camera {
    mat4 view;                      /* a turn, with no translation */
    float left, right, bottom, top; /* of its window, one unit ahead */
    bool orthographic;              /* its window is then in metres */
} billow_camera;

/* Degrees; the field of view is vertical. */
billow_camera billow_aim_camera(double yaw, double pitch, double roll, double fov, double aspect);

/* At a face of a cube, in the order of billow_gl_set_faces. */
billow_camera billow_aim_at_face(int face);

/* The part of the window between those shares of its width and height, counted from the top left. */
billow_camera billow_crop_camera(const billow_camera *camera, double left, double top, double right, double bottom);

void billow_camera_projection(const billow_camera *camera, mat4 projection);

#endif
