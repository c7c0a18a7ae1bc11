#include "fuzz.h"

#include "core/byte_stream.h"
#include "core/frame.h"
#include "core/saved_state.h"

#include <math.h>

/* A whole sky is slow to update, so the checksum picks a share of the blocks for it. */
enum { BLOCKS_PER_WHOLE_SKY = 64 };

static billow_sky *whole_sky;

/* Before libFuzzer starts its clock, which making a sky would run down. */
__attribute__((constructor)) static void make_sky(void) {
    whole_sky = billow_sky_create(NULL, NULL);
}

static void expect_sound(forecast *sky, double time) {
    billow_weather weather = billow_forecast_weather(sky, time);
    EXPECT(billow_weather_check(&weather, NULL) == BILLOW_OK);
    conditions now;
    billow_forecast_conditions(sky, time, &now);
    for (const layer_conditions *layer = now.layers; layer < now.layers + now.layer_count; layer++) {
        EXPECT(isfinite(layer->drift[0]) && isfinite(layer->drift[1]));
        for (int tick = 0; tick < REMEMBERED_TICKS; tick++) {
            EXPECT(within(layer->amounts[tick], 0, layer->placement == BILLOW_BY_COUNT ? BILLOW_MAX_COUNT : 1));
        }
    }
}

static void expect_sound_clouds(const uint8_t *block, size_t size) {
    EXPECT(billow_sky_load(whole_sky, block, size, NULL) == BILLOW_OK &&
           billow_sky_update(whole_sky, 30, NULL, NULL) == BILLOW_OK);
    const billow_frame *frame = billow_sky_frame(whole_sky);
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + frame->cloud_count; cloud++) {
        EXPECT(within(cloud->direction[1], 0, 1.001) && isfinite(cloud->size));
    }
    EXPECT(isfinite(billow_sky_light(whole_sky).ambient[0]));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    /* The checksum is put right, or hardly an input would get past it. */
    uint8_t *block = padded_copy(bytes, size, size < CHECKSUM_BYTES);
    if (size >= CHECKSUM_BYTES) {
        seal(block, size);
    }
    forecast *sky = billow_forecast_create(NULL, NULL);
    sky_settings settings = billow_settings_start(0);
    static placed_clouds placed;
    placed.count = 0;
    saved_moment moment = {0};
    if (billow_state_read(block, size, &settings, &moment, &placed, sky, NULL) == BILLOW_OK) {
        /* One of an earlier version grows, and is then left as it was. */
        EXPECT(billow_state_write(&settings, &moment, &placed, sky, block, size) >= size);
        if (block[size - 1] % BLOCKS_PER_WHOLE_SKY == 0) {
            expect_sound_clouds(block, size);
        }
        const double times[] = {30, -1e12, 1e12, 0.1};
        for (int i = 0; i < COUNT_OF(times); i++) {
            expect_sound(sky, times[i]);
        }
        billow_weather passing = billow_forecast_weather(sky, 30);
        EXPECT(billow_forecast_change(sky, 25, &passing, 10, NULL) == BILLOW_OK);
        expect_sound(sky, 31);
    }
    billow_forecast_destroy(sky);
    free(block);
    return 0;
}
