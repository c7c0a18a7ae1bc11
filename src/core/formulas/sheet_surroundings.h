/* What a few samples tell of a sheet about the place where a ray stops. A small network turns that into the ray's
 * light. tools/fit_sheet.c fits it to a path tracer, and must be run again after any change here or in sheet_opacity.h.
 * C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_SHEET_SURROUNDINGS_H
#define BILLOW_FORMULAS_SHEET_SURROUNDINGS_H

#include "core/formulas/droplets.h"
#include "core/formulas/sheet_opacity.h"

/* A pattern's slope channels are this many times its rise over one texel. */
#define SLOPE_GAIN 9.0f

/* The vectors are the network's inputs, each from about -1 to 1. */
STRUCT(sheet_surroundings) {
    pattern_texel sunward, depths, place, angles, slopes;
    float sun_depth; /* optical */
};

/* About what an even slab of this optical depth lets through. */
FORMULA float diffusing(float optical_depth) {
    return 1.0f / (1.0f + 0.3f * optical_depth);
}

/* How far a texel's value rises over (x, y) periods of a pattern that is `side` texels wide. */
FORMULA float rise_over(pattern_texel texel, float side, float x, float y) {
    return (texel.y * x + texel.z * y) * side / SLOPE_GAIN;
}

#define MAPPED(mapping, x, z) MAP_X(mapping, x, z), MAP_Y(mapping, x, z)

/* The excess at `reach` thicknesses toward the light. `rest` is what the swell and the grain add there. */
FORMULA float excess_toward(billow_sheet sheet, billow_pattern pattern, sheet_ray ray, float height, float3 light,
                            float reach, float rest, float blurring) {
    float metres = reach * sheet.thickness;
    pattern_texel shape = billow_pattern_at(
        pattern, ray.shape_x + ray.shape_dx * height + metres * MAP_X(sheet.to_shape, light.x, light.z),
        ray.shape_y + ray.shape_dy * height + metres * MAP_Y(sheet.to_shape, light.x, light.z), ray.shape_level);
    float there = height + reach * light.y;
    return rest + ray.shape_weight * mix(shape.x, 1.2f * shape.w, blurring) - narrowing_at(ray, there) -
           8.0f * maxf(there - 1.0f, 0.0f);
}

FORMULA float density_of(sheet_ray ray, float excess) {
    float inside = maxf(excess, 0.0f);
    return density_at(ray, inside, inside * inside);
}

FORMULA float column_light(sheet_ray ray, float extinction, float field) {
    return 2.0f * diffusing(0.4f * extinction * density_of(ray, soft_excess(field, 0.3f))) - 1.0f;
}

FORMULA sheet_surroundings sheet_surroundings_of(billow_sheet sheet, billow_pattern pattern, billow_pattern noise,
                                                 sheet_ray ray, sheet_sight seen, float3 along, float3 light,
                                                 float cosine) {
    float extinction = ray.slice_depth * sheet.slices * ray.steepness; /* over one thickness */
    pattern_texel grain = sheet_grain_at(sheet, ray, seen.height);
    float shape = ray.shape_weight * mix(seen.shape.x, 1.2f * seen.shape.w, ray.blurring);
    float field = ray.baseline + shape + ray.grain_weight * grain.x;
    float unit = 1.0f / (fabsf(light.y) + 0.35f);
    float metres = 0.07f * unit * sheet.thickness;
    float sharp = ray.shape_weight * (1.0f - 0.8f * ray.blurring) * pattern_side(pattern);
    float shape_rise = rise_over(seen.shape, sharp, MAPPED(sheet.to_shape, metres * light.x, metres * light.z));
    float grain_rise = rise_over(grain, ray.grain_weight * pattern_side(noise),
                                 MAPPED(sheet.to_grain, metres * light.x, metres * light.z));
    grain_rise /= 1.0f + fabsf(grain_rise);
    float coarse = ray.baseline + ray.grain_weight * (grain.x - ray.fine);

    float near = field + shape_rise + grain_rise - narrowing_at(ray, seen.height + 0.07f * unit * light.y);
    float middle = excess_toward(sheet, pattern, ray, seen.height, light, 0.27f * unit, coarse, ray.blurring);
    float far =
        excess_toward(sheet, pattern, ray, seen.height, light, 0.75f * unit, mix(ray.baseline, coarse, 0.5f), 0.6f);

    sheet_surroundings around;
    around.sun_depth = extinction * unit *
                       (0.15f * density_of(ray, near) + 0.3f * density_of(ray, middle) +
                        0.5f * density_of(ray, soft_excess(far, 0.3f)));
    around.sunward.x = clamp(0.5f * near, -1.0f, 2.0f);
    around.sunward.y = middle / (1.5f + fabsf(middle));
    around.sunward.z = far / (1.5f + fabsf(far));
    around.sunward.w = 1.0f / (1.0f + around.sun_depth);
    around.depths.x = 2.0f * diffusing(0.4f * around.sun_depth) - 1.0f;
    around.depths.y = column_light(ray, extinction, field);
    around.depths.z = column_light(ray, extinction, coarse + ray.shape_weight * seen.shape.w);
    around.depths.w = column_light(ray, extinction, ray.baseline + 0.7f);
    around.place.x = 3.0f * seen.height - 1.5f;
    around.place.y = seen.through;
    around.place.z = clamp(0.5f * (field - narrowing_at(ray, seen.height)), -1.0f, 2.0f);
    around.place.w = ray.hanging;
    around.angles.x = 1.4f * light.y * unit;
    around.angles.y = 2.0f * ray.steepness - 1.0f;
    around.angles.z = cosine;
    around.angles.w = minf(henyey_greenstein(DROPLET_MEAN_COSINE, cosine), STORED_PHASE_LIMIT) - 0.6f;
    around.slopes.x = 2.0f * grain_rise;
    around.slopes.y = rise_over(seen.shape, 0.1f * sheet.thickness * sharp, MAPPED(sheet.to_shape, along.x, along.z));
    around.slopes.z = 2.0f * diffusing(2.0f * extinction) - 1.0f;
    around.slopes.w = 2.0f * diffusing(0.4f * seen.depth) - 1.0f;
    return around;
}

#endif
