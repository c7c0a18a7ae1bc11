/* What a few samples tell of the cloud about a point. A small network turns that into the point's light, after Kallweit
 * and others, "Deep Scattering" (2017); tools/fit_volume.c fits it to a path tracer, and must be run again after any
 * change here. C and GLSL both read this: see portable.h. */
#ifndef BILLOW_FORMULAS_VOLUME_SURROUNDINGS_H
#define BILLOW_FORMULAS_VOLUME_SURROUNDINGS_H

#include "core/formulas/droplets.h"
#include "core/formulas/volume_density.h"

/* The vectors are the network's inputs, each from about -1 to 1. */
STRUCT(volume_surroundings) {
    pattern_texel near_sun, far_sun, depths, aside, place, angles;
    float sun_depth; /* optical */
    float spreading; /* as in volume_point */
};

STRUCT(volume_probe) {
    float buried; /* from -1, far outside for its reach, to 1 */
    float depth;  /* the optical depth of the stretch that it stands for */
};

FORMULA float squashed(float x) {
    return x / sqrtf(1.0f + x * x);
}

/* `shift` is added to the metres within the surface. */
FORMULA volume_probe probe_toward(cloud_volume volume, billow_pattern plan, billow_pattern billows, volume_swell swell,
                                  float3 at, float3 way, float reach, int sizes, float blur, float shift) {
    volume_point there = volume_at(volume, plan, billows, swell, at.x + way.x * reach, at.y + way.y * reach,
                                   at.z + way.z * reach, sizes, blur);
    float inside = there.inside + shift;
    float width = 0.25f * reach;
    volume_probe probe;
    probe.buried = squashed(inside / (0.55f * reach + 0.3f * there.edge));
    probe.depth = volume.extinction * reach *
                  (amassed(inside + width, there.edge) - amassed(inside - width, there.edge)) / (2.0f * width);
    return probe;
}

FORMULA volume_surroundings surroundings_at(cloud_volume volume, billow_pattern plan, billow_pattern billows, float3 at,
                                            float3 ray, float3 light, float blur) {
    volume_swell swell = swell_at(volume, plan, at.x, at.z);
    volume_point here = volume_at(volume, plan, billows, swell, at.x, at.y, at.z, 3, blur);
    float unit = maxf(0.27f / volume.large.w, 0.6f * blur);
    /* A coarse march misplaces the point a little, which would show as bands. It is put back where rays stop. */
    float usual = 0.75f * sqrtf(here.edge / volume.extinction);
    float shift = 0.8f * clamp(usual - here.inside, -unit - blur, unit + 2.0f * blur);

    volume_probe first = probe_toward(volume, plan, billows, swell, at, light, unit, 3, blur, shift);
    volume_probe second = probe_toward(volume, plan, billows, swell, at, light, 2.6f * unit, 2, blur, shift);
    volume_probe third = probe_toward(volume, plan, billows, swell, at, light, 6.5f * unit, 2, blur, shift);
    volume_probe fourth = probe_toward(volume, plan, billows, swell, at, light, 15.0f * unit, 2, blur, shift);
    volume_probe fifth = probe_toward(volume, plan, billows, swell, at, light, 33.0f * unit, 1, blur, 0.0f);
    volume_swell beyond = swell_at(volume, plan, at.x + light.x * 105.0f * unit, at.z + light.z * 105.0f * unit);
    volume_probe sixth = probe_toward(volume, plan, billows, beyond, at, light, 70.0f * unit, 1, blur, 0.0f);
    volume_probe seventh = probe_toward(volume, plan, billows, beyond, at, light, 150.0f * unit, 1, blur, 0.0f);
    float3 up = ray;
    up.x = -0.25f * ray.x;
    up.y = 1.0f;
    up.z = -0.25f * ray.z;

    volume_surroundings around;
    around.spreading = here.spreading;
    around.near_sun.x = first.buried;
    around.near_sun.y = second.buried;
    around.near_sun.z = third.buried;
    around.near_sun.w = fourth.buried;
    around.far_sun.x = fifth.buried;
    around.far_sun.y = sixth.buried;
    around.far_sun.z = seventh.buried;
    around.far_sun.w = squashed(0.35f * volume.extinction * unit) * 2.0f - 1.0f;
    float near_depth = first.depth + second.depth + 0.9f * third.depth + 0.8f * fourth.depth;
    around.sun_depth = near_depth + 0.75f * (fifth.depth + sixth.depth + seventh.depth);
    around.depths.x = 2.0f / (1.0f + 0.3f * around.sun_depth) - 1.0f;
    around.depths.y = 2.0f / (1.0f + 0.04f * around.sun_depth) - 1.0f;
    around.depths.z = 2.0f / (1.0f + 0.15f * near_depth) - 1.0f;
    around.depths.w = 2.0f / (1.0f + 0.04f * volume.extinction * here.overhead) - 1.0f;
    around.aside.x = probe_toward(volume, plan, billows, swell, at, up, 4.0f * unit, 2, blur, shift).buried;
    around.aside.y = probe_toward(volume, plan, billows, swell, at, up, 20.0f * unit, 1, blur, 0.0f).buried;
    around.aside.z = probe_toward(volume, plan, billows, swell, at, ray, 9.0f * unit, 1, blur, shift).buried;
    around.aside.w = squashed(0.6f * here.bulge);
    around.place.x = 2.0f / (1.0f + 0.12f * volume.extinction * here.edge) - 1.0f;
    around.place.y = 2.0f / (1.0f + 0.06f * volume.extinction * maxf(at.y - volume.base, 0.0f)) - 1.0f;
    around.place.z = squashed(0.15f * volume.extinction * (here.inside + shift - usual));
    around.place.w = 2.0f * volume.cover - 1.0f;
    around.angles.x = ray.x * light.x + ray.y * light.y + ray.z * light.z;
    around.angles.y = 2.0f * squashed(2.5f * maxf(light.y, -0.03f)) - 1.0f;
    around.angles.z = ray.y;
    around.angles.w = 2.0f * saturate((at.y - volume.base) / volume.thickness) - 1.0f;
    return around;
}

#endif
