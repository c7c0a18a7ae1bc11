#include "viewer/thumbnail.h"

#include <glib.h>

static const uint8_t sky_blue[3] = {70, 120, 190};

GLuint viewer_make_thumbnail(const billow_image *image, int longest_side) {
    const int step = (MAX(image->width, image->height) + longest_side - 1) / longest_side;
    const int width = (image->width + step - 1) / step;
    const int height = (image->height + step - 1) / step;
    uint8_t *pixels = g_malloc0((size_t)width * height * 4);
    for (int i = 0; i < width * height; i++) {
        const uint8_t *pixel = image->rgba + (size_t)4 * step * ((size_t)(i / width) * image->width + i % width);
        for (int c = 0; c < 3; c++) {
            pixels[4 * i + c] = (uint8_t)(sky_blue[c] + (pixel[c] - sky_blue[c]) * pixel[3] / UINT8_MAX);
        }
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    g_free(pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}
