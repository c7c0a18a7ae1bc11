/* billow/draw_list.h for web/src/webgpu. The first number is the planner, or the list that one has given. */
#include "renderer_exports.h"

#include "billow/draw_list.h"

#include <string.h>

#define ANSWER(...) answer(numbers, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

enum { MATRIX_NUMBERS = 16, CAMERA_NUMBERS = 2 * MATRIX_NUMBERS + 2 };

static billow_status answer(double *numbers, const double *values, size_t bytes) {
    memcpy(numbers, values, bytes);
    return BILLOW_OK;
}

/* The last number is followed by each block's size. */
QUERY(listLimits) {
    for (int i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        numbers[3 + i] = BILLOW_BLOCK_BYTES(i);
    }
    return ANSWER(BILLOW_MAX_TEXTURES, BILLOW_SLOT_COUNT, BILLOW_BLOCK_COUNT);
}

QUERY(shaderName) {
    return ANSWER(as_number(billow_shader_name((int)numbers[0])));
}

QUERY(createPlanner) {
    billow_planner_options options = billow_planner_defaults();
    options.quality = (billow_quality)numbers[0];
    options.device.largest_texture = options.device.largest_cubemap = (int)numbers[1];
    options.device.block_alignment = (int)numbers[2];
    options.device.draws_half_floats = options.device.clip_top_is_row_zero = true;
    const billow_planner *planner = billow_planner_create(web_sky, &options, &web_error);
    return planner ? ANSWER(as_number(planner)) : web_error.status;
}

COMMAND(destroyPlanner) {
    billow_planner_destroy(as_pointer(numbers[0]));
    return BILLOW_OK;
}

COMMAND(setPlannerPhotograph) {
    billow_image images[FACE_COUNT];
    const int count = web_take_images(numbers + 1, images);
    return billow_planner_set_photograph(as_pointer(numbers[0]), images, count, &web_error);
}

QUERY(plannerStatistics) {
    web_give_stats(numbers, billow_planner_statistics(as_pointer(numbers[0])));
    return BILLOW_OK;
}

COMMAND(submitList) {
    billow_planner_submit(as_pointer(numbers[0]));
    return BILLOW_OK;
}

/* ---- Planning. The pass comes last. ---- */

static billow_status give_list(double *numbers, const billow_draw_list *list) {
    if (!list) {
        return web_error.status;
    }
    give_floats(numbers, list->shadow_mapping, MATRIX_NUMBERS);
    numbers += MATRIX_NUMBERS;
    return ANSWER(as_number(list), list->pipeline_count, list->upload_count, list->pass_count, list->depth,
                  list->shadow_texture, as_number(list->data), (double)list->data_bytes, as_number(list->vertices),
                  list->vertex_count, as_number(list->indices), list->index_count);
}

static billow_camera take_camera(const double *numbers, float matrices[2 * MATRIX_NUMBERS]) {
    take_floats(matrices, numbers, 2 * MATRIX_NUMBERS);
    return (billow_camera){matrices, matrices + MATRIX_NUMBERS, (int)numbers[CAMERA_NUMBERS - 2],
                           (int)numbers[CAMERA_NUMBERS - 1]};
}

QUERY(isPrepared) {
    float matrices[2 * MATRIX_NUMBERS];
    const billow_camera viewer = take_camera(numbers + 1, matrices);
    const billow_pass pass = web_take_pass(numbers + 1 + CAMERA_NUMBERS);
    numbers[0] = billow_planner_is_prepared(as_pointer(numbers[0]), &viewer, &pass);
    return BILLOW_OK;
}

QUERY(planPrepare) {
    float matrices[2 * MATRIX_NUMBERS];
    const billow_camera viewer = take_camera(numbers + 1, matrices);
    const billow_pass pass = web_take_pass(numbers + 1 + CAMERA_NUMBERS);
    return give_list(numbers, billow_plan_prepare(as_pointer(numbers[0]), &viewer, &pass, &web_error));
}

QUERY(planDraw) {
    float matrices[2 * MATRIX_NUMBERS];
    const billow_camera viewer = take_camera(numbers + 1, matrices);
    const billow_pass pass = web_take_pass(numbers + 1 + CAMERA_NUMBERS);
    return give_list(numbers, billow_plan_draw(as_pointer(numbers[0]), &viewer, &pass, &web_error));
}

QUERY(planShadows) {
    return give_list(numbers,
                     billow_plan_shadows(as_pointer(numbers[0]), (float)numbers[1], (int)numbers[2], &web_error));
}

QUERY(planEnvironment) {
    const billow_pass pass = web_take_pass(numbers + 3);
    return give_list(
        numbers, billow_plan_environment(as_pointer(numbers[0]), (int)numbers[1], (int)numbers[2], &pass, &web_error));
}

/* ---- The parts of a list. The second number says which. ---- */

static const billow_draw_list *list_in(const double *numbers) {
    return as_pointer(numbers[0]);
}

QUERY(listTexture) {
    const billow_texture *texture = &list_in(numbers)->textures[(int)numbers[1]];
    return ANSWER(texture->format, texture->width, texture->height, texture->levels, texture->faces,
                  texture->is_target);
}

QUERY(listPipeline) {
    const billow_pipeline *pipeline = &list_in(numbers)->pipelines[(int)numbers[1]];
    return ANSWER(pipeline->id, pipeline->shader, pipeline->primitive, pipeline->blend, pipeline->target);
}

/* The third is the planner. */
QUERY(listUpload) {
    const billow_upload *upload = &list_in(numbers)->uploads[(int)numbers[1]];
    const void *pixels = billow_planner_pixels(as_pointer(numbers[2]), (int)numbers[1]);
    return ANSWER(upload->texture, upload->face, upload->area.x, upload->area.y, upload->area.width,
                  upload->area.height, as_number(pixels), (double)upload->bytes);
}

QUERY(listPass) {
    const billow_render_pass *pass = &list_in(numbers)->passes[(int)numbers[1]];
    return ANSWER(pass->target, pass->face, pass->first_draw, pass->draw_count, pass->clears, pass->clear_colour[0],
                  pass->clear_colour[1], pass->clear_colour[2], pass->clear_colour[3]);
}

/* Nine numbers, the blocks, and three numbers for each slot. */
QUERY(listDraw) {
    const billow_draw *draw = &list_in(numbers)->draws[(int)numbers[1]];
    double *next = numbers + 9;
    for (int i = 0; i < BILLOW_BLOCK_COUNT; i++) {
        *next++ = draw->blocks[i];
    }
    for (int i = 0; i < BILLOW_SLOT_COUNT; i++) {
        *next++ = draw->bindings[i].texture;
        *next++ = draw->bindings[i].sampler;
        *next++ = draw->bindings[i].level;
    }
    return ANSWER(draw->pipeline, draw->first_index, draw->count, draw->instances, draw->viewport.x, draw->viewport.y,
                  draw->viewport.width, draw->viewport.height, draw->has_depth);
}
