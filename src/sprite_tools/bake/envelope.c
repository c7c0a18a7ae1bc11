#include "sprite_tools/bake/envelope.h"

#include "core/random.h"
#include "core/support.h"

enum { MOST_THERMALS = 256, MOST_BALLS = 1 << 17, GENERATIONS = 3, BUDS_PER_BALL = 30 };

/* Turbulence widens this to about 2. */
#define FOOTPRINT_WIDTH 1.75f
/* How far turbulence may carry cloud out of the envelope, in sizes of the largest eddy. */
#define REACH 0.4f

/* Thermals stop short of the full height, as buds add to it. */
#define BUD_ALLOWANCE 0.92f
#define GOLDEN_ANGLE 2.39996f

typedef struct ball {
    float3 centre;
    float radius;
} ball;

typedef struct growth {
    const cloud_recipe *recipe;
    uint32_t random;
    int thermal_count, ball_count;
    ball thermals[MOST_THERMALS]; /* footprints, on the base */
    ball balls[MOST_BALLS];
} growth;

static ball beside(const ball *neighbour, float bearing, float radius, float spacing) {
    float3 way = {cosf(bearing), 0, sinf(bearing)};
    return (ball){add_scaled3(neighbour->centre, way, (neighbour->radius + radius) * spacing), radius};
}

static bool is_crowded(const growth *cloud, const ball *thermal) {
    bool crowded = false;
    for (int i = 0; i < cloud->thermal_count; i++) {
        crowded =
            crowded || length3(sub3(thermal->centre, cloud->thermals[i].centre)) < 0.8f * cloud->thermals[i].radius;
    }
    return crowded;
}

/* Radii follow a power law and each thermal joins an earlier one, which makes the outline fractal. */
static void cluster_thermals(growth *cloud) {
    const cloud_recipe *recipe = cloud->recipe;
    uint32_t *random = &cloud->random;
    cloud->thermals[cloud->thermal_count++] = (ball){.radius = 0.85f + 0.33f * recipe->height};
    while (cloud->thermal_count < recipe->cores + recipe->satellites) {
        int count = cloud->thermal_count;
        bool core = count < recipe->cores;
        float rank = (float)(count + 1) / (float)recipe->cores;
        float radius = core ? random_between(random, 0.7f, 1.15f) : random_between(random, 0.5f, 0.8f) / sqrtf(rank);
        /* Cores go to the two ends in turn. */
        int neighbour = core ? (count < 2 ? 0 : count - 2) : (int)(powf(random_unit(random), 1.5f) * (float)count);
        float bearing = random_between(random, -1, 1) * (core ? 1.1f : PI_F) + PI_F * (float)(count % 2);
        float spacing = recipe->spacing * random_between(random, 0.8f, 1.25f);
        ball thermal = beside(&cloud->thermals[neighbour], bearing, radius, spacing);
        if (core || !is_crowded(cloud, &thermal)) {
            cloud->thermals[cloud->thermal_count++] = thermal;
        }
    }
}

static void find_bounds(const ball *balls, int count, float3 *low, float3 *high) {
    *low = *high = balls[0].centre;
    for (int i = 0; i < count; i++) {
        float3 from = sub3(balls[i].centre, splat3(balls[i].radius));
        float3 to = add3(balls[i].centre, splat3(balls[i].radius));
        *low = (float3){least(low->x, from.x), least(low->y, from.y), least(low->z, from.z)};
        *high = (float3){most(high->x, to.x), most(high->y, to.y), most(high->z, to.z)};
    }
}

/* Lays the footprint's long axis along x. A slanting one would look tilted, and would waste pixels. */
static void align_footprint(growth *cloud) {
    float3 middle = {0};
    for (int i = 0; i < cloud->thermal_count; i++) {
        middle = add_scaled3(middle, cloud->thermals[i].centre, 1 / (float)cloud->thermal_count);
    }
    float slant = 0;
    float length = 0;
    for (int i = 0; i < cloud->thermal_count; i++) {
        float3 at = sub3(cloud->thermals[i].centre, middle);
        slant += 2 * at.x * at.z;
        length += square(at.x) - square(at.z);
    }
    float angle = atan2f(slant, length) / 2;
    for (int i = 0; i < cloud->thermal_count; i++) {
        float3 at = cloud->thermals[i].centre;
        cloud->thermals[i].centre =
            (float3){at.x * cosf(angle) + at.z * sinf(angle), 0, at.z * cosf(angle) - at.x * sinf(angle)};
    }
}

static void fit_footprint(growth *cloud) {
    float3 low;
    float3 high;
    find_bounds(cloud->thermals, cloud->thermal_count, &low, &high);
    float upwind = cloud->recipe->anvil_spread > 0 ? copysignf(ANVIL_TRUNK_OFFSET, -cloud->recipe->lean) : 0;
    float width = FOOTPRINT_WIDTH - 1.2f * fabsf(upwind);
    float3 scale = {width / (high.x - low.x), 0, cloud->recipe->depth / (high.z - low.z)};
    for (int i = 0; i < cloud->thermal_count; i++) {
        ball *thermal = &cloud->thermals[i];
        thermal->centre = mul3(sub3(thermal->centre, mix3(low, high, 0.5f)), scale);
        thermal->centre.x += upwind * 0.6f;
        thermal->radius *= sqrtf(scale.x * scale.z);
    }
}

/* A column of balls that wanders as it climbs. The last one touches `top`. */
static void raise_thermal(growth *cloud, ball bubble, float top) {
    uint32_t *random = &cloud->random;
    float widest = least(bubble.radius, 0.7f * top);
    float width = bubble.radius;
    bubble.radius = widest;
    /* A thermal too low for its width is several smaller ones. */
    int columns = (int)ceilf(square(width / widest));
    for (int column = 0; column < columns; column++) {
        float bearing = random_between(random, 0, 2 * PI_F);
        ball at = beside(&bubble, bearing, widest, (width / widest - 1) * random_between(random, 0.3f, 0.7f));
        float summit = top * (column ? random_between(random, 0.6f, 1) : 1);
        at.centre.y = least(widest * random_between(random, 0.2f, 0.7f), summit - widest);
        for (bool last = false; !last && cloud->ball_count < MOST_BALLS;) {
            last = at.centre.y + at.radius > summit - 0.2f * at.radius;
            cloud->balls[cloud->ball_count++] = at;
            at.radius = most(at.radius * random_between(random, 0.72f, 1.12f), 0.6f * widest);
            float climb = least(0.7f * at.radius, summit - at.radius - at.centre.y);
            at.centre.x += climb * cloud->recipe->lean + at.radius * random_between(random, -0.5f, 0.5f);
            at.centre.z += at.radius * random_between(random, -0.5f, 0.5f);
            at.centre.y += climb;
        }
    }
}

/* Wide thermals, and those sheltered by the first, climb highest: they take in the least dry air. */
static void raise_thermals(growth *cloud) {
    const cloud_recipe *recipe = cloud->recipe;
    const ball *first = &cloud->thermals[0];
    for (int i = 0; i < cloud->thermal_count; i++) {
        const ball *thermal = &cloud->thermals[i];
        float vigour = powf(least(thermal->radius / first->radius, 1), 0.7f);
        float exposure = saturate(length3(sub3(thermal->centre, first->centre)) * recipe->height * 0.45f);
        float share = i ? vigour * (1 - 0.6f * exposure) * random_between(&cloud->random, 0.55f, 1.15f) : 1;
        raise_thermal(cloud, *thermal, most(recipe->height * BUD_ALLOWANCE * share, 0.6f * thermal->radius));
    }
}

static billow_status make_room(const growth *cloud, float spacing, grid *envelope, billow_error *error) {
    const cloud_recipe *recipe = cloud->recipe;
    float3 low;
    float3 high;
    find_bounds(cloud->balls, cloud->ball_count, &low, &high);
    float margin = REACH * recipe->eddy_size + 2 * spacing;
    float spread = recipe->anvil_spread * 1.15f;
    low = (float3){least(low.x - margin, -spread), -margin * 0.6f, least(low.z - margin, -spread)};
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
            float reach = first ? 1.2f * stamp->radius : REACH * cloud->recipe->eddy_size;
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
        float up = mix(-0.7f, 1, ((float)i + random_unit(random)) / BUDS_PER_BALL);
        float bearing = twist + GOLDEN_ANGLE * (float)i + random_between(random, -0.35f, 0.35f);
        float level = sqrtf(1 - square(up));
        float3 way = {level * cosf(bearing), up, level * sinf(bearing)};
        float radius = parent.radius * mix(0.2f, 0.52f, square(random_unit(random)));
        float3 centre = add_scaled3(parent.centre, way, parent.radius - radius * random_between(random, 0.05f, 0.55f));
        bool exposed = grid_value(envelope, add_scaled3(centre, way, radius)) < 0;
        if (exposed && centre.y > radius && radius > 0.9f * envelope->spacing) {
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
    cluster_thermals(cloud);
    align_footprint(cloud);
    fit_footprint(cloud);
    raise_thermals(cloud);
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
