#include "common/panorama.h"

#include "common/opengl.h"

billow_status billow_show_panorama(billow_gl *gl, const billow_panorama *panorama, billow_error *error) {
    return (panorama->count > 1 ? billow_gl_set_faces : billow_gl_set_panorama)(gl, panorama->images, error);
}

billow_status billow_scene_panorama(billow_gl *gl, const billow_scene *scene, billow_error *error) {
    if (!*scene->panorama) {
        return BILLOW_OK;
    }
    GLint longest_side = 0;
    GLint longest_face = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest_side);
    glGetIntegerv(GL_MAX_CUBE_MAP_TEXTURE_SIZE, &longest_face);
    billow_panorama panorama;
    billow_status status =
        billow_read_panorama(scene->panorama, scene->panorama_span, longest_side, longest_face, &panorama, error);
    status = status ? status : billow_show_panorama(gl, &panorama, error);
    billow_panorama_release(&panorama);
    return status;
}
