#include "gl/air_texture.h"

enum { WIDTH = 64, HEIGHT = 40 };

void billow_air_texture_update(const gl_table *gl, air_texture *self, const billow_air *air) {
    static const int corners[3][2] = {{0, 0}, {0, 16}, {32, 16}};
    const billow_table *tables[3] = {&air->sunlight, &air->sky, &air->aureole};
    bool made = self->tables.name;
    if (!made) {
        gl->GenTextures(1, &self->tables.name);
    }
    bind_texture(gl, UNIT_AIR, self->tables.name);
    if (!made) {
        /* Every device can filter this format, and it clamps where half floats would overflow. */
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGB9_E5, WIDTH, HEIGHT, 0, GL_RGB, GL_FLOAT, NULL);
        billow_texture_set_filters(gl, GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
        self->tables.bytes = (size_t)WIDTH * HEIGHT * 4;
    }
    for (int i = 0; i < 3; i++) {
        if (!made || self->revisions[i] != tables[i]->revision) {
            self->revisions[i] = tables[i]->revision;
            gl->TexSubImage2D(GL_TEXTURE_2D, 0, corners[i][0], corners[i][1], tables[i]->width, tables[i]->height,
                              GL_RGB, GL_FLOAT, tables[i]->rgb);
        }
    }
}
