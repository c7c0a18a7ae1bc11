#include "landscape/plant_shapes.h"

#include "landscape/noise.h"

#include <cglm/struct.h>

typedef struct sapling {
    GArray *dabs;
    uint32_t chance;
} sapling;

static float between(sapling *plant, float low, float high) {
    return billow_land_random(&plant->chance, low, high);
}

static vec3s in_ball(sapling *plant) {
    vec3s point;
    do {
        for (int i = 0; i < 3; i++) {
            point.raw[i] = between(plant, -1, 1);
        }
    } while (glms_vec3_norm2(point) > 1);
    return point;
}

static void dab(sapling *plant, vec3s place, float radius, float tone, float woody) {
    plant_dab added = {{place.x, place.y, place.z}, radius, tone, woody};
    g_array_append_val(plant->dabs, added);
}

typedef struct stem {
    vec3s from, via, to; /* a quadratic Bezier curve */
    float radii[2];
    float tone;
    float woody[2];
} stem;

static vec3s along(const stem *curve, float t) {
    return glms_vec3_lerp(glms_vec3_lerp(curve->from, curve->via, t), glms_vec3_lerp(curve->via, curve->to, t), t);
}

static void add_stem(sapling *plant, const stem *curve) {
    const float step = 0.002f / (glms_vec3_distance(curve->from, curve->to) + 0.002f);
    for (int i = 0; (float)i * step < 1; i++) {
        const float t = (float)i * step;
        dab(plant, along(curve, t), glm_lerp(curve->radii[0], curve->radii[1], t),
            curve->tone * between(plant, 0.8f, 1), glm_lerp(curve->woody[0], curve->woody[1], t * t));
    }
}

/* Leaves spread in flattish sprays. */
static void add_spray(sapling *plant, vec3s middle, float radius, int leaves, float leaf_radius) {
    const float tone = between(plant, 0.55f, 0.85f);
    for (int i = 0; i < leaves; i++) {
        vec3s offset = glms_vec3_scale(in_ball(plant), radius);
        offset.y = 0.7f * offset.y - 0.3f * hypotf(offset.x, offset.z);
        const float size = leaf_radius * between(plant, 0.6f, 1.3f);
        dab(plant, glms_vec3_add(middle, offset), size, tone * between(plant, 0.35f, 1.5f), 0);
    }
}

/* A bough from the trunk to a clump of foliage, with a twig to each spray in the clump. */
static void add_bough(sapling *plant, vec3s end, float radius) {
    const vec3s fork = {{0, glm_clamp(end.y * between(plant, 0.3f, 0.7f), 0.12f, 0.5f), 0}};
    const vec3s bend = glms_vec3_add(glms_vec3_lerp(fork, end, 0.5f), glms_vec3_scale(in_ball(plant), 0.1f));
    const stem bough = {fork, bend, end, {0.007f, 0.0015f}, 0.4f, {1, 1}};
    add_stem(plant, &bough);
    for (int i = 0; i < 15; i++) {
        vec3s tip = glms_vec3_add(end, glms_vec3_mul(in_ball(plant), (vec3s){{radius, 0.7f * radius, radius}}));
        add_stem(plant, &(stem){along(&bough, 0.8f), end, tip, {0.0015f, 0.0008f}, 0.5f, {1, 1}});
        add_spray(plant, tip, between(plant, 0.025f, 0.05f), 80, 0.0029f);
    }
}

static void grow_broadleaf(sapling *plant, int variety) {
    /* The crown's middle, half width and half height, and how much it narrows to the top. */
    static const float crowns[BROADLEAF_COUNT][4] = {{0.52f, 0.37f, 0.37f, 0.15f},
                                                     {0.51f, 0.3f, 0.4f, 0.35f},
                                                     {0.56f, 0.35f, 0.34f, -0.1f},
                                                     {0.5f, 0.24f, 0.41f, 0.3f}};
    const float *crown = crowns[variety];
    add_stem(plant, &(stem){{{0, 0, 0}}, {{-0.015f, 0.3f, 0}}, {{0.01f, 0.62f, 0}}, {0.022f, 0.008f}, 0.55f, {1, 1}});
    for (int i = 0; i < 60; i++) {
        vec3s ray = glms_vec3_normalize(in_ball(plant));
        ray = glms_vec3_scale(ray, between(plant, i % 4 ? 0.78f : 0.3f, 1));
        const float width = crown[1] * (1 - crown[3] * ray.y);
        add_bough(plant, (vec3s){{ray.x * width, crown[0] + ray.y * crown[2], ray.z * width}},
                  between(plant, 0.07f, 0.12f));
    }
}

static void grow_spruce(sapling *plant, int variety) {
    enum { BRANCHES = 230, TUFTS = 22 };
    const float lowest = variety ? 0.17f : 0.09f;
    add_stem(plant, &(stem){{{0, 0, 0}}, {{0, 0.5f, 0}}, {{0, 0.985f, 0}}, {0.012f, 0.002f}, 0.45f, {1, 0.5f}});
    for (int i = 0; i < BRANCHES; i++) {
        const float rise =
            roundf((float)i / 9) * 9 / BRANCHES * 0.97f + between(plant, -0.012f, 0.012f); /* in whorls */
        const float turn = between(plant, 0, 2 * GLM_PIf);
        const float length = (0.012f + 0.22f * powf(1 - rise, 0.85f)) * between(plant, 0.55f, 1.1f);
        const float y = glm_lerp(lowest, 0.975f, rise);
        const float droop = length * (0.55f - 0.9f * rise * rise);
        const vec3s tip = {{length * cosf(turn), y - 0.7f * droop, length * sinf(turn)}};
        const stem branch = {.from = {{0, y, 0}}, .via = {{0.6f * tip.x, y - droop, 0.6f * tip.z}}, .to = tip};
        for (int tuft = 1; tuft <= TUFTS; tuft++) {
            const float t = (float)tuft / TUFTS;
            add_spray(plant, along(&branch, t), 0.004f + 0.2f * length * (1.1f - t), 3 + (int)(40 * length), 0.0028f);
        }
    }
}

/* The first variety is short turf; the last has gone to seed. */
static void grow_grass(sapling *plant, int variety) {
    for (int i = 0; i < 190; i++) {
        const bool seeding = i < 7 * variety * variety;
        const float height = seeding ? between(plant, 0.55f, 0.92f) : between(plant, 0.15f, 0.62f);
        vec3s root = glms_vec3_scale(in_ball(plant), 0.36f);
        root.y = between(plant, 0, 0.06f);
        vec3s tip = glms_vec3_add(root, glms_vec3_scale(in_ball(plant), seeding ? 0.12f : 0.2f));
        tip.y = height;
        const float straw = seeding ? 0.8f : powf(between(plant, 0, 1), 5);
        const stem blade = {root,
                            {{root.x, 0.8f * height, root.z}},
                            tip,
                            {seeding ? 0.002f : 0.0045f, 0.001f},
                            between(plant, 0.6f, 1),
                            {0.4f * straw, straw}};
        add_stem(plant, &blade);
        for (int seed = 0; seeding && seed < 24; seed++) {
            vec3s place = along(&blade, between(plant, 0.68f, 1));
            dab(plant, glms_vec3_add(place, glms_vec3_scale(in_ball(plant), 0.01f)), 0.0028f, 0.9f, 1);
        }
    }
}

GArray *billow_land_grow(int shape) {
    sapling plant = {g_array_new(false, false, sizeof(plant_dab)), billow_land_hash(shape, 0, 5)};
    if (shape >= FIRST_GRASS) {
        grow_grass(&plant, shape - FIRST_GRASS);
    } else if (shape >= FIRST_SPRUCE) {
        grow_spruce(&plant, shape - FIRST_SPRUCE);
    } else {
        grow_broadleaf(&plant, shape - FIRST_BROADLEAF);
    }
    return plant.dabs;
}
