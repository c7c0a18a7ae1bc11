/* Small eddies turn over quickly. So most of a cloud's life is run in large cells, and only its last part in small. */
#include "sprite_tools/bake/convection.h"

#include "core/random.h"
#include "core/support.h"
#include "sprite_tools/bake/forcing.h"
#include "sprite_tools/bake/sounding.h"

typedef struct stage {
    float cells;  /* to a cloud unit, at most */
    float share;  /* of the cloud's age */
    float margin; /* that is left round the cloud as it starts */
} stage;

static const stage stages[] = {{30, 0.45f, 0}, {62, 0.33f, 0.22f}, {INFINITY, 0.22f, 0.1f}};

/* Rows hold whole vectors of 16. */
static grid box_between(float3 low, float3 high, float spacing) {
    const float3 size = scale3(sub3(high, low), 1 / spacing);
    const int row = ((int)size.x + 10) / 16 * 16 + 2 * FLOW_RIM;
    const float3 corner = {(low.x + high.x - (float)row * spacing) / 2, low.y - FLOW_RIM * spacing,
                           low.z - FLOW_RIM * spacing};
    return (grid){corner, spacing, {row, (int)size.y + 2 * FLOW_RIM, (int)size.z + 2 * FLOW_RIM}, NULL};
}

static void fill_surroundings(const cloud_recipe *recipe, flow *air) {
    const grid *cells = air->fields;
    for (size_t i = 0; i < grid_count(cells); i++) {
        const float height = grid_position(cells, 0, (int)(i / cells->size[0] % cells->size[1]), 0).y;
        const float up = height / recipe->height;
        air->fields[FLOW_X].values[i] = recipe->shear * (minf(up, 1.2f) - 0.3f);
        air->fields[FLOW_MOISTURE].values[i] = moisture_around(recipe, height);
        air->fields[FLOW_HEAT].values[i] = heat_around(recipe, height);
    }
}

/* Puts columns of moist, rising, turbulent air into the flow. */
static void raise_thermals(const cloud_recipe *recipe, const turbulence *eddies, const thermals *rising, flow *air) {
    const grid *cells = air->fields;
    const float size = recipe->eddy_size;
#pragma omp parallel for schedule(dynamic, 4096)
    for (int i = 0; i < (int)grid_count(cells); i++) {
        const int row = i / cells->size[0];
        const float3 place = grid_position(cells, i % cells->size[0], row % cells->size[1], row / cells->size[1]);
        const eddy large = eddy_of_size(eddies, place, size);
        const eddy middling = eddy_of_size(eddies, place, 0.4f * size);
        const eddy small = eddy_of_size(eddies, place, 0.18f * size);
        const float3 bent = add_scaled3(add_scaled3(place, middling.flow, 0.05f * size), small.flow, 0.024f * size);
        float stature;
        const float distance = billow_distance_to_thermals(recipe, rising, bent, &stature);
        const float inside = smoothstep(0.025f, -0.025f, distance);
        const float3 stirred = scale3(add_scaled3(add_scaled3(large.flow, middling.flow, 0.75f), small.flow, 0.55f),
                                      recipe->stirring * smoothstep(0.3f, 0, distance));
        air->fields[FLOW_X].values[i] += stirred.x;
        air->fields[FLOW_Y].values[i] += stirred.y + recipe->lift * inside * (0.3f + stature);
        air->fields[FLOW_Z].values[i] += stirred.z;
        float *moisture = &air->fields[FLOW_MOISTURE].values[i];
        *moisture = mix(*moisture, 0.14f * recipe->stirring * (large.value + 0.6f * middling.value), inside);
        air->fields[FLOW_HEAT].values[i] *= 1 - inside;
    }
    air->fastest += recipe->lift + 6 * recipe->stirring + fabsf(recipe->shear);
}

/* Seeds the eddies that a finer grid can hold, in air that has come from below. */
static void stir(const cloud_recipe *recipe, const turbulence *eddies, flow *air) {
    const grid *cells = air->fields;
#pragma omp parallel for schedule(dynamic)
    for (int z = 2 * FLOW_RIM; z < cells->size[2] - 2 * FLOW_RIM; z++) {
        for (int y = 2 * FLOW_RIM; y < cells->size[1] - 2 * FLOW_RIM; y++) {
            const float around = moisture_around(recipe, grid_position(cells, 0, y, z).y);
            for (int x = 2 * FLOW_RIM; x < cells->size[0] - 2 * FLOW_RIM; x++) {
                const float lifted = saturate(4 - 5 * *grid_at(&air->fields[FLOW_MOISTURE], x, y, z) / around);
                if (lifted > 0) {
                    float kick[3];
                    store3(kick, eddy_of_size(eddies, grid_position(cells, x, y, z), 5 * cells->spacing).flow);
                    for (int axis = 0; axis < 3; axis++) {
                        *grid_at(&air->fields[axis], x, y, z) += 0.85f * recipe->stirring * lifted * kick[axis];
                    }
                }
            }
        }
    }
    air->fastest += recipe->stirring;
}

static void water_from_moisture(const grid *moisture, grid *water) {
    for (size_t i = 0; i < grid_count(moisture); i++) {
        const int y = (int)(i / moisture->size[0] % moisture->size[1]);
        water->values[i] = moisture->values[i] + grid_position(moisture, 0, y, 0).y;
    }
}

static float past_share(const int *counts, int count, float share) {
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += counts[i];
    }
    int i = 0;
    for (double passed = 0; i < count - 1 && (passed += counts[i]) < share * total;) {
        i++;
    }
    return (float)i + 0.5f;
}

void billow_cloud_bounds(const grid *water, float spared, float3 *low, float3 *high) {
    enum { MAX_SIDE = 4096 };
    int counts[3][MAX_SIDE] = {0};
    for (int row = 0; row < water->size[1] * water->size[2]; row++) {
        const int y = row % water->size[1];
        const int z = row / water->size[1];
        for (int x = 0; x < water->size[0]; x++) {
            const bool cloudy = *grid_at(water, x, y, z) > 0;
            counts[0][x] += cloudy;
            counts[1][y] += cloudy;
            counts[2][z] += cloudy;
        }
    }
    float ends[2][3];
    for (int i = 0; i < 6; i++) {
        ends[i / 3][i % 3] = past_share(counts[i % 3], water->size[i % 3], i / 3 ? 1 - spared : spared);
    }
    *low = add_scaled3(water->corner, load3(ends[0]), water->spacing);
    *high = add_scaled3(water->corner, load3(ends[1]), water->spacing);
}

/* `headroom` is left above the cloud, besides the margin. */
static billow_status refine(flow *air, float spacing, float margin, float headroom, billow_error *error) {
    float3 low;
    float3 high;
    water_from_moisture(&air->fields[FLOW_MOISTURE], &air->spares[0]);
    billow_cloud_bounds(&air->spares[0], 0.001f, &low, &high);
    low.y = minf(low.y, 0) + 0.4f * margin;
    /* Resampled past its top, the air would be too moist for its height. */
    high.y = minf(high.y + headroom, grid_position(air->fields, 0, air->fields->size[1], 0).y - margin);
    return billow_flow_resample(air, box_between(sub3(low, splat3(margin)), add3(high, splat3(margin)), spacing),
                                error);
}

/* What is left of an earlier cloud stands downwind of the new one. */
static billow_status raise_elder(const cloud_recipe *recipe, const turbulence *eddies, uint32_t seed, flow *air,
                                 billow_error *error) {
    forcing elder = {recipe, eddies, .rising.root = 0.12f};
    elder.rising.count = billow_lay_out_plumes(recipe, seed, elder.rising.plumes);
    for (plume *each = elder.rising.plumes; each < elder.rising.plumes + elder.rising.count; each++) {
        each->x = 0.2f + 0.65f * each->x;
        each->z *= 0.5f;
    }
    raise_thermals(recipe, eddies, &elder.rising, air);
    return billow_drive_flow(&elder, air, recipe->elder, error);
}

billow_status billow_convect(const cloud_recipe *recipe, const turbulence *eddies, uint32_t seed, float spacing,
                             grid *water, billow_error *error) {
    const float3 reach = {1.6f + 0.7f * recipe->spread, 1.25f * recipe->height + 0.3f,
                          recipe->depth / 2 + 0.5f + 0.8f * recipe->spread};
    const float3 low = {-reach.x, -0.35f, -reach.z};
    forcing young = {recipe, eddies, .rising.root = recipe->root > 0 ? recipe->root : INFINITY};
    young.rising.count = billow_lay_out_plumes(recipe, seed, young.rising.plumes);
    flow air;
    billow_status status = billow_flow_start(&air, box_between(low, reach, maxf(spacing, 1 / stages[0].cells)), error);
    if (!status) {
        fill_surroundings(recipe, &air);
        status = recipe->elder > 0 ? raise_elder(recipe, eddies, hash_with(seed, 1), &air, error) : BILLOW_OK;
        raise_thermals(recipe, eddies, &young.rising, &air);
    }
    for (const stage *each = stages; !status && each < stages + COUNT_OF(stages); each++) {
        const float headroom = (0.4f + recipe->headroom) * each->margin;
        status =
            each > stages ? refine(&air, maxf(spacing, 1 / each->cells), each->margin, headroom, error) : BILLOW_OK;
        if (!status && each > stages) {
            stir(recipe, eddies, &air);
        }
        const float time = each->share * recipe->age + (each == stages ? recipe->prelude : 0);
        status = status ? status : billow_drive_flow(&young, &air, time, error);
    }
    *water = (grid){0};
    if (!status) {
        *water = air.fields[FLOW_MOISTURE];
        air.fields[FLOW_MOISTURE].values = NULL;
        water_from_moisture(water, water);
    }
    billow_flow_release(&air);
    return status;
}
