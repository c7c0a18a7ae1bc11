#include "landscape/parts.h"

#include "landscape/plant_pictures.h"
#include "landscape/plant_shapes.h"

enum { CUBE_FACES = 6 };

static GLenum target_of(land_texture texture) {
    return texture == TEXTURE_PLANTS         ? GL_TEXTURE_2D_ARRAY
           : texture == TEXTURE_MIRRORED_SKY ? GL_TEXTURE_CUBE_MAP
                                             : GL_TEXTURE_2D;
}

void billow_land_select(const billow_landscape *self, land_texture texture) {
    glActiveTexture(GL_TEXTURE0 + texture);
    glBindTexture(target_of(texture), self->textures[texture]);
}

void billow_land_bind_textures(const billow_landscape *self) {
    for (land_texture texture = 0; texture < TEXTURE_COUNT; texture++) {
        billow_land_select(self, texture);
    }
    glActiveTexture(GL_TEXTURE0);
}

static void start(const billow_landscape *self, land_texture texture, GLint wrap_s, GLint wrap_t) {
    billow_land_select(self, texture);
    glTexParameteri(target_of(texture), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target_of(texture), GL_TEXTURE_WRAP_S, wrap_s);
    glTexParameteri(target_of(texture), GL_TEXTURE_WRAP_T, wrap_t);
}

static void add_mipmaps(GLenum target) {
    glGenerateMipmap(target);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static void make_map(const billow_landscape *self, land_texture texture, const billow_image *map) {
    start(self, texture, GL_REPEAT, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, map->width, map->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, map->rgba);
    add_mipmaps(GL_TEXTURE_2D);
}

static void make_terrain(const billow_landscape *self) {
    const billow_terrain *terrain = self->terrain;
    const land_grid *heights = &terrain->heights;
    start(self, TEXTURE_HEIGHTS, GL_REPEAT, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, heights->columns, heights->rows, 0, GL_RED, GL_FLOAT, heights->values);

    /* Slopes, and the height above the water as far as it matters: half floats are fine enough for both. */
    g_autofree float *relief = g_new(float, (size_t)3 * heights->columns * heights->rows);
    for (int i = 0; i < heights->columns * heights->rows; i++) {
        billow_land_slopes(terrain, i % heights->columns, i / heights->columns, &relief[3 * i]);
        relief[3 * i + 2] = glm_min(heights->values[i] - terrain->water, 40);
    }
    start(self, TEXTURE_RELIEF, GL_REPEAT, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, heights->columns, heights->rows, 0, GL_RGB, GL_FLOAT, relief);
    add_mipmaps(GL_TEXTURE_2D);
}

static void make_plant_pictures(const billow_landscape *self) {
    start(self, TEXTURE_PLANTS, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, PLANT_PIXELS, PLANT_PIXELS, PLANT_LAYERS * PLANT_SHAPE_COUNT, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    for (int shape = 0; shape < PLANT_SHAPE_COUNT; shape++) {
        g_autofree uint8_t *layers = billow_land_plant_picture(shape);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, PLANT_LAYERS * shape, PLANT_PIXELS, PLANT_PIXELS, PLANT_LAYERS,
                        GL_RGBA, GL_UNSIGNED_BYTE, layers);
    }
    /* The last levels would turn a far tree into a square. */
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 6);
    add_mipmaps(GL_TEXTURE_2D_ARRAY);
}

void billow_land_make_textures(billow_landscape *self) {
    const int shade_side = self->detail.tree_shade_pixels;
    const int sky_side = self->detail.sky_pixels;
    glGenTextures(TEXTURE_CLOUD_SHADE, self->textures);
    make_terrain(self);
    make_map(self, TEXTURE_REGIONS, &self->cover.regions);
    make_map(self, TEXTURE_PARCELS, &self->cover.parcels);
    make_map(self, TEXTURE_GRAIN, &self->cover.grain);
    make_plant_pictures(self);
    start(self, TEXTURE_HILL_SHADE, GL_REPEAT, GL_REPEAT);
    start(self, TEXTURE_MIRRORED_LAND, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
    start(self, TEXTURE_TREE_SHADE, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, shade_side, shade_side, 0, GL_RG, GL_UNSIGNED_BYTE, NULL);
    start(self, TEXTURE_MIRRORED_SKY, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
    for (int face = 0; face < CUBE_FACES; face++) {
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA16F, sky_side, sky_side, 0, GL_RGBA, GL_FLOAT,
                     NULL);
    }
}
