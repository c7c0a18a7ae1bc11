#include "core/light/obscurants.h"

#include "core/light/air.h"

/* Koschmieder: at the visibility, 2% of a contrast is left. */
#define VISIBILITY_DEPTH 3.912f

typedef struct obscurant_kind {
    float3 spectrum; /* its extinction, against green's: the finer the grains, the redder the sun */
    float3 albedo;
    float height;
} obscurant_kind;

enum {
    OF_DUST,
    OF_SAND,
    OF_SMOKE,
    OF_DRY_HAZE,
    OF_MIST,
    NAMED_KINDS,
    OF_FALLING = NAMED_KINDS,
    OF_FOG,
    OBSCURANT_KINDS
};

/* Set by eye (model-labelled). Iron in dust and brown carbon in smoke both absorb blue. */
static const obscurant_kind kinds[OBSCURANT_KINDS] = {
    [OF_DUST] = {.spectrum = {0.88f, 1, 1.2f}, .albedo = {0.98f, 0.66f, 0.38f}, .height = 1200},
    [OF_SAND] = {.spectrum = {0.96f, 1, 1.07f}, .albedo = {0.98f, 0.78f, 0.5f}, .height = 500},
    [OF_SMOKE] = {.spectrum = {0.66f, 1, 1.65f}, .albedo = {0.7f, 0.56f, 0.43f}, .height = 1600},
    [OF_DRY_HAZE] = {.spectrum = {0.82f, 1, 1.3f}, .albedo = {0.98f, 0.9f, 0.72f}, .height = 1000},
    [OF_MIST] = {.spectrum = {1, 1, 1}, .albedo = {0.93f, 0.97f, 1}, .height = 260},
    [OF_FALLING] = {.spectrum = {1, 1, 1}, .albedo = {1, 1, 1}, .height = 300},
    [OF_FOG] = {.spectrum = {1, 1, 1}, .albedo = {1, 1, 1}, .height = 140}};

obscurants billow_obscurants_of(const conditions *weather, float falling) {
    /* Per metre. So much is always fog, which gives the layer a height when it is all but empty. */
    const float trace = 1e-9f;
    const float total = maxf(VISIBILITY_DEPTH / weather->visibility - RAYLEIGH.y, THINNEST_HAZE);
    float parts[OBSCURANT_KINDS] = {[OF_DUST] = weather->dust,
                                    [OF_SAND] = weather->sand,
                                    [OF_SMOKE] = weather->smoke,
                                    [OF_DRY_HAZE] = weather->haze,
                                    [OF_MIST] = weather->mist};
    parts[OF_FALLING] = clamp(falling, 0, total - THINNEST_HAZE);
    float shares = 0;
    for (int kind = 0; kind < NAMED_KINDS; kind++) {
        shares += parts[kind];
    }
    float unnamed = total - parts[OF_FALLING];
    const float per_share = (unnamed - THINNEST_HAZE) / maxf(shares, 1);
    for (int kind = 0; kind < NAMED_KINDS; kind++) {
        parts[kind] *= per_share;
        unnamed -= parts[kind];
    }
    /* What takes the visibility below about 9 km is not deep haze but shallow fog; and dense fog forms under clear
     * air. */
    const float thickest = THICKEST_HAZE * mix(1, 0.25f, smoothstep(1.5e-3f, 1e-2f, unnamed));
    obscurants found = {.haze = clamp(unnamed, THINNEST_HAZE, thickest)};
    parts[OF_FOG] = maxf(unnamed - found.haze, trace);
    float depth = 0;
    for (int kind = 0; kind < OBSCURANT_KINDS; kind++) {
        found.extinction = add_scaled3(found.extinction, kinds[kind].spectrum, parts[kind]);
        found.albedo = add_scaled3(found.albedo, kinds[kind].albedo, parts[kind] * kinds[kind].height);
        depth += parts[kind] * kinds[kind].height;
    }
    found.height = depth / found.extinction.y;
    found.albedo = scale3(found.albedo, 1 / depth);
    return found;
}

float3 billow_obscurants_tint(const obscurants *self, float height) {
    /* The deeper that light has come, the more often it has been scattered. */
    const float depth = self->extinction.y * self->height * expf(-height / self->height);
    const float power = 0.75f + 1.3f * depth / (depth + 10);
    return (float3){powf(self->albedo.x, power), powf(self->albedo.y, power), powf(self->albedo.z, power)};
}
