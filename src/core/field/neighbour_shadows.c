#include "core/field/neighbour_shadows.h"

#include "core/random.h"

/* Metres of height. Lower clouds shade too little to be worth the time. */
#define LOWEST_CASTER 300.0f
/* Lanes are this wide beside the eye, and wider farther out. */
#define LANE_METRES 900.0f

/* As in caster_group. */
typedef struct shadow_caster {
    float along, across, radius, top, weight;
} shadow_caster;

static int lane_of(float across) {
    const float lanes = across / LANE_METRES;
    return (int)clamp(LANE_COUNT / 2.0f * (1 + lanes / (LANE_COUNT / 2.0f + fabsf(lanes))), 0, LANE_COUNT - 1);
}

static shadow_caster caster_of(const field_inputs *field, const billow_cloud *cloud, float3 level_light) {
    const float3 offset = scale3(load3(cloud->direction), cloud->distance);
    const float unit = cloud->size * cloud->distance;
    const float height = unit * fabsf(cloud->stretch) * field->shapes->measures[cloud->shape].height;
    const float showing = (cloud->opacity + cloud->opacity_nearer) * cloud->strength;
    return (shadow_caster){.along = dot3(offset, level_light),
                           .across = offset.x * level_light.z - offset.z * level_light.x,
                           .radius = unit,
                           .top = cloud->height + height,
                           .weight = showing * saturate(height / LOWEST_CASTER - 1)};
}

static void add_caster(shadow_lanes *lanes, int lane, shadow_caster caster) {
    if (lanes->firsts[lane] < 0 || lanes->groups[lanes->firsts[lane]].count == GROUP_SIZE) {
        if (lanes->group_count == MAX_CASTER_GROUPS) {
            return;
        }
        lanes->groups[lanes->group_count] = (caster_group){.next = lanes->firsts[lane]};
        lanes->firsts[lane] = lanes->group_count++;
    }
    caster_group *group = &lanes->groups[lanes->firsts[lane]];
    const int i = group->count++;
    group->along[i] = caster.along;
    group->across[i] = caster.across;
    group->radius[i] = caster.radius;
    group->per_radius[i] = 1 / caster.radius;
    group->top[i] = caster.top;
    group->weight[i] = caster.weight;
}

static void list_casters(shadow_lanes *lanes, const field_inputs *field, const cloud_batch *batch, float3 level_light) {
    lanes->group_count = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        lanes->firsts[lane] = -1;
    }
    for (const billow_cloud *cloud = batch->clouds; cloud < batch->clouds + batch->count; cloud++) {
        const shadow_caster caster = caster_of(field, cloud, level_light);
        const bool second_copy = cloud > batch->clouds && cloud[-1].opacity_nearer > 0;
        const int last = caster.weight > 0 && !second_copy ? lane_of(caster.across + caster.radius) : -1;
        for (int lane = last < 0 ? 0 : lane_of(caster.across - caster.radius); lane <= last; lane++) {
            add_caster(lanes, lane, caster);
        }
    }
}

/* These need no branch, which minf and maxf may take where one of their values is a constant. */
static inline float above_zero(float x) {
    return 0.5f * (x + fabsf(x));
}

static inline float at_most(float x, float limit) {
    return x - above_zero(x - limit);
}

/* Cloud units above UNSHADOWED to which its lane shades a cloud, whose base is at `height`. */
static float shadow_on(const shadow_lanes *lanes, shadow_caster own, float height, float fall) {
    const float per_metre = 1 / own.radius;
    float highest[GROUP_SIZE] = {0};
    for (int at = lanes->firsts[lane_of(own.across)]; at >= 0; at = lanes->groups[at].next) {
        const caster_group *group = &lanes->groups[at];
        for (int i = 0; i < GROUP_SIZE; i++) {
            const float ahead = group->along[i] - own.along;
            const float risen = above_zero((group->top[i] - height - fall * ahead) * per_metre - UNSHADOWED);
            /* A dome, which shades fully only what is smaller than itself. */
            const float share =
                group->weight[i] * above_zero(1 - square((own.across - group->across[i]) * group->per_radius[i])) *
                at_most(above_zero(3 * ahead * group->per_radius[i]), 1) * at_most(group->radius[i] * per_metre, 1);
            highest[i] += above_zero(share * at_most(risen, 2 - UNSHADOWED) - highest[i]);
        }
    }
    for (int i = 1; i < GROUP_SIZE; i++) {
        highest[0] = maxf(highest[0], highest[i]);
    }
    return highest[0];
}

void billow_shade_by_neighbours(shadow_lanes *lanes, const field_inputs *field, cloud_batch *batch) {
    const float3 light = field->light_direction;
    const float level = hypotf(light.x, light.z) + 1e-6f;
    const float3 level_light = {light.x / level, 0, light.z / level};
    /* Even a level light's shadows end, as haze fills them in. */
    const float fall = maxf(light.y / level, 0) + 0.03f;
    /* A low light has also passed many clouds that are too far off to be listed. */
    const float far_shading = smoothstep(0.22f, 0.06f, light.y);
    list_casters(lanes, field, batch, level_light);
    for (billow_cloud *cloud = batch->clouds; cloud < batch->clouds + batch->count; cloud++) {
        const shadow_caster own = caster_of(field, cloud, level_light);
        cloud->shadow_height =
            maxf(mix(cloud->shadow_height, 0.3f, far_shading * square(unit_float(scramble(~cloud->id)))),
                 UNSHADOWED + shadow_on(lanes, own, cloud->height, fall));
    }
}
