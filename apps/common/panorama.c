#include "common/panorama.h"

#include <glib.h>

billow_status billow_read_photographs(const char *path, billow_photographs *photographs, billow_error *error) {
    *photographs = (billow_photographs){0};
    if (!*path) {
        return BILLOW_OK;
    }
    bool faces = g_file_test(path, G_FILE_TEST_IS_DIR);
    billow_status status = faces ? billow_read_faces(path, photographs->images, error)
                                 : billow_read_image(path, photographs->images, error);
    photographs->count = status ? 0 : faces ? BILLOW_CUBE_FACES : 1;
    return status;
}

billow_status billow_show_photographs(billow_gl *gl, const billow_photographs *photographs, billow_error *error) {
    return photographs->count > 1 ? billow_gl_set_faces(gl, photographs->images, error)
           : photographs->count   ? billow_gl_set_panorama(gl, photographs->images, error)
                                  : BILLOW_OK;
}

void billow_release_photographs(billow_photographs *photographs) {
    while (photographs->count) {
        g_free(photographs->images[--photographs->count].rgba);
    }
}
