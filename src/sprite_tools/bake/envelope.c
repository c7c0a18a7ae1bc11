#include "sprite_tools/bake/envelope.h"

#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/bake/thermals.h"

enum { GENERATIONS = 3, BUDS_PER_BALL = 20 };

/* How far turbulence may carry cloud out of the envelope, in sizes of the largest eddy. */
#define REACH 0.4f

/* In radii of the parent; small buds are the commoner. */
#define SMALLEST_BUD 0.22f
#define LARGEST_BUD 0.56f
#define LOWEST_BUD (-0.7f)

/* In radii of the bud. */
#define SHALLOWEST_ROOT (-0.1f)
#define DEEPEST_ROOT 0.45f
#define BUD_REACH 1.2f

#define GOLDEN_ANGLE 2.39996f

static billow_status make_room(const growth *cloud, float spacing, grid *envelope, billow_error *error) {
    const cloud_recipe *recipe = cloud->recipe;
    float3 low;
    float3 high;
    billow_bound_balls(cloud->balls, cloud->ball_count, 1 + LARGEST_BUD, &low, &high);
    float margin = REACH * recipe->eddy_size + 2 * spacing;
    float spread = recipe->anvil_spread * ANVIL_FRINGE;
    low = (float3){least(low.x - margin, -spread), -margin / 2, least(low.z - margin, -spread)};
    high = (float3){most(high.x + margin, spread), high.y + margin, most(high.z + margin, spread)};
    *envelope = (grid){.corner = low, .spacing = spacing, .channels = 1};
    float extent[3];
    store3(extent, sub3(high, low));
    for (int axis = 0; axis < 3; axis++) {
        envelope->size[axis] = 2 * (int)ceilf(extent[axis] / spacing / 2);
    }
    if (billow_grid_allocate(envelope, error)) {
        return BILLOW_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < grid_count(envelope); i++) {
        envelope->values[i] = -2 * margin;
    }
    return BILLOW_OK;
}

static int cell_within(float coordinate, int size) {
    return (int)clamp(ceilf(coordinate), 0, (float)size);
}

/* Outside the ball its distance falls ever faster, so that it has no effect past `reach`. */
static void stamp_slice(grid *envelope, const ball *stamp, float reach, int z) {
    float3 low = grid_coordinates(envelope, sub3(stamp->centre, splat3(stamp->radius + reach)));
    float3 high = grid_coordinates(envelope, add3(stamp->centre, splat3(stamp->radius + reach)));
    int first = cell_within(low.x, envelope->size[0]);
    int end = cell_within(high.x, envelope->size[0]);
    for (int y = cell_within(low.y, envelope->size[1]); y < cell_within(high.y, envelope->size[1]); y++) {
        float *row = grid_at(envelope, 0, y, z);
        float3 offset = sub3(grid_position(envelope, 0, y, z), stamp->centre);
        float spacing = envelope->spacing;
        float radius = stamp->radius;
        for (int x = first; x < end; x++) {
            float inside = radius - sqrtf(square(offset.x + (float)x * spacing) + square(offset.y) + square(offset.z));
            float outside = (fabsf(inside) - inside) / 2;
            row[x] = most(row[x], inside - outside * square(outside / reach));
        }
    }
}

static void stamp_balls(const growth *cloud, int first, grid *envelope) {
#pragma omp parallel for schedule(dynamic)
    for (int z = 0; z < envelope->size[2]; z++) {
        float slice = grid_position(envelope, 0, 0, z).z;
        for (int i = first; i < cloud->ball_count; i++) {
            const ball *stamp = &cloud->balls[i];
            float reach = first ? BUD_REACH * stamp->radius : REACH * cloud->recipe->eddy_size;
            if (fabsf(slice - stamp->centre.z) < stamp->radius + reach) {
                stamp_slice(envelope, stamp, reach, z);
            }
        }
    }
}

/* Smaller balls swell from the parts of a ball that face open air. A spiral leaves no bald patch. */
static void bud(growth *cloud, ball parent, const grid *envelope) {
    uint32_t *random = &cloud->random;
    float twist = random_between(random, 0, 2 * PI_F);
    for (int i = 0; i < BUDS_PER_BALL && cloud->ball_count < MOST_BALLS; i++) {
        float up = mix(LOWEST_BUD, 1, ((float)i + random_unit(random)) / BUDS_PER_BALL);
        float bearing = twist + GOLDEN_ANGLE * (float)i + random_between(random, -0.35f, 0.35f);
        float level = sqrtf(1 - square(up));
        float3 way = {level * cosf(bearing), up, level * sinf(bearing)};
        float radius = parent.radius * mix(SMALLEST_BUD, LARGEST_BUD, square(random_unit(random)));
        float3 centre = add_scaled3(parent.centre, way,
                                    parent.radius - radius * random_between(random, SHALLOWEST_ROOT, DEEPEST_ROOT));
        bool exposed = grid_value(envelope, add_scaled3(centre, way, radius)) < 0;
        if (exposed && centre.y > radius && radius > envelope->spacing) {
            cloud->balls[cloud->ball_count++] = (ball){centre, radius};
        }
    }
}

billow_status billow_grow_envelope(const cloud_recipe *recipe, uint32_t seed, float spacing, grid *envelope,
                                   billow_error *error) {
    growth *cloud = allocate(NULL, sizeof *cloud, error);
    if (!cloud) {
        return BILLOW_OUT_OF_MEMORY;
    }
    cloud->recipe = recipe;
    cloud->random = seed;
    billow_raise_thermals(cloud);
    billow_status status = make_room(cloud, spacing, envelope, error);
    for (int generation = 0, first = 0; !status && generation <= GENERATIONS; generation++) {
        stamp_balls(cloud, first, envelope);
        for (int end = cloud->ball_count; generation < GENERATIONS && first < end; first++) {
            bud(cloud, cloud->balls[first], envelope);
        }
    }
    free(cloud);
    return status;
}
