/* A sheet is a slab of cloud, marched in slices. Its field is the sum of three scales: a broad swell, the shape of its
 * cells, and a grain that changes with height. There is cloud where the field passes a threshold, which is higher
 * toward the slab's base and top. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_SHEET_OPACITY_H
#define BILLOW_FORMULAS_SHEET_OPACITY_H

#include "core/formulas/portable.h"

/* One ray through a sheet. Places are in periods of a pattern. */
STRUCT(sheet_ray) {
    float shape_x, shape_y, grain_x, grain_y; /* where it enters */
    float shape_dx, shape_dy;                 /* and how far it goes before it leaves */
    float bend_x, bend_y;                     /* how far the swell has moved its place in the shape */
    float shape_level;                        /* of mipmap */
    float shape_weight, grain_weight;
    float baseline; /* what the swell adds to the field, less the threshold */
    float blurring;
    float steepness; /* the sine of its climb through the slab, which is never very low */
    float slant;     /* its path through the slab, in thicknesses */
    float farness;   /* 1 where single cells can no longer be told apart */
    float roll;      /* the phase of its long waves */
    float ending;    /* 1 past the edge of an open sheet */
    pattern_texel swell, low_grain, middle_grain, fine_grain;
    /* What is alike in every slice. Not every compiler would take it out of the loop. */
    float first_height, rise; /* in the slab, and from each slice to the next */
    float hanging;            /* as for narrowing_at */
    float coarse, fine, eddy; /* of the grain: the weight of its coarse part, and what its fine part adds */
    float slice_depth;
    float fringe, dense, crisp; /* the weights of density_at */
};

/* max(excess, 0), with its corner rounded. */
FORMULA float soft_excess(float excess, float softness) {
    return 0.5f * (excess + sqrtf(excess * excess + softness));
}

/* From -0.25 to 0.25 and back, with a period of 1. */
FORMULA float zigzag(float x) {
    return fabsf(x - floorf(x) - 0.5f) - 0.25f;
}

/* 1 for a sheet that light passes almost straight through, as altocumulus. */
FORMULA float thinness_of(billow_sheet sheet) {
    return sheet.relief * saturate(1.5f - sheet.optical_depth);
}

#define MAP_X(mapping, x, z) ((mapping)[0][0] * (x) + (mapping)[0][1] * (z))
#define MAP_Y(mapping, x, z) ((mapping)[1][0] * (x) + (mapping)[1][1] * (z))

FORMULA float swell_above(billow_sheet sheet, billow_pattern noise, float x, float z) {
    pattern_texel above = billow_pattern_at(noise, MAP_X(sheet.to_swell, x, z) + sheet.to_swell[0][2],
                                            MAP_Y(sheet.to_swell, x, z) + sheet.to_swell[1][2], 0.0f);
    return above.w + 0.6f * above.x;
}

/* The mean swell over a viewpoint, of which a high sheet shows more. It is mostly taken out, so that each place has
 * about the cover that was asked for. */
FORMULA float swell_overhead(billow_sheet sheet, billow_pattern noise, float x, float z, float gap) {
    float reach = 0.6f * gap;
    return 0.25f * (swell_above(sheet, noise, x - reach, z - reach) + swell_above(sheet, noise, x + reach, z - reach) +
                    swell_above(sheet, noise, x - reach, z + reach) + swell_above(sheet, noise, x + reach, z + reach));
}

/* From a viewpoint (x, z) on the ground, counted from the eye, along a ray of unit length, to a sheet `gap` above. */
FORMULA sheet_ray enter_sheet(billow_sheet sheet, billow_pattern noise, float x, float z, float ray_x, float sine,
                              float ray_z, float gap, float overhead, float swell_level) {
    /* Over a round earth, a level ray still climbs to the sheet. */
    float climb = 0.5f * (sine + sqrtf(sine * sine + 2.0f * gap / 6360e3f));
    /* Far cells show their sides, and so are less foreshortened than a plane's would be. */
    climb += minf(0.12f * sheet.thickness / gap, 0.036f) * expf(-6.0f * sine);
    float met_x = x + ray_x * gap / climb;
    float met_z = z + ray_z * gap / climb;
    sheet_ray ray;
    float swell_x = MAP_X(sheet.to_swell, met_x, met_z) + sheet.to_swell[0][2];
    float swell_y = MAP_Y(sheet.to_swell, met_x, met_z) + sheet.to_swell[1][2];
    /* Some devices filter in 8-bit steps, which the bend would show as hatching. This tears their straight edges. */
    float wobble = zigzag(1103.0f * swell_x + 2.0f * zigzag(877.0f * swell_y) + 311.0f * swell_y);
    ray.swell = billow_pattern_at(noise, swell_x + 0.0007f * wobble,
                                  swell_y + 0.001f * zigzag(733.0f * swell_y + 1.7f * wobble), swell_level);
    /* Far off, single cells are lost, and the banks that they gather in show instead. */
    float banking = 1.0f - smoothstep(0.08f, 0.4f, sine);
    float swell = (1.0f + 0.49f * banking * (1.0f - sheet.veil)) * ray.swell.w +
                  mix(0.75f, 1.3f, banking) * ray.swell.x - 0.85f * overhead * (1.0f - banking);
    /* However thick a part of an open sheet is, it keeps the gaps between its cells. */
    swell /= 1.0f + (1.0f - sheet.veil) * maxf(swell, 0.0f) / (1.0f + 0.5f * sheet.optical_depth);
    /* Toward the horizon, the sides of thick cells hide the gaps between them. */
    swell += 0.9f * banking * (1.0f - sheet.veil) * sheet.closure * saturate(0.25f * sheet.optical_depth);
    ray.roll = 6.2831853f * (2.0f * swell_x + 13.0f * swell_y) + 2.2f * ray.swell.w;
    float roll = sinf(ray.roll + 0.6f * ray.swell.x);
    ray.baseline = sheet.swell_weight * swell + sheet.rolls * roll * smoothstep(0.03f, 0.1f, sine) - sheet.threshold;
    /* An open sheet ends somewhere, and leaves a strip of clear sky along parts of the horizon. */
    ray.ending = (1.0f - sheet.veil) * smoothstep(0.1f, 0.0f, sine + 0.015f + 0.035f * ray.swell.w);
    ray.baseline -= 3.4f * ray.ending;
    /* Cells stand out in some parts, and are torn or smoothed over in others. */
    ray.shape_weight =
        sheet.shape_weight * clamp(0.92f - 0.25f * ray.swell.x, 0.4f, 1.3f) * (1.0f - 0.38f * banking * sheet.relief);
    /* Where a thin sheet ends, its cells fade away, and hardly shrink. */
    float fading = 0.7f * thinness_of(sheet) * soft_excess(1.3f - ray.baseline, 0.3f);
    ray.baseline += 0.8f * fading;
    /* A cell that stands alone is a torn one. */
    float sparse = sheet.relief * saturate(0.55f - 0.7f * ray.baseline);
    ray.shape_weight *= 1.0f - mix(0.55f * sparse, 0.1f, thinness_of(sheet));
    ray.grain_weight = sheet.grain_weight * (1.0f + (0.55f * sheet.veil - 0.25f) * banking + 1.1f * sparse);
    ray.bend_x = sheet.bend * ray.swell.w;
    ray.bend_y = sheet.bend * (0.15f * ray.swell.x - 0.6f * ray.swell.w);
    ray.shape_x = MAP_X(sheet.to_shape, met_x, met_z) + sheet.to_shape[0][2] + ray.bend_x;
    ray.shape_y = MAP_Y(sheet.to_shape, met_x, met_z) + sheet.to_shape[1][2] + ray.bend_y;
    /* Grain lies on the cells' sides too, so it is drawn on a rounder dome. */
    float rounding = minf((0.95f + 1.3f * thinness_of(sheet)) * sheet.thickness / gap, 0.27f);
    float grain_reach = gap * (1.0f + rounding) / (climb + rounding);
    ray.grain_x = MAP_X(sheet.to_grain, x + ray_x * grain_reach, z + ray_z * grain_reach) + sheet.to_grain[0][2];
    ray.grain_y = MAP_Y(sheet.to_grain, x + ray_x * grain_reach, z + ray_z * grain_reach) + sheet.to_grain[1][2];
    float crossing = sheet.thickness / sqrtf(climb * climb + 0.11f);
    ray.steepness = sqrtf((climb * climb + 0.11f) / (climb * climb + 1.11f - sine * sine));
    ray.shape_dx = MAP_X(sheet.to_shape, ray_x, ray_z) * crossing;
    ray.shape_dy = MAP_Y(sheet.to_shape, ray_x, ray_z) * crossing;
    /* Detail finer than the step between slices would show as a stack of plates. */
    ray.blurring =
        sheet.relief * saturate(60.0f * sqrtf(square(ray.shape_dx) + square(ray.shape_dy)) / sheet.slices - 0.15f);
    ray.shape_level = 0.0f;
    ray.slant = 1.2f * (1.0f - 0.6f * sparse) * expf(-fading * (0.45f + 0.5f * fading * fading)) /
                (sine + mix(0.45f, 0.2f, sheet.relief));
    /* A thin sheet is wetter in some parts, where its cells shade themselves. */
    ray.slant *= expf(thinness_of(sheet) * 0.47f * clamp(0.7f * ray.swell.x + 0.3f, -0.6f, 1.8f));
    ray.farness = 1.0f - smoothstep(0.0f, 0.11f, sine);
    return ray;
}

/* Grain is read once for the whole ray. Read anew in each slice, it would show them as a stack of plates. */
FORMULA sheet_ray with_grain(billow_sheet sheet, sheet_ray ray, billow_pattern noise, float level) {
    ray.low_grain = billow_pattern_at(noise, ray.grain_x, ray.grain_y, level);
    ray.middle_grain = billow_pattern_at(noise, ray.grain_x + 0.382f, ray.grain_y + 0.755f, level);
    ray.fine_grain = billow_pattern_at(noise, 5.0f * ray.grain_x + 0.004f * ray.middle_grain.y,
                                       5.0f * ray.grain_y + 0.004f * ray.middle_grain.z, level + 1.9f);
    /* Edges are firm where a cell grows, and smoky where it dies. */
    ray.slant *= expf(0.5f * (sheet.relief - 0.8f * thinness_of(sheet)) * minf(ray.middle_grain.w - 0.3f, 0.6f));
    ray.rise = 1.0f / sheet.slices;
    ray.first_height = (0.75f + sheet.relief * (0.25f * ray.low_grain.x + 0.2f * ray.fine_grain.x)) * ray.rise;
    ray.hanging = smoothstep(0.3f, 1.8f, -sheet.threshold) * (sheet.relief - thinness_of(sheet));
    /* Under a low base, where the shape has given way to the grain, so does the coarse grain to the fine. */
    ray.coarse = 0.15f + 0.85f * sheet.shape_weight;
    ray.fine = mix(0.3f, 0.5f, sheet.veil) * sheet.relief *
               (1.0f + mix(3.4f, 1.5f, sheet.veil) * (1.0f - sheet.shape_weight)) * ray.fine_grain.x;
    ray.eddy =
        sheet.relief * (1.0f - sheet.veil) * (0.3f * ray.fine_grain.x + 0.3f * thinness_of(sheet) * ray.fine_grain.y);
    ray.slice_depth = minf(sheet.optical_depth, 2.5f + 10.0f * square(sheet.closure)) * ray.rise * ray.slant;
    float drying = sheet.relief * saturate(0.3f * sheet.optical_depth) * (1.0f - sheet.veil);
    ray.fringe = mix(1.0f, 0.25f, drying) * (1.0f - 0.5f * thinness_of(sheet));
    ray.dense = 0.13f * drying;
    ray.crisp = 1.8f * thinness_of(sheet);
    return ray;
}

/* From the means of the excess and of its square. Dry air has thinned the broad fringe of a deep cell. A shallow one
 * has a narrow edge, and is about even inside. */
FORMULA float density_at(sheet_ray ray, float excess, float squared) {
    return squared * (ray.fringe + ray.dense * minf(excess, 4.0f)) + ray.crisp * excess / (excess + 0.6f);
}

/* By how much the threshold is higher at a height from 0 to 1 in the slab. An open sheet's cells are rounded above and
 * below. Of a closed one only the underside shows, and that hangs down through the whole slab. */
FORMULA float narrowing_at(sheet_ray ray, float height) {
    float open = 8.0f * square(minf(height - 0.62f, 0.0f)) + 6.0f * square(maxf(height - 0.62f, 0.0f));
    return mix(open, 3.9f - 4.6f * height, ray.hanging);
}

/* The grain and its slopes, at a height from 0 to 1 in the slab. */
FORMULA pattern_texel sheet_grain_at(billow_sheet sheet, sheet_ray ray, float height) {
    float low = mix(-1.0f, 1.0f - 2.0f * height, sheet.relief);
    float middle = sheet.relief * (1.0f - low * low);
    low *= ray.coarse;
    middle *= ray.coarse;
    pattern_texel grain;
    grain.x = low * ray.low_grain.x + middle * ray.middle_grain.x + ray.fine;
    grain.y = low * ray.low_grain.y + middle * ray.middle_grain.y + 0.2f * ray.fine_grain.y;
    grain.z = low * ray.low_grain.z + middle * ray.middle_grain.z + 0.2f * ray.fine_grain.z;
    grain.w = 0.0f;
    return grain;
}

STRUCT(sheet_point) {
    float height;
    pattern_texel shape;
    float excess; /* of the field over the threshold */
};

/* Where the ray is at such a height. */
FORMULA sheet_point point_on_ray(billow_sheet sheet, billow_pattern pattern, sheet_ray ray, float height) {
    pattern_texel grain = sheet_grain_at(sheet, ray, height);
    sheet_point point;
    point.height = height;
    /* The grain also pushes the shape about, which tears a cell's edge into filaments. */
    float along = height * sheet.relief;
    float tearing = 0.0014f * sheet.relief;
    point.shape = billow_pattern_at(pattern, ray.shape_x + ray.shape_dx * along + tearing * grain.y,
                                    ray.shape_y + ray.shape_dy * along + tearing * grain.z, ray.shape_level);
    point.excess = ray.baseline + ray.shape_weight * mix(point.shape.x, 1.2f * point.shape.w, ray.blurring) +
                   ray.grain_weight * grain.x - narrowing_at(ray, height);
    /* Dry air eats into a cell's fringe in small eddies, and leaves its heart smooth. */
    point.excess += ray.eddy / (1.0f + 3.0f * square(maxf(point.excess, 0.0f)));
    /* Droplets evaporate at once outside their cloud, but ice lingers and trails off. */
    point.excess = mix(soft_excess(point.excess, 1.6f), point.excess, sheet.relief);
    return point;
}

STRUCT(sheet_slice) {
    sheet_point top;
    float optical_depth;
    float surface; /* where it stops the light that it does stop: 0 at its foot, and 1 at its top */
};

/* `excess_before` is not read for the first slice. */
FORMULA sheet_slice cross_slice(billow_sheet sheet, billow_pattern pattern, sheet_ray ray, float index,
                                float excess_before) {
    sheet_slice slice;
    slice.top = point_on_ray(sheet, pattern, ray, ray.first_height + index * ray.rise);
    float before = index > 0.0f ? excess_before : slice.top.excess - 1.6f * sheet.relief;
    /* The excess is taken to run straight from one slice to the next. So a cell has one surface, and no terraces. */
    float first = maxf(before, 0.0f);
    float last = maxf(slice.top.excess, 0.0f);
    float inside = (first + last) / (2.0f * (first + last) - before - slice.top.excess + 1e-6f);
    slice.optical_depth = ray.slice_depth * inside *
                          density_at(ray, 0.5f * (first + last), (first * first + first * last + last * last) / 3.0f);
    float entry = last > first ? 1.0f - inside : 0.0f;
    slice.surface =
        entry + inside * (0.3f + 0.4f * last / (first + last + 1e-6f)) / (1.0f + 0.12f * slice.optical_depth);
    return slice;
}

/* What a ray meets. */
STRUCT(sheet_sight) {
    float depth, through; /* optical, of all the slices; and the share of the ray that passes them */
    float veil;           /* the share of that which the veil stops */
    float height;         /* this and the shape are means over where it stops */
    pattern_texel shape;
};

FORMULA sheet_sight with_stop(sheet_sight sum, sheet_point point, float share) {
    sum.height += share * point.height;
    sum.shape.x += share * point.shape.x;
    sum.shape.y += share * point.shape.y;
    sum.shape.z += share * point.shape.z;
    sum.shape.w += share * point.shape.w;
    return sum;
}

FORMULA sheet_sight march_sheet(billow_sheet sheet, billow_pattern pattern, sheet_ray ray, float slices) {
    sheet_sight seen;
    seen.through = 1.0f;
    seen.height = seen.shape.x = seen.shape.y = seen.shape.z = seen.shape.w = seen.veil = seen.depth = 0.0f;
    sheet_point foot;
    foot.shape = seen.shape;
    foot.height = foot.excess = 0.0f;
    float peak = -9.0f;
    float index = 0.0f;
    /* With its test first, llvmpipe would run through one more slice, masked. */
    do {
        sheet_slice slice = cross_slice(sheet, pattern, ray, index, foot.excess);
        float stopped = seen.through - seen.through * expf(-slice.optical_depth);
        float at_top = index > 0.0f ? stopped * slice.surface : stopped;
        seen = with_stop(with_stop(seen, foot, stopped - at_top), slice.top, at_top);
        seen.through -= stopped;
        seen.depth += slice.optical_depth;
        foot = slice.top;
        peak = maxf(peak, foot.excess);
        index += 1.0f;
    } while (index < slices);
    /* The veil spreads from the cells into the gaps, whose middles stay clear to the last. */
    float odds = sheet.veil * expf(minf(peak, 0.6f) - 0.3f);
    seen.veil = odds / (odds + 1.0f - sheet.veil + 1e-20f);
    /* What is left of the ray stops in the veil, or far off among cells that cannot be told apart. */
    float rest = seen.through * maxf(seen.veil, ray.farness) + 1e-5f;
    seen = with_stop(seen, foot, rest);
    float scale = 1.0f / (1.0f - seen.through + rest);
    seen.height *= scale;
    seen.shape.x *= scale;
    seen.shape.y *= scale;
    seen.shape.z *= scale;
    seen.shape.w *= scale;
    return seen;
}

/* Far off, cells hide one another, and what shows is their average. */
FORMULA float sheet_opacity(billow_sheet sheet, sheet_ray ray, sheet_sight seen) {
    float average =
        saturate(sheet.closure * (1.35f + 0.3f * ray.swell.w * (1.0f - sheet.closure))) * (1.0f - ray.ending);
    /* Old ice lies between the streaks of cirrus in broad, smooth veils. */
    float ice = maxf(ray.baseline + 0.7f + 0.4f * ray.swell.w + 0.1f * ray.low_grain.x, 0.0f);
    float through = seen.through * expf(-0.19f * (1.0f - sheet.relief) * sheet.optical_depth * ray.slant * ice * ice);
    return mix(1.0f - through * (1.0f - mix(sheet.veil, seen.veil, sheet.relief)), average, ray.farness);
}

#endif
