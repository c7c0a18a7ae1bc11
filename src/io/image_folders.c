/* Folders of pictures: the faces of a sky box, and single clouds on transparency. */
#include "io/disk.h"
#include "io/panorama.h"

#include "core/support.h"

enum { NAMES_OF_A_FACE = 4, OPAQUE = 255 };

static const char *const face_names[BILLOW_CUBE_FACES][NAMES_OF_A_FACE] = {
    {"posx", "px", "east", "right"},  {"negx", "nx", "west", "left"},   {"posy", "py", "up", "top"},
    {"negy", "ny", "down", "bottom"}, {"posz", "pz", "north", "front"}, {"negz", "nz", "south", "back"}};

const char *billow_face_name(int face) {
    return face >= 0 && face < BILLOW_CUBE_FACES ? face_names[face][0] : NULL;
}

/* By the last word before the extension. */
static bool names_face(const char *path, int face) {
    const char *end = strrchr(path, '.');
    const char *start = end;
    while (start && start > path && g_ascii_isalpha(start[-1])) {
        start--;
    }
    for (int i = 0; end && i < NAMES_OF_A_FACE; i++) {
        const char *name = face_names[face][i];
        if (strlen(name) == (size_t)(end - start) && !g_ascii_strncasecmp(start, name, strlen(name))) {
            return true;
        }
    }
    return false;
}

static billow_status find_face(const char *folder, const GPtrArray *paths, int face, const char **found,
                               billow_error *error) {
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (names_face(path, face) && billow_may_be_image(path)) {
            if (*found) {
                return REFUSE(error, "%s and %s are the same face; keep one", *found, path);
            }
            *found = path;
        }
    }
    const char *const *names = face_names[face];
    return *found ? BILLOW_OK
                  : REFUSE(error, "%s: a face is missing: no picture's name ends in %s, %s, %s or %s", folder, names[0],
                           names[1], names[2], names[3]);
}

/* From their headers alone. */
static billow_status find_faces(const char *folder, const GPtrArray *paths, const char *found[BILLOW_CUBE_FACES],
                                int *side, billow_error *error) {
    for (int i = 0; i < BILLOW_CUBE_FACES; i++) {
        SCOPED VipsImage *header =
            find_face(folder, paths, i, &found[i], error) ? NULL : billow_open_image(found[i], error);
        if (!header) {
            return BILLOW_BAD_INPUT;
        }
        billow_note_input(found[i]);
        *side = i ? *side : header->Xsize;
        if (header->Xsize != *side || header->Ysize != *side) {
            return REFUSE(error, "%s: faces must be equal squares, but %s is %d by %d", folder, billow_face_name(i),
                          header->Xsize, header->Ysize);
        }
    }
    return BILLOW_OK;
}

billow_status billow_read_faces(const char *folder, int longest_face, billow_image faces[BILLOW_CUBE_FACES],
                                billow_error *error) {
    g_autoptr(GPtrArray) paths = billow_list_folder(folder, error);
    const char *found[BILLOW_CUBE_FACES] = {0};
    int side = 0;
    billow_status status = paths ? find_faces(folder, paths, found, &side, error) : BILLOW_BAD_INPUT;
    if (status || !faces) {
        return status;
    }
    status = side > longest_face ? billow_refuse_size(found[0], side, side, longest_face, error) : BILLOW_OK;
    billow_image read[BILLOW_CUBE_FACES] = {0};
    for (int i = 0; !status && i < BILLOW_CUBE_FACES; i++) {
        status = billow_read_image(found[i], &read[i], error);
    }
    for (int i = 0; i < BILLOW_CUBE_FACES; i++) {
        if (status) {
            free(read[i].rgba);
        } else {
            faces[i] = read[i];
        }
    }
    return status;
}

static bool has_transparency(const billow_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->rgba[4 * i + 3] != OPAQUE) {
            return true;
        }
    }
    return false;
}

/* Leaves the image empty if the header shows no alpha, so that photographs lying about cost no decoding. */
static billow_status read_if_alpha(const char *path, billow_image *image, billow_error *error) {
    SCOPED VipsImage *header = billow_open_image(path, error);
    return !header                       ? BILLOW_BAD_INPUT
           : vips_image_hasalpha(header) ? billow_decode_image(path, image, error)
                                         : BILLOW_OK;
}

billow_status billow_read_cutouts(const char *folder, billow_image_visitor visit, void *user, billow_error *error) {
    g_autoptr(GPtrArray) paths = billow_list_folder(folder, error);
    billow_status status = paths ? BILLOW_OK : BILLOW_BAD_INPUT;
    for (guint i = 0; !status && i < paths->len; i++) {
        billow_image image = {0};
        if (billow_may_be_image(paths->pdata[i])) {
            status = read_if_alpha(paths->pdata[i], &image, error);
        }
        if (image.rgba && has_transparency(&image)) {
            billow_note_input(paths->pdata[i]);
            status = visit(paths->pdata[i], &image, user, error);
        }
        free(image.rgba);
    }
    return status;
}
