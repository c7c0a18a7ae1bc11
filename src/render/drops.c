/* Drops are fixed in a grid of cubes that falls and drifts with them, so a camera moves through them as through
 * anything else. Three grids, each coarser than the last, fill a ball about the camera; only cubes in view are drawn.
 */
#include "render/near_weather.h"

#include "core/precipitation/kinds.h"
#include "core/random.h"
#include "shaders/blocks.h"

_Static_assert(sizeof(drop_cube) == DROP_CUBE_VECTORS * 4 * sizeof(float), "see blocks.h");

enum { DROP_GRIDS = 3, MOST_DROPS = 100 /* in a cube */ };
/* Seconds over which the eye or a camera smears a drop, and the metres that a streak is held to. */
#define SHUTTER (1.0f / 60)
#define LONGEST_STREAK 0.6f

/* Far fewer are drawn than fall, so each is larger or plainer than life. */
typedef struct drop_style {
    float per_cube; /* at 1 mm an hour */
    float radius;   /* metres */
    float opacity;
    float flutter;    /* metres */
    float whiteness;  /* ice sends on more of the light from above than water does */
    float first_cube; /* metres */
} drop_style;

static const drop_style drop_styles[BILLOW_PRECIPITATION_KINDS] = {
    [BILLOW_DRIZZLE] =
        {.per_cube = 90, .radius = 0.0004f, .opacity = 0.4f, .flutter = 0.02f, .whiteness = 1.25f, .first_cube = 0.5f},
    [BILLOW_RAIN] = {.per_cube = 26, .radius = 0.0012f, .opacity = 0.55f, .whiteness = 1.02f, .first_cube = 0.9f},
    [BILLOW_SNOW] =
        {.per_cube = 60, .radius = 0.0048f, .opacity = 1, .flutter = 0.12f, .whiteness = 1.55f, .first_cube = 0.9f},
    [BILLOW_SLEET] =
        {.per_cube = 30, .radius = 0.0024f, .opacity = 0.75f, .flutter = 0.02f, .whiteness = 1.45f, .first_cube = 0.8f},
    [BILLOW_HAIL] = {.per_cube = 9, .radius = 0.005f, .opacity = 0.95f, .whiteness = 2, .first_cube = 1.2f}};

typedef struct grid_axis {
    int32_t first;  /* the cube that holds the camera */
    int32_t period; /* after which cubes repeat; 0 if they need not */
    float inside;   /* how far into that cube the camera is */
} grid_axis;

/* All in cubes. In a loop the grid moves by a whole number of them. */
static grid_axis place_in_grid(const billow_frame *frame, double camera_at, double moved, double speed) {
    const double round_of_cubes = 1 << 30;
    const double loop = frame->precipitation.loop;
    const double per_loop = round(speed * loop);
    const double place = fmod(camera_at - (loop > 0 ? per_loop * frame->time / loop : moved), round_of_cubes);
    return (grid_axis){(int32_t)floor(place), (int32_t)fmin(fabs(per_loop), round_of_cubes),
                       (float)(place - floor(place))};
}

static uint32_t cube_name(uint32_t hash, grid_axis axis, int step) {
    const int32_t index = axis.first + step;
    const int32_t wrapped = axis.period ? index % axis.period : index;
    return hash_with(hash, (uint32_t)(wrapped < 0 ? wrapped + axis.period : wrapped));
}

/* `cube` has all but its place, its name and its streak. */
static void draw_grid(billow_planner *self, const camera *lens, int kind, int grid, drop_cube cube) {
    enum { SIDE = 2 * DROP_REACH + 1 };
    const billow_frame *frame = self->frame;
    const billow_frame_precipitation *falling = &frame->precipitation;
    /* Each grid has a speed of its own, or all would move as one body. */
    const float speed = falling_kind_of(kind)->speed * (1.1f - 0.1f * (float)grid);
    const float3 velocity = {falling->wind[0], -speed, falling->wind[1]};
    const float3 streak = scale3(sub3(velocity, load3(frame->eye_velocity)), SHUTTER);
    cube.streak = scale3(streak, minf(LONGEST_STREAK / (length3(streak) + 1e-6f), 1));
    const float3 offset = self->picture.host.position;
    const double side = cube.side;
    const grid_axis axes[3] = {
        place_in_grid(frame, (frame->eye[0] + offset.x) / side, falling->blown[0] / side, velocity.x / side),
        place_in_grid(frame, (frame->eye[1] + offset.y) / side, velocity.y * frame->time / side, velocity.y / side),
        place_in_grid(frame, (frame->eye[2] + offset.z) / side, falling->blown[1] / side, velocity.z / side)};
    const float radius = 0.87f * cube.side + 2 * cube.flutter + length3(cube.streak) / 2;
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int steps[3] = {i % SIDE - DROP_REACH, i / SIDE % SIDE - DROP_REACH, i / (SIDE * SIDE) - DROP_REACH};
        cube.middle = scale3((float3){(float)steps[0] + 0.5f - axes[0].inside, (float)steps[1] + 0.5f - axes[1].inside,
                                      (float)steps[2] + 0.5f - axes[2].inside},
                             cube.side);
        if (length3(cube.middle) < DROP_REACH * cube.side + radius && camera_sees(lens, cube.middle, radius)) {
            uint32_t name = hash_with((uint32_t)kind, (uint32_t)grid);
            for (int axis = 0; axis < 3; axis++) {
                name = cube_name(name, axes[axis], steps[axis]);
            }
            cube.name = (float)(name >> 8);
            billow_list_draw_instance(&self->builder, 3 * (int)ceilf(cube.count), &cube, sizeof cube);
        }
    }
}

void billow_draw_drops(billow_planner *self, const camera *lens) {
    const double flutter_seconds = 12;
    const billow_frame *frame = self->frame;
    const billow_frame_precipitation *falling = &frame->precipitation;
    const float *to_clip = self->picture.host.to_clip;
    const bool has_perspective = to_clip[3] != 0 || to_clip[7] != 0 || to_clip[11] != 0;
    if (falling->at_eye * falling->drops <= 0 || !has_perspective) {
        return;
    }
    billow_look_through(self, lens);
    const billow_light light = billow_sky_light(self->sky);
    const double flutter_period =
        falling->loop > 0 ? falling->loop / ceil(falling->loop / flutter_seconds) : flutter_seconds;
    for (int kind = 0; kind < BILLOW_PRECIPITATION_KINDS; kind++) {
        const drop_style *style = &drop_styles[kind];
        const float rate = falling->at_eye * falling->shares[kind];
        drop_cube cube;
        memset(&cube, 0, sizeof cube);
        const float count = minf(style->per_cube * rate / sqrtf(rate + 0.1f), MOST_DROPS);
        cube.flutter = style->flutter;
        cube.phase = (float)fmod(frame->time / flutter_period, 1);
        cube.ambient = scale3(load3(light.ambient), style->whiteness);
        cube.direct = scale3(load3(light.direct), frame->mean_transmittance);
        cube.opacity = style->opacity * falling->drops;
        /* Light rain has small drops, which hardly show against the sky. */
        cube.opacity *= kind == BILLOW_RAIN ? mix(0.3f, 1, rate / (rate + 4)) : 1;
        for (int grid = 0; count > 0 && grid < DROP_GRIDS; grid++) {
            /* The nearest cover most pixels. */
            cube.count = grid ? count : 0.6f * count;
            cube.side = style->first_cube * powf(2.6f, (float)grid);
            /* Heavier falls have larger drops, and a far one stands for several. */
            cube.radius = style->radius * powf(0.5f + rate, 0.12f) * powf(1.45f, (float)grid);
            billow_use_program(self, drops_program(self), BILLOW_BLEND_OVER, NO_BINDING);
            billow_meet_scene(self);
            draw_grid(self, lens, kind, grid, cube);
        }
    }
}
