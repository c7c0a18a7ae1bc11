#include "sprite_tools/bake/thermals.h"

#include "core/random.h"

/* Turbulence widens this to about 2. */
#define FOOTPRINT_WIDTH 1.76f
/* Thermals stop short of the full height, as buds add to it. */
#define BUD_ALLOWANCE 0.86f

#define CORE_WANDER 1.1f  /* radians either side of the row */
#define CROWDED 0.8f      /* no satellite stands this far inside another thermal, in its radii */
#define STRAY_SHARE 0.25f /* of a worn cloud's satellites stand apart from it */
#define STRAY_SPACING 1.6f
#define FOOT_SWELLING 0.025f /* in eddy sizes: thermals on a flat base run together */

/* In radii of a ball. */
#define CLIMB 0.7f
#define SWAY 0.5f
#define NARROWEST_BALL 0.7f

#define WIDEST_BALL 0.55f  /* of a thermal's height */
#define VIGOUR_POWER 0.62f /* a thermal's height goes with this power of its width */

static ball beside(const ball *neighbour, float bearing, float radius, float spacing) {
    float3 way = {cosf(bearing), 0, sinf(bearing)};
    return (ball){add_scaled3(neighbour->centre, way, (neighbour->radius + radius) * spacing), radius};
}

static bool is_crowded(const growth *cloud, const ball *thermal) {
    bool crowded = false;
    for (int i = 0; i < cloud->thermal_count; i++) {
        crowded =
            crowded || length3(sub3(thermal->centre, cloud->thermals[i].centre)) < CROWDED * cloud->thermals[i].radius;
    }
    return crowded;
}

/* Radii follow a power law and each thermal joins an earlier one, which makes the outline fractal. */
static void cluster_thermals(growth *cloud) {
    const cloud_recipe *recipe = cloud->recipe;
    uint32_t *random = &cloud->random;
    /* A tall cloud needs a broad trunk. */
    cloud->thermals[cloud->thermal_count++] = (ball){.radius = 0.85f + 0.33f * recipe->height};
    while (cloud->thermal_count < recipe->cores + recipe->satellites) {
        int count = cloud->thermal_count;
        bool core = count < recipe->cores;
        float rank = (float)(count + 1) / (float)recipe->cores;
        float radius = core ? random_between(random, 0.7f, 1.15f) : random_between(random, 0.5f, 0.8f) / sqrtf(rank);
        /* Cores go to the two ends in turn. */
        int neighbour = core ? (count < 2 ? 0 : count - 2) : (int)(powf(random_unit(random), 1.5f) * (float)count);
        float bearing = random_between(random, -1, 1) * (core ? CORE_WANDER : PI_F) + PI_F * (float)(count % 2);
        float spacing = recipe->spacing * random_between(random, 0.8f, 1.25f);
        spacing *= !core && random_unit(random) < STRAY_SHARE * recipe->wear ? STRAY_SPACING : 1;
        ball thermal = beside(&cloud->thermals[neighbour], bearing, radius, spacing);
        if (core || !is_crowded(cloud, &thermal)) {
            cloud->thermals[cloud->thermal_count++] = thermal;
        }
    }
}

void billow_bound_balls(const ball *balls, int count, float swelling, float3 *low, float3 *high) {
    *low = *high = balls[0].centre;
    for (int i = 0; i < count; i++) {
        float3 from = sub3(balls[i].centre, splat3(swelling * balls[i].radius));
        float3 to = add3(balls[i].centre, splat3(swelling * balls[i].radius));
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
    billow_bound_balls(cloud->thermals, cloud->thermal_count, 1, &low, &high);
    float upwind = cloud->recipe->anvil_spread > 0 ? copysignf(ANVIL_TRUNK_OFFSET, -cloud->recipe->lean) : 0;
    float width = FOOTPRINT_WIDTH - 2 * fabsf(upwind);
    float3 scale = {width / (high.x - low.x), 0, cloud->recipe->depth / (high.z - low.z)};
    for (int i = 0; i < cloud->thermal_count; i++) {
        ball *thermal = &cloud->thermals[i];
        thermal->centre = mul3(sub3(thermal->centre, mix3(low, high, 0.5f)), scale);
        thermal->centre.x += upwind;
        thermal->radius *= sqrtf(scale.x * scale.z);
        thermal->radius += FOOT_SWELLING * cloud->recipe->flatness * cloud->recipe->eddy_size;
    }
}

/* A column of balls that wanders as it climbs. The last one touches `top`. */
static void raise_thermal(growth *cloud, ball bubble, float top) {
    uint32_t *random = &cloud->random;
    float widest = least(bubble.radius, WIDEST_BALL * top);
    float width = bubble.radius;
    bubble.radius = widest;
    /* A thermal too low for its width is several smaller ones. */
    int columns = (int)ceilf(1.6f * square(width / widest) - 1);
    for (int column = 0; column < columns; column++) {
        float bearing = random_between(random, 0, 2 * PI_F);
        ball at = beside(&bubble, bearing, widest, (width / widest - 1) * sqrtf(random_unit(random)) * 0.75f);
        float summit = top * (column ? random_between(random, 0.6f, 1) : 1);
        at.centre.y = least(widest * random_between(random, 0.15f, 0.6f), summit - widest);
        for (bool last = false; !last && cloud->ball_count < MOST_BALLS;) {
            last = at.centre.y + at.radius > summit - 0.2f * at.radius;
            cloud->balls[cloud->ball_count++] = at;
            at.radius = most(at.radius * random_between(random, 0.72f, 1.12f), NARROWEST_BALL * widest);
            float climb = least(CLIMB * at.radius, summit - at.radius - at.centre.y);
            at.centre.x += climb * cloud->recipe->lean + at.radius * random_between(random, -SWAY, SWAY);
            at.centre.z += at.radius * random_between(random, -SWAY, SWAY);
            at.centre.y += climb;
        }
    }
}

/* Wide thermals, and those sheltered by the first, climb highest: they take in the least dry air. */
void billow_raise_thermals(growth *cloud) {
    cluster_thermals(cloud);
    align_footprint(cloud);
    fit_footprint(cloud);
    const cloud_recipe *recipe = cloud->recipe;
    const ball *first = &cloud->thermals[0];
    for (int i = 0; i < cloud->thermal_count; i++) {
        const ball *thermal = &cloud->thermals[i];
        float vigour = powf(least(thermal->radius / first->radius, 1), VIGOUR_POWER);
        float exposure = saturate(length3(sub3(thermal->centre, first->centre)) * square(recipe->height) * 0.25f);
        float share = i ? vigour * (1 - 0.6f * exposure) * random_between(&cloud->random, 0.55f, 1.15f) : 1;
        raise_thermal(cloud, *thermal, most(recipe->height * BUD_ALLOWANCE * share, 0.8f * thermal->radius));
    }
}
