#include "common/camera.h"

/* Metres. The sky is drawn at the far plane, wherever that is. */
#define NEAR_PLANE 0.5f
#define FAR_PLANE 100000.0f

static float radians(double degrees) {
    return (float)(fmod(degrees, 360) * GLM_PI / 180);
}

billow_camera billow_aim_camera(double yaw, double pitch, double roll, double fov, double aspect) {
    float half_height = tanf(radians(fov / 2));
    float half_width = (float)(half_height * aspect);
    billow_camera camera = {GLM_MAT4_IDENTITY_INIT, -half_width, half_width, -half_height, half_height, false};
    glm_rotate_z(camera.view, radians(roll), camera.view);
    glm_rotate_x(camera.view, radians(-pitch), camera.view);
    glm_rotate_y(camera.view, radians(yaw), camera.view);
    return camera;
}

billow_camera billow_aim_at_face(int face) {
    static const struct { double yaw, pitch; } faces[] = {{90, 0}, {270, 0}, {0, 90}, {0, -90}, {0, 0}, {180, 0}};
    return billow_aim_camera(faces[face].yaw, faces[face].pitch, 0, 90, 1);
}

billow_camera billow_crop_camera(const billow_camera *camera, double left, double top, double right, double bottom) {
    billow_camera part = *camera;
    part.left = glm_lerp(camera->left, camera->right, (float)left);
    part.right = glm_lerp(camera->left, camera->right, (float)right);
    part.top = glm_lerp(camera->top, camera->bottom, (float)top);
    part.bottom = glm_lerp(camera->top, camera->bottom, (float)bottom);
    return part;
}

void billow_camera_projection(const billow_camera *camera, mat4 projection) {
    if (camera->orthographic) {
        glm_ortho(camera->left, camera->right, camera->bottom, camera->top, 0, FAR_PLANE, projection);
        return;
    }
    glm_frustum(camera->left * NEAR_PLANE, camera->right * NEAR_PLANE, camera->bottom * NEAR_PLANE,
                camera->top * NEAR_PLANE, NEAR_PLANE, FAR_PLANE, projection);
}
