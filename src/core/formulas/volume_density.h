/* A layer that can be flown into. Its plan is a field over the ground, and there is cloud where that passes a threshold
 * which rises with height. Three sizes of billows then push the surface in and out. C and GLSL both read this: see
 * portable.h. Places are metres east and south of the eye, and a height above the ground. */
#ifndef BILLOW_FORMULAS_VOLUME_DENSITY_H
#define BILLOW_FORMULAS_VOLUME_DENSITY_H

#include "core/formulas/portable.h"

/* The billows fill space from one flat pattern, in which each level lies so many texels on from the last. With these
 * steps, nothing repeats within 69 texels in any direction. */
#define BILLOWS_SIDE 512.0f
#define BILLOWS_STEP_X 37.0f
#define BILLOWS_STEP_Y 178.0f

/* Laid out for std140: the vectors first, and then floats by fours. */
STRUCT(cloud_volume) {
    pattern_texel to_plan_x, to_plan_y, to_swell_x, to_swell_y; /* from (x, z, 1) to periods */
    pattern_texel weights;              /* of the plan's heaps and cells, and of the swell's banks and waves */
    pattern_texel large, middle, small; /* of each size of billows: where the eye is, and texels to a metre */
    float base, thickness;              /* metres */
    float threshold, span;              /* deviations: at the base, and how much higher at the top */
    float slope;                        /* the field's steepest, for each metre */
    float relief;                       /* metres that the large billows push for each deviation */
    float base_relief;                  /* metres by which the base lifts toward a cloud's rim */
    float anvil;                        /* deviations by which canopies spread; 0 for none */
    float extinction;                   /* for each metre, well inside */
    float edge;                         /* metres over which a firm surface gets that dense */
    float torn;                         /* from 0 to 1, how much of it is frayed */
    float cover;
    float open_above; /* the share of the sky over it that higher layers leave clear */
    float is_ice;     /* 1 for a veil of fibres, which has no surface */
    float first_spare, second_spare;
};

/* Billows and wisps, in deviations. */
STRUCT(volume_grain) {
    float billows, wisps;
};

FORMULA volume_grain grain_at(billow_pattern billows, pattern_texel size, float x, float height, float z) {
    float level = height * size.w + size.y;
    float whole = floorf(level);
    pattern_texel both = billow_pattern_at(billows, (x * size.w + size.x + whole * BILLOWS_STEP_X) / BILLOWS_SIDE,
                                           (z * size.w + size.z + whole * BILLOWS_STEP_Y) / BILLOWS_SIDE, 0.0f);
    volume_grain grain;
    grain.billows = mix(both.x, both.y, level - whole);
    grain.wisps = mix(both.z, both.w, level - whole);
    return grain;
}

FORMULA pattern_texel mapped_at(billow_pattern pattern, pattern_texel to_x, pattern_texel to_y, float x, float z,
                                float level) {
    return billow_pattern_at(pattern, to_x.x * x + to_x.y * z + to_x.z, to_y.x * x + to_y.y * z + to_y.z, level);
}

/* What changes only over kilometres. */
FORMULA float swell_at(cloud_volume volume, billow_pattern plan, float x, float z) {
    pattern_texel swell = mapped_at(plan, volume.to_swell_x, volume.to_swell_y, x, z, 0.0f);
    return volume.weights.z * swell.y + volume.weights.w * swell.w;
}

STRUCT(volume_point) {
    float inside;   /* about how many metres within the surface; negative outside */
    float edge;     /* as the volume's, but wider where it is frayed */
    float overhead; /* metres of cloud above, by the plan alone */
    float bulge;    /* deviations: high on a billow, and low in a crease */
};

/* `sizes` of billows are read, from 0 to 3. Those that are finer than `blur` metres fade out. */
FORMULA volume_point volume_at(cloud_volume volume, billow_pattern plan, billow_pattern billows, float swell, float x,
                               float height, float z, int sizes, float blur) {
    pattern_texel here = mapped_at(plan, volume.to_plan_x, volume.to_plan_y, x, z, 0.0f);
    float excess = volume.weights.x * here.x + volume.weights.y * here.y + swell - volume.threshold;
    float above_base = height - volume.base;
    float rise = maxf(above_base / volume.thickness, 0.0f);
    float narrowing = volume.span * (0.7f + 0.6f * rise) / volume.thickness;
    float inside =
        (excess - volume.span * rise * (0.7f + 0.3f * rise)) / sqrtf(square(volume.slope) + square(narrowing));
    float canopy = minf(here.z + swell + volume.anvil - 3.0f, 2.0f);
    float in_anvil = volume.thickness * minf(0.07f * canopy * (1.0f + maxf(canopy, 0.0f)) + rise - 0.86f,
                                             0.85f + 0.04f * canopy - 0.94f * rise);
    in_anvil -= 1e6f * saturate(1.0f - 1e3f * volume.anvil);
    float smoothness = saturate(0.5f + (in_anvil - inside) / (4.0f * volume.relief + 1.0f));
    inside = maxf(inside, in_anvil);

    volume_point point;
    point.bulge = 0.0f;
    float pushed = 0.0f;
    /* A cloud that has barely passed its threshold is a scrap. */
    float torn = volume.torn + 0.6f * saturate(1.0f - 0.6f * excess);
    if (sizes > 0) {
        volume_grain large = grain_at(billows, volume.large, x, height, z);
        /* Rising tops are firm. What is low, or sinks between them, frays. */
        torn = saturate(torn + 0.26f * large.wisps - 0.1f * large.billows - 0.3f * rise + smoothness);
        /* In its troughs, a deck is smoothed over. */
        float calm = saturate(2.2f * volume.torn - 0.9f - 0.22f * swell);
        pushed = mix(large.billows, 0.6f * large.wisps, 0.85f * calm) * minf(0.6f + 1.3f * rise, 1.3f);
        point.bulge = 0.6f * large.billows;
    }
    if (sizes > 1) {
        volume_grain middle = grain_at(billows, volume.middle, x, height, z);
        float shown = mix(middle.billows, middle.wisps, 0.8f * torn) * saturate(1.5f - 0.2f * blur * volume.middle.w);
        pushed += (0.25f + 0.17f * torn) * shown;
        point.bulge += 0.5f * shown;
    }
    if (sizes > 2) {
        volume_grain small = grain_at(billows, volume.small, x, height, z);
        float shown = mix(small.billows, 1.8f * small.wisps, torn) * saturate(1.5f - 0.2f * blur * volume.small.w);
        pushed += (0.055f + 0.06f * torn) * shown;
        point.bulge += 0.3f * shown;
    }
    point.edge = volume.edge + minf(42.0f * volume.edge, 0.3f * volume.thickness) * square(square(torn));
    pushed *= volume.relief * (1.0f - 0.7f * smoothness);
    inside += 0.12f * point.edge;
    float over_base = above_base - volume.base_relief * (0.3f + saturate(1.0f - 0.35f * excess)) + 0.22f * pushed;
    point.inside = minf(inside + pushed, minf(over_base, volume.thickness - above_base));
    point.inside = minf(point.inside, above_base);
    float top = sqrtf(1.361f + maxf(excess, 0.0f) / (0.3f * volume.span)) - 1.167f;
    point.overhead = maxf(minf(top, 1.0f) - rise, 0.0f) * volume.thickness;
    return point;
}

/* The optical depth of a veil of ice, straight up. */
FORMULA float veil_depth(cloud_volume volume, billow_pattern plan, billow_pattern fibres, float x, float z,
                         float level) {
    float swell = swell_at(volume, plan, x, z);
    float fibre = mapped_at(fibres, volume.to_plan_x, volume.to_plan_y, x + 900.0f * swell, z, level).x;
    float excess = volume.weights.x * fibre + swell - volume.threshold;
    return volume.extinction * volume.thickness * square(0.5f * (excess + sqrtf(excess * excess + 0.15f)));
}

#endif
