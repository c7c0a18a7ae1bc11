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
    pattern_texel plan_weights, swell_weights;                  /* of the pattern's four channels, at each scale */
    pattern_texel large, middle, small; /* of each size of billows: where the eye is, and texels to a metre */
    float base, thickness;              /* metres */
    float threshold, span;              /* deviations: at the base, and how much higher at the top */
    float slope;                        /* the field's steepest, for each metre */
    float relief;                       /* metres that the large billows push for each deviation */
    float base_relief;                  /* metres by which the base lifts toward a cloud's rim */
    float canopy;                       /* deviations by which anvils or shelves spread */
    float canopy_level, canopy_depth;   /* shares of the thickness */
    float lean_x, lean_z;               /* metres downwind for each metre up */
    float calm;                         /* from 0 to 1, how much of it is smoothed over */
    float extinction;                   /* for each metre, well inside */
    float edge;                         /* metres over which a firm surface gets that dense */
    float torn;                         /* from 0 to 1, how much of it is frayed */
    float cover;
    float open_above;    /* the share of the sky over it that higher layers leave clear */
    float is_ice;        /* 1 for a veil of fibres, which has no surface */
    float covered_below; /* the share of the ground that lower layers hide */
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

FORMULA float weighted(pattern_texel weights, pattern_texel texel) {
    return weights.x * texel.x + weights.y * texel.y + weights.z * texel.z + weights.w * texel.w;
}

/* What changes only over kilometres. */
STRUCT(volume_swell) {
    float lift;   /* deviations that it adds to the plan */
    float calm;   /* from 0, where the cloud boils, to 1, where it lies smooth */
    float spread; /* deviations that it adds to the canopies */
};

FORMULA volume_swell swell_at(cloud_volume volume, billow_pattern plan, float x, float z) {
    pattern_texel here = mapped_at(plan, volume.to_swell_x, volume.to_swell_y, x, z, 0.0f);
    volume_swell swell;
    swell.lift = weighted(volume.swell_weights, here);
    swell.calm = saturate(volume.calm - 0.38f * here.x - 0.2f * here.w - 0.12f * here.y + 0.06f * here.z);
    swell.spread = volume.canopy + 1.1f * swell.lift;
    return swell;
}

STRUCT(volume_point) {
    float inside;    /* about how many metres within the surface; negative outside */
    float edge;      /* as the volume's, but wider where it is frayed */
    float overhead;  /* metres of cloud above, by the plan alone */
    float bulge;     /* deviations: high on a billow, and low in a crease */
    float spreading; /* from 0, in a heap, to 1, in an anvil or a shelf */
    float shreds;    /* the extinction of the thin cloud that drifts off the surface */
};

/* Metres within an anvil or a shelf, which is flat on top and hangs down where it is thick. */
FORMULA float inside_canopy(cloud_volume volume, float strength, float rise) {
    float depth = volume.canopy_depth * minf(strength, 2.2f);
    float over = rise - volume.canopy_level;
    return volume.thickness * minf(depth * (0.9f + 0.5f * strength * strength) + over, 0.25f * depth - over);
}

/* The wind draws out the billows of a calm layer: along its lean, they are read more slowly by this share. */
FORMULA float combing_of(cloud_volume volume) {
    return 0.8f * maxf(volume.calm, 0.0f);
}

/* Where the plan and the canopies put the surface, before any billow. */
STRUCT(volume_body) {
    float inside;    /* metres */
    float excess;    /* deviations by which the plan passes its threshold at the base */
    float top;       /* a share of the thickness */
    float rim;       /* from 0, to 1 at the thin edge of a canopy, and in what trails under it */
    float spreading; /* from 0, in a heap, to 1, in a canopy */
};

FORMULA volume_body body_at(cloud_volume volume, volume_swell swell, pattern_texel here, float above_base) {
    float rise = maxf(above_base / volume.thickness, 0.0f);
    volume_body body;
    here.y *= 1.3f - 1.1f * swell.calm;
    body.excess = weighted(volume.plan_weights, here) + swell.lift - volume.threshold;
    /* A calm, closed layer fills its troughs, so that its top stays near the one that was asked for. */
    float filling = 0.9f * smoothstep(0.95f, 1.0f, volume.cover) * smoothstep(0.45f, 0.6f, volume.calm);
    body.excess += filling * maxf(0.82f * volume.span - body.excess, 0.0f);
    /* Heaps are flatter where it is calm. */
    float span = volume.span * (1.0f + 1.3f * saturate(1.0f - 3.0f * volume.calm) * swell.calm);
    body.top = sqrtf(0.25f + maxf(body.excess, 0.0f) / (0.5f * span)) - 0.5f;
    float narrowing = span * (0.5f + rise) / volume.thickness;
    float inside = (body.excess - span * rise * (0.5f + 0.5f * rise)) / sqrtf(square(volume.slope) + square(narrowing));
    /* A billow that stood far out from the body would float free of it, as only low scraps do. */
    inside += minf(3.0f * rise, 0.8f) * clamp(inside + 0.7f * volume.relief, -2.0f * volume.relief, 0.0f);
    inside = minf(inside, 0.7f * (volume.thickness - above_base) - 1.7f * volume.relief * (1.0f - 0.7f * filling));
    float strength = here.z + 0.3f * here.w + swell.spread;
    float in_canopy = inside_canopy(volume, strength, rise);
    body.spreading = saturate(0.5f + (in_canopy - inside) / (3.0f * volume.relief));
    body.rim =
        body.spreading * saturate(maxf(1.1f - 0.9f * strength, minf(7.0f * (volume.canopy_level - rise), 0.85f)));
    body.inside =
        mix(inside, in_canopy, body.spreading) + 1.5f * volume.relief * body.spreading * (1.0f - body.spreading);
    return body;
}

/* All that the patterns say of a point. A size that is not read is zero. */
STRUCT(volume_texels) {
    pattern_texel plan;
    volume_grain large, middle, small;
};

FORMULA volume_grain faded(volume_grain grain, float share) {
    grain.billows *= share;
    grain.wisps *= share;
    return grain;
}

/* `sizes` of billows are read, from 1 to 3. Those that are finer than `blur` metres fade out. */
FORMULA volume_texels texels_at(cloud_volume volume, billow_pattern plan, billow_pattern billows, float x, float height,
                                float z, int sizes, float blur) {
    float combed =
        combing_of(volume) * (x * volume.lean_x + z * volume.lean_z) / (square(volume.lean_x) + square(volume.lean_z));
    float leant_x = volume.lean_x * (height - volume.base);
    float leant_z = volume.lean_z * (height - volume.base);
    float u = x - combed * volume.lean_x;
    float v = z - combed * volume.lean_z;
    volume_texels read;
    read.large = grain_at(billows, volume.large, u - leant_x, height, v - leant_z);
    read.middle = faded(read.large, 0.0f);
    read.small = read.middle;
    /* Eddies draw out the next size. They also bend the plan, whose walls would otherwise show upright grooves. */
    float bend = volume.relief * read.large.wisps;
    if (sizes > 1) {
        read.middle = faded(grain_at(billows, volume.middle, u + 0.16f * bend, height + 0.08f * bend, v),
                            saturate(1.5f - 0.15f * blur * volume.middle.w));
    }
    float kink = 0.1f * volume.relief * read.middle.wisps;
    if (sizes > 2) {
        read.small = faded(grain_at(billows, volume.small, x, height, z + 0.25f * kink),
                           saturate(1.5f - 0.14f * blur * volume.small.w));
    }
    read.plan = mapped_at(plan, volume.to_plan_x, volume.to_plan_y, x - leant_x + 0.5f * bend + kink,
                          z - leant_z - 0.35f * bend + kink, 0.0f);
    return read;
}

FORMULA volume_point volume_at(cloud_volume volume, billow_pattern plan, billow_pattern billows, volume_swell swell,
                               float x, float height, float z, int sizes, float blur) {
    volume_texels read = texels_at(volume, plan, billows, x, height, z, sizes, blur);
    float above_base = height - volume.base;
    float under_top = volume.thickness - above_base;
    float rise = maxf(above_base / volume.thickness, 0.0f);
    volume_body body = body_at(volume, swell, read.plan, above_base);

    /* Rising tops are firm. What is low, sinks between them, has barely passed its threshold or has left the body
     * frays. */
    float torn = saturate(volume.torn + 0.35f * saturate(1.0f - 0.7f * body.excess) - 0.15f * read.large.wisps -
                          0.08f * read.large.billows - 0.18f * read.plan.w + 0.4f * swell.calm +
                          0.35f * square(saturate(1.0f - 2.5f * rise)) - 0.25f * rise);
    torn = mix(torn, 0.85f, saturate(-0.6f * body.inside / volume.relief - 0.9f));
    torn = mix(torn, 0.6f + 0.2f * body.rim, square(body.spreading));
    float shredding = read.middle.wisps + 0.5f * read.large.wisps + 0.6f * read.small.wisps + 0.6f * torn;

    /* The surface is pushed out by so many reliefs. High crests would break off, and deep hollows cut off a turret. */
    float ragged = saturate(maxf(swell.calm, 0.7f * body.spreading) + 0.5f * volume.torn);
    float lobes = read.large.billows * (1.0f - ragged);
    float pushed = (lobes + 0.75f * sqrtf(ragged) * read.large.wisps) * minf(0.7f + 1.6f * rise, 1.2f);
    pushed = mix(pushed, clamp(pushed, -0.7f, 0.9f), 0.45f);
    /* Each size crowds on the crests of the last, and leaves its hollows smooth. */
    float lively = clamp(0.85f + 0.3f * pushed, 0.6f, 1.2f);
    float buds = mix(read.middle.billows, read.middle.wisps, torn * torn);
    buds -= 0.3f * maxf(buds - 0.9f, 0.0f);
    pushed += 0.35f * (1.0f - torn) * clamp(body.inside / volume.relief + pushed + 0.15f, -0.6f, 0.0f);
    pushed += (0.37f - 0.2f * torn + 0.4f * torn * torn - 0.05f * swell.calm) * lively * buds;
    lively = clamp(0.4f + 0.5f * lively + 0.3f * buds + 0.2f * read.middle.wisps, 0.25f, 1.6f);
    torn = saturate(torn + 0.1f * read.middle.wisps);
    float grain = mix(read.small.billows, read.small.wisps, torn);
    pushed += (0.092f + 0.04f * torn * torn) * lively * grain;

    volume_point point;
    point.bulge = 0.6f * lobes + 0.5f * buds + 0.4f * (1.0f - torn) * grain;
    point.edge = volume.edge + minf(5.0f * volume.relief, 0.45f * volume.thickness) * torn * square(torn);
    float metres = pushed * volume.relief * (1.0f - 0.45f * body.spreading - 0.3f * body.rim);
    float lifted = volume.base_relief * (0.3f + saturate(1.0f - 0.35f * body.excess));
    point.inside = minf(body.inside + 0.03f * point.edge + metres, above_base - maxf(lifted - 0.22f * metres, 0.0f));
    point.inside = minf(point.inside, under_top - 0.25f * volume.relief * maxf(2.6f - point.bulge, 0.0f));
    point.edge *= 1.0f + 14.0f * square(square(body.rim));
    point.spreading = body.spreading;
    point.overhead = maxf(minf(body.top, 1.0f) - rise, 0.0f) * volume.thickness;
    float nearness = saturate(1.0f + 0.9f * point.inside / volume.relief);
    point.shreds = volume.extinction * minf(16.0f / volume.relief, 0.24f) * (1.0f - body.spreading) *
                   saturate(2.0f * minf(above_base, under_top) / volume.relief) * nearness *
                   square(saturate(0.5f * shredding + nearness - 0.85f));
    return point;
}

/* The integral of a density that rises from 0 to 1 over an edge. */
FORMULA float amassed(float inside, float edge) {
    float within = clamp(inside, 0.0f, edge);
    return within * (inside - 0.5f * within) / edge;
}

/* The optical depth of a veil of ice, straight up. */
FORMULA float veil_depth(cloud_volume volume, billow_pattern plan, billow_pattern fibres, float x, float z,
                         float level) {
    float swell = swell_at(volume, plan, x, z).lift;
    float fibre = mapped_at(fibres, volume.to_plan_x, volume.to_plan_y, x + 900.0f * swell, z, level).x;
    float excess = volume.plan_weights.x * fibre + swell - volume.threshold;
    return volume.extinction * volume.thickness * square(0.5f * (excess + sqrtf(excess * excess + 2.0f)));
}

#endif
