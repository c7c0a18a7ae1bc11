#include "pictures/support/stage.h"

#include "core/world.h"

billow_canvas *canvas;

static billow_target_format begun;
static billow_renderer *renderers[BILLOW_QUALITY_REFERENCE + 1];
static const billow_sky *shared_sky;

billow_headless_api stage_api(void) {
    const char *api = getenv("BILLOW_TEST_API");
    return api && !strcmp(api, "gles")     ? BILLOW_HEADLESS_GLES
           : api && !strcmp(api, "vulkan") ? BILLOW_HEADLESS_VULKAN
                                           : BILLOW_HEADLESS_GL;
}

static void open_canvas(void) {
    billow_error error;
    canvas = billow_canvas_open((billow_headless_device){.api = stage_api()}, &error);
    if (!canvas) {
        fail_msg("%s", error.message);
        return;
    }
    begin_picture(BILLOW_TARGET_BYTES);
    begin_picture(BILLOW_TARGET_FLOATS);
}

int open_stage(void **state) {
    (void)state;
    open_canvas();
    shared_sky = sky_showing(preset("clear"));
    return 0;
}

int close_stage(void **state) {
    for (int quality = 0; quality < COUNT_OF(renderers); quality++) {
        destroy_renderer(renderers[quality]);
        renderers[quality] = NULL;
    }
    canvas->close(canvas);
    return destroy_shared_sky(state);
}

void reopen_canvas(void (*abandon)(billow_renderer *renderer)) {
    canvas->close(canvas);
    for (int quality = 0; quality < COUNT_OF(renderers); quality++) {
        abandon(renderers[quality]);
        renderers[quality] = NULL;
    }
    open_canvas();
}

billow_renderer *renderer_of(const billow_sky *sky, billow_quality quality) {
    billow_error error;
    billow_renderer *renderer = canvas->create_renderer(canvas, sky, quality, &error);
    if (!renderer) {
        fail_msg("%s", error.message);
    }
    return renderer;
}

billow_renderer *shared_renderer(billow_quality quality) {
    if (!renderers[quality]) {
        renderers[quality] = renderer_of(shared_sky, quality);
    }
    return renderers[quality];
}

void destroy_renderer(billow_renderer *renderer) {
    canvas->destroy_renderer(canvas, renderer);
}

billow_stats statistics_of(const billow_renderer *renderer) {
    return canvas->statistics(renderer);
}

void begin_picture(billow_target_format format) {
    begun = format;
    assert_ok(canvas->begin(canvas, (billow_canvas_shape){WIDTH, HEIGHT, format, true}, &(billow_error){0}));
}

static void set_view_row(viewpoint *camera, int row, float3 axis) {
    camera->view[row] = axis.x;
    camera->view[4 + row] = axis.y;
    camera->view[8 + row] = axis.z;
}

static float3 view_row(const viewpoint *camera, int row) {
    return (float3){camera->view[row], camera->view[4 + row], camera->view[8 + row]};
}

viewpoint looking(double azimuth, double elevation, double fov) {
    const float zoom = (float)(1 / tan(fov * DEGREE / 2));
    viewpoint camera = {
        .view = {[15] = 1},
        .projection = {[0] = zoom * HEIGHT / WIDTH, [5] = zoom, [10] = -1.0002f, [11] = -1, [14] = -0.20002f}};
    set_view_row(&camera, 0, direction_of(azimuth + 90, 0));
    set_view_row(&camera, 1, direction_of(azimuth, elevation + 90));
    set_view_row(&camera, 2, scale3(direction_of(azimuth, elevation), -1));
    return camera;
}

viewpoint moved_to(viewpoint camera, float3 place) {
    for (int row = 0; row < 3; row++) {
        camera.view[12 + row] = -dot3((float3){camera.view[row], camera.view[4 + row], camera.view[8 + row]}, place);
    }
    return camera;
}

viewpoint in_world_of(const billow_sky *sky, viewpoint camera) {
    for (int row = 0; row < 3; row++) {
        set_view_row(&camera, row, direction_to_world(&billow_sky_frame(sky)->world, view_row(&camera, row)));
    }
    return camera;
}

float3 ray_at(const viewpoint *camera, int x, int y) {
    float across = ((float)(2 * x + 1) / WIDTH - 1) / camera->projection[0];
    float up = ((float)(2 * y + 1) / HEIGHT - 1) / camera->projection[5];
    float3 aside = add_scaled3(scale3(view_row(camera, 0), across), view_row(camera, 1), up);
    return normalize3(sub3(aside, view_row(camera, 2)));
}

billow_pass pass_for(billow_output output) {
    billow_pass pass = billow_pass_defaults();
    pass.output = output;
    pass.dither = false;
    return pass;
}

void draw_sky(billow_renderer *renderer, const viewpoint *camera, billow_pass pass) {
    billow_error error;
    if (canvas->draw(canvas, renderer, camera->view, camera->projection, &pass, &error)) {
        fail_msg("%s", error.message);
    }
}

void read_canvas(picture *taken) {
    static union {
        float floats[HEIGHT][WIDTH * 4];
        uint8_t bytes[HEIGHT][WIDTH * 4];
    } rows;
    assert_ok(canvas->read(canvas, &rows, &(billow_error){0}));
    for (int y = 0; y < HEIGHT; y++) {
        for (int i = 0; i < WIDTH * 4; i++) {
            taken->pixels[HEIGHT - 1 - y][i / 4][i % 4] =
                begun == BILLOW_TARGET_FLOATS ? rows.floats[y][i] : rows.bytes[y][i] * LEVEL;
        }
    }
}

void shoot(billow_renderer *renderer, viewpoint camera, billow_pass pass, picture *taken) {
    begin_picture(pass.output == BILLOW_OUTPUT_HDR ? BILLOW_TARGET_FLOATS : BILLOW_TARGET_BYTES);
    draw_sky(renderer, &camera, pass);
    read_canvas(taken);
}

/* Between two squares of pixels, each averaged. */
static float levels_apart(const picture *a, const picture *b, int x, int y, int side) {
    float levels = 0;
    for (int channel = 0; channel < 4; channel++) {
        float sum = 0;
        for (int i = 0; i < side * side; i++) {
            sum += a->pixels[y + i / side][x + i % side][channel] - b->pixels[y + i / side][x + i % side][channel];
        }
        levels = isnan(sum) ? INFINITY : maxf(levels, fabsf(sum) / (LEVEL * (float)(side * side)));
    }
    return levels;
}

difference compare(const picture *a, const picture *b) {
    enum { PATCH = 4 };
    difference apart = {0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float levels = levels_apart(a, b, x, y, 1);
            apart.mean += levels / (WIDTH * HEIGHT);
            apart.worst = maxf(apart.worst, levels);
            if (x % PATCH == 0 && y % PATCH == 0) {
                levels = levels_apart(a, b, x, y, PATCH);
                apart.mean_patch += levels * PATCH * PATCH / (WIDTH * HEIGHT);
                apart.worst_patch = maxf(apart.worst_patch, levels);
            }
        }
    }
    return apart;
}
