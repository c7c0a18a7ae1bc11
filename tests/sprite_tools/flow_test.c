#include "support/check.h"

#include "sprite_tools/bake/flow.h"

#define SPACING 0.1f

static flow still_air(int side, int height, bool is_layer) {
    flow air;
    assert_ok(billow_flow_start(&air, (grid){.spacing = SPACING, .size = {side, height, side}}, NULL));
    air.is_layer = is_layer;
    air.fastest = 1;
    return air;
}

static float3 place_of(const grid *cells, size_t index) {
    const int row = (int)(index / (size_t)cells->size[0]);
    return grid_position(cells, (int)(index % (size_t)cells->size[0]), row % cells->size[1], row / cells->size[1]);
}

static float puff_at(float3 place, float3 middle) {
    return expf(-square(length3(sub3(place, middle)) / 0.35f));
}

static void run_for(flow *air, float time) {
    while (time > 0) {
        time -= billow_flow_step(air, time);
    }
}

static void blow_puff(flow *air, float3 middle, float3 wind, float time) {
    for (size_t i = 0; i < grid_count(air->fields); i++) {
        air->fields[FLOW_X].values[i] = wind.x;
        air->fields[FLOW_Y].values[i] = wind.y;
        air->fields[FLOW_Z].values[i] = wind.z;
        air->fields[FLOW_MOISTURE].values[i] = puff_at(place_of(air->fields, i), middle);
    }
    run_for(air, time);
}

static float worst_error(const flow *air, float3 middle, int rim) {
    const grid *moisture = &air->fields[FLOW_MOISTURE];
    float worst = 0;
    for (int z = rim; z < moisture->size[2] - rim; z++) {
        for (int y = FLOW_RIM; y < moisture->size[1] - FLOW_RIM; y++) {
            for (int x = rim; x < moisture->size[0] - rim; x++) {
                const float expected = puff_at(grid_position(moisture, x, y, z), middle);
                worst = maxf(worst, fabsf(*grid_at(moisture, x, y, z) - expected));
            }
        }
    }
    return worst;
}

TEST(a_wind_carries_a_puff_without_smearing_it) {
    const float3 start = {1.3f, 2.2f, 1.5f};
    const float3 wind = {1, -0.6f, 0.4f};
    flow air = still_air(38, 38, false);
    blow_puff(&air, start, wind, 1);
    assert_between(worst_error(&air, add3(start, wind), FLOW_RIM), 0, 0.12);
    billow_flow_release(&air);
}

TEST(what_leaves_one_side_of_a_layer_comes_in_at_the_other) {
    enum { PERIOD = 20 };
    const float across = (FLOW_OVERLAP + PERIOD / 2.0f) * SPACING;
    const float3 start = {across, 1.2f, across};
    flow air = still_air(PERIOD + 2 * FLOW_OVERLAP, 24, true);
    blow_puff(&air, start, (float3){1, 0, -1}, PERIOD * SPACING);
    assert_between(worst_error(&air, start, FLOW_OVERLAP), 0, 0.16);
    billow_flow_release(&air);
}

static float worst_divergence(const flow *air) {
    const grid *speeds = air->fields;
    const int first = 2 * FLOW_RIM;
    float worst = 0;
    for (int z = first; z < speeds->size[2] - first; z++) {
        for (int y = first; y < speeds->size[1] - first; y++) {
            for (int x = first; x < speeds->size[0] - first; x++) {
                const float outflow = *grid_at(&speeds[FLOW_X], x + 1, y, z) - *grid_at(&speeds[FLOW_X], x, y, z) +
                                      *grid_at(&speeds[FLOW_Y], x, y + 1, z) - *grid_at(&speeds[FLOW_Y], x, y, z) +
                                      *grid_at(&speeds[FLOW_Z], x, y, z + 1) - *grid_at(&speeds[FLOW_Z], x, y, z);
                worst = maxf(worst, fabsf(outflow));
            }
        }
    }
    return worst;
}

TEST(air_sinks_round_an_updraught_and_is_not_squeezed) {
    flow air = still_air(38, 38, false);
    for (size_t i = 0; i < grid_count(air.fields); i++) {
        air.fields[FLOW_Y].values[i] = 0.5f * puff_at(place_of(air.fields, i), splat3(1.9f));
    }
    const float squeezed = worst_divergence(&air);
    for (int step = 0; step < 60; step++) {
        billow_flow_step(&air, 0.02f);
    }
    assert_between(worst_divergence(&air) / squeezed, 0, 0.15);
    assert_between(*grid_at(&air.fields[FLOW_Y], 19, 21, 19), 0.15, 0.5);
    assert_between(*grid_at(&air.fields[FLOW_Y], 25, 20, 19), -0.2, -0.005);
    billow_flow_release(&air);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wind_carries_a_puff_without_smearing_it),
        cmocka_unit_test(what_leaves_one_side_of_a_layer_comes_in_at_the_other),
        cmocka_unit_test(air_sinks_round_an_updraught_and_is_not_squeezed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
