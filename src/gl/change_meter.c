#include "gl/change_meter.h"

#include "core/support.h"
#include "gl/differences.h"

/* Steps that can just be seen, in a change from clear sky to opaque cloud, and in a colour that doubles. A cloud's own
 * texture hides a step of two or three 8-bit levels, and the smooth sky only one. */
#define CLOUD_CONTRAST 20.0f
#define LEVELS_PER_DOUBLING 110.0f
/* Exposed radiance. Below it, a colour's changes no longer show in proportion. */
#define DARK 0.05f
/* Metres of air over which a change of extinction is judged. */
#define HAZE_PATH 8000.0f
/* Texels to a cloud unit. A cloud that is magnified past this is soft, and must move farther to show it. */
#define SPRITE_DETAIL 200.0f
/* Deviations for each period of the swell, about. */
#define SWELL_SLOPE 12.0f
/* More than any picture can bear. */
#define UTTERLY 1e6f

#define WHOLE_SKY region_between(0, 1)

static change_amount greater(change_amount a, change_amount b) {
    return (change_amount){most(a.moved, b.moved), most(a.toned, b.toned)};
}

static void note(sky_change *change, sky_region region, float moved, float toned) {
    for (int band = region.first_band; band <= region.last_band; band++) {
        for (int sector = region.first_sector; sector <= region.last_sector; sector++) {
            change_amount *cell = &change->cells[band][sector % SECTOR_COUNT];
            *cell = greater(*cell, (change_amount){moved, toned});
        }
    }
}

change_amount billow_change_within(const sky_change *change, sky_region region) {
    change_amount greatest = {0};
    for (int band = region.first_band; band <= region.last_band; band++) {
        for (int sector = region.first_sector; sector <= region.last_sector; sector++) {
            greatest = greater(greatest, change->cells[band][sector % SECTOR_COUNT]);
        }
    }
    return greatest;
}

/* ---- Clouds ---- */

/* The slot that holds this cloud, or the empty one that would. */
static uint32_t slot_of(const metered_clouds *list, uint32_t id) {
    uint32_t slot = id & list->slot_mask;
    while (list->slots[slot] && list->clouds[list->slots[slot] - 1].id != id) {
        slot = (slot + 1) & list->slot_mask;
    }
    return slot;
}

static void list_clouds(metered_clouds *list, const billow_frame *frame) {
    const int count = frame->cloud_count <= MOST_METERED_CLOUDS ? frame->cloud_count : 0;
    for (list->slot_mask = 1; list->slot_mask + 1 < 2 * (uint32_t)count;) {
        list->slot_mask = 2 * list->slot_mask + 1;
    }
    memset(list->slots, 0, (list->slot_mask + 1) * sizeof *list->slots);
    list->count = 0;
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + count; cloud++) {
        uint16_t *slot = &list->slots[slot_of(list, cloud->id)];
        if (*slot) {
            list->clouds[*slot - 1].opacity += cloud->opacity;
        } else {
            list->clouds[list->count++] = *cloud;
            *slot = (uint16_t)list->count;
        }
    }
}

static const billow_cloud *twin_in(const metered_clouds *list, const billow_cloud *cloud) {
    int index = list->slots[slot_of(list, cloud->id)] - 1;
    return index >= 0 && list->clouds[index].shape == cloud->shape ? &list->clouds[index] : NULL;
}

static void note_cloud(sky_change *change, const billow_sky *sky, const billow_cloud *cloud, float moved, float toned) {
    /* Haze takes the contrast from those near the horizon. */
    const float clarity = clamp(0.3f + 4 * cloud->direction[1], 0, 1);
    note(change, region_around(load3(cloud->direction), cloud->size * billow_sky_cloud_radius(sky, cloud)), moved,
         CLOUD_CONTRAST * clarity * toned);
}

/* One that has come to its place, or gone from it. */
static void note_whole_cloud(sky_change *change, const billow_sky *sky, const billow_cloud *cloud) {
    note_cloud(change, sky, cloud, 0, cloud->opacity * least(3 * cloud->strength, 1));
}

/* Drifting, swelling, stretching and fading each show in other parts of a cloud, so they add in squares. */
static void compare_clouds(const billow_sky *sky, const metered_clouds *before, const metered_clouds *now,
                           float pixels_per_radian, sky_change *change) {
    for (const billow_cloud *cloud = now->clouds; cloud < now->clouds + now->count; cloud++) {
        const billow_cloud *old = twin_in(before, cloud);
        if (!old) {
            note_whole_cloud(change, sky, cloud);
            continue;
        }
        float reshaped = fabsf(cloud->stretch - old->stretch) + churned(old, cloud);
        float moved =
            length3((float3){apart(cloud->direction, old->direction), cloud->size - old->size, cloud->size * reshaped});
        float altered = 1.5f * fabsf(cloud->strength - old->strength) +
                        fabsf(cloud->shadow_height - old->shadow_height) +
                        0.6f * fabsf(cloud->density / old->density - 1);
        float showing = most(cloud->opacity, old->opacity);
        float sharpness = least(SPRITE_DETAIL / (cloud->size * pixels_per_radian), 1);
        note_cloud(change, sky, cloud, showing * sharpness * moved,
                   sqrtf(square(showing * altered) + square(cloud->opacity - old->opacity)));
    }
    for (const billow_cloud *old = before->clouds; old < before->clouds + before->count; old++) {
        const billow_cloud *cloud = twin_in(now, old);
        /* One that has leapt has also left the place where it was. */
        if (!cloud || apart(cloud->direction, old->direction) + fabsf(cloud->size - old->size) > 0.01f) {
            note_whole_cloud(change, sky, old);
        }
    }
}

/* ---- Sheets ---- */

/* Metres that a pattern has slid. */
static float slide_of(const float before[2][3], const float now[2][3]) {
    float squared = 0;
    for (int row = 0; row < 2; row++) {
        if (before[row][0] != now[row][0] || before[row][1] != now[row][1]) {
            return UTTERLY;
        }
        squared += square(round_apart(before[row][2], now[row][2])) / (square(now[row][0]) + square(now[row][1]));
    }
    return sqrtf(squared);
}

static void compare_sheets(const billow_frame_layer *before, const billow_frame_layer *now, sky_change *change) {
    const billow_sheet *old = &before->sheet;
    const billow_sheet *sheet = &now->sheet;
    if (!old->present || !sheet->present) {
        note(change, WHOLE_SKY, 0, CLOUD_CONTRAST * fabsf(sheet->opacity - old->opacity));
        return;
    }
    const float swell_slid = slide_of(old->to_swell, sheet->to_swell);
    const float slid = most(slide_of(old->to_shape, sheet->to_shape), slide_of(old->to_grain, sheet->to_grain));
    const float risen = fabsf(now->above_eye - before->above_eye) + fabsf(sheet->thickness - old->thickness);
    /* In deviations of its field. The swell overhead shifts all of it. */
    const float shifted = fabsf(sheet->threshold - old->threshold) + fabsf(sheet->shape_weight - old->shape_weight) +
                          fabsf(sheet->grain_weight - old->grain_weight) +
                          SWELL_SLOPE * swell_slid * hypotf(sheet->to_swell[1][0], sheet->to_swell[1][1]);
    float toned = least(sqrtf(sheet->optical_depth), 1) * shifted +
                  0.4f * fabsf(sheet->optical_depth / old->optical_depth - 1) + fabsf(sheet->opacity - old->opacity) +
                  fabsf(sheet->closure - old->closure) + fabsf(sheet->veil - old->veil);
    for (int band = 0; band < BAND_COUNT; band++) {
        float sine = ((float)band + 0.5f) / BAND_COUNT;
        float metres = sqrtf(square(slid) + square(risen) * (1 - square(sine)));
        note(change, region_between(sine, sine), metres * sine / now->above_eye, CLOUD_CONTRAST * toned);
    }
}

/* ---- Light ---- */

static void add_tones(meter_reading *reading, const float *values, int count, float scale) {
    for (int i = 0; i < count && reading->tone_count < MOST_TONES; i++) {
        reading->tones[reading->tone_count++] = scale * values[i];
    }
}

static void add_layer_light(meter_reading *reading, const billow_layer_light *light) {
    add_tones(reading, &light->sunlit, 1, 0.3f);
    add_tones(reading, light->from_sky, 3, 1);
    add_tones(reading, light->from_ground, 3, 1);
}

static void list_tones(meter_reading *reading, const billow_frame *frame) {
    const billow_air *air = &frame->air;
    const float *const colours[] = {air->light_colour, air->afterglow, air->stars, air->ground};
    reading->tone_count = 0;
    for (int i = 0; i < COUNT_OF(colours); i++) {
        add_tones(reading, colours[i], 3, 1);
    }
    add_tones(reading, air->haze_extinction, 3, DARK * HAZE_PATH);
    add_tones(reading, &air->fog_extinction, 1, DARK * HAZE_PATH);
    add_tones(reading, &air->closure, 1, DARK);
    add_tones(reading, &air->shade, 1, DARK / 4);
    add_tones(reading, air->sky.rgb, 3 * air->sky.width * air->sky.height, 1);
    add_tones(reading, air->aureole.rgb, 3 * air->aureole.width * air->aureole.height, 2);
    for (int i = 0; i < frame->layer_count; i++) {
        add_layer_light(reading, &frame->layers[i].sheet_light);
        add_layer_light(reading, &frame->layers[i].cloud_light);
    }
}

static void note_disc(sky_change *change, const float before[3], const float now[3]) {
    const float glare = 0.05f;
    if (most(before[1], now[1]) > -glare) {
        note(change, region_between(least(before[1], now[1]) - glare, most(before[1], now[1]) + glare),
             apart(before, now), 0);
    }
}

static void compare_light(const meter_reading *before, const meter_reading *now, sky_change *change) {
    const billow_air *old = &before->air;
    const billow_air *air = &now->air;
    float ratio = 0;
    for (int i = 0; i < now->tone_count; i++) {
        ratio = most(ratio, fabsf(now->tones[i] - before->tones[i]) / (now->tones[i] + DARK));
    }
    /* The lower the light, the faster its colour changes as it moves. */
    ratio +=
        apart(old->light_direction, air->light_direction) * (1.5f + 0.5f / (0.02f + fabsf(air->light_direction[1])));
    float stars_turned =
        most(apart(old->star_rotation, air->star_rotation), apart(old->star_rotation + 3, air->star_rotation + 3));
    note(change, WHOLE_SKY, air->sun_direction[1] < 0 ? stars_turned * least(air->stars[1] / DARK, 1) : 0,
         LEVELS_PER_DOUBLING * ratio);
    note_disc(change, old->sun_direction, air->sun_direction);
    note_disc(change, old->moon_direction, air->moon_direction);
}

static void take_reading(meter_reading *reading, const billow_frame *frame) {
    reading->update_count = frame->update_count;
    reading->sprites_revision = frame->sprites_revision;
    reading->as_photographed = frame->as_photographed;
    reading->air = frame->air;
    reading->layer_count = frame->layer_count;
    memcpy(reading->layers, frame->layers, (size_t)frame->layer_count * sizeof *frame->layers);
    list_tones(reading, frame);
    list_clouds(&reading->clouds, frame);
}

sky_change billow_meter_read(change_meter *meter, const billow_sky *sky, float pixels_per_radian) {
    const billow_frame *frame = billow_sky_frame(sky);
    sky_change change = {0};
    meter_reading *before = &meter->readings[meter->latest];
    if (!meter->started) {
        meter->started = true;
        take_reading(before, frame);
    }
    if (before->update_count == frame->update_count && before->sprites_revision == frame->sprites_revision) {
        return change;
    }
    meter->latest ^= 1;
    meter_reading *now = &meter->readings[meter->latest];
    take_reading(now, frame);
    if (before->sprites_revision != now->sprites_revision || before->as_photographed != now->as_photographed ||
        before->layer_count != now->layer_count || frame->cloud_count > MOST_METERED_CLOUDS) {
        note(&change, WHOLE_SKY, 0, UTTERLY);
        return change;
    }
    compare_clouds(sky, &before->clouds, &now->clouds, pixels_per_radian, &change);
    for (int i = 0; i < now->layer_count; i++) {
        compare_sheets(&before->layers[i], &now->layers[i], &change);
    }
    compare_light(before, now, &change);
    return change;
}
