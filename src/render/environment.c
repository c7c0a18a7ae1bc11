/* The sky in a host's cubemap, for reflections. */
#include "render/planner.h"

#include "core/world.h"

enum { FACE_COUNT = 6 };

static camera face_camera(const billow_world *world, int face, int pixels) {
    /* Each face's s, t and major axes, from the GL specification's table of cube map selection. */
    static const float3 axes[FACE_COUNT][3] = {
        {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
    return billow_camera_from_rows(direction_to_sky(world, axes[face][0]), direction_to_sky(world, axes[face][1]),
                                   direction_to_sky(world, axes[face][2]), pixels, pixels);
}

const billow_draw_list *billow_plan_environment(billow_planner *planner, int pixels, int face, const billow_pass *pass,
                                                billow_error *error) {
    if (billow_check_pass(planner, pass, error)) {
        return NULL;
    }
    const int limit = planner->options.device.largest_cubemap;
    if (!within(pixels, 1, limit) || !within(face, BILLOW_ALL_FACES, FACE_COUNT - 1)) {
        describe_failure(error, BILLOW_BAD_INPUT, "a cubemap has faces 0 to 5, of 1 to %d pixels, not face %d of %d",
                         limit, face, pixels);
        return NULL;
    }
    if (billow_begin_list(planner, MAP_LIST, planner->has_prepared, error)) {
        return NULL;
    }
    const camera any_face = face_camera(&planner->frame->world, 0, pixels);
    billow_begin_picture(planner, pass, &any_face);
    billow_expect_layers(planner, BILLOW_FORMAT_NONE, false);
    for (int i = 0; i < FACE_COUNT; i++) {
        if (face == BILLOW_ALL_FACES || face == i) {
            const camera lens = face_camera(&planner->frame->world, i, pixels);
            billow_begin_pass(planner, (billow_render_pass){.target = BILLOW_TARGET_CUBEMAP,
                                                            .face = i,
                                                            .area = {0, 0, pixels, pixels},
                                                            .clears = true});
            /* Faces are small, and look where the views do not: caching them would only push their tiles out. */
            billow_draw_layers(planner, &lens, false, true);
            billow_draw_volumes_directly(planner, &lens);
            billow_draw_outlines(planner, &lens);
        }
    }
    return billow_end_list(planner, error);
}
