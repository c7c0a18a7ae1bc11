#include "core/field/neighbour_shadows.h"

#include "core/random.h"

/* Metres of height. Lower clouds shade too little to be worth the time. */
#define LOWEST_CASTER 300.0f
/* Lanes are this wide beside the eye, and wider farther out. */
#define LANE_METRES 900.0f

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

static void list_casters(shadow_lanes *lanes, const field_inputs *field, const cloud_batch *batch, float3 level_light) {
    int count = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        lanes->firsts[lane] = -1;
    }
    for (const billow_cloud *cloud = batch->clouds; cloud < batch->clouds + batch->count; cloud++) {
        shadow_caster caster = caster_of(field, cloud, level_light);
        const bool second_copy = cloud > batch->clouds && cloud[-1].opacity_nearer > 0;
        const int last = caster.weight > 0 && !second_copy ? lane_of(caster.across + caster.radius) : -1;
        for (int lane = last < 0 ? 0 : lane_of(caster.across - caster.radius); lane <= last && count < MAX_LANE_ENTRIES;
             lane++) {
            caster.next = lanes->firsts[lane];
            lanes->casters[count] = caster;
            lanes->firsts[lane] = count++;
        }
    }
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
        const float per_metre = 1 / own.radius;
        float shadow = mix(cloud->shadow_height, 0.3f, far_shading * square(unit_float(scramble(~cloud->id))));
        for (int i = lanes->firsts[lane_of(own.across)]; i >= 0; i = lanes->casters[i].next) {
            const shadow_caster *caster = &lanes->casters[i];
            const float ahead = caster->along - own.along;
            const float risen = caster->top - cloud->height - fall * ahead;
            if (ahead > 0 && risen > UNSHADOWED * own.radius) {
                /* A dome, which shades fully only what is smaller than itself. */
                const float share = caster->weight *
                                    saturate(1 - square((own.across - caster->across) / caster->radius)) *
                                    minf(3 * ahead / caster->radius, 1) * minf(caster->radius * per_metre, 1);
                shadow = maxf(shadow, mix(UNSHADOWED, minf(risen * per_metre, 2), share));
            }
        }
        cloud->shadow_height = shadow;
    }
}
