/* A contact sheet of a sprite set, shaded on the CPU by a plain form of the renderer's rule. */
#include "billow/cut.h"
#include "core/formulas/display_curve.h"
#include "core/sprites/view_storage.h"
#include "core/support.h"
#include "sprite_tools/cut/numerals.h"
#include "sprite_tools/cut/relight.h"

/* Each shape has two square cells side by side. */
enum { CELL = 256, SAMPLES = 2, INSET = 4 };
#define FILLED_SHARE 0.94f
#define GROUND_LIGHT 0.2f

static const float3 backdrop = {0.33f, 0.48f, 0.74f}; /* as it is displayed */
static const float3 sky_light = {0.2f, 0.28f, 0.42f};
/* 55 degrees high, to the right and a little in front. */
static const float sun[3] = {0.47f, 0.82f, 0.33f};

/* Bilinear, from 0 to 1. */
static float sample_bytes(const uint8_t *plane, int width, int height, float u, float v) {
    float x = clamp(u * (float)width - 0.5f, 0, (float)width - 1.001f);
    float y = clamp(v * (float)height - 0.5f, 0, (float)height - 1.001f);
    const uint8_t *at = plane + (int)y * width + (int)x;
    x -= floorf(x);
    return mix(mix(at[0], at[1], x), mix(at[width], at[width + 1], x), y - floorf(y)) / 255;
}

static float3 shade(const billow_view *view, const billow_light_mix *light, float x, float y) {
    float u = (x - view->left) / (view->right - view->left);
    float v = (y - view->bottom) / (view->top - view->bottom);
    if (u < 0 || v < 0 || u >= 1 || v >= 1) {
        return backdrop;
    }
    float planes[BILLOW_PLANE_COUNT];
    for (int i = 0; i < BILLOW_PLANE_COUNT; i++) {
        planes[i] =
            sample_bytes(view->planes[i], view->width / plane_shrinkage(i), view->height / plane_shrinkage(i), u, v);
    }
    float root = light->bias;
    for (int i = 0; i < BILLOW_LIGHT_COMPONENTS; i++) {
        root += light->weights[i] * planes[BILLOW_FIRST_COMPONENT + i];
    }
    const float3 ambient = mix3(splat3(GROUND_LIGHT), sky_light, planes[BILLOW_SKY_SHARE]);
    const float3 radiance = add3(splat3(DAY_DIRECT * square(maxf(root, 0))), ambient);
    const float depth = BILLOW_OPTICAL_DEPTH_RANGE * powf(planes[BILLOW_OPTICAL_DEPTH], 3);
    const float3 shown = {display_of_radiance(radiance.x), display_of_radiance(radiance.y),
                          display_of_radiance(radiance.z)};
    return mix3(shown, backdrop, expf(-depth));
}

/* `view` is NULL for an empty cell. */
static void draw_cell(const billow_view *view, uint8_t *corner, int sheet_width) {
    float span = view ? maxf(view->right - view->left, view->top - view->bottom) / FILLED_SHARE : 0;
    const billow_light_mix light = billow_view_light(view, sun);
    for (int i = 0; i < CELL * CELL; i++) {
        float3 colour = view ? splat3(0) : backdrop;
        for (int n = 0; view && n < SAMPLES * SAMPLES; n++) {
            int column = i % CELL * SAMPLES + n % SAMPLES;
            int row = i / CELL * SAMPLES + n / SAMPLES;
            float x = (view->left + view->right) / 2 + span * ((float)column / (CELL * SAMPLES) - 0.5f);
            float y = (view->bottom + view->top) / 2 - span * ((float)row / (CELL * SAMPLES) - 0.5f);
            colour = add_scaled3(colour, shade(view, &light, x, y), 1.0f / (SAMPLES * SAMPLES));
        }
        const uint8_t pixel[] = {byte_of(colour.x), byte_of(colour.y), byte_of(colour.z), UINT8_MAX};
        memcpy(corner + 4 * (i / CELL * sheet_width + i % CELL), pixel, sizeof pixel);
    }
}

billow_status billow_sprites_preview(const billow_sprites *sprites, billow_image *sheet, billow_error *error) {
    int count = billow_sprites_count(sprites);
    if (!sheet || count == 0) {
        return REFUSE(error, "a preview needs a sheet to fill, and a sprite set with at least one shape");
    }
    if (check_unpacked(sprites, error)) {
        return BILLOW_BAD_INPUT;
    }
    int columns = (int)ceilf(sqrtf((float)count * 0.7f));
    int rows = (count + columns - 1) / columns;
    billow_image drawn = {2 * CELL * columns, CELL * rows, NULL};
    drawn.rgba = allocate(NULL, (size_t)4 * drawn.width * drawn.height, error);
    if (!drawn.rgba) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (int cell = 0; cell < 2 * columns * rows; cell++) {
        const billow_shape *shape = billow_sprites_shape(sprites, cell / 2);
        const billow_view *view = shape ? &shape->views[cell % 2 * (shape->view_count - 1)] : NULL;
        draw_cell(view, drawn.rgba + 4 * CELL * (cell / (2 * columns) * drawn.width + cell % (2 * columns)),
                  drawn.width);
    }
    for (int i = 0; i < count; i++) {
        billow_stamp_number(&drawn, i % columns * 2 * CELL + INSET, i / columns * CELL + INSET, i + 1);
    }
    *sheet = drawn;
    return BILLOW_OK;
}
