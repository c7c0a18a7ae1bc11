#include "render/change_meter.h"

#include "core/light/aerial.h"
#include "core/support.h"
#include "render/curtains.h"
#include "render/differences.h"
#include "render/disc_extent.h"
#include "render/heavens_changes.h"
#include "shaders/blocks.h"

#include <assert.h>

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
/* Of a sheet's thickness: how far above or below its middle the things lie that are seen of it. */
#define PARALLAX 0.5f
/* More than any picture can bear. */
#define UTTERLY 1e6f

#define WHOLE_SKY region_between(0, 1)

static change_amount greater(change_amount a, change_amount b) {
    return (change_amount){maxf(a.moved, b.moved), maxf(a.strayed, b.strayed), maxf(a.toned, b.toned),
                           a.pinned || b.pinned};
}

static void note_amount(sky_change *change, sky_region region, change_amount amount) {
    const bool all_round = region.last_sector - region.first_sector >= SECTOR_COUNT - 1;
    for (int band = region.first_band; band <= region.last_band; band++) {
        if (all_round) {
            change->bands[band] = greater(change->bands[band], amount);
            continue;
        }
        for (int sector = region.first_sector; sector <= region.last_sector; sector++) {
            change_amount *cell = &change->cells[band][sector % SECTOR_COUNT];
            *cell = greater(*cell, amount);
        }
    }
}

static void note(sky_change *change, sky_region region, float moved, float toned) {
    note_amount(change, region, (change_amount){.moved = moved, .strayed = moved, .toned = toned});
}

change_amount billow_change_within(const sky_change *change, sky_region region) {
    change_amount greatest = {0};
    for (int band = region.first_band; band <= region.last_band; band++) {
        greatest = greater(greatest, change->bands[band]);
        for (int sector = region.first_sector; sector <= region.last_sector; sector++) {
            greatest = greater(greatest, change->cells[band][sector % SECTOR_COUNT]);
        }
    }
    return greatest;
}

/* Of a cloud or a sheet that is listed twice. Once all of it is in the nearer copy, it is listed once again. */
static float mixed_apart(float nearer_before, float nearer_now, float opacity) {
    const float step = fabsf(nearer_now - nearer_before);
    return 0.3f * minf(step, fabsf(opacity - step));
}

/* How much larger a step in a cloud's tone must be to be seen, while it crosses so many pixels a frame. */
static float masking_by(float pixels) {
    return 1 + minf(2 * pixels, 3);
}

/* ---- Clouds ---- */

/* hypotf guards against overflow, and takes several times as long. */
static float in_squares(float a, float b) {
    return sqrtf(square(a) + square(b));
}

/* The bucket that holds this cloud, or the empty one that would. */
static uint32_t bucket_of(const metered_clouds *list, uint32_t id) {
    uint32_t bucket = id & list->bucket_mask;
    while (list->buckets[bucket] && list->clouds[list->buckets[bucket] - 1].id != id) {
        bucket = (bucket + 1) & list->bucket_mask;
    }
    return bucket;
}

static void list_clouds(metered_clouds *list, const billow_frame *frame) {
    const int count = frame->cloud_count <= MAX_METERED_CLOUDS ? frame->cloud_count : 0;
    for (list->bucket_mask = 1; list->bucket_mask + 1 < 2 * (uint32_t)count;) {
        list->bucket_mask = 2 * list->bucket_mask + 1;
    }
    memset(list->buckets, 0, (list->bucket_mask + 1) * sizeof *list->buckets);
    list->count = 0;
    uint8_t layer = 0;
    for (const billow_cloud *cloud = frame->clouds; cloud < frame->clouds + count; cloud++) {
        while (layer + 1 < frame->layer_count && cloud >= frame->clouds + frame->layers[layer + 1].first_cloud) {
            layer++;
        }
        uint16_t *bucket = &list->buckets[bucket_of(list, cloud->id)];
        if (*bucket) {
            list->clouds[*bucket - 1].opacity += cloud->opacity;
        } else {
            list->layers[list->count][0] = layer;
            list->clouds[list->count++] = *cloud;
            *bucket = (uint16_t)list->count;
        }
        list->layers[*bucket - 1][1] = layer;
    }
}

static bool is_among(const metered_clouds *list, const billow_cloud *cloud, layer_span layers) {
    const uint8_t *own = list->layers[cloud - list->clouds];
    return own[0] < layers.end && own[1] >= layers.first;
}

static const billow_cloud *twin_in(const metered_clouds *list, const billow_cloud *cloud) {
    int index = list->buckets[bucket_of(list, cloud->id)] - 1;
    return index >= 0 && list->clouds[index].shape == cloud->shape ? &list->clouds[index] : NULL;
}

static void note_cloud(sky_change *change, const billow_cloud *cloud, billow_cloud_extent extent,
                       change_amount amount) {
    /* Haze takes the contrast from those near the horizon. */
    amount.toned *= CLOUD_CONTRAST * clamp(0.3f + 4 * cloud->direction[1], 0, 1);
    sky_region region = region_around(load3(cloud->direction), cloud->size * extent.radius);
    /* A far cloud is many times as wide as it is high. */
    const int top_band = band_at(cloud->direction[1] + cloud->size * extent.top);
    region.last_band = top_band < region.last_band ? top_band : region.last_band;
    note_amount(change, region, amount);
}

/* One that has come to its place, or gone from it. */
static void note_whole_cloud(sky_change *change, const billow_sky *sky, const billow_cloud *cloud) {
    note_cloud(change, cloud, billow_sky_cloud_extent(sky, cloud),
               (change_amount){.toned = cloud->opacity * minf(3 * cloud->strength, 1)});
}

/* Radians by which a cloud's base or its top is not where the flow would have carried it. One that is high in the sky
 * lies level, and has no top. */
static float strayed_from(float3 flow, const billow_cloud *old, const billow_cloud *cloud, float height) {
    const float3 from = load3(old->direction);
    const float3 to = load3(cloud->direction);
    const float rise = height * smoothstep(0.75f, 0.6f, from.y);
    const float3 top_from = add_scaled3(from, (float3){0, 1, 0}, rise * old->size);
    const float3 top_to = add_scaled3(to, (float3){0, 1, 0}, rise * cloud->size);
    const float swollen = cloud->size - old->size * (length3(from) / length3(carried_by(flow, from)));
    const float apart_at_base = length3(sub3(normalize3(carried_by(flow, from)), normalize3(to)));
    const float apart_at_top = length3(sub3(normalize3(carried_by(flow, top_from)), normalize3(top_to)));
    return in_squares(maxf(apart_at_base, apart_at_top), swollen);
}

/* Drifting, swelling, stretching and fading each show in other parts of a cloud, so they add in squares. */
static void compare_clouds(const billow_sky *sky, const metered_clouds *before, const metered_clouds *now,
                           float pixels_per_radian, layer_span layers, sky_change *change) {
    const billow_frame_layer *layer_list = billow_sky_frame(sky)->layers;
    for (const billow_cloud *cloud = now->clouds; cloud < now->clouds + now->count; cloud++) {
        if (!is_among(now, cloud, layers)) {
            continue;
        }
        const billow_cloud *old = twin_in(before, cloud);
        if (!old) {
            note_whole_cloud(change, sky, cloud);
            continue;
        }
        float reshaped =
            fabsf(cloud->stretch - old->stretch) + fabsf(cloud->lowest - old->lowest) + churned(old, cloud);
        float moved =
            length3((float3){apart(cloud->direction, old->direction), cloud->size - old->size, cloud->size * reshaped});
        float altered = 1.5f * fabsf(cloud->strength - old->strength) +
                        fabsf(cloud->shadow_height - old->shadow_height) +
                        0.6f * fabsf(cloud->density / old->density - 1) + fabsf(cloud->development - old->development);
        /* Its haze and the colour of its light follow these slowly. */
        altered += 0.1f * maxf(share_apart(cloud->distance, old->distance), share_apart(cloud->height, old->height)) +
                   mixed_apart(old->opacity_nearer, cloud->opacity_nearer, cloud->opacity);
        float showing = maxf(cloud->opacity, old->opacity);
        float sharpness = minf(SPRITE_DETAIL / (cloud->size * pixels_per_radian), 1);
        const billow_cloud_extent extent = billow_sky_cloud_extent(sky, cloud);
        const float strayed = in_squares(strayed_from(change->flow, old, cloud, extent.height), cloud->size * reshaped);
        /* Scud is grey on grey. */
        const float contrast = 1 - 0.5f * layer_list[now->layers[cloud - now->clouds][0]].sheet.closure;
        const float toned = in_squares(showing * altered, cloud->opacity - old->opacity) /
                            masking_by(apart(cloud->direction, old->direction) * pixels_per_radian);
        note_cloud(change, cloud, extent,
                   (change_amount){.moved = showing * sharpness * moved,
                                   .strayed = contrast * showing * sharpness * strayed,
                                   .toned = contrast * toned});
    }
    for (const billow_cloud *old = before->clouds; old < before->clouds + before->count; old++) {
        const billow_cloud *cloud = twin_in(now, old);
        /* One that has leapt has also left the place where it was. */
        const bool left = !cloud || apart(cloud->direction, old->direction) + fabsf(cloud->size - old->size) > 0.01f;
        if (left && is_among(before, old, layers)) {
            note_whole_cloud(change, sky, old);
        }
    }
}

/* ---- Sheets ---- */

/* Metres that a pattern has slid, along x and z. Its two axes are at right angles. */
static float3 slide_of(const float before[2][3], const float now[2][3]) {
    float3 slide = {0};
    for (int row = 0; row < 2; row++) {
        if (before[row][0] != now[row][0] || before[row][1] != now[row][1]) {
            return splat3(UTTERLY);
        }
        const float3 axis = {now[row][0], 0, now[row][1]};
        slide = add_scaled3(slide, axis, remainderf(before[row][2] - now[row][2], 1) / dot3(axis, axis));
    }
    return slide;
}

/* Radians overhead by which parts of a sheet are not where the flow would have carried them: its middle, its base and
 * its top, and its grain. */
static float sheet_strayed(const billow_frame_layer *before, const billow_frame_layer *now, float3 flow) {
    const billow_sheet *sheet = &now->sheet;
    const float height = maxf(fabsf(seen_height_of(now)), 1);
    float3 slid = slide_of(before->sheet.to_shape, sheet->to_shape);
    const float grain = length3(sub3(slide_of(before->sheet.to_grain, sheet->to_grain), slid));
    slid.y = now->above_eye - before->above_eye;
    const float parallax = length3(slid) * (0.02f + PARALLAX * sheet->relief * sheet->thickness / height);
    const float metres = length3(sub3(slid, scale3(flow, height))) + hypotf(parallax, sheet->relief * grain) +
                         fabsf(sheet->thickness - before->sheet.thickness);
    return contrast_of(sheet) * metres / height;
}

static void compare_sheets(const billow_frame_layer *before, const billow_frame_layer *now, sky_change *change) {
    const billow_sheet *old = &before->sheet;
    const billow_sheet *sheet = &now->sheet;
    if (!old->present || !sheet->present) {
        note(change, WHOLE_SKY, 0,
             CLOUD_CONTRAST * (old->present     ? old->opacity
                               : sheet->present ? sheet->opacity
                                                : 0));
        return;
    }
    if (old->pattern != sheet->pattern || old->slices != sheet->slices) {
        note(change, WHOLE_SKY, 0, UTTERLY);
        return;
    }
    const float swell_slid = length3(slide_of(old->to_swell, sheet->to_swell));
    const float slid =
        maxf(length3(slide_of(old->to_shape, sheet->to_shape)), length3(slide_of(old->to_grain, sheet->to_grain)));
    const float strayed = sheet_strayed(before, now, change->flow);
    const float risen = fabsf(now->above_eye - before->above_eye) + fabsf(sheet->thickness - old->thickness);
    /* In deviations of its field. The swell overhead shifts all of it. */
    const float shifted = fabsf(sheet->threshold - old->threshold) + fabsf(sheet->shape_weight - old->shape_weight) +
                          fabsf(sheet->grain_weight - old->grain_weight) +
                          fabsf(sheet->swell_weight - old->swell_weight) + fabsf(sheet->rolls - old->rolls) +
                          fabsf(sheet->halo - old->halo) + fabsf(sheet->calm - old->calm) +
                          SWELL_SLOPE * fabsf(sheet->bend - old->bend) +
                          SWELL_SLOPE * swell_slid * hypotf(sheet->to_swell[1][0], sheet->to_swell[1][1]);
    const float at_edges =
        minf(sqrtf(sheet->optical_depth), 1) * shifted + 0.4f * fabsf(sheet->optical_depth / old->optical_depth - 1);
    const float relit = fabsf(sheet->closure - old->closure) + fabsf(sheet->veil - old->veil) +
                        fabsf(sheet->relief - old->relief) + 0.1f * share_apart(now->height, before->height);
    const float faded = fabsf(sheet->opacity - old->opacity) +
                        mixed_apart(old->opacity_nearer, sheet->opacity_nearer, sheet->opacity + sheet->opacity_nearer);
    /* As for a cloud, these show in other parts of it. */
    const float toned = in_squares(maxf(sheet->opacity, old->opacity) * in_squares(at_edges, relit), faded);
    for (int band = 0; band < BAND_COUNT; band++) {
        float sine = ((float)band + 0.5f) / BAND_COUNT;
        float metres = sqrtf(square(slid) + square(risen) * (1 - square(sine)));
        note_amount(change, region_between(sine, sine),
                    (change_amount){metres * sine / now->above_eye, strayed * sine, CLOUD_CONTRAST * toned, false});
    }
}

/* ---- Light ---- */

static void add_tones(meter_reading *reading, const float *values, int count, float scale) {
    assert(reading->tone_count + count <= MAX_TONES);
    for (int i = 0; i < count; i++) {
        reading->tones[reading->tone_count++] = scale * values[i];
    }
}

static void add_layer_light(meter_reading *reading, const billow_layer_light *light) {
    add_tones(reading, &light->sunlit, 1, 0.3f);
    add_tones(reading, light->from_sky, 3, 1);
    add_tones(reading, light->from_ground, 3, 1);
}

static void add_style(meter_reading *reading, const billow_cloud_style *style) {
    const float amounts[] = {style->saturation, style->contrast, style->hardness, style->softness,
                             style->rim,        style->steps,    style->stepped};
    add_tones(reading, style->lit, 3, 1);
    add_tones(reading, style->shade, 3, 1);
    add_tones(reading, amounts, COUNT_OF(amounts), DARK);
}

static void list_tones(meter_reading *reading, const billow_frame *frame) {
    const billow_air *air = &frame->air;
    const float *const colours[] = {air->light_colour, air->afterglow, frame->heavens.milky_way, air->ground,
                                    air->picture_tint};
    reading->tone_count = 0;
    for (int i = 0; i < COUNT_OF(colours); i++) {
        add_tones(reading, colours[i], 3, 1);
    }
    add_tones(reading, air->gas_extinction, 3, DARK * HAZE_PATH);
    add_tones(reading, air->haze_extinction, 3, DARK * HAZE_PATH);
    add_tones(reading, air->fog_extinction, 3, DARK * HAZE_PATH);
    add_tones(reading, air->fog_colour, 3, 1);
    add_tones(reading, air->fog_aureole, 3, 2);
    add_tones(reading, &air->closure, 1, DARK);
    add_style(reading, &air->style);
    add_tones(reading, &air->shade, 1, DARK / 4);
    float curtains[CURTAIN_MOMENTS];
    billow_curtain_moments(frame, curtains);
    add_tones(reading, curtains, CURTAIN_MOMENTS, DARK / 4);
    add_tones(reading, &frame->shafts, 1, DARK / 4);
    add_tones(reading, air->sky.rgb, 3 * air->sky.width * air->sky.height, 1);
    add_tones(reading, air->aureole.rgb, 3 * air->aureole.width * air->aureole.height, 2);
    for (int i = 0; i < frame->layer_count; i++) {
        add_layer_light(reading, &frame->layers[i].sheet_light);
        add_layer_light(reading, &frame->layers[i].cloud_light);
    }
}

/* What is left of the light at each height, in the column of the table that its elevation reads. */
static float sunlight_apart(const meter_reading *before, const meter_reading *now) {
    const billow_table *table = &now->air.sunlight;
    const float sine = now->air.light_direction[1];
    const int column =
        (int)(saturate((copysignf(sqrtf(fabsf(sine)), sine) + 0.6f) / 1.6f) * (float)(table->width - 1) + 0.5f);
    float ratio = 0;
    for (int i = 0; table->revision != before->air.sunlight.revision && i < 3 * table->height; i++) {
        const int entry = 3 * (i / 3 * table->width + column) + i % 3;
        ratio = maxf(ratio, fabsf(now->sunlight[entry] - before->sunlight[entry]) / (now->sunlight[entry] + DARK));
    }
    return ratio;
}

/* These only bend the haze along a path, or shift the horizon's soft edge. */
static float heights_apart(const billow_air *old, const billow_air *air) {
    return 3 * fabsf(air->horizon_sine - old->horizon_sine) +
           0.1f *
               maxf(
                   maxf(share_apart(old->gas_height, air->gas_height), share_apart(old->haze_height, air->haze_height)),
                   maxf(share_apart(old->fog_height, air->fog_height),
                        share_apart(maxf(old->eye_height, LOWEST_VIEWPOINT), maxf(air->eye_height, LOWEST_VIEWPOINT))));
}

static void compare_light(const meter_reading *before, const meter_reading *now, sky_change *change) {
    const billow_air *old = &before->air;
    const billow_air *air = &now->air;
    float ratio = maxf(sunlight_apart(before, now), heights_apart(old, air));
    for (int i = 0; i < now->tone_count; i++) {
        ratio = maxf(ratio, fabsf(now->tones[i] - before->tones[i]) / (now->tones[i] + DARK));
    }
    ratio = maxf(ratio, apart(old->sun_direction, air->sun_direction)); /* the sky's table turns with it */
    /* The lower the light, the faster its colour changes as it moves. */
    ratio +=
        apart(old->light_direction, air->light_direction) * (1.5f + 0.5f / (0.02f + fabsf(air->light_direction[1])));
    note(change, WHOLE_SKY, 0, LEVELS_PER_DOUBLING * ratio);
}

/* Patches that a disc only nears are left free to slide. */
static void note_disc(sky_change *change, float3 middle, float tangent, change_amount amount) {
    const sky_region whole = region_around(middle, tangent);
    for (int band = whole.first_band; band <= whole.last_band; band++) {
        note_amount(change, band_of_cone(middle, tangent, band), amount);
    }
}

/* A row of circles holds them. */
static void note_rings(sky_change *change, const billow_disc *disc, change_amount amount) {
    const float spacing = LAST_RING / 3.7f * disc->radius;
    for (int i = -3; disc->rings > 0 && i <= 3; i++) {
        const float3 middle = add_scaled3(load3(disc->direction), load3(disc->across), spacing * (float)i);
        note_amount(change, region_around(normalize3(middle), spacing + 0.01f), amount);
    }
}

static void compare_heavens(const meter_reading *before, const meter_reading *now, sky_change *change) {
    const change_amount stars = billow_stars_change(&before->heavens, &now->heavens);
    note(change, WHOLE_SKY, stars.moved, stars.toned);
    const bool flows = length3(change->flow) > 0;
    note_amount(change, WHOLE_SKY, (change_amount){.pinned = flows && billow_stars_show(&now->heavens)});
    for (int body = 0; body < BILLOW_BODY_COUNT; body++) {
        const billow_disc *const discs[2] = {&before->heavens.discs[body], &now->heavens.discs[body]};
        const change_amount amount = billow_disc_change(discs[0], discs[1]);
        const bool repainted = before->picture_revisions[body] != now->picture_revisions[body];
        for (int i = 0; i < 2; i++) {
            const float3 middle = load3(discs[i]->direction);
            const float reach = discs[i]->radius * disc_reach(discs[i], body == BILLOW_SUN);
            if (discs[i]->opacity > 0 && middle.y + reach > now->air.horizon_sine) {
                const float sharp_reach = body == BILLOW_SUN ? 2.4f : now->picture_revisions[body] ? 1.5f : PLANET_AIR;
                const change_amount sharp = {amount.moved, amount.moved, 0, flows};
                note_disc(change, middle, sharp_reach * discs[i]->radius + 0.01f, sharp);
                note_rings(change, discs[i], sharp);
                /* Its glare is soft, and shows only a leap. */
                note(change, region_around(middle, reach), 0.1f * amount.moved, repainted ? UTTERLY : amount.toned);
            }
        }
    }
}

void billow_meter_read(meter_reading *reading, const billow_frame *frame) {
    reading->update_count = frame->update_count;
    reading->sprites_revision = frame->sprites_revision;
    reading->as_photographed = frame->as_photographed;
    reading->air = frame->air;
    reading->heavens = frame->heavens;
    for (int body = 0; body < BILLOW_BODY_COUNT; body++) {
        reading->picture_revisions[body] = frame->body_pictures[body].revision;
    }
    reading->layer_count = frame->layer_count;
    memcpy(reading->layers, frame->layers, (size_t)frame->layer_count * sizeof *frame->layers);
    assert(frame->air.sunlight.width * frame->air.sunlight.height == AIR_SINES * AIR_HEIGHTS);
    memcpy(reading->sunlight, frame->air.sunlight.rgb, sizeof reading->sunlight);
    list_tones(reading, frame);
    list_clouds(&reading->clouds, frame);
}

void billow_meter_compare(const meter_reading *before, const meter_reading *now, const billow_sky *sky,
                          float pixels_per_radian, layer_span layers, sky_change *change) {
    const billow_frame *frame = billow_sky_frame(sky);
    memset(change, 0, sizeof *change);
    if (before->sprites_revision != now->sprites_revision || before->as_photographed != now->as_photographed ||
        before->layer_count != now->layer_count || frame->cloud_count > MAX_METERED_CLOUDS) {
        note(change, WHOLE_SKY, 0, UTTERLY);
        return;
    }
    const int leading = billow_leading_layer(frame, layers);
    change->flow = leading < 0 ? splat3(0) : billow_layer_flow(&before->layers[leading], &now->layers[leading]);
    compare_clouds(sky, &before->clouds, &now->clouds, pixels_per_radian, layers, change);
    for (int i = layers.first; i < layers.end && i < now->layer_count; i++) {
        compare_sheets(&before->layers[i], &now->layers[i], change);
    }
    compare_light(before, now, change);
    if (layers.backdrop) {
        compare_heavens(before, now, change);
    }
}
