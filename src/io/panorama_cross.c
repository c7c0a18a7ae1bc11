/* A cube that is unfolded into one picture. */
#include "io/panorama.h"

#include "core/support.h"

/* A blank cell may hold a label, and JPEG's ringing along its edges. */
#define BLANK_SHARE 0.9
enum { BLANK_LEVELS = 2, SAMPLES_ACROSS = 16, COLUMNS_AND_ROWS = 7 };

/* Each row's faces, by their number in billow_gl_set_faces. A cross that stands has its last one upside down. */
static const char *const layouts[][4] = {
    {".2..", "1405", ".3.."}, {"..2.", "5140", "..3."}, {".2.", "140", ".3.", ".5."}};

int billow_cross_face(int width, int height) {
    return 3 * width == 4 * height || 4 * width == 3 * height ? (width + height) / COLUMNS_AND_ROWS : 0;
}

static const uint8_t *pixel_at(const billow_image *picture, int x, int y) {
    return picture->rgba + 4 * ((size_t)y * picture->width + x);
}

static bool is_blank(const billow_image *picture, int side, int column, int row) {
    const uint8_t *corner = pixel_at(picture, 0, 0);
    int alike = 0;
    for (int i = 0; i < SAMPLES_ACROSS * SAMPLES_ACROSS; i++) {
        const uint8_t *pixel =
            pixel_at(picture, column * side + (2 * (i % SAMPLES_ACROSS) + 1) * side / (2 * SAMPLES_ACROSS),
                     row * side + (2 * (i / SAMPLES_ACROSS) + 1) * side / (2 * SAMPLES_ACROSS));
        const int apart = MAX(abs(pixel[0] - corner[0]), MAX(abs(pixel[1] - corner[1]), abs(pixel[2] - corner[2])));
        alike += apart <= BLANK_LEVELS || !pixel[3];
    }
    return alike >= BLANK_SHARE * SAMPLES_ACROSS * SAMPLES_ACROSS;
}

static bool has_layout(const billow_image *picture, int side, const char *const rows[4]) {
    const int columns = (int)strlen(rows[0]);
    bool has = columns * side == picture->width;
    for (int i = 0; has && i < columns * (COLUMNS_AND_ROWS - columns); i++) {
        has = rows[i / columns][i % columns] != '.' || is_blank(picture, side, i % columns, i / columns);
    }
    return has;
}

static billow_image copy_face(const billow_image *picture, int side, int column, int row) {
    const billow_image face = {side, side, g_malloc_n((size_t)side * side, 4)};
    for (int i = 0; i < side * side; i++) {
        const int from = row == 3 ? side * side - 1 - i : i;
        memcpy(face.rgba + 4 * (size_t)i, pixel_at(picture, column * side + from % side, row * side + from / side), 4);
    }
    return face;
}

bool billow_split_cross(const billow_image *picture, billow_image faces[BILLOW_CUBE_FACES]) {
    const int side = billow_cross_face(picture->width, picture->height);
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        if (!has_layout(picture, side, layouts[i])) {
            continue;
        }
        for (int row = 0; row < COUNT_OF(layouts[i]) && layouts[i][row]; row++) {
            for (int column = 0; layouts[i][row][column]; column++) {
                if (layouts[i][row][column] != '.') {
                    faces[layouts[i][row][column] - '0'] = copy_face(picture, side, column, row);
                }
            }
        }
        return true;
    }
    return false;
}
