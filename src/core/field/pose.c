/* Low in the sky a billboard faces the eye, and shows the side view nearest to its elevation, scaled to the height
 * that it would really have. Higher up it lies down, until overhead it is level and fixed to the world, and so cannot
 * spin. Between views it morphs, over a narrow band of elevation that differs from cloud to cloud. */
#include "core/field/pose.h"

#include "core/formulas/sprite_opacity.h"
#include "core/random.h"

/* Degrees. Above this a side view would be seen to turn. */
#define OVERHEAD_FROM 55.0f
#define OVERHEAD_BAND 4.0f
#define LIES_DOWN_FROM 36.0f
#define LIES_DOWN_BY 48.0f
/* A cloud that is drawn as photographed stays upright for this much longer. */
#define UPRIGHT_LONGER 17.0f
/* Below that it leans a little, which puts the far part of its base in perspective. A picture has its own. */
#define LOW_LYING 0.25f
/* Of the gap between two side views. */
#define SIDE_BAND 0.07f
/* How far a view may be scaled in height to stand for another elevation. */
#define MAX_SCALING 1.18f
#define MAX_LEAN 0.1f

/* A cloud that is much wider than it is high above the eye reaches overhead early, where a side view would be seen to
 * turn. It lies down sooner, by up to this. But lying down smears a side view's top, so it waits until it is near. */
#define BROAD_SOONER 20.0f

static float broadness_of(const billow_shape *shape, const billow_cloud *cloud) {
    const float in_heights = cloud->size / maxf(cloud->direction[1], 1e-3f);
    return shape->is_picture ? 0 : smoothstep(0.75f, 1.6f, in_heights) * smoothstep(0.62f, 1.05f, cloud->size);
}

/* Cloud units by which it may pass its shape's outline. A veil's outer half is too faint to show. */
static float margin_of(const billow_cloud *cloud) {
    return cloud->distortion + FINE_DISTORTION + 0.5f * VEIL_REACH * saturate(4 * cloud->mistiness);
}

/* The level axes of a view: to the viewer's right, and toward the viewer. */
typedef struct level_axes {
    float3 right, near;
} level_axes;

typedef struct posing {
    const billow_shape *shape;
    const shape_measures *measures;
    const billow_cloud *cloud;
    float3 light;
    float elevation, sine;
    bool as_photographed;
    float upright_longer; /* degrees */
    float mirror, lean, turn;
    level_axes facing;
} posing;

/* A whole number is a view alone, and a fraction is a morph toward the next. */
static float choose_views(const posing *posed, float random_value) {
    int last = posed->shape->view_count - 1;
    float place = 0;
    for (int view = 1; view < last; view++) {
        float low = posed->shape->views[view - 1].elevation;
        float gap = posed->shape->views[view].elevation - low;
        float middle = minf(low + gap * mix(0.35f, 0.65f, random_value),
                            LIES_DOWN_BY + minf(posed->upright_longer, 0) - SIDE_BAND * gap);
        place += smoothstep(middle - SIDE_BAND * gap, middle + SIDE_BAND * gap, posed->elevation);
    }
    float middle = OVERHEAD_FROM + posed->upright_longer + mix(-2, 2, random_value);
    return place + smoothstep(middle - OVERHEAD_BAND, middle + OVERHEAD_BAND, posed->elevation);
}

/* The centre and spread that the shape has at its true elevation, from the views on either hand. */
static view_measures measures_between(const posing *posed) {
    const billow_view *views = posed->shape->views;
    int below = 0;
    while (below + 2 < posed->shape->view_count && views[below + 1].elevation < posed->elevation) {
        below++;
    }
    float upward = (posed->elevation - views[below].elevation) / (views[below + 1].elevation - views[below].elevation);
    const view_measures *known = &posed->measures->views[below];
    return (view_measures){.centre = mix(known[0].centre, known[1].centre, saturate(upward)),
                           .spread = mix(known[0].spread, known[1].spread, clamp(upward, -0.3f, 1))};
}

/* Height counts for less the more of the base is seen. */
static float seen_stretch(const billow_cloud *cloud) {
    return mix(fabsf(cloud->stretch), 0.95f, smoothstep(0.12f, 0.5f, cloud->direction[1]));
}

static billow_posed_view side_view(const posing *posed, int view) {
    const view_measures *own = &posed->measures->views[view];
    view_measures wanted = measures_between(posed);
    float stretch = seen_stretch(posed->cloud);
    float shrink = clamp(own->spread / maxf(wanted.spread, 1e-3f), 1 / MAX_SCALING, MAX_SCALING) / stretch;
    if (posed->as_photographed) {
        stretch = shrink = 1;
    }
    return (billow_posed_view){
        view,
        {posed->mirror, posed->lean, 0, 0, shrink, own->centre - shrink * stretch * wanted.centre},
        {posed->mirror * dot3(posed->light, posed->facing.right), posed->light.y,
         dot3(posed->light, posed->facing.near)}};
}

static level_axes world_axes(const posing *posed) {
    float3 near = {sinf(posed->turn), 0, cosf(posed->turn)};
    return (level_axes){scale3((float3){near.z, 0, -near.x}, posed->mirror), near};
}

/* For a level plane with these axes. */
static billow_posed_view overhead_view(const posing *posed, float3 across, float3 up) {
    level_axes own = world_axes(posed);
    return (billow_posed_view){
        posed->shape->view_count - 1,
        {dot3(own.right, across), dot3(own.right, up), 0, dot3(own.near, across), dot3(own.near, up), 0},
        {dot3(posed->light, own.right), posed->light.y, dot3(posed->light, own.near)}};
}

/* Carries the corners of a view's outline into the plane, and widens the pose's outline to hold them. */
static void enclose_view(const posing *posed, const billow_posed_view *view, float outline[8]) {
    static const float normals[9][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    const float *own = posed->measures->views[view->view].outline;
    const float *map = view->from_plane;
    const float inverse = 1 / (map[0] * map[4] - map[1] * map[3]);
    const float margin = margin_of(posed->cloud);
    for (int i = 0; i < 8; i++) {
        float first = own[i] + margin * (i % 2 ? sqrtf(2) : 1);
        float second = own[(i + 1) % 8] + margin * (i % 2 ? 1 : sqrtf(2));
        float u = first * normals[i + 1][1] - second * normals[i][1] - map[2];
        float v = second * normals[i][0] - first * normals[i + 1][0] - map[5];
        float x = (map[4] * u - map[1] * v) * inverse;
        float y = (map[0] * v - map[3] * u) * inverse;
        for (int side = 0; side < 8; side++) {
            outline[side] = maxf(outline[side], normals[side][0] * x + normals[side][1] * y);
        }
    }
}

/* Every side must still touch the polygon, or its corners would cross. */
static void cut_off_below(float lowest, float outline[8]) {
    outline[6] = -minf(lowest, outline[2]);
    outline[0] = minf(outline[0], outline[1] + outline[6]);
    outline[4] = minf(outline[4], outline[3] + outline[6]);
    outline[5] = minf(outline[5], outline[4] + outline[6]);
    outline[7] = minf(outline[7], outline[0] + outline[6]);
}

static void lay_overhead(const posing *posed, billow_pose *pose) {
    level_axes own = world_axes(posed);
    store3(pose->across, own.right);
    store3(pose->up, own.near);
    pose->views[0] = pose->views[1] = overhead_view(posed, own.right, own.near);
}

static void face_the_eye(posing *posed, int view, billow_pose *pose) {
    float3 direction = load3(posed->cloud->direction);
    float cosine = sqrtf(1 - square(posed->sine));
    float3 near = {-direction.x / cosine, 0, -direction.z / cosine};
    posed->facing = (level_axes){{near.z, 0, -near.x}, near};
    /* Sliding the top edge along the line of sight lays the plane down without changing its picture. */
    float lying = mix(posed->shape->is_picture ? 0 : LOW_LYING * smoothstep(8, 25, posed->elevation), 1,
                      smoothstep(LIES_DOWN_FROM, LIES_DOWN_BY, posed->elevation - posed->upright_longer));
    float3 up = add_scaled3(add_scaled3((float3){0, cosine, 0}, near, posed->sine), direction,
                            -lying * cosine / maxf(posed->sine, 0.1f));
    store3(pose->across, posed->facing.right);
    store3(pose->up, up);
    pose->views[0] = pose->views[1] = side_view(posed, view);
    if (pose->morph > 0) {
        pose->views[1] = view + 2 == posed->shape->view_count ? overhead_view(posed, posed->facing.right, up)
                                                              : side_view(posed, view + 1);
    }
}

billow_pose billow_pose_cloud(const catalogue *shapes, const billow_cloud *cloud, float3 light_direction) {
    posing posed = {.shape = shapes->sprites->shapes[cloud->shape],
                    .measures = &shapes->measures[cloud->shape],
                    .cloud = cloud,
                    .light = light_direction,
                    .sine = saturate(cloud->direction[1]),
                    .mirror = cloud->stretch < 0 ? -1.0f : 1.0f};
    posed.elevation = asinf(posed.sine) / DEGREE_F;
    posed.as_photographed = is_as_photographed(shapes, cloud->shape);
    posed.upright_longer = posed.as_photographed ? UPRIGHT_LONGER : -BROAD_SOONER * broadness_of(posed.shape, cloud);
    uint32_t rng = ~cloud->id;
    posed.lean = random_between(&rng, -MAX_LEAN, MAX_LEAN) * (posed.shape->is_picture ? 0.0f : 1.0f);
    posed.turn = random_between(&rng, 0, 2 * PI_F);
    float place = choose_views(&posed, random_unit(&rng));
    int first = (int)place;
    billow_pose pose = {.morph = place - (float)first, .noise_origin = random_unit(&rng)};
    if (first == posed.shape->view_count - 1) {
        lay_overhead(&posed, &pose);
    } else {
        face_the_eye(&posed, first, &pose);
    }
    for (int side = 0; side < 8; side++) {
        pose.outline[side] = -INFINITY;
    }
    for (int i = 0; i <= (pose.morph > 0); i++) {
        enclose_view(&posed, &pose.views[i], pose.outline);
    }
    if (cloud->lowest > -pose.outline[6]) {
        cut_off_below(cloud->lowest, pose.outline);
    }
    return pose;
}

float billow_cloud_radius(const catalogue *shapes, const billow_cloud *cloud) {
    /* Lying down lengthens `up` by at most this, as does scaling a view. */
    const float lying_down = 1.35f + 0.95f * broadness_of(shapes->sprites->shapes[cloud->shape], cloud) *
                                         smoothstep(0.2f, 0.33f, cloud->direction[1]);
    return (shapes->measures[cloud->shape].radius + margin_of(cloud)) * lying_down * maxf(fabsf(cloud->stretch), 1);
}

billow_cloud_extent billow_measure_cloud(const catalogue *shapes, const billow_cloud *cloud) {
    const billow_shape *shape = shapes->sprites->shapes[cloud->shape];
    const shape_measures *measures = &shapes->measures[cloud->shape];
    const float stretch = is_as_photographed(shapes, cloud->shape) ? 1 : seen_stretch(cloud);
    const float radius = billow_cloud_radius(shapes, cloud);
    const float sine = cloud->direction[1];
    /* It shows no view past the first that is above it. Below 30 degrees, 60 times a sine is at least its angle. */
    float top = measures->height;
    for (int view = 1; view < shape->view_count && shape->views[view - 1].elevation < 60 * sine; view++) {
        top = maxf(top, measures->views[view].outline[2]);
    }
    top = 1.35f * stretch * (top + margin_of(cloud));
    return (billow_cloud_extent){radius, sine < 0.5f ? minf(top, radius) : radius, stretch * measures->height};
}
