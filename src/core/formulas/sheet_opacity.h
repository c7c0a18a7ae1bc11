/* A sheet is a slab of cloud, marched in slices. Its field is the sum of three scales: a broad swell, the shape of its
 * cells, and a grain that differs in every slice. There is cloud where the field passes a threshold, which is higher
 * toward the slab's base and top. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_SHEET_OPACITY_H
#define BILLOW_FORMULAS_SHEET_OPACITY_H

#include "core/formulas/portable.h"

/* One ray through a sheet. Places are in periods of a pattern. */
STRUCT(sheet_ray) {
    float shape_x, shape_y, grain_x, grain_y;     /* where it enters */
    float shape_dx, shape_dy, grain_dx, grain_dy; /* and how far it goes before it leaves */
    float shape_level, grain_level;               /* of mipmap */
    float shape_weight, grain_weight;
    float baseline; /* what the swell adds to the field, less the threshold */
    float blurring;
    float slant;   /* its path through the slab, in thicknesses */
    float farness; /* 1 where single cells can no longer be told apart */
    pattern_texel swell;
};

#define MAP_X(mapping, x, z) ((mapping)[0][0] * (x) + (mapping)[0][1] * (z))
#define MAP_Y(mapping, x, z) ((mapping)[1][0] * (x) + (mapping)[1][1] * (z))

/* From a viewpoint (x, z) on the ground, counted from the eye, along a ray of unit length, to a sheet `gap` above. */
FORMULA sheet_ray enter_sheet(billow_sheet sheet, billow_pattern noise, float x, float z, float ray_x, float sine,
                              float ray_z, float gap, float swell_level) {
    /* Over a round earth, a level ray still climbs to the sheet. */
    float climb = 0.5f * (sine + sqrtf(sine * sine + 2.0f * gap / 6360e3f));
    /* Far cells show their sides, and so are less foreshortened than a plane's would be. */
    climb += least(0.2f * sheet.thickness / gap, 0.06f) * expf(-6.0f * sine);
    float met_x = x + ray_x * gap / climb;
    float met_z = z + ray_z * gap / climb;
    sheet_ray ray;
    float swell_x = MAP_X(sheet.to_swell, met_x, met_z) + sheet.to_swell[0][2];
    float swell_y = MAP_Y(sheet.to_swell, met_x, met_z) + sheet.to_swell[1][2];
    ray.swell = billow_pattern_at(noise, swell_x, swell_y, swell_level);
    /* The swell over the viewpoint is mostly taken out, so that each place has about the cover that was asked for. */
    float overhead = billow_pattern_at(noise, MAP_X(sheet.to_swell, x, z) + sheet.to_swell[0][2],
                                       MAP_Y(sheet.to_swell, x, z) + sheet.to_swell[1][2], 0.0f)
                         .w;
    /* Far off, single cells are lost, and the banks that they gather in show instead. */
    float banking = 1.0f - smoothstep(0.08f, 0.4f, sine);
    float swell = ray.swell.w + mix(0.4f, 1.1f, banking) * ray.swell.x - 0.85f * overhead * (1.0f - banking);
    /* However thick a part of an open sheet is, it keeps the gaps between its cells. */
    swell -= 0.4f * (1.0f - sheet.veil) * most(swell, 0.0f);
    float roll = sinf(6.2831853f * (2.0f * swell_x + 13.0f * swell_y) + 2.2f * ray.swell.w + 0.6f * ray.swell.x);
    ray.baseline = sheet.swell_weight * swell + sheet.rolls * roll * smoothstep(0.03f, 0.1f, sine) - sheet.threshold;
    /* Cells stand out in some parts, and are torn or smoothed over in others. */
    ray.shape_weight =
        sheet.shape_weight * clamp(0.92f - 0.25f * ray.swell.x, 0.4f, 1.3f) * (1.0f - 0.4f * banking * sheet.relief);
    ray.grain_weight = sheet.grain_weight * (1.0f - 0.35f * banking);
    ray.shape_x = MAP_X(sheet.to_shape, met_x, met_z) + sheet.to_shape[0][2] + sheet.bend * ray.swell.w;
    ray.shape_y = MAP_Y(sheet.to_shape, met_x, met_z) + sheet.to_shape[1][2] + 0.3f * sheet.bend * ray.swell.x;
    /* Grain lies on the cells' sides too, so it is drawn on a rounder dome. */
    float rounding = least(0.7f * sheet.thickness / gap, 0.25f);
    float grain_reach = gap * (1.0f + rounding) / (climb + rounding);
    ray.grain_x = MAP_X(sheet.to_grain, x + ray_x * grain_reach, z + ray_z * grain_reach) + sheet.to_grain[0][2];
    ray.grain_y = MAP_Y(sheet.to_grain, x + ray_x * grain_reach, z + ray_z * grain_reach) + sheet.to_grain[1][2];
    float crossing = sheet.thickness / sqrtf(climb * climb + 0.11f);
    ray.shape_dx = MAP_X(sheet.to_shape, ray_x, ray_z) * crossing;
    ray.shape_dy = MAP_Y(sheet.to_shape, ray_x, ray_z) * crossing;
    ray.grain_dx = MAP_X(sheet.to_grain, ray_x, ray_z) * crossing;
    ray.grain_dy = MAP_Y(sheet.to_grain, ray_x, ray_z) * crossing;
    /* Detail finer than the step between slices would show as a stack of plates. */
    ray.blurring =
        sheet.relief * saturate(60.0f * sqrtf(square(ray.shape_dx) + square(ray.shape_dy)) / sheet.slices - 0.15f);
    ray.shape_level = 0.0f;
    ray.grain_level = 0.0f;
    ray.slant = 1.2f / (sine + 0.2f);
    ray.farness = 1.0f - smoothstep(0.0f, 0.11f, sine);
    return ray;
}

/* By how much the threshold is higher at a height from 0 to 1 in the slab. An open sheet's cells are rounded above and
 * below. Of a closed one only the underside shows, and that hangs down through the whole slab. */
FORMULA float narrowing_at(billow_sheet sheet, float height) {
    float open = 8.0f * square(least(height - 0.62f, 0.0f)) + 6.0f * square(most(height - 0.62f, 0.0f));
    return mix(open, 3.9f - 4.6f * height, smoothstep(0.3f, 1.8f, -sheet.threshold) * sheet.relief);
}

STRUCT(sheet_slice) {
    float height;
    pattern_texel shape, grain;
    float excess, excess_before; /* of the field over the threshold: here, and in the slice below */
    float optical_depth;         /* between those two */
};

/* `excess_before` is not read for the first slice. */
FORMULA sheet_slice cross_slice(billow_sheet sheet, billow_pattern pattern, billow_pattern noise, sheet_ray ray,
                                float index, float excess_before) {
    sheet_slice slice;
    slice.height = (index + 0.75f) / sheet.slices;
    slice.grain = billow_pattern_at(noise, ray.grain_x + ray.grain_dx * slice.height + 0.382f * index,
                                    ray.grain_y + ray.grain_dy * slice.height + 0.755f * index, ray.grain_level);
    /* The grain also pushes the shape about, which tears a cell's edge into filaments. */
    float along = slice.height * sheet.relief;
    float tearing = 0.0011f * sheet.relief;
    slice.shape = billow_pattern_at(pattern, ray.shape_x + ray.shape_dx * along + tearing * slice.grain.y,
                                    ray.shape_y + ray.shape_dy * along + tearing * slice.grain.z, ray.shape_level);
    float field = ray.baseline + ray.shape_weight * mix(slice.shape.x, 1.2f * slice.shape.w, ray.blurring) +
                  ray.grain_weight * slice.grain.x;
    slice.excess = field - narrowing_at(sheet, slice.height);
    slice.excess_before = index > 0.0f ? excess_before : slice.excess - 1.6f * sheet.relief;
    /* Density goes with the square of the excess, which is taken to run straight from one slice to the next. So a
     * cell has one surface, and no terraces. */
    float first = most(slice.excess_before, 0.0f);
    float last = most(slice.excess, 0.0f);
    float inside = (first + last) / (2.0f * (first + last) - slice.excess_before - slice.excess + 1e-6f);
    slice.optical_depth = least(sheet.optical_depth, 12.0f) / sheet.slices * ray.slant * inside *
                          (first * first + first * last + last * last) / 3.0f;
    return slice;
}

/* `through` is what the slices let through. Far off, cells hide one another, and what shows is their average. */
FORMULA float sheet_opacity(billow_sheet sheet, sheet_ray ray, float through) {
    float average = saturate(sheet.closure * (1.35f + 0.3f * ray.swell.w * (1.0f - sheet.closure)));
    return mix(1.0f - through * (1.0f - sheet.veil), average, ray.farness);
}

#endif
