/* billow/gl.h for web/src/renderer.ts. The first number is the renderer, once there is one. */
#include "renderer_exports.h"

#include "gl_imports.h"

enum { PASS_NUMBERS = 16 };

billow_pass web_take_pass(const double *numbers) {
    billow_pass pass = billow_pass_defaults();
    pass.output = (billow_output)numbers[0];
    pass.backdrop = (billow_backdrop)numbers[1];
    pass.depth = (billow_depth)numbers[2];
    pass.clouds = numbers[3] != 0;
    pass.outlines = numbers[4] != 0;
    pass.dither = numbers[5] != 0;
    pass.discs = numbers[6] != 0;
    pass.disc_limit = (float)numbers[7];
    pass.camera = (uint32_t)numbers[8];
    take_floats(pass.tone_values, numbers + 9, 4);
    pass.clip_range = (billow_clip_range)numbers[13];
    pass.scene_depth.texture = (uint64_t)numbers[14];
    pass.budget = (float)numbers[15];
    return pass;
}

QUERY(hostGlsl) {
    numbers[0] = as_number(billow_gl_host_glsl());
    return BILLOW_OK;
}

QUERY(createRenderer) {
    billow_gl_options options = billow_gl_defaults();
    options.quality = (billow_quality)numbers[0];
    options.soft_start = false; /* a page may draw only on demand */
    options.restore_state = numbers[1] != 0;
    options.tone_curve = as_pointer(numbers[2]);
    const billow_gl *gl = billow_gl_create(web_sky, web_gl_function, &options, &web_error);
    numbers[0] = as_number(gl);
    return gl ? BILLOW_OK : web_error.status;
}

COMMAND(destroyRenderer) {
    billow_gl_destroy(as_pointer(numbers[0]));
    return BILLOW_OK;
}

COMMAND(abandonRenderer) {
    billow_gl_abandon(as_pointer(numbers[0]));
    return BILLOW_OK;
}

COMMAND(draw) {
    const billow_pass pass = web_take_pass(numbers + 1);
    float matrices[32];
    take_floats(matrices, numbers + 1 + PASS_NUMBERS, 32);
    return billow_gl_draw(as_pointer(numbers[0]), matrices, matrices + 16, &pass, &web_error);
}

/* As draw, and then the viewport's width and height. */
COMMAND(prepare) {
    const billow_pass pass = web_take_pass(numbers + 1);
    const double *size = numbers + 1 + PASS_NUMBERS + 32;
    float matrices[32];
    take_floats(matrices, numbers + 1 + PASS_NUMBERS, 32);
    return billow_gl_prepare(as_pointer(numbers[0]), matrices, matrices + 16, (int)size[0], (int)size[1], &pass,
                             &web_error);
}

/* After the pass: the cubemap, its size and the face. */
COMMAND(drawEnvironment) {
    const billow_pass pass = web_take_pass(numbers + 1);
    const double *where = numbers + 1 + PASS_NUMBERS;
    return billow_gl_draw_environment(as_pointer(numbers[0]), (unsigned)where[0], (int)where[1], (int)where[2], &pass,
                                      &web_error);
}

QUERY(drawShadows) {
    billow_gl_shadows shadows = {0};
    billow_status status =
        billow_gl_draw_shadows(as_pointer(numbers[0]), (float)numbers[1], (int)numbers[2], &shadows, &web_error);
    numbers[0] = shadows.texture;
    give_floats(numbers + 1, shadows.mapping, 16);
    return status;
}

int web_take_images(const double *numbers, billow_image images[FACE_COUNT]) {
    const int count = numbers[0] == FACE_COUNT ? FACE_COUNT : 1;
    for (int i = 0; i < count; i++) {
        const double *image = numbers + 1 + 3 * i;
        images[i] = (billow_image){(int)image[0], (int)image[1], as_pointer(image[2])};
    }
    return count;
}

COMMAND(setPhotograph) {
    billow_image images[FACE_COUNT];
    const bool faces = web_take_images(numbers + 1, images) == FACE_COUNT;
    return (faces ? billow_gl_set_faces : billow_gl_set_panorama)(as_pointer(numbers[0]), images, &web_error);
}

void web_give_stats(double *numbers, billow_stats stats) {
    numbers[0] = stats.draw_calls;
    numbers[1] = stats.billboards;
    numbers[2] = stats.overdraw;
    numbers[3] = stats.shaded;
    numbers[4] = (double)stats.gpu_bytes;
}

QUERY(statistics) {
    web_give_stats(numbers, billow_gl_statistics(as_pointer(numbers[0])));
    return BILLOW_OK;
}
